use plumb::Plumb;

#[derive(Plumb)]
enum Tool {
    #[plumb(once = [ordr])]
    Cancel { order: String },
    #[plumb(once = order)]
    Return { order: String },
    #[plumb(once = [0])]
    Reorder(String),
    Refund {
        order: String,
        #[plumb(verbatim, from = ["tool:"], within = orders)]
        item: String,
    },
}

fn main() {}
