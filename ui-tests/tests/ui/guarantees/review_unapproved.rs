use plumb::{Review, Verified};

fn skip_the_approval(review: Review<u32>) -> Verified<u32> {
    review.0
}

fn main() {}
