//! Where an identifier, an address, a date or a time goes on past a given byte.

use std::ops::Range;

use crate::extract::piece::{Kind, Piece};
use crate::text::{Class, class};

/// Whether nothing is joined to either end of `span`. A part of a path is a whole word.
pub(crate) fn is_whole_word(text: &str, span: &Range<usize>) -> bool {
    let is_mark = |at: usize| text[at..].starts_with(|c| class(c) == Class::Mark);
    !(continues_before(text, span.start)
        || continues_after(text, span.end)
        || is_mark(span.start)
        || is_mark(span.end))
}

/// Whether the token that holds byte `start` begins earlier.
pub(crate) fn continues_before(text: &str, start: usize) -> bool {
    splits_run(text, start) || joins(Piece::before(text, start))
}

/// Whether the token that ends with the byte before `end` goes on.
pub(crate) fn continues_after(text: &str, end: usize) -> bool {
    splits_run(text, end) || joins(Piece::after(text, end))
}

/// Whether letters or digits touch byte `at` on both sides.
fn splits_run(text: &str, at: usize) -> bool {
    fn is_alphanumeric(chars: impl Iterator<Item = char>) -> bool {
        let mut classes = chars.map(class);
        let nearest = classes.find(|class| !matches!(class, Class::Invisible | Class::Mark));
        matches!(nearest, Some(Class::Letter | Class::Digit))
    }
    is_alphanumeric(text[..at].chars().rev()) && is_alphanumeric(text[at..].chars())
}

/// Whether `mark` makes one token of what stands on its two sides.
fn joins(mark: Piece<'_>) -> bool {
    if mark.spaced || !mark.is_any(&["-", "_", ".", "@", "+", ",", "'", ":", "/", "|", "\\"]) {
        return false;
    }
    let (mut left, mut right) = (mark.previous(), mark.next());
    if mark.word() == "_" {
        (left, right) = (left.skipping_back(&["_"]), right.skipping(&["_"]));
    }
    if left.spaced || right.spaced || !left.is_alphanumeric() || !right.is_alphanumeric() {
        return false;
    }
    let widths = (left.word().len(), right.word().len());
    let are_figures = || {
        let before = left.previous();
        let is_tail = before.is_glued(".") || before.is_glued_kind(Kind::Letters);
        left.kind == Kind::Digits && right.kind == Kind::Digits && !is_tail
    };
    match mark.word() {
        "," | "'" => matches!(widths, (1..=3, 3)) && are_figures(),
        ":" => matches!(widths, (1..=2, 2)) && are_figures(),
        "/" => matches!(widths, (1..=2, 1..=4) | (1..=4, 1..=2)) && are_figures(),
        "." if right.kind == Kind::Digits && left.is_any(&["no", "nr", "num", "rs"]) => false,
        // A sentence may start with no space after the full stop.
        "." => left.kind != Kind::Digits || !is_capitalised(right.raw),
        _ => true,
    }
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

/// Whether `mark` is the sign of the number after it, and no hyphen, dash or bullet.
pub(crate) fn is_minus(mark: Piece<'_>) -> bool {
    match mark.word() {
        "-" if !mark.spaced => {
            let before = mark.previous();
            before.spaced || !(before.is_alphanumeric() || before.is_any(&["-", "%", ")", "°"]))
        }
        "minus" | "negative" => true,
        _ => false,
    }
}
