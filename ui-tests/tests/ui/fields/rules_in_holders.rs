use std::sync::Mutex;

use indexmap::{IndexMap, IndexSet};
use plumb::Plumb;

#[derive(Plumb, Hash)]
struct Disk {
    #[plumb(bounded(max = 8))]
    gb: u32,
}

#[derive(Plumb)]
struct Envelope<T> {
    payload: T,
}

type Pair = (Disk, Disk);
type Wrapped = Envelope<Disk>;

#[derive(Plumb)]
struct Server {
    first: (Disk, u32, String),
    both: Pair,
    made: Result<Disk, String>,
    named: IndexMap<String, Disk>,
    spares: IndexSet<Disk>,
    locked: Mutex<Vec<Disk>>,
    wrapped: Wrapped,
}

fn main() {}
