use plumb::Plumb;

mod api {
    #[derive(plumb::Plumb)]
    pub struct Disk {
        pub size_gb: u32,
        key: String,
    }
}

#[derive(Plumb)]
struct Spec {
    region: String,
}

fn main() {
    let _ = Spec::FIELDS.regoin;
    let _ = api::Disk::FIELDS.key;
    let _ = Spec::FIELDS.region.then(api::Disk::FIELDS.size_gb);
}
