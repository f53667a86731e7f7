//! `length`, `pattern`, and `required` on text.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, LazyLock};

use plumb::{Alarm, Plumb, Rule, Rules, field};
use regex::Regex;

use crate::outcome::{CLEAN, lines};

#[test]
fn length_counts_the_characters_of_text() {
    #[derive(Plumb)]
    struct Name(#[plumb(length(min = 2, max = 3))] Option<&'static str>);

    let passes = |name| Name(name).plumb("", &()).is_clean();
    assert!([Some("ab"), Some("東京都"), Some("😀😀"), None].into_iter().all(passes));
    assert!(![Some(""), Some("é"), Some("abcd")].into_iter().any(passes));
}

#[test]
fn length_counts_the_items_of_a_collection() {
    struct Limits {
        most: usize,
    }

    #[derive(Plumb, Default)]
    #[plumb(context = Limits)]
    struct Trip {
        #[plumb(length(min = 1, max = "most"))]
        passengers: Vec<String>,
        #[plumb(length(max = 1), severity = "flag")]
        tags: Option<Arc<HashSet<u8>>>,
        #[plumb(length(max = 0))]
        extras: BTreeMap<u8, u8>,
    }

    let run = |mut trip: Trip, most| lines(&trip.plumb("", &Limits { most }));
    let one = || Trip { passengers: vec!["a long name".into()], ..Trip::default() };
    assert_eq!(run(one(), 1), CLEAN);
    assert_eq!(run(one(), 0), ["block length.passengers passengers"], "the bounds cross");
    let (tags, extras) = (Some(Arc::new([1, 2].into())), [(1, 1)].into());
    assert_eq!(
        run(Trip { passengers: Vec::new(), tags, extras }, 5),
        [
            "block length.passengers passengers",
            "flag length.tags tags",
            "block length.extras extras"
        ]
    );
}

#[test]
fn a_pattern_is_a_literal_a_static_or_a_field_of_the_context() {
    static SEAT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d").unwrap());

    struct Desk {
        flights: Regex,
    }

    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Booking {
        #[plumb(pattern = "^[A-Z]{6}$")]
        vouchers: Vec<&'static str>,
        #[plumb(pattern = SEAT)]
        seat: &'static str,
        #[plumb(pattern(regex = "flights"), severity = "flag")]
        flight: Option<&'static str>,
    }

    let desk = Desk { flights: Regex::new("^SK").unwrap() };
    let run = |vouchers, seat, flight| lines(&Booking { vouchers, seat, flight }.plumb("", &desk));
    assert_eq!(run(vec!["SPRING"], "row 4", None), CLEAN);
    assert_eq!(
        run(vec!["SPRING", "SPRING\n"], "aisle", Some("BA1")),
        [
            "block pattern.vouchers vouchers[1]",
            "block pattern.seat seat",
            "flag pattern.flight flight"
        ]
    );
}

#[test]
fn a_pattern_too_large_to_compile_blocks() {
    #[derive(Plumb)]
    struct Word(#[plumb(pattern = r"(\w{100}){100}", severity = "flag")] &'static str);

    assert_eq!(lines(&Word("a").plumb("", &())), ["block pattern.0"]);
}

#[test]
fn blank_text_is_not_there() {
    #[derive(Plumb)]
    struct Delete<'a> {
        #[plumb(required)]
        filter: Option<&'a str>,
        #[plumb(required)]
        names: Option<Vec<String>>,
    }

    let run = |filter| lines(&Delete { filter, names: Some(vec![String::new()]) }.plumb("", &()));
    assert_eq!(run(Some("id = 4")), CLEAN);
    for blank in [None, Some(""), Some(" \n\u{200b}")] {
        assert_eq!(run(blank), ["block required.filter filter"]);
    }
}

#[test]
fn the_listed_rules_do_what_the_derived_ones_do() {
    #[derive(Plumb)]
    struct Voucher {
        #[plumb(required, length(min = 2), pattern = "^[A-Z]+$", severity = "flag")]
        code: Option<String>,
    }

    let code = field!(Voucher, code);
    let rules = Rules::new()
        .with(Rule::required(code))
        .with(Rule::length(code, |_| 2..))
        .with(Rule::pattern(code, |regex: &Regex| regex).severity(Alarm::Flag));
    let regex = Regex::new("^[A-Z]+$").unwrap();
    for (code, findings) in [(None, 1), (Some(""), 3), (Some("ab"), 1), (Some("AB"), 0)] {
        let mut voucher = Voucher { code: code.map(String::from) };
        let report = voucher.plumb("", &());
        assert_eq!(report.findings().len(), findings);
        assert_eq!(rules.plumb(&mut voucher, "", &regex), report);
    }
}
