use plumb::{Plumb, Resolution};

fn regions(_: &str) -> Resolution<String> {
    Resolution::Unresolved
}

#[derive(Plumb)]
struct Spec {
    #[plumb(fidelity = regions, confirmed_by = plase)]
    region: String,
    place: String,
}

#[derive(Plumb)]
struct Answer {
    #[plumb(requires_citation(field = sources))]
    claim: String,
    #[plumb(requires_citation(field = summary))]
    summary: String,
    #[plumb(requires_citation(field = "citations"))]
    title: String,
    citations: Vec<String>,
}

fn main() {}
