use plumb::Plumb;

#[derive(Plumb)]
#[plumb(consent)]
enum Tool {
    #[plumb(consent = true)]
    Cancel {
        #[plumb(once)]
        order: String,
    },
    Refund {
        order: String,
        #[plumb(within = order)]
        item: String,
    },
}

fn main() {}
