use plumb::Plumb;

struct Limits;
struct Platform;
struct Plain;

#[derive(Plumb)]
#[plumb(context = Limits)]
struct Disk {
    #[plumb(bounded(max = 8))]
    gb: u32,
}

#[derive(Plumb)]
#[plumb(context = Platform)]
struct Spec {
    #[plumb(nested)]
    disk: Disk,
    #[plumb(nested)]
    plain: Vec<Plain>,
}

fn main() {}
