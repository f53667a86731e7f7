//! The wrong dates that a model gets by reading the right words.

use jiff::civil::Date;
use jiff::{Span, ToSpan};

use super::day::Calendar;
use super::scan::{Detail, Group, Scan};
use crate::request::{MAX_MENTIONS, Request, Role, is_english};
use crate::text::tokens;

const WRONG_YEAR: &str = "held the request's day and month in another year";
pub(crate) const SWAPPED: &str = "held the request's date with the day and the month swapped";

/// How far a model's idea of the year can be from the date's.
const MAX_YEARS: i16 = 12;
const PAST_VERBS: &[&str] = &[
    "was", "were", "did", "had", "been", "bought", "paid", "sent", "went", "came", "left", "took",
    "made", "met", "saw", "began", "flew", "lost", "broke", "sold", "spent", "wrote",
];

/// The slips of the date that the words `written` of `text` stand for.
pub(super) fn slips(calendar: Calendar, written: &str, text: &str) -> Vec<(Date, &'static str)> {
    let Some((date, Detail::Month | Detail::Year)) = reading(calendar, written, text) else {
        return Vec::new();
    };
    let other_way = other_way(calendar, written, text);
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
        .filter(|_| date.day() != date.month());
    let wrong_years = in_other_years.filter(is_slip).map(|slip| (slip, WRONG_YEAR));
    wrong_years.chain(swapped.map(|slip| (slip, SWAPPED))).collect()
}

/// The days besides the usual one that `written` may mean in the latest turn.
pub(super) fn other_days(calendar: Calendar, written: &str, request: &Request<'_>) -> Vec<Date> {
    let text = request.latest();
    let Some((today, (date, detail))) = calendar.today.zip(reading(calendar, written, text)) else {
        return Vec::new();
    };
    // Someone who writes "28 November" in December may well mean the last.
    let is_likely = |other: &Date| {
        let is_nearer = other.duration_since(today).abs() < date.duration_since(today).abs();
        let is_other_century = detail == Detail::Year && *other != date;
        is_nearer || is_other_century || (*other < date && has_past_tense(text))
    };
    let other_way = other_way(calendar, written, text).filter(is_likely);
    other_way.into_iter().chain(in_context(date, detail, request)).collect()
}

/// In a conversation, "Thursday" or "the 4th" may be counted from any day that has come up, and
/// "March 3" may be in any year that has.
fn in_context(date: Date, detail: Detail, request: &Request<'_>) -> Vec<Date> {
    let latest = request.latest_index();
    let others = request.messages().iter().enumerate().filter(|(index, _)| Some(*index) != latest);
    let mut others = others.map(|(_, message)| message).filter(|it| it.role() != Role::System);
    let around = |count: i16, step: Span| {
        (-count..=count).filter_map(move |steps| date.checked_add(step * i64::from(steps)).ok())
    };
    let same_day = |other: &Date| other.day() == date.day();
    match detail {
        Detail::Weekday if others.next().is_some() => around(MAX_YEARS * 53, 1.week()).collect(),
        Detail::Day if others.next().is_some() => {
            around(MAX_YEARS * 12, 1.month()).filter(same_day).collect()
        }
        Detail::Month => {
            let is_written = |other: &Date| {
                let year = other.year().to_string();
                others.clone().any(|message| message.text().contains(&year))
            };
            around(MAX_YEARS, 1.year()).filter(same_day).filter(is_written).collect()
        }
        _ => Vec::new(),
    }
}

fn other_way(calendar: Calendar, written: &str, text: &str) -> Option<Date> {
    let turned = Calendar { looks_back: !calendar.looks_back, ..calendar };
    Some(reading(turned, written, text)?.0)
}

/// The whole text is read again, since the start of a range means nothing by itself.
fn reading(calendar: Calendar, written: &str, text: &str) -> Option<(Date, Detail)> {
    let scan = Scan::new(&calendar, text, MAX_MENTIONS);
    let mut items = scan.groups.iter().flat_map(Group::items);
    let item = items.find(|item| text[item.span.clone()] == *written)?;
    Some((*item.readings.as_ref().ok()?.first()?, item.detail))
}

fn has_past_tense(text: &str) -> bool {
    tokens(text)
        .map(|token| text[token.span()].to_lowercase())
        .any(|word| PAST_VERBS.contains(&word.as_str()) || (word.len() > 4 && word.ends_with("ed")))
}
