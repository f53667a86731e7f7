use std::collections::HashSet;

use plumb::{Gazetteer, Plumb};

struct Platform {
    regions: Gazetteer<&'static str>,
    tiers: HashSet<String>,
}

#[derive(Plumb)]
#[plumb(context = Platform)]
struct Spec {
    #[plumb(fidelity = "regions")]
    region: u32,
    #[plumb(one_of = "tiers")]
    tier: Option<u8>,
    #[plumb(clamp(max = 1))]
    public: bool,
    #[plumb(required)]
    name: String,
    #[plumb(verbatim)]
    flags: Vec<bool>,
    #[plumb(fidelity)]
    engine: String,
}

fn main() {}
