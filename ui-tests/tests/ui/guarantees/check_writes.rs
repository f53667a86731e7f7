use plumb::{Editor, Fault, Plumb, Request};

#[derive(Plumb)]
struct Spec {
    #[plumb(check = takes_mut)]
    nodes: u32,
    #[plumb(check = assigns)]
    storage_gb: u32,
    #[plumb(repair = goes_around_the_editor)]
    name: String,
}

fn takes_mut(nodes: &mut u32, _: &Request, _: &()) -> Option<Fault> {
    *nodes = 1;
    None
}

fn assigns(storage_gb: &u32, _: &Request, _: &()) -> Option<Fault> {
    *storage_gb = 1;
    None
}

fn goes_around_the_editor(name: &mut Editor<String>, _: &Request, _: &()) {
    name.push('!');
}

fn main() {}
