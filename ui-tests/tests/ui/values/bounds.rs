use plumb::Plumb;

#[derive(Plumb)]
struct Spec {
    #[plumb(bounded(min = 10, max = 1))]
    nodes: u32,
    #[plumb(clamp(min = -0.5, max = -1))]
    ratio: f64,
    #[plumb(bounded(max = "100"))]
    total: u32,
}

fn main() {}
