use plumb::{Gazetteer, Plumb};

struct Platform {
    regions: Gazetteer<&'static str>,
    tiers: Vec<String>,
    max_gb: u32,
}

#[derive(Plumb)]
#[plumb(context = Platform)]
struct Spec {
    #[plumb(fidelity = "tiers")]
    plan: String,
    #[plumb(one_of = "max_gb")]
    tier: String,
    #[plumb(bounded(max = "tiers"))]
    storage_gb: u32,
    #[plumb(fidelity = "regions", introduced_by = "max_gb")]
    region: String,
}

fn main() {}
