use std::panic::{RefUnwindSafe, UnwindSafe};

use plumb::{BadEntry, Gazetteer, Resolution};

#[test]
fn one_error_names_every_bad_entry_in_order() {
    let long = "x".repeat(257);
    let error = Gazetteer::builder()
        .terms([("Zürich", 1), (" - ", 2), ("ZURICH", 3), (&long, 4), ("oslo", 5)])
        .blocking(["Oslo", "west virginia", "\u{200b}"])
        .build()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"the vocabulary has 6 bad entries:
  " - " is empty: it holds no word or symbol to match
  "ZURICH" and "Zürich" match the same text but have different codes
  the term that starts "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx" is longer than 256 bytes
  the blocking term "Oslo" is the same as the term "oslo"
  the blocking term "west virginia" blocks nothing: no term is part of it
  "\u{200b}" is empty: it holds no word or symbol to match"#
    );
}

#[test]
fn terms_that_differ_only_in_separators_collide() {
    let error = Gazetteer::builder().terms([("on-hold", 1), ("on_hold", 2)]).build().unwrap_err();
    let collision = BadEntry::Collision { term: "on_hold".into(), earlier: "on-hold".into() };
    assert_eq!(error.entries(), [collision]);
}

#[test]
fn repeats_with_equal_codes_pool_their_punctuation() {
    let cities = Gazetteer::builder()
        .terms([("fresno ca", 1), ("Fresno, CA", 1)])
        .blocking(["old fresno ca", "Old Fresno CA"])
        .build()
        .unwrap();
    assert_eq!(cities.mentions("Fresno, CA").count(), 1);
}

#[test]
fn a_blocking_term_must_hold_or_cross_a_term() {
    for (blocking, is_useful) in [
        ("new york times", true),
        ("york minster", true),
        ("brand new", true),
        ("new jersey", false),
        ("york", false),
        ("new yorker", false),
    ] {
        let built = Gazetteer::builder().terms([("new york", ())]).blocking([blocking]).build();
        assert_eq!(built.is_ok(), is_useful, "{blocking}");
    }
}

#[test]
fn a_term_of_the_greatest_length_matches() {
    let term = "ab ".repeat(85) + "c";
    let gazetteer = Gazetteer::builder().terms([(&term, ())]).build().unwrap();
    assert_eq!(gazetteer.mentions(&term).map(|found| found.span().len()).sum::<usize>(), 256);
}

#[test]
fn an_empty_vocabulary_resolves_nothing() {
    let empty = Gazetteer::<u8>::builder().build().unwrap();
    assert_eq!(empty.resolve("deploy to Oslo"), Resolution::Unresolved);
}

#[test]
fn codes_need_only_equality_and_threads_can_share_them() {
    fn shareable(_: &(impl Clone + Send + Sync + UnwindSafe + RefUnwindSafe)) {}
    let rates = Gazetteer::builder().terms([(String::from("reduced"), 0.05)]).build().unwrap();
    shareable(&rates);
    assert_eq!(rates.terms().collect::<Vec<_>>(), [("reduced", &0.05)]);
}

#[test]
fn a_term_with_several_codes_needs_one_and_may_not_be_a_plain_term_too() {
    let error = Gazetteer::<u8>::builder().any_of("York", []).build().unwrap_err();
    assert!(matches!(error.entries(), [BadEntry::NoCodes { .. }]), "{error}");
    let error =
        Gazetteer::builder().terms([("York", 1)]).any_of("york", [1, 2]).build().unwrap_err();
    assert!(matches!(error.entries(), [BadEntry::Collision { .. }]), "{error}");
}
