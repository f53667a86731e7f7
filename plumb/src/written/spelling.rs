//! Finds a text value as a whole token.

use std::ops::Range;

use super::Presence;
use super::letters::{Letter, Letters};
use crate::numeral::{Kind, Piece, continues_after, continues_before, is_minus};
use crate::text::{Class, class};

/// Up to this many bytes, a value is compared afresh wherever its first letter stands.
const SHORT: usize = 128;

/// The spans at which `text` holds `value`, in any case.
pub(super) fn occurrences(text: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
    let first = Letters::of(value).next().map(Letter::caseless);
    let is_short = value.len() <= SHORT;
    let by_initial = first.filter(|_| is_short).map(|first| starts_by_initial(text, first));
    let by_hash = first.filter(|_| !is_short).map(|_| starts_by_hash(text, value));
    let starts = by_initial.into_iter().flatten().chain(by_hash.into_iter().flatten());
    let mut covered = 0;
    starts.filter_map(move |start| {
        let span = (start >= covered).then(|| occurrence_at(text, start, value))??;
        covered = span.end;
        Some(span)
    })
}

fn starts_by_initial(text: &str, first: char) -> impl Iterator<Item = usize> {
    let initial = u8::try_from(first).unwrap_or(0);
    let bytes = text.bytes().enumerate();
    bytes
        .filter(move |&(_, byte)| byte | 0x20 == initial | 0x20 || byte >= 0xc0)
        .map(|(at, _)| at)
        .filter(|&at| text.is_char_boundary(at))
}

/// Rolls a hash along `text`, so that a long value that nearly matches everywhere stays linear.
fn starts_by_hash(text: &str, value: &str) -> impl Iterator<Item = usize> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let push =
        |hash: u64, letter: Letter| hash.wrapping_mul(BASE).wrapping_add(letter.caseless().into());
    let (wanted, length) =
        Letters::of(value).fold((0, 0), |(hash, length), letter| (push(hash, letter), length + 1));
    let weight = (1..length).fold(1_u64, |weight, _| weight.wrapping_mul(BASE));
    let mut lead = Letters::from(text, 0);
    let mut hash = lead.by_ref().take(length - 1).fold(0, push);
    lead.zip(Letters::from(text, 0)).filter_map(move |(last, first)| {
        let whole = push(hash, last);
        hash = whole.wrapping_sub(weight.wrapping_mul(first.caseless().into()));
        (whole == wanted && !continues_after(text, last.end)).then_some(first.start)
    })
}

/// The span of `value`, if `text` holds it as a whole token from byte `start`.
pub(super) fn occurrence_at(text: &str, start: usize, value: &str) -> Option<Range<usize>> {
    let (mut written, mut wanted) = (Letters::from(text, start), Letters::of(value));
    let (first, initial) = (written.next()?, wanted.next()?);
    if first.start != start || first.caseless() != initial.caseless() {
        return None;
    }
    // A long value is worth comparing only from the start of a token.
    let is_long = value.len() > SHORT;
    if is_long && continues_before(text, start) {
        return None;
    }
    let last = wanted.try_fold(first, |_, wanted| {
        written.next().filter(|letter| letter.caseless() == wanted.caseless())
    })?;
    let splits_letter = written.next().is_some_and(|next| next.end == last.end);
    let span = start..last.end;
    let is_whole = !splits_letter
        && !continues_before(text, start)
        && !continues_after(text, span.end)
        && !is_part_of_longer(text, &span);
    is_whole.then_some(span)
}

/// Whether marks that part other tokens extend this one: the slash after a path, the colon after
/// an address that has colons, the sign before an amount, or the "++" after "C".
fn is_part_of_longer(text: &str, span: &Range<usize>) -> bool {
    let written = &text[span.clone()];
    let (before, after) = (Piece::before(text, span.start), Piece::after(text, span.end));
    let (first, last) = (Piece::after(text, span.start), Piece::before(text, span.end));
    let is_inner = |mark: Piece<'_>, marks: &[&str], beyond: Piece<'_>| {
        let is_mark = !mark.spaced && mark.is_any(marks) && written.contains(mark.word());
        is_mark && !beyond.spaced && beyond.is_alphanumeric()
    };
    let is_attached = |edge: Piece<'_>, outer: Piece<'_>, others: &[&str]| {
        let is_open = edge.is_any(&["/", "\\", "@", ".", "-", "_"]);
        is_open && !outer.spaced && (outer.is_alphanumeric() || outer.is_any(others))
    };
    let has_query = written.contains("://")
        && !after.spaced
        && after.is_any(&["?", "&", "#", "=", "%"])
        && after.next().is_alphanumeric()
        && !after.next().spaced;
    is_inner(before, &["/", "\\"], before.previous())
        || is_inner(after, &["/", "\\", ":"], after.next())
        || is_attached(first, before, &[".", "~", "/"])
        || is_attached(last, after, &[])
        || has_query
        || (first.kind == Kind::Digits && before.word() == "-" && is_minus(before))
        || (last.kind == Kind::Letters
            && (after.is_glued("+") || after.is_glued("#"))
            && !after.next().is_glued_kind(Kind::Digits))
}

/// Whether two spellings that differ at most in case are the same value.
pub(super) fn presence(written: &str, value: &str) -> Presence {
    let plain = |text| Letters::of(text).map(|letter| letter.plain);
    if plain(written).eq(plain(value)) || (is_uniform(plain(written)) && is_uniform(plain(value))) {
        Presence::Written
    } else {
        Presence::OtherCase
    }
}

/// Whether each word is in small letters, in capitals, or capitalised. A word runs on through
/// digits, so `ab3XZ` is mixed.
fn is_uniform(letters: impl Iterator<Item = char>) -> bool {
    let (mut capitals, mut small) = (0_usize, 0_usize);
    for letter in letters {
        if letter.is_uppercase() {
            capitals += 1;
        } else if letter.is_lowercase() {
            small += 1;
        } else if !matches!(class(letter), Class::Digit | Class::Mark) {
            (capitals, small) = (0, 0);
        }
        if small > 0 && (capitals > 1 || letter.is_uppercase()) {
            return false;
        }
    }
    true
}
