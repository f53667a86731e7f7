//! Vocabularies whose terms are verbs.

use plumb::Resolution::Ambiguous;

use super::{Known, NOTHING, assert_all, known};

fn support() -> Known {
    known(&["refund", "cancel", "exchange", "escalate", "replacement", "store credit"])
}

#[track_caller]
fn assert_ambiguous(known: &Known, requests: &[&str]) {
    for request in requests {
        assert_eq!(known.terms.resolve(request), Ambiguous, "{request}");
    }
}

#[test]
fn the_verb_of_a_request_is_a_mention() {
    assert_all(
        &support(),
        "cancel",
        &[
            "cancel my order",
            "CANCEL MY ORDER",
            "Please Cancel Order 12",
            "I want to cancel",
            "could you cancel the order that never arrived",
            "Cancel it, I don't want it anymore",
            "Don't refund it, just cancel the rest",
        ],
    );
    assert_all(
        &known(&["refund", "replacement", "voucher"]),
        "refund",
        &["Please refund my order"],
    );
    assert_all(&support(), "refund", &["Please refund order A-1", "I'd like a refund"]);
}

#[test]
fn a_noun_does_not_win_over_the_verb() {
    assert_ambiguous(
        &support(),
        &[
            "Cancel my order and give me store credit",
            "Escalate my refund",
            "Please refund the replacement you sent me",
        ],
    );
}

#[test]
fn an_action_that_is_not_asked_for_is_doubted() {
    assert_ambiguous(
        &support(),
        &[
            "Don't cancel my order",
            "Cancel my order. No wait, don't.",
            "Did you cancel my order?",
            "You always cancel my orders",
            "If it's late I will cancel",
            "Where is my refund?",
            "Collect the replacement you sent me",
        ],
    );
}

#[test]
fn verbs_that_the_lexicon_lacks() {
    let mail = known(&["snooze", "archive", "delete", "star"]);
    assert_all(&mail, "snooze", &["can you snooze this", "I want to snooze it until Monday"]);

    let unknown = known(&["snooze", "laminate", "reminder"]);
    assert_all(&unknown, "snooze", &["Snooze it", "please snooze this thread"]);
    assert_ambiguous(&unknown, &["can you snooze the reminder", "can you laminate my card"]);
}

#[test]
fn things_that_spell_verbs_are_no_actions() {
    let media = known(&["book", "show", "play", "movie"]);
    assert_all(&media, NOTHING, &["book a table"]);
    assert_all(&media, "movie", &["show me the movie"]);
    assert_all(&known(&["check", "wire", "transfer", "cash"]), NOTHING, &["check my balance"]);
}
