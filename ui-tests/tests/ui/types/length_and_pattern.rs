use plumb::Plumb;

#[derive(Plumb)]
struct Booking {
    #[plumb(length(max = 5))]
    seats: u32,
    #[plumb(pattern = "^[0-9]+$")]
    row: Option<u32>,
}

fn main() {}
