//! Dots, capitals, widths and signs, as people type them.

use super::Stance::{self, Asked, NoMention, Refused};
use super::{cities, stance};

pub(super) const RETYPINGS: [fn(&str) -> String; 5] =
    [str::to_owned, str::to_uppercase, title_case, str::to_lowercase, full_width];

fn title_case(text: &str) -> String {
    let capitalise = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    text.split_inclusive(char::is_whitespace).map(capitalise).collect()
}

fn full_width(text: &str) -> String {
    let widen = |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_graphic());
    text.chars().map(|c| widen(c).unwrap_or(c)).collect()
}

#[track_caller]
fn assert_however_typed(expected: Stance, requests: &[&str]) {
    let cities = cities();
    let retyped = requests.iter().flat_map(|request| RETYPINGS.map(|retype| retype(request)));
    let misses: Vec<_> =
        retyped.filter(|request| stance(&cities, request, "Oslo") != expected).collect();
    assert!(misses.is_empty(), "expected {expected:?}: {misses:#?}");
}

#[test]
fn a_dot_that_ends_no_sentence_ends_no_refusal() {
    assert_however_typed(
        Refused,
        &[
            "Don't put approx. 5 TB in Oslo",
            "Do not put 1.5 TB in Oslo",
            "Don't run ASP.NET in Oslo",
            "Don't run .NET in Oslo",
            "Don't put example.com in Oslo",
            "Don't put the cache etc. in Oslo",
            "Don't let Dr. Lee deploy to Oslo",
            "Don't put Acme Inc. in Oslo",
            "Don't put John F. Kennedy in Oslo",
            "Don't use e.g. Oslo",
            "Use any region excl. Oslo",
        ],
    );
}

#[test]
fn a_dot_that_ends_a_sentence_ends_its_refusal() {
    assert_however_typed(
        Asked,
        &[
            "Don't add backups. Use Oslo",
            "Not Madrid. Oslo.",
            "No. Use Oslo.",
            "Put approx. 5 TB in Oslo",
        ],
    );
}

#[test]
fn an_identifier_is_no_mention() {
    assert_however_typed(
        NoMention,
        &["Open oslo.txt", "Ping db.oslo", "Write to oslo@example.com", "Post in #oslo"],
    );
}

#[test]
fn every_spelling_of_not_refuses() {
    assert_however_typed(
        Refused,
        &[
            "region!=Oslo",
            "region !== Oslo",
            "region <> Oslo",
            "region ≠ Oslo",
            "region: !Oslo",
            "dont use Oslo",
            "do n't use Oslo",
            "Deploy to ~~Oslo~~",
        ],
    );
}

#[test]
fn any_line_end_keeps_a_list_under_its_heading() {
    for end in ["\r", "\r\n", "\u{b}", "\u{85}", "\u{2028}"] {
        assert_however_typed(Refused, &[&"Do not use:\n1. Bergen\n2. Oslo".replace('\n', end)]);
    }
}
