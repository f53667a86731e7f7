//! Dates in digits alone: "2027-03-05", "25.12.2027", "12/25", "3月5日".

use super::day::{Day, Month, Place, Year};
use super::pieces::{Read, digits_after, ends_phrase, figure, is_led_as_date, small};
use crate::extract::numbers::{Kind, Piece, measure};

const SEPARATORS: &[&str] = &["-", "/", "."];

pub(super) fn read(first: Piece<'_>) -> Read<Day> {
    let mark = first.next();
    let Some(second) = digits_after(mark, SEPARATORS) else { return with_counters(first) };
    let third = digits_after(second.next(), &[mark.word()]);
    if let Some(year) = full_year(first) {
        let month = Month::Named(small(second)?, Year::Full(year));
        return Some((Day::InMonth(Place::Number(small(third?)?), month), third?.end()));
    }
    let (one, other) = (small(first)?, small(second)?);
    if one.min(other) < 1 || one.min(other) > 12 || one.max(other) > 31 {
        return None;
    }
    let day = |year, end| Some((Day::Digits(one, other, year), end));
    let is_padded = first.word().len() == 2 && second.word().len() == 2;
    let next = second.next();
    match (third, mark.word()) {
        (Some(third), _) if let Some(year) = full_year(third) => day(Year::Full(year), third.end()),
        // "1.2.27" is more often a version.
        (Some(third), mark) if mark == "/" || is_padded || is_led_as_date(first) => {
            day(Year::Short(figure(third, 2..=2)?.try_into().ok()?), third.end())
        }
        (None, "/") if is_no_fraction(first, second) => day(Year::Unstated, second.end()),
        // "By 1.5." ends a sentence with a number, and "am 1.5." is a date.
        (None, ".")
            if next.is_glued(".")
                && (first.previous().is_any(&["am", "vom", "bis", "zum", "den"])
                    || (is_padded && first.previous().kind == Kind::Edge)) =>
        {
            day(Year::Unstated, next.end())
        }
        _ => None,
    }
}

pub(super) fn full_year(piece: Piece<'_>) -> Option<i16> {
    figure(piece, 4..=4).filter(|year| (1900..2200).contains(year))
}

/// Whether "3/4" is a date, and not a share or a score.
fn is_no_fraction(first: Piece<'_>, second: Piece<'_>) -> bool {
    let next = second.next();
    if next.word() == "of" || measure(next).is_some() {
        return false;
    }
    let is_score = first.previous().is_any(&["rated", "rating", "score", "scored", "page", "step"]);
    let is_always = (first.word(), second.word()) == ("24", "7");
    let is_padded = [first, second].iter().any(|piece| piece.word().starts_with('0'));
    // Few fractions have a part above 12 and none so large a whole.
    let is_large = small(first).max(small(second)) > Some(12);
    is_led_as_date(first)
        || (!is_score && !is_always && (is_padded || is_large || ends_phrase(next)))
}

/// Chinese, Japanese and Korean put a counter after each number.
fn with_counters(first: Piece<'_>) -> Read<Day> {
    if first.next().kind != Kind::Single && first.next().raw.is_ascii() {
        return None;
    }
    let counted = |number: Piece<'_>, counters: &[char]| {
        let next = number.next();
        let counter = next.raw.chars().next().filter(|counter| counters.contains(counter))?;
        Some((figure(number, 1..=4)?, next.start + counter.len_utf8()))
    };
    let (year, rest) = match counted(first, &['年', '년']) {
        Some((year, end)) if year >= 1900 => (Year::Full(year), first.at(end)),
        _ => (Year::Unstated, first),
    };
    let (month, end) = counted(rest, &['月', '월'])?;
    let (day, end) = counted(first.at(end), &['日', '号', '號', '일'])?;
    let month = Month::Named(month.try_into().ok()?, year);
    Some((Day::InMonth(Place::Number(day.try_into().ok()?), month), end))
}
