use plumb::Plumb;
use serde::Deserialize;

#[derive(Plumb, Deserialize)]
enum Tier {
    #[plumb(terms = ["basic"])]
    Basic,
    #[serde(skip)]
    #[plumb(terms = ["staff"])]
    Staff,
}

fn main() {}
