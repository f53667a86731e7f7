//! The integration tests that need no optional feature. They pass there with every feature on, and
//! must pass here with every feature off.

#![allow(dead_code, reason = "some helpers serve only the tests that need a feature")]

#[path = "../tests/integration/outcome.rs"]
mod outcome;
#[path = "../tests/integration/quantity/mod.rs"]
mod quantity;
#[path = "../tests/integration/verbatim.rs"]
mod verbatim;

#[path = "../tests/integration/agents"]
mod agents {
    mod answers;
    mod groups;
    mod helpers;
    mod proposals;
    mod provenance;
    mod wishes;

    use helpers::*;
}

#[path = "../tests/integration/reading"]
mod reading {
    mod extractors;
    mod grounds;
    mod helpers;
    mod languages;
    mod mentions;
    mod overwrites;
    mod refusals;
    mod roles;
    mod shapes;
    mod typing;

    use helpers::*;
}

#[path = "../tests/integration/rules"]
mod rules {
    mod bounds;
    mod conversations;
    mod evaluation;
    mod fidelity;
    mod functions;
    mod judging;
    mod limits;
    mod listed;
    mod lists;
    mod secrecy;
}

/// This is the one result that a feature changes: with `dates`, the value is found.
#[test]
fn without_dates_iso_text_must_be_written_as_it_is() {
    use plumb::Plumb;

    #[derive(Plumb)]
    struct Trip {
        #[plumb(verbatim)]
        day: &'static str,
    }

    assert!(Trip { day: "2024-05-20" }.plumb("on 2024-05-20", &()).is_clean());
    assert!(Trip { day: "2024-05-20" }.plumb("on May 20, 2024", &()).is_blocked());
}
