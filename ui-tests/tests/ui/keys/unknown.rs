use plumb::{Gazetteer, Plumb};

struct Platform {
    regions: Gazetteer<&'static str>,
}

#[derive(Plumb)]
#[plumb(contxt = Platform)]
struct Misspelt {
    #[plumb(fidelity = "regions")]
    region: String,
}

#[derive(Plumb)]
#[plumb(context = Platform)]
struct Spec {
    #[plumb(fidelty = "regions", on_ambiguous = "block")]
    region: String,
    #[plumb(drift = "regions", severty = "block")]
    backup_region: String,
    #[plumb(range(min = 1), name = "nodes.range")]
    nodes: u32,
    #[plumb(clamp(mx = 8))]
    storage_gb: u32,
}

fn still_usable(spec: &mut Spec, platform: &Platform) -> bool {
    Spec::plumb(spec, "", platform).is_blocked()
}

fn main() {}
