//! The words that refuse a value, and how far they reach.

use super::Stance::{Asked, Named, Refused};
use super::{assert_oslo, assert_stance, known};

#[test]
fn negation_and_exclusion() {
    assert_oslo(
        Refused,
        &[
            "anywhere but Oslo",
            "any European region but Oslo",
            "I really don't think we should be putting more data in Oslo",
            "Do not, whatever happens, use Oslo",
            "Keep it well clear of Oslo",
            "a route without going through Oslo",
            "an Oslo-free route",
            "region != Oslo",
            "please do not deploy it in\nOslo",
            "Oslo is not an option",
            "Oslo is too far",
            "Oslo 👎",
        ],
    );
}

#[test]
fn leaving_and_comparison() {
    assert_oslo(
        Refused,
        &[
            "we need to move off Oslo",
            "stop using Oslo",
            "switch from Oslo to Bergen",
            "somewhere cheaper than Oslo",
            "something similar to Oslo",
        ],
    );
}

#[test]
fn retraction() {
    assert_oslo(
        Refused,
        &[
            "put it in Oslo, no wait",
            "put it in Oslo... oops I meant Bergen",
            "Use Oslo. Scratch that.",
            "Oslo? No thanks",
            "~~Oslo~~ Bergen",
        ],
    );
}

#[test]
fn the_items_of_a_refused_list() {
    assert_oslo(
        Refused,
        &[
            "not Madrid, Paris or Oslo",
            "not Madrid, Oslo or Paris",
            "Skip Bergen, Lund and Oslo",
            "to avoid: Oslo",
            "Do not use:\n- Bergen\n- Oslo",
            "Do not use:\r\n\r\n1. Bergen\r\n2. Oslo",
            "## Not allowed\n* Bergen\n* Oslo",
            "Excluded:\nBergen\nOslo",
        ],
    );
}

#[test]
fn a_refusal_ends_with_its_clause_or_its_phrase() {
    assert_oslo(
        Named,
        &[
            "I don't need backups but it has to be Oslo",
            "a database without backups in Oslo",
            "the printer in Oslo is not working",
            "don't forget Oslo",
            "I have never been to Oslo",
            "Use:\n- Oslo",
        ],
    );
}

#[test]
fn a_harmless_phrase_or_an_answer_refuses_nothing() {
    assert_oslo(Asked, &["no rush, put it in Oslo", "Not Madrid. Use Oslo", "No. Use Oslo."]);
}

#[test]
fn a_value_that_is_both_named_and_refused_is_refused() {
    assert_oslo(Refused, &["Use Oslo. On reflection, do not use Oslo"]);
    assert_stance(&known(&["premium"]), "premium", Refused, &["a non-premium plan"]);
}
