use plumb::Plumb;

#[derive(Plumb)]
struct Disk {
    #[plumb(bounded(max = 8))]
    gb: u32,
}

type Disks = Option<Vec<Disk>>;

#[derive(Plumb)]
struct Server {
    disk: Disk,
    spares: Disks,
    #[plumb(nested, skip)]
    old: Disk,
}

fn main() {}
