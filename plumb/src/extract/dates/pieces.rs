//! The small steps that the grammars of dates and of times share.

use super::day::Offset;
use super::words::{Name, Words};
use crate::extract::identifier::continues_after;
use crate::extract::numbers::{Numeral, measure};
use crate::extract::piece::{Kind, Piece};
use crate::request::calendar::{continues_sentence, is_function_word};

/// What has been read, and the byte after it.
pub(super) type Read<T> = Option<(T, usize)>;

/// Words after which a number or a short word is likely to be a date.
const DATE_LEADS: &[&str] = &[
    "on", "by", "until", "till", "til", "from", "due", "date", "dated", "since", "starting", "am",
    "vom", "bis", "zum", "den", "le", "du", "au", "el", "il", "dia", "op",
];
const DASHES: &[&str] = &["-", "–", "—", "~", "〜"];
const RANGE_WORDS: &[&str] =
    &["to", "until", "till", "til", "through", "thru", "bis", "au", "al", "tot", "至", "到"];

pub(super) fn name(piece: Piece<'_>) -> Read<Name> {
    (piece.kind != Kind::Edge).then(|| Words::get().name(piece.text, piece.start))?
}

/// A run of as many digits as `widths` allows.
pub(super) fn figure(piece: Piece<'_>, widths: std::ops::RangeInclusive<usize>) -> Option<i16> {
    let word = piece.word();
    (piece.kind == Kind::Digits && widths.contains(&word.len())).then(|| word.parse().ok())?
}

/// A run of one or two digits.
pub(super) fn small(piece: Piece<'_>) -> Option<i8> {
    figure(piece, 1..=2)?.try_into().ok()
}

/// A whole number of up to four digits, or in words.
pub(super) fn count(piece: Piece<'_>) -> Read<i16> {
    if piece.kind != Kind::Letters {
        return Some((figure(piece, 1..=4)?, piece.end()));
    }
    let numeral = Numeral::starting_with(piece, None).filter(|_| !piece.is_any(&["a", "an"]))?;
    Some((numeral.value.certain().ok()?.to_whole()?.try_into().ok()?, numeral.span.end))
}

/// Reads a unit of time, such as "weeks" or "working days", and gives the length of one.
pub(super) fn unit(word: Piece<'_>) -> Read<Offset> {
    if word.is_any(&["working", "business"]) {
        let days = word.next();
        return days.is_any(&["day", "days"]).then(|| (Offset::WorkingDays(1), days.end()));
    }
    Some((
        Words::get().unit(word.text, word.start).filter(|_| word.kind != Kind::Edge)?,
        word.end(),
    ))
}

/// The digits that `mark` joins to what is before it, with no space on either side.
pub(super) fn digits_after<'a>(mark: Piece<'a>, marks: &[&str]) -> Option<Piece<'a>> {
    let digits = (!mark.spaced && mark.is_any(marks)).then(|| mark.next())?;
    digits.is_glued_kind(Kind::Digits).then_some(digits)
}

/// Whether `next` is no noun that the number before it counts. It is true after the number of "the
/// 3rd at noon", and false after that of "the 3rd floor".
pub(super) fn ends_phrase(next: Piece<'_>) -> bool {
    match next.kind {
        Kind::Letters => continues_sentence(next.word()),
        Kind::Single if next.is_glued("-") => {
            let word = next.next();
            word.spaced || word.kind != Kind::Letters || name(word).is_some()
        }
        Kind::Single => measure(next).is_none(),
        Kind::Digits | Kind::Edge => true,
    }
}

/// Whether the number that ends before `next` is an amount, a time of day or part of a longer one.
pub(super) fn is_other_number(next: Piece<'_>) -> bool {
    let is_unit = next.kind != Kind::Digits && measure(next).is_some() && name(next).is_none();
    is_unit
        || next.is_any(&["am", "pm", "o", "oclock", "uhr"])
        || (next.is_any(&["a", "p"]) && next.next().is_glued("."))
        || (digits_after(next, &[":", ".", "/", ","]).is_some_and(|it| it.word().len() < 4)
            && continues_after(next.text, next.start))
}

pub(super) fn is_led_as_date(first: Piece<'_>) -> bool {
    first.previous().skipping_back(&[":", "the"]).is_any(DATE_LEADS)
}

/// Whether the word before `first` could make `first` part of a name, as in "Studio 3rd".
pub(super) fn follows_content(first: Piece<'_>) -> bool {
    let previous = first.previous();
    previous.kind == Kind::Letters && !is_function_word(previous.word())
}

/// How two dates or times are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Range,
    List,
}

/// The link at `joint`, which follows what starts at byte `start`, and the piece after it.
pub(super) fn link(start: usize, joint: Piece<'_>) -> Option<(Link, Piece<'_>)> {
    let is_between =
        || Piece::before(joint.text, start).skipping_back(&["the"]).word() == "between";
    let link = match joint.word() {
        "and" if is_between() => Link::Range,
        "and" | "or" | "&" => Link::List,
        // ISO writes a range as "2027-09-03/2027-09-07".
        "/" if figure(joint.next(), 4..=4).is_some() => Link::Range,
        _ if joint.is_any(DASHES) || joint.is_any(RANGE_WORDS) => Link::Range,
        _ => return None,
    };
    Some((link, joint.next().skipping(&["the"])))
}
