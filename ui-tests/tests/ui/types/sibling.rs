use plumb::{Plumb, Resolution};

fn regions(_: &str) -> Resolution<String> {
    Resolution::Unresolved
}

#[derive(Plumb)]
struct Spec {
    #[plumb(fidelity = regions, confirmed_by = count)]
    region: String,
    #[plumb(requires_citation(field = count))]
    claim: String,
    count: u32,
}

fn main() {}
