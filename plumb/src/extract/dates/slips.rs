//! The wrong dates that a model gets by reading the right words.

use jiff::civil::Date;

use super::day::{Calendar, Day, Month, Place};
use super::phrase::Phrase;
use crate::extract::numbers::Piece;
use crate::request::is_english;
use crate::text::tokens;

const WRONG_YEAR: &str = "held the request's day and month in another year";
pub(crate) const SWAPPED: &str = "held the request's date with the day and the month swapped";

/// How far a model's idea of the year can be from the date's.
const MAX_YEARS: i16 = 12;
const PAST_VERBS: &[&str] = &[
    "was", "were", "did", "had", "been", "bought", "paid", "sent", "went", "came", "left", "took",
    "made", "met", "saw", "began", "flew", "lost", "broke", "sold", "spent", "wrote",
];

/// The slips of `date`, which the words `written` of `text` stand for.
pub(super) fn slips(
    calendar: Calendar,
    (written, text): (&str, &str),
    date: Date,
) -> Vec<(Date, &'static str)> {
    // The first day of "3 to 7 September" is no phrase by itself.
    let phrase = phrase(written).map(|phrase| (phrase.day, phrase.offset));
    let has_month = match phrase {
        Some((Day::InMonth(Place::Number(_), Month::Named(..)) | Day::Digits(..), None)) | None => {
            true
        }
        Some((Day::InMonth(Place::Number(_), _), None)) => false,
        _ => return Vec::new(),
    };
    let other_way = other_way(calendar, written);
    // A later year, or the last such day, is right if words that Plumb does not know say so.
    let is_plain = is_english(text) && !has_past_tense(text);
    let is_past = calendar.today.is_some_and(|today| date < today);
    let is_slip = |slip: &Date| match slip.year() > date.year() {
        true => is_plain && (calendar.looks_back || !is_past),
        false => Some(*slip) != other_way || is_plain,
    };
    let years = (date.year() - MAX_YEARS..=date.year() + MAX_YEARS).filter(|it| *it != date.year());
    let in_other_years = years.filter_map(|year| Date::new(year, date.month(), date.day()).ok());
    let swapped = (date.year() - 1..=date.year() + 1)
        .filter_map(|year| Date::new(year, date.day(), date.month()).ok())
        .filter(|_| has_month && date.day() != date.month());
    let wrong_years = in_other_years.filter(is_slip).map(|slip| (slip, WRONG_YEAR));
    wrong_years.chain(swapped.map(|slip| (slip, SWAPPED))).collect()
}

/// The day that `written` means on the other side of today, if that is the nearer one. Someone who
/// writes "28 November" in December may well mean the last.
pub(super) fn nearer_day(calendar: Calendar, written: &str, date: Date) -> Option<Date> {
    let distance = |date: Date| Some(date.duration_since(calendar.today?).abs());
    other_way(calendar, written).filter(|other| distance(*other) < distance(date))
}

fn other_way(calendar: Calendar, written: &str) -> Option<Date> {
    let turned = Calendar { looks_back: !calendar.looks_back, ..calendar };
    phrase(written)?.dates(turned).ok()?.first().copied()
}

fn phrase(written: &str) -> Option<Phrase> {
    Phrase::read(Piece::after(written, 0).skipping(&["the"]))
}

fn has_past_tense(text: &str) -> bool {
    tokens(text)
        .map(|token| text[token.span()].to_lowercase())
        .any(|word| PAST_VERBS.contains(&word.as_str()) || (word.len() > 4 && word.ends_with("ed")))
}
