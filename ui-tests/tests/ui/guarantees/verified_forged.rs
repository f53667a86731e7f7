use plumb::{Report, Verified};

fn forge() -> Verified<u32> {
    Verified { value: 1, report: Report::default() }
}

fn main() {}
