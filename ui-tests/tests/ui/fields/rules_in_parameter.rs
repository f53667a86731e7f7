use plumb::Plumb;

#[derive(Plumb)]
struct Disk {
    #[plumb(bounded(max = 8))]
    gb: u32,
}

#[derive(Plumb)]
struct Envelope<T> {
    payload: T,
}

#[derive(Plumb)]
struct Batch {
    #[plumb(nested)]
    envelopes: Vec<Envelope<Disk>>,
}

fn main() {
    let _ = Envelope { payload: "no rules" }.plumb("", &());
    let _ = Envelope { payload: Disk { gb: 9 } }.plumb("", &());
}
