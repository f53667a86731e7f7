mod audits;
mod building;
mod files;
mod matching;
mod properties;
mod reference;
mod shapes;

use plumb::Gazetteer;

/// A gazetteer in which each term is its own code.
fn named(terms: &[&'static str], blocking: &[&str]) -> Gazetteer<&'static str> {
    let terms = terms.iter().map(|term| (term, *term));
    Gazetteer::builder().terms(terms).blocking(blocking).build().unwrap()
}
