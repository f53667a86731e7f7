use plumb::Verified;

struct Spec {
    storage_gb: u32,
}

fn change(spec: &mut Verified<Spec>) {
    spec.storage_gb = 4096;
}

fn main() {}
