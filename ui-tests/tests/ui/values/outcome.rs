use plumb::{Plumb, Resolution};

fn read(_: &str) -> Resolution<u8> {
    Resolution::Unresolved
}

#[derive(Plumb)]
enum Call {
    Silent(#[plumb(fidelity = read, on_ambiguous = "silent")] u8),
    Guess(#[plumb(fidelity = read, on_ambiguous = "correct")] u8),
    Invent(#[plumb(fidelity = read, on_unresolved = "correct")] u8),
    Slip(#[plumb(fidelity = read, on_mismatch = "blok")] u8),
    Judge(#[plumb(bounded(max = 1), severity = "correct")] u8),
}

fn used() -> Resolution<u8> {
    read("")
}

fn main() {}
