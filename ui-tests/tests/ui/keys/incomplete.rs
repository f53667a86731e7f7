use plumb::Plumb;

#[derive(Plumb)]
#[plumb(invariant(holds = |_| true))]
struct Unnamed;

#[derive(Plumb)]
struct Spec {
    #[plumb(bounded)]
    nodes: u32,
    #[plumb(clamp = 8)]
    storage_gb: u32,
    #[plumb(one_of)]
    tier: String,
    #[plumb(requires_citation)]
    claim: String,
    #[plumb(check = "is_short")]
    note: String,
}

fn main() {}
