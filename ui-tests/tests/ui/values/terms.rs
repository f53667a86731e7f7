use plumb::Plumb;

#[derive(Plumb)]
#[plumb(blocking = ["premium"])]
enum Tier {
    #[plumb(terms = ["basic", " "])]
    Basic,
    #[plumb(terms = ["premium", "Basic"])]
    Premium,
}

fn main() {}
