use std::collections::HashSet;

use plumb::Gazetteer;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::reference;

/// Few pieces, so that texts hold many terms, and one of each kind that takes a path of its own.
const LETTERS: &[&str] = &[
    "a",
    "A",
    "b",
    "abcdefg",
    "ABCDEFGH",
    "é",
    "e\u{301}",
    "E",
    "ệ",
    "ß",
    "ss",
    "Ａ",
    "д",
    "Д",
    "й",
    "и\u{306}",
    "и",
    "ё",
    "е",
    "дадада",
    "σ",
    "ς",
    "1",
    "２",
    "2",
    "上",
    "海",
    "서",
    "か",
    "が",
    "か\u{3099}",
    "€",
    "$",
    "&",
    "×",
];
const GAPS: &[&str] =
    &[" ", " ", " ", " ", "  ", "\n", "\r\n", "_", "/", "\u{a0}", "; ", "!", "！", "\u{ad}", ""];

fn phrase(words: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let word = (prop::collection::vec(select(LETTERS), 1..3), select(GAPS));
    prop::collection::vec(word.prop_map(|(letters, gap)| letters.concat() + gap), words)
        .prop_map(|words| words.concat())
}

/// Characters of every sort, with punctuation, marks and two-byte letters well represented.
fn any_text(length: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let character = prop_oneof![
        3 => prop::char::range('a', 'e'),
        3 => select(&[' ', '\n', '.', ',', '-', '+', '#', '*', '\'', '%', '1', '\u{301}', '\u{200b}'][..]),
        2 => prop::char::range('\0', '\u{7ff}'),
        1 => prop::char::range('\u{800}', '\u{ffff}'),
        1 => any::<char>(),
    ];
    prop::collection::vec(character, length).prop_map(String::from_iter)
}

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn agrees_with_the_plain_reference(
        pieces in prop::collection::vec(phrase(1..3), 6),
        entries in prop::collection::vec(prop::collection::vec(any::<Index>(), 1..3), 1..12),
        text in prop::collection::vec((any::<Index>(), phrase(0..2), any::<bool>()), 0..40),
    ) {
        let mut seen = HashSet::new();
        let mut terms: Vec<String> = entries
            .iter()
            .map(|entry| entry.iter().map(|piece| piece.get(&pieces).as_str()).collect::<String>())
            .filter(|entry| seen.insert(reference::identity(entry)))
            .collect();
        let mut blocking = terms.split_off(terms.len() - terms.len() / 3);
        let builder = Gazetteer::builder().terms(terms.iter().zip(0..));
        blocking.retain(|term| builder.clone().blocking([term]).build().is_ok());
        let gazetteer = builder.blocking(&blocking).build().unwrap();

        let text: String = text
            .iter()
            .map(|(piece, filler, shout)| {
                let piece = piece.get(&pieces);
                (if *shout { piece.to_uppercase() } else { piece.clone() }) + filler
            })
            .collect();
        let found: Vec<_> =
            gazetteer.mentions(&text).map(|it| (*it.code(), it.span(), it.is_clear())).collect();
        prop_assert_eq!(
            found,
            reference::mentions(&terms, &blocking, &text),
            "{:?} less {:?} in {:?}", terms, blocking, text
        );
    }

    #[test]
    fn any_term_that_builds_is_found_at_any_offset(term in any_text(1..12), indent in 0..300usize) {
        if let Ok(gazetteer) = Gazetteer::builder().terms([(&term, ())]).build() {
            let text = format!("{}{term}{}", " ".repeat(indent), " ".repeat(indent % 2 * 80));
            prop_assert!(gazetteer.mentions(&text).next().is_some());
        }
    }

    #[test]
    fn matches_in_any_text_do_not_depend_on_its_offset(text in any_text(0..200), indent in 1..60usize) {
        let terms = ["a", "b c", "d+", "é", "1", ".e", "%"];
        let gazetteer = Gazetteer::builder().terms(terms.map(|term| (term, term))).build().unwrap();
        let found = |text: &str, indent: usize| -> Vec<(usize, String)> {
            let spans = gazetteer.mentions(text).map(|found| found.span());
            spans.map(|span| (span.start - indent, text[span].to_owned())).collect()
        };
        prop_assert_eq!(found(&text, 0), found(&(" ".repeat(indent) + &text), indent));
    }
}

#[test]
fn a_phrase_is_found_at_every_offset_among_any_script() {
    let terms = [
        "Le Havre",
        "São Paulo",
        "Groove Shark",
        "Новый Уренгой",
        "Am Gießen",
        "Ấp Bắc Trung",
        "Việt Trì Town",
        "VB .NET",
        ".NET",
    ];
    for term in terms {
        // Alone, its longer word sets how short a word the search skips.
        for listed in [&terms[..], &[term]] {
            let gazetteer =
                Gazetteer::builder().terms(listed.iter().map(|it| (it, *it))).build().unwrap();
            for (filler, gap) in ["x ", "ệ ", "😀", "é ", "да ", "ß ", "上"]
                .into_iter()
                .flat_map(|it| [(it, " "), (it, "\u{a0}"), (it, "   ")])
            {
                for length in 0..300 {
                    let before: String = filler.chars().cycle().take(length).chain([' ']).collect();
                    let text = format!("{before}{} {before}", term.replace(' ', gap));
                    let found: Vec<_> =
                        gazetteer.mentions(&text).map(|it| (*it.code(), it.span().start)).collect();
                    assert_eq!(found, [(term, before.len())], "{text}");
                }
            }
        }
    }
}

#[test]
fn every_character_that_builds_as_a_term_is_found() {
    for c in ('\0'..='\u{33ff}').chain('\u{f900}'..='\u{ffff}') {
        for term in [format!("{c}{c}"), format!("a{c}"), format!("ab {c}cde")] {
            if let Ok(gazetteer) = Gazetteer::builder().terms([(&term, ())]).build() {
                for text in [format!("{term:40}"), format!("ю , {term}")] {
                    assert!(gazetteer.mentions(&text).next().is_some(), "{text:?}");
                }
            }
        }
    }
}
