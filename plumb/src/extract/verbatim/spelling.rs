//! Finds a text value as a whole token.

use std::ops::Range;

use super::Presence;
use super::letters::{Letter, Letters};
use crate::extract::numbers::{Kind, Piece, continues_after, continues_before, is_minus};
use crate::text::{Class, class, is_ascii_letter, mask_of_range, positions};

/// Up to this many bytes, a value is compared afresh wherever its first letter stands.
const SHORT: usize = 128;

/// The spans at which `text` holds `value`, in any case.
pub(super) fn occurrences(text: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
    let first = Letters::of(value).next().map(Letter::caseless);
    let first = first.filter(|&first| class(first) != Class::Mark);
    let is_short = value.len() <= SHORT;
    let by_initial = first.filter(|_| is_short).map(|first| {
        starts_by_initial(text, first).filter_map(move |start| occurrence_at(text, start, value))
    });
    let by_hash = first.filter(|_| !is_short).map(|_| {
        let mut covered = 0;
        spans_by_hash(text, value).filter(move |span| {
            let is_new = span.start >= covered && is_whole(text, span);
            let is_found = is_new && spelt_to(text, span.start, value) == Some(span.end);
            covered = if is_found { span.end } else { covered };
            is_found
        })
    });
    by_initial.into_iter().flatten().chain(by_hash.into_iter().flatten())
}

fn starts_by_initial(text: &str, first: char) -> impl Iterator<Item = usize> {
    let (bytes, initial) = (text.as_bytes(), u8::try_from(first).unwrap_or(0) | 0x20);
    let is_alphanumeric = |byte: u8| is_ascii_letter(byte) | byte.is_ascii_digit();
    (0..bytes.len()).step_by(64).flat_map(move |at| {
        let block = at..bytes.len();
        let words = mask_of_range(bytes, block.clone(), is_alphanumeric);
        let starts = mask_of_range(bytes, block, |byte| {
            ((byte | 0x20 == initial) & (byte < 0x80)) | (byte >= 0xc0)
        });
        let inside_words =
            words & (words << 1 | u64::from(at > 0 && is_alphanumeric(bytes[at - 1])));
        positions(starts & !inside_words).map(move |offset| at + offset)
    })
}

/// Rolls a hash along `text`, so that a long value that nearly matches everywhere stays linear.
fn spans_by_hash(text: &str, value: &str) -> impl Iterator<Item = Range<usize>> {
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
        (whole == wanted).then_some(first.start..last.end)
    })
}

/// The span of `value`, if `text` holds it as a whole token from byte `start`.
pub(super) fn occurrence_at(text: &str, start: usize, value: &str) -> Option<Range<usize>> {
    Some(start..spelt_to(text, start, value)?).filter(|span| is_whole(text, span))
}

fn is_whole(text: &str, span: &Range<usize>) -> bool {
    !continues_before(text, span.start)
        && !continues_after(text, span.end)
        && !is_part_of_longer(text, span)
}

/// Where `value` ends, if `text` spells it from byte `start`.
fn spelt_to(text: &str, start: usize, value: &str) -> Option<usize> {
    // These come in runs, which would be read again from each of their characters.
    if matches!(
        class(text[start..].chars().next()?),
        Class::Mark | Class::Invisible | Class::Space | Class::LineBreak
    ) {
        return None;
    }
    let (mut written, mut wanted) = (Letters::from(text, start), Letters::of(value));
    let (first, initial) = (written.next()?, wanted.next()?);
    if first.caseless() != initial.caseless() {
        return None;
    }
    let last = wanted.try_fold(first, |_, wanted| {
        written.next().filter(|letter| letter.caseless() == wanted.caseless())
    })?;
    let splits_letter = written.next().is_some_and(|next| next.end == last.end);
    (!splits_letter).then_some(last.end)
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
    let has_query = !after.spaced
        && after.is_any(&["?", "&", "#", "=", "%"])
        && after.next().is_alphanumeric()
        && !after.next().spaced
        && written.contains("://");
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
