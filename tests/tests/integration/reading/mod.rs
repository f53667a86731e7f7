//! How the words around a mention are read.

mod actions;
mod batches;
mod choices;
mod doubts;
mod extractors;
mod languages;
mod robustness;
mod roles;
mod scorer;
mod senses;
mod typing;

use plumb::{Gazetteer, Plumb};

struct Known {
    terms: Gazetteer<&'static str>,
}

/// A vocabulary in which each term is its own code.
fn known(terms: &[&'static str]) -> Known {
    let terms = Gazetteer::builder().terms(terms.iter().map(|term| (*term, *term)));
    Known { terms: terms.build().unwrap() }
}

fn cities() -> Known {
    known(&["Oslo", "Madrid", "Paris", "Sydney", "東京", "大阪", "北京", "서울", "Казань"])
}

/// What happens to a wrong value: the repair, the flag's message, or nothing.
fn answer(known: &Known, request: &str) -> String {
    #[derive(Plumb)]
    #[plumb(context = Known)]
    struct Out {
        #[plumb(fidelity = "terms")]
        value: String,
    }

    let mut out = Out { value: "unset".into() };
    let report = out.plumb(request, known);
    assert!(!report.is_blocked(), "{request:?}");
    match report.flags().next() {
        Some(flag) => flag.message().to_string(),
        None => out.value.replace("unset", NOTHING),
    }
}

const NOTHING: &str = "nothing";

#[track_caller]
fn assert_all(known: &Known, expected: &str, requests: &[&str]) {
    let answers = requests.iter().map(|request| (request, answer(known, request)));
    let misses: Vec<_> = answers.filter(|(_, answer)| answer != expected).collect();
    assert!(misses.is_empty(), "expected {expected:?}: {misses:#?}");
}
