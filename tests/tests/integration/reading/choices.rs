//! Requests that ask for a value, some among words that could pass for doubt.

use super::{assert_all, cities, known};

#[track_caller]
fn assert_chosen(requests: &[&str]) {
    assert_all(&cities(), "Oslo", requests);
}

#[test]
fn each_shape_of_choice_resolves() {
    assert_chosen(&[
        "oslo",
        "put it in Oslo",
        "could you put it in Oslo?",
        "we'd like Oslo",
        "a database in Oslo with half a terabyte of storage",
        "region: Oslo\npublic: no",
        "| region | Oslo |\n| public | no |",
        "{\"region\": \"Oslo\", \"public\": false}",
        "Oslo is fine",
        "Oslo has never let us down",
        "the client asked for Oslo",
        "I'm in Oslo. Find me a dentist.",
        "my daughter loves Oslo, so book that",
    ]);
}

#[test]
fn negation_ends_with_its_clause() {
    assert_chosen(&[
        "no backups needed, put it in Oslo",
        "a server without backups in Oslo",
        "put it in Oslo and don't make it public",
        "a no-frills server in Oslo",
        "no make it Oslo",
        "i cant come in today put me down for oslo",
        "it isnt working can you move it to oslo",
    ]);
}

#[test]
fn negative_words_can_ask_for_a_value() {
    assert_chosen(&[
        "don't forget to use Oslo",
        "why don't you use Oslo",
        "I wouldn't say no to Oslo",
        "don't use anything but Oslo",
    ]);
}

#[test]
fn later_words_about_other_things_cast_no_doubt() {
    assert_chosen(&[
        "Use Oslo or I'll miss the demo",
        "Use Oslo, otherwise the client won't pay",
        "Use Oslo. If nobody answers, leave it.",
        "Use Oslo. Sorry for the short notice!",
        "Use Oslo, the old config has a typo",
        "Use Oslo, actually.",
    ]);
}

#[test]
fn a_rival_that_is_ruled_out_leaves_the_choice() {
    assert_chosen(&[
        "Oslo, not Madrid",
        "use Oslo instead of Madrid",
        "switch from Madrid to Oslo",
        "ask Sydney to put it in Oslo",
    ]);
}

#[test]
fn a_plain_request_settles_a_passing_mention() {
    assert_chosen(&["They only ship to Oslo, so send it to Oslo"]);
}

#[test]
fn the_words_of_a_title_cast_no_doubt() {
    assert_chosen(&["find tickets for Rage Against The Machine in Oslo"]);
}

#[test]
fn a_reason_or_a_courtesy_casts_no_doubt() {
    assert_all(
        &cities(),
        "Oslo",
        &[
            "Restart Oslo, it's not responding",
            "Use Oslo for the parcel, it never arrived",
            "Book Oslo, my wife can't make it",
            "I'll take Oslo but I won't need breakfast",
            "I'd like Oslo if that's not a hassle",
            "Book Oslo if you have any left",
            "Oslo, it doesn't need wrapping",
            "I need Oslo again, sorry",
            "It must be Oslo, I'm allergic to everything else",
            "Oslo was great last time, use it again",
            "Our choice is Oslo; the date is not fixed",
            "I've never been to Oslo and I'd love to go",
        ],
    );
}

#[test]
fn minutes_and_modifiers_are_orders() {
    assert_all(
        &known(&["monthly", "museum"]),
        "monthly",
        &[
            "Staff to be paid monthly",
            "We'd like 40 seats, invoiced monthly",
            "the run shoud be monthly",
        ],
    );
    assert_all(&known(&["museum"]), "museum", &["Find me something free, like a museum"]);
    assert_all(&known(&["Friday"]), "Friday", &["We want to leave Friday next week"]);
}

#[test]
fn what_only_resembles_a_reason_or_a_courtesy_is_doubted() {
    let cities = cities();
    for request in [
        "Use Oslo if it works",
        "I'd take Oslo if you had room",
        "Book Oslo for Ann. She doesn't want it.",
        "We want Oslo but legal doesn't want the risk",
        "I've never seen Oslo and I'd like to keep it that way",
        "Oslo was great until they lost it, call them",
    ] {
        assert_eq!(cities.terms.resolve(request), plumb::Resolution::Ambiguous, "{request}");
    }
}
