use plumb::Plumb;

#[derive(Plumb)]
struct Spec {
    #[plumb(fidelity = "regions")]
    region: String,
}

fn main() {}
