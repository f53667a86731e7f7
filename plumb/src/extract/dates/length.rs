//! How long something lasts: "two nights", "for a week", "an hour and a half".

use std::ops::Range;

use super::day::Offset;
use super::phrase::is_night;
use super::pieces::{ends_phrase, figure, is_other_number, unit};
use super::scan::Scan;
use super::words::{Part, Words};
use crate::extract::numbers::{Measure, Numeral, Ratio, added_fraction, is_currency, measure};
use crate::extract::piece::{Kind, Piece};
use crate::request::Doubt;
use crate::request::calendar::MAX_MENTIONS;
use crate::text::run_after;

/// How many pieces before its unit a number may start, as in "two and a half hours".
const NUMBER_PIECES: usize = 5;
/// Words before an amount of time that make it a distance, a rate or a bound, and no length.
const OTHER_LEADS: &[&str] =
    &["in", "within", "every", "per", "last", "past", "than", "least", "most", "to", "or", "by"];
/// Words after an amount of time that make it a distance or an age.
const OTHER_TAILS: &[&str] =
    &["ago", "before", "after", "earlier", "early", "late", "ahead", "notice", "old"];

#[derive(Clone, Debug)]
pub(super) struct Length {
    pub(super) span: Range<usize>,
    pub(super) offset: Offset,
    /// It is a number of days, of which the last may itself be the end.
    pub(super) may_include_end: bool,
    /// "For" leads it, which tells it from other amounts of time in the message.
    pub(super) is_led: bool,
}

/// The lengths that `text` has outside the dates or times of `scan`.
pub(super) fn lengths<T: Copy + PartialEq + 'static>(
    text: &str,
    scan: &Scan<T>,
) -> Result<Vec<Length>, Doubt> {
    let tokens = std::iter::successors(run_after(text, 0), |token| run_after(text, token.end));
    let units = tokens.filter(|token| Words::get().part(token.key).contains(Part::UNIT));
    let mut lengths = Vec::<Length>::new();
    for (count, token) in units.enumerate() {
        if count >= MAX_MENTIONS {
            return Err(Doubt::TooMany);
        }
        let before = scan.groups.partition_point(|group| group.first.span.start <= token.start);
        let floor = scan.groups[..before].last().map_or(0, |group| group.end());
        let floor = floor.max(lengths.last().map_or(0, |last| last.span.end));
        let Some(length) = Length::ending_with(Piece::after(text, token.start), floor) else {
            continue;
        };
        // "1 hour 30 minutes" and "two weeks and three days" are one length each.
        if let Some(last) = lengths.last_mut()
            && Piece::after(text, last.span.end).skipping(&["and"]).start == length.span.start
            && let Some(sum) = last.offset.plus(length.offset)
        {
            (last.offset, last.span.end) = (sum, length.span.end);
        } else {
            lengths.push(length);
        }
    }
    Ok(lengths)
}

impl Length {
    /// Reads back from the unit at `last`, but not past byte `floor`.
    fn ending_with(last: Piece<'_>, floor: usize) -> Option<Self> {
        let (each, end) = unit(last).filter(|_| last.start >= floor)?;
        let (first, count) = count_before(last, floor)?;
        let (count, end) = match added_fraction(last.at(end)) {
            Some((fraction, end)) => (count.plus(fraction)?, end),
            None => (count, end),
        };
        let (mut offset, next) = (each.scaled(count)?, last.at(end));
        // The 30 of "1h30" or of "1 hr 30".
        let is_bare = || ends_phrase(next.next()) && !is_other_number(next.next());
        let minutes = figure(next, 2..=2).filter(|_| each == Offset::Minutes(60) && is_bare());
        if let Some(minutes) = minutes {
            offset = offset.plus(Offset::Minutes(minutes.into()))?;
        }
        let lead = first.previous();
        let is_rate = first.is_any(&["a", "an"])
            && (lead.kind == Kind::Digits
                || is_currency(lead)
                || measure(lead) == Some(Measure::Money)
                || lead.is_any(&["once", "twice", "times", "max", "tops"]));
        let is_of_range = lead.is_glued("-") && lead.previous().kind == Kind::Digits;
        let is_other = lead.skipping_back(&["about", "around"]).is_any(OTHER_LEADS)
            || next.skipping(&["'"]).is_any(OTHER_TAILS);
        (!is_rate && !is_of_range && !is_other).then(|| Self {
            span: first.start..if minutes.is_some() { next.end() } else { end },
            offset,
            may_include_end: (first.word() != "the" || lead.word() == "for")
                && next.word() != "later"
                && matches!(each, Offset::Days(1) | Offset::WorkingDays(1))
                && !is_night(last),
            is_led: lead.skipping_back(&["about", "around", "just"]).word() == "for",
        })
    }
}

/// The number of the unit at `last`, and the piece with which that number starts.
fn count_before(last: Piece<'_>, floor: usize) -> Option<(Piece<'_>, Ratio)> {
    let before = last.previous();
    let article = before.previous();
    match before.word() {
        "same" if article.word() == "the" => return Some((article, Ratio::whole(0))),
        "the" if article.word() == "for" && last.is_any(&["day", "night"]) => {
            return Some((before, Ratio::ONE));
        }
        "next" | "following" if article.word() == "the" && last.word() == "day" => {
            return Some((article, Ratio::ONE));
        }
        _ => {}
    }
    let pieces = std::iter::successors(Some(before), |piece| Some(piece.previous()));
    let pieces = pieces.take_while(|piece| piece.kind != Kind::Edge && piece.start >= floor);
    let counts = pieces.take(NUMBER_PIECES).filter_map(|first| {
        let numeral = Numeral::starting_with(first, None)?;
        let (count, next) = (numeral.value.certain().ok()?, first.at(numeral.span.end));
        // "Half an hour", "a quarter of an hour".
        let next = match count.is_below(Ratio::ONE) {
            true => next.skipping(&["of", "-"]).skipping(&["a", "an"]),
            false => next.skipping(&["full", "whole"]),
        };
        (next.skipping(&["-"]).start == last.start).then_some((first, count))
    });
    counts.last()
}
