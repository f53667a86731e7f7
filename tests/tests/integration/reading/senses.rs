//! Matches that are no mention.

use super::{NOTHING, assert_all, cities, known};

#[test]
fn parts_of_addresses_and_identifiers() {
    assert_all(
        &cities(),
        NOTHING,
        &[
            "write to oslo.office@example.com",
            "see https://example.com/oslo/setup",
            "open ./oslo/notes",
            "open oslo.txt",
            r"open C:\oslo",
            "restore db-oslo-0412",
            "run test_oslo",
            "post in #oslo",
        ],
    );
    assert_all(
        &cities(),
        "Oslo",
        &["--region=oslo", "an Oslo-based host", "use _Oslo_", "use Oslo.Thanks"],
    );
}

#[test]
fn a_code_that_spells_a_word_needs_its_capitals() {
    let codes = known(&["IN", "TRY", "ALL", "WY"]);
    assert_all(
        &codes,
        NOTHING,
        &["is it windy in Custar", "Try again", "pay all invoices", "WEATHER IN CUSTAR"],
    );
    assert_all(&codes, "IN", &["is it windy in Custar, IN"]);
    assert_all(&codes, "WY", &["is it windy in wy"]);
}

#[test]
fn a_word_of_grammar_counts_only_as_a_value() {
    let scopes = known(&["all", "on"]);
    assert_all(&scopes, NOTHING, &["list all servers", "it goes on and on"]);
    assert_all(&scopes, "all", &["scope: all", "set the scope to all", "use the 'all' scope"]);
}

#[test]
fn verbs_idioms_and_courtesies() {
    let words = known(&["book", "express", "double", "study", "free", "basic", "support", "team"]);
    assert_all(
        &words,
        NOTHING,
        &[
            "book a table",
            "please express my thanks",
            "could you double check it",
            "I need to study",
            "feel free to choose",
            "I have a basic question",
            "thanks for your support",
            "sign up the whole team",
        ],
    );
    assert_all(&words, "book", &["find the book"]);
    assert_all(&words, "team", &["put us on the team plan"]);
}

#[test]
fn a_bare_digit_counts_only_as_the_whole_request() {
    let stars = known(&["3", "4"]);
    assert_all(&stars, NOTHING, &["a hotel for 3 nights"]);
    assert_all(&stars, "3", &["3", " 3.\n"]);
}

#[test]
fn a_currency_that_describes_goods_is_doubted() {
    let money = known(&["euro", "$"]);
    assert_all(
        &money,
        "the request mentions a value without asking for it",
        &["refund the Euro pillow"],
    );
    assert_all(&money, "euro", &["pay into the euro account", "a 20 euro voucher, please"]);
}

#[test]
fn a_negated_amount_says_nothing_against_its_unit() {
    let money = known(&["euros", "$"]);
    assert_all(&money, "$", &["Refund $40, not $100", "Refund $40, not 40 euros"]);
    assert_all(&money, "the request negates or excludes a value", &["Don't refund $100"]);
}

#[test]
fn a_common_noun_inside_a_title_is_doubted() {
    assert_all(
        &known(&["bar", "game", "song"]),
        "the request has a value that may be part of a name",
        &["a table at Harry's Bar", "find The World Is a Game", "I want to hear Song For Adam"],
    );
}
