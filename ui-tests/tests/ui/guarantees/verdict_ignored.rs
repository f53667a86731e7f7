#![deny(unused_must_use)]

use plumb::Plumb;

#[derive(Plumb)]
struct Spec;

fn main() {
    Spec::plumb(&mut Spec, "", &());
    Spec::verify(Spec, "", &());
}
