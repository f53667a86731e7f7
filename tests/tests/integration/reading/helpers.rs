//! What the tests of reading share.

use plumb::{Gazetteer, Plumb};

pub struct Known {
    pub terms: Gazetteer<&'static str>,
}

/// A vocabulary in which each term is its own code.
pub fn known(terms: &[&'static str]) -> Known {
    let terms = Gazetteer::builder().terms(terms.iter().map(|term| (*term, *term)));
    Known { terms: terms.build().unwrap() }
}

pub fn cities() -> Known {
    known(&["Oslo", "Madrid", "Paris", "Sydney", "東京", "大阪", "北京", "서울", "Казань"])
}

/// What happens to a field called `region` that holds `value`: its repair, `FLAGGED` or `CLEAN`.
pub fn outcome(known: &Known, request: &str, value: &str) -> String {
    #[derive(Plumb)]
    #[plumb(context = Known)]
    struct Out {
        #[plumb(fidelity = "terms")]
        region: String,
    }

    let mut out = Out { region: value.into() };
    let report = out.plumb(request, known);
    assert!(!report.is_blocked(), "{request:?}");
    match (report.flags().next(), report.corrections().next()) {
        (Some(_), _) => FLAGGED.to_owned(),
        (_, Some(_)) => out.region,
        _ => CLEAN.to_owned(),
    }
}

pub const FLAGGED: &str = "flagged";
pub const CLEAN: &str = "clean";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Asked,
    Named,
    Refused,
    NoMention,
}

/// The stance of `request` on `term`, told by what happens to that value and to another.
pub fn stance(known: &Known, request: &str, term: &str) -> Stance {
    match (outcome(known, request, term).as_str(), outcome(known, request, "unset").as_str()) {
        (CLEAN, CLEAN) => Stance::NoMention,
        (CLEAN, FLAGGED) => Stance::Named,
        (FLAGGED, FLAGGED) => Stance::Refused,
        (CLEAN, repaired) if repaired == term => Stance::Asked,
        other => panic!("{request:?} has no stance on {term}: {other:?}"),
    }
}

#[track_caller]
pub fn assert_stance(known: &Known, term: &str, expected: Stance, requests: &[&str]) {
    let stances = requests.iter().map(|request| (request, stance(known, request, term)));
    let misses: Vec<_> = stances.filter(|(_, stance)| *stance != expected).collect();
    assert!(misses.is_empty(), "expected {expected:?}: {misses:?}");
}

#[track_caller]
pub fn assert_oslo(expected: Stance, requests: &[&str]) {
    assert_stance(&cities(), "Oslo", expected, requests);
}
