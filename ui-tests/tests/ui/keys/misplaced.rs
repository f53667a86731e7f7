use plumb::Plumb;

#[derive(Plumb)]
#[plumb(required)]
struct OnTheType;

#[derive(Plumb)]
struct Spec {
    #[plumb(clamp(max = 8), severity = "flag")]
    storage_gb: u32,
    #[plumb(one_of = ["a"], on_ambiguous = "block")]
    tier: String,
    #[plumb(verbatim)]
    #[plumb(name = "order.id")]
    order: String,
    #[plumb(invariant(name = "short", holds = |_| true))]
    note: String,
}

#[derive(Plumb)]
enum Action {
    #[plumb(sensitive)]
    Stop,
}

fn main() {}
