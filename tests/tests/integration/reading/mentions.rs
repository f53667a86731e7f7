//! Matches that are no mention.

use super::Stance::{Asked, Named, NoMention};
use super::{assert_oslo, assert_stance, known};

#[test]
fn parts_of_addresses_and_identifiers() {
    assert_oslo(
        NoMention,
        &[
            "write to oslo.office@example.com",
            "see https://example.com/oslo/setup",
            "open ./oslo/notes",
            "open oslo.txt",
            "open C:\\oslo",
            "restore db-oslo-0412",
            "run test_oslo",
            "post in #oslo",
        ],
    );
}

#[test]
fn a_code_that_spells_a_word_needs_its_capitals() {
    let codes = known(&["IN", "TRY", "ALL", "WY"]);
    assert_stance(
        &codes,
        "IN",
        NoMention,
        &["is it windy in Custar", "Try again", "pay all invoices", "WEATHER IN CUSTAR"],
    );
    assert_stance(&codes, "IN", Named, &["is it windy in Custar, IN"]);
    assert_stance(&codes, "WY", Asked, &["is it windy in wy"]);
}

#[test]
fn a_word_of_grammar_or_a_bare_number_counts_only_as_a_value() {
    let values = known(&["all", "3"]);
    assert_stance(&values, "all", NoMention, &["list all servers"]);
    assert_stance(&values, "all", Asked, &["region: all", "set the region to all", "use 'all'"]);
    assert_stance(&values, "3", NoMention, &["a hotel for 3 nights"]);
    assert_stance(&values, "3", Asked, &["3", " 3.\n", "region: 3"]);
}
