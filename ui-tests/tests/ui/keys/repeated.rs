use plumb::Plumb;

#[derive(Plumb)]
#[plumb(context = u8, context = u16)]
struct Twice;

#[derive(Plumb)]
struct Spec {
    #[plumb(bounded(max = 1, max = 2))]
    nodes: u32,
    #[plumb(one_of = ["a"], name = "one", name = "other")]
    tier: String,
    #[plumb(one_of = ["a"], one_of = ["b"])]
    zone: String,
    #[plumb(sensitive)]
    #[plumb(sensitive)]
    token: String,
}

fn main() {}
