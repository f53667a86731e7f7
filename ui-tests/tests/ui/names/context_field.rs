use plumb::{Gazetteer, Plumb};

struct Limits {
    max_gb: u32,
}

struct Platform {
    regions: Gazetteer<&'static str>,
    tiers: Vec<String>,
    limits: Limits,
}

#[derive(Plumb)]
#[plumb(context = Platform)]
struct Spec {
    #[plumb(fidelity = "regoins")]
    region: String,
    #[plumb(one_of = "teirs")]
    tier: String,
    #[plumb(clamp(max = "limits.max_gd"))]
    storage_gb: u32,
}

fn main() {}
