use plumb::Plumb;

#[derive(Plumb)]
#[plumb(blocking = ["premium"])]
enum Tier {
    #[plumb(terms = ["basic", " "])]
    Basic,
    #[plumb(terms = ["premium", "Basic"])]
    Premium,
}

#[derive(Plumb)]
enum Action {
    #[plumb(terms = ["resize"])]
    Resize { gb: u32 },
}

fn main() {}
