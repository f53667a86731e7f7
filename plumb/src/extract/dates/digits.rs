//! Dates in digits alone: "2027-03-05", "25.12.2027", "12/25", "3月5日".

use super::day::{Day, Month, Place, Year};
use super::pieces::{
    Read, digits_after, ends_phrase, figure, is_led_as_date, is_other_number, small,
};
use crate::extract::numbers::{is_currency, measure};
use crate::extract::piece::{Kind, Piece};

const SEPARATORS: &[&str] = &["-", "/", "."];

pub(super) fn read(first: Piece<'_>) -> Read<Day> {
    let mark = first.next();
    let Some(second) = digits_after(mark, SEPARATORS) else { return with_counters(first) };
    let third = digits_after(second.next(), &[mark.word()]);
    if let Some(year) = figure(first, 4..=4) {
        let (month, day) = (small(second)?, small(third?)?);
        // "1234-56-78" is a reference number, and "2027-56-78" a date that does not exist.
        let is_date = likely_year(first).is_some() || (month <= 12 && day <= 31);
        let day = Day::InMonth(Place::Number(day), Month::Named(month, Year::Full(year)));
        return is_date.then_some((day, third?.end()));
    }
    let (one, other) = (small(first)?, small(second)?);
    let may_exist = (1..=12).contains(&one.min(other)) && one.max(other) <= 31;
    let is_surely_date = match third {
        Some(third) => likely_year(third).is_some(),
        None => mark.word() == "/" && first.previous().word() == "on",
    };
    if !may_exist && !is_surely_date {
        return None;
    }
    let day = |year, end| Some((Day::Digits(one, other, year), end));
    let is_padded = first.word().len() == 2 && second.word().len() == 2;
    let next = second.next();
    match (third, mark.word()) {
        (Some(third), _) if let Some(year) = figure(third, 4..=4) => {
            day(Year::Full(year), third.end())
        }
        // With no lead and no padding, "1.2.27" is more often a version than a date.
        (Some(third), mark) if mark == "/" || is_padded || is_led_as_date(first) => {
            day(Year::Short(figure(third, 2..=2)?.try_into().ok()?), third.end())
        }
        (None, "/") if is_no_fraction(first, second) => day(Year::Unstated, second.end()),
        (None, ".") if other <= 12 && is_no_decimal(first, next, is_padded) => {
            day(Year::Unstated, if next.is_glued(".") { next.end() } else { second.end() })
        }
        _ => None,
    }
}

/// A number of four digits that is more likely a year than anything else.
pub(super) fn likely_year(piece: Piece<'_>) -> Option<i16> {
    figure(piece, 4..=4).filter(|year| (1900..2200).contains(year))
}

/// Whether "19.11." or "on 19.11" is a date. "By 1.5." and "$19.11." end a sentence with a number.
fn is_no_decimal(first: Piece<'_>, next: Piece<'_>, is_padded: bool) -> bool {
    let lead = first.previous();
    let is_led = lead.is_any(&["on", "am", "vom", "bis", "zum", "den"]);
    let is_number = is_currency(lead) || lead.is_any(&["at", "version", "v", "is", "costs", "of"]);
    match next.is_glued(".") {
        true => {
            is_led
                || (!is_number && (is_padded || small(first) > Some(12) && is_led_as_date(first)))
        }
        false => is_led && is_padded && ends_phrase(next) && !is_other_number(next),
    }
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
    // A fraction seldom has a number above 12, and a date often does.
    let is_large = small(first).max(small(second)) > Some(12);
    is_led_as_date(first)
        || (!is_score && !is_always && (is_padded || is_large || ends_phrase(next)))
}

/// The year of "明年3月5日", which is the next.
fn counted_year(month: Piece<'_>) -> Year {
    const YEARS: [(&str, i8); 11] = [
        ("前年", -2),
        ("去年", -1),
        ("昨年", -1),
        ("작년", -1),
        ("今年", 0),
        ("올해", 0),
        ("再来年", 2),
        ("后年", 2),
        ("明年", 1),
        ("来年", 1),
        ("내년", 1),
    ];
    let before = month.text[..month.start].trim_end_matches([' ', '的', 'の']);
    let year = YEARS.iter().find(|(word, _)| before.ends_with(word));
    year.map_or(Year::Unstated, |(_, years)| Year::FromNow(*years))
}

/// Reads "3月5日". Chinese, Japanese and Korean put a counter after each number.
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
        Some((year, end)) if year >= 1000 => (Year::Full(year), first.at(end)),
        _ => (counted_year(first), first),
    };
    let (month, end) = counted(rest, &['月', '월'])?;
    let (day, end) = counted(first.at(end), &['日', '号', '號', '일'])?;
    let month = Month::Named(month.try_into().ok()?, year);
    Some((Day::InMonth(Place::Number(day.try_into().ok()?), month), end))
}
