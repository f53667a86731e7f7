use plumb::Plumb;

#[derive(Plumb)]
struct Booking {
    #[plumb(length(min = 5, max = 1))]
    crossed: String,
    #[plumb(length(min = -1, max = 2.5))]
    no_count: String,
    #[plumb(length)]
    no_bounds: String,
    #[plumb(pattern = "^[A-Z{6}$")]
    unclosed: String,
    #[plumb(pattern = "(?=x)")]
    look_ahead: String,
    #[plumb(pattern)]
    no_pattern: String,
}

fn main() {}
