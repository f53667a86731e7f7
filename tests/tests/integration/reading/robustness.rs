//! Text as people type it, and text that nobody would.

use plumb::Plumb;
use proptest::prelude::*;

use super::Stance::{Named, Refused};
use super::{FLAGGED, Known, assert_oslo, cities, known, outcome, stance};

#[test]
fn case_spacing_and_line_ends_change_nothing() {
    let retypings: [fn(&str) -> String; 7] = [
        str::to_uppercase,
        str::to_lowercase,
        |text| text.replace(' ', "  "),
        |text| text.replace(' ', "\u{a0}"),
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\'', "’"),
        |text| format!("\u{feff}{text}\n"),
    ];
    let requests = [
        "Please don't use Oslo",
        "Oslo keeps letting us down",
        "Oslo flopped",
        "Let's shelve Oslo",
        "Do not use:\n- Bergen\n- Oslo",
        "Use Oslo. Scratch that",
        "Region: Oslo\nPublic: no",
        "No rush, put it in Oslo",
    ];
    for request in requests {
        for retyped in retypings.map(|retype| retype(request)) {
            assert_eq!(
                stance(&cities(), &retyped, "Oslo"),
                stance(&cities(), request, "Oslo"),
                "{retyped:?}"
            );
        }
    }
}

#[test]
fn padding_does_not_hide_a_refusal() {
    let padding = " ".repeat(10_000);
    assert_oslo(Refused, &[&format!("not{padding}Oslo"), &format!("Oslo{padding}is too far")]);
}

#[test]
fn a_word_at_the_edge_of_what_is_read_is_not_cut_into_another() {
    for length in 30..180 {
        let filler = "x".repeat(length);
        assert_oslo(Named, &[&format!("Oslo {filler}, normal"), &format!("piano {filler} Oslo")]);
    }
}

#[test]
fn every_one_of_many_mentions_is_read_up_to_the_limit() {
    for part in ["Oslo ", "Use Oslo. ", "put it in Oslo and ", "- Oslo\n"] {
        let request = part.repeat(4_000);
        assert_oslo(Named, &[&request]);
        assert_oslo(Refused, &[&(request + "\n\nNot Oslo")]);
        assert_eq!(outcome(&cities(), &part.repeat(5_000), "Oslo"), FLAGGED);
    }
}

const PIECES: &[&str] = &[
    "Oslo",
    "oslo",
    "東京",
    "IN",
    "all",
    "3",
    "free",
    "not",
    "no",
    "but",
    "or",
    "and",
    "so",
    "if",
    "to",
    "from",
    "the",
    "I",
    "it",
    "is",
    "too",
    "like",
    "as",
    "use",
    "please",
    "don",
    "t",
    "s",
    "pick",
    "up",
    "anything",
    "actually",
    "Bergen",
    "flopped",
    "nicht",
    "から",
    "é",
    "👎",
    "\u{200b}",
    " ",
    " ",
    " ",
    " ",
    " ",
    " ",
    "\n",
    "\n- ",
    "\n*",
    ". ",
    ", ",
    ":",
    "?",
    "'",
    "-",
    "/",
    "。",
    "~~",
    "->",
    "!=",
    "|",
    "(",
    ".",
    "etc",
    "!",
    ";",
    "\r",
    "．",
    "ｎｏｔ",
    "Ｏｓｌｏ",
    "\u{3000}",
    "\u{338}",
];

#[derive(Plumb)]
#[plumb(context = Known)]
struct Pair {
    #[plumb(fidelity = "terms", introduced_by = ["from", "pick up", "から", "->"])]
    one: String,
    #[plumb(fidelity = "terms", introduced_by = ["to", "é"])]
    other: String,
}

proptest! {
    #[test]
    fn no_text_makes_a_rule_panic(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..200),
        joint in prop::sample::select(&["", " "][..]),
    ) {
        let (request, known) = (pieces.join(joint), known(&["Oslo", "東京", "IN", "all", "3", "free"]));
        let mut pair = Pair { one: "?!".into(), other: "?!".into() };
        prop_assert!(!pair.plumb(&request, &known).is_blocked());
        prop_assert!(!outcome(&known, &request, "?!").is_empty());
    }
}

#[test]
fn a_flood_of_bare_numbers_is_in_doubt() {
    let sizes = plumb::Quantity::builder().unit(1, ["GB"]).build().unwrap();
    let resolve = |count| sizes.resolve(&"7, x ".repeat(count));
    assert_eq!(
        [resolve(1000), resolve(40_000)],
        [plumb::Resolution::Unresolved, plumb::Resolution::Ambiguous]
    );
}
