//! Where text is written, and when two spellings of it are the same value.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;

use super::Presence;
use super::letters::Letters;
use super::plain::Plain;
use crate::extract::identifier::is_whole_word;
use crate::text::{Class, class, is_blank};

/// When two spellings that differ in case are different values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    /// If either has a slash, or mixes its cases.
    ByShape,
}

/// Where each match starts. They may overlap, since the first may be no whole token.
pub(super) fn starts<'a>(finder: &'a Finder<'_>, text: &'a str) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + finder.find(text.as_bytes().get(from..)?)?;
        from = start + 1;
        Some(start)
    })
}

/// Where each match of an ASCII value starts, whatever its case.
pub(super) fn starts_in_any_case(value: &str, text: &str) -> impl Iterator<Item = usize> {
    let (value, text) = (value.as_bytes(), text.as_bytes());
    let firsts =
        memchr::memchr2_iter(value[0].to_ascii_lowercase(), value[0].to_ascii_uppercase(), text);
    firsts.filter(|at| {
        text.get(*at..at + value.len()).is_some_and(|it| it.eq_ignore_ascii_case(value))
    })
}

/// The spans at which `text` holds `value`, in any case.
pub(super) fn occurrences(text: &str, value: &str) -> Vec<Range<usize>> {
    let wanted = Plain::new([value.trim_matches(is_blank)].into_iter()).caseless;
    if wanted.is_empty() {
        return Vec::new();
    }
    let plain = Plain::new([text].into_iter());
    // Each letter of the text, with where it ends in the plain copy.
    let mut letters = Letters::from(text, 0).scan(0, |end, letter| {
        *end += letter.plain.len_utf8();
        Some((letter, *end))
    });
    let finder = Finder::new(&wanted);
    let spans = finder.find_iter(plain.caseless.as_bytes()).map(|at| at..at + wanted.len());
    let in_source = spans.filter(|span| is_whole_word(&plain.cased, span)).filter_map(|span| {
        let (first, end) = letters.find(|&(_, end)| end > span.start)?;
        let last =
            if end < span.end { letters.find(|&(_, end)| end >= span.end)?.0 } else { first };
        Some(first.start..last.end)
    });
    in_source.collect()
}

/// Whether the value is in the plain form already. People type untidily, and a model may tidy what
/// they typed; but a value that is untidy in a way of its own is not the one that was typed.
pub(super) fn is_tidy(value: &str) -> bool {
    if value.trim_matches(is_blank) != value {
        return false;
    }
    let plain = Letters::from(value, 0).map(|letter| letter.plain).filter(|&c| c != ' ');
    value.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        || plain.eq(value.nfd().filter(|c| !c.is_ascii_whitespace()))
}

/// Whether two spellings that differ at most in case are the same value.
pub(super) fn compare_case(written: &str, value: &str, case: Case) -> Presence {
    let is_free = |text: &str| !text.contains(['/', '\\']) && is_uniform(text.chars());
    if written == value || (case == Case::ByShape && is_free(written) && is_free(value)) {
        Presence::Written
    } else {
        Presence::OtherCase
    }
}

/// Whether each token is in capitals, or in small letters but for the initials of its words. A
/// word runs on through digits and underscores, so `ab3XZ` and `tok_A1` are mixed.
fn is_uniform(letters: impl Iterator<Item = char>) -> bool {
    let (mut has_small, mut has_inner_capital, mut in_word) = (false, false, false);
    for letter in letters {
        if letter.is_uppercase() || letter.is_lowercase() {
            has_small |= letter.is_lowercase();
            has_inner_capital |= in_word && letter.is_uppercase();
            in_word = true;
        } else if letter.is_whitespace() {
            (has_small, has_inner_capital, in_word) = (false, false, false);
        } else if letter != '_' && !matches!(class(letter), Class::Digit | Class::Mark) {
            in_word = false;
        }
        if has_small && has_inner_capital {
            return false;
        }
    }
    true
}
