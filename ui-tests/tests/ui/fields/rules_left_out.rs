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
    shared: std::sync::Arc<[(String, Disk)]>,
    #[plumb(nested, skip)]
    old: Disk,
}

fn main() {}
