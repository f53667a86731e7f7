//! The wrong dates that a model gets by copying the right words badly. Only these are repaired.

use std::collections::HashSet;

use jiff::civil::Date;

use super::Moment;
use super::day::{Calendar, Day, Month, Offset, Order, Place};
use super::digits::likely_year;
use super::phrase::Phrase;
use super::pieces::unit;
use super::scan::{Detail, Item, Scan};
use super::search::is_written_in_order;
use crate::extract::numbers::{Numeral, Numerals};
use crate::extract::piece::Piece;
use crate::request::calendar::MAX_MENTIONS;
use crate::request::{Message, Request, Role};
use crate::text::run_after;

const WRONG_YEAR: &str = "held the request's day and month in a year that is ruled out";
pub(crate) const SWAPPED: &str = "held the request's date with the day and the month swapped";

/// How many years from the right one a wrong year is still repaired.
const MAX_YEARS: i16 = 100;

/// The slips of the date that the words `written` of the latest turn stand for. `is_directed` says
/// whether the caller has ruled out one side of today.
pub(super) fn slips(
    calendar: Calendar,
    is_directed: bool,
    written: &str,
    request: &Request<'_>,
) -> Vec<(Date, &'static str)> {
    // The whole turn is read again, since the start of a range means nothing by itself.
    let text = request.latest();
    let scan = Scan::new(&Calendar { reads_stays: true, ..calendar }, text, MAX_MENTIONS);
    let item = scan.items().find(|item| text[item.span.clone()] == *written);
    let Some((item, date)) = item.and_then(|item| Some((item, day_and_month(item)?))) else {
        return Vec::new();
    };
    // Someone who writes "12/25" has the month first in "01/03" too, whatever the caller has set.
    let is_order_doubtful = scan.items().any(|item| is_in_other_order(item, calendar));
    let swapped = Date::new(date.year(), date.day(), date.month()).ok().filter(|swapped| {
        *swapped != date && !is_order_doubtful && !may_be_meant(*swapped, date, calendar, request)
    });
    let mut slips = Vec::from_iter(swapped.map(|slip| (slip, SWAPPED)));
    if let Some(today) = calendar.today.filter(|_| is_directed && item.detail == Detail::Month) {
        let years = date.year() - MAX_YEARS..=date.year() + MAX_YEARS;
        let days = years.filter_map(|year| Date::new(year, date.month(), date.day()).ok());
        let ruled_out = days.filter(|day| !calendar.is_on_its_side(*day, today));
        if !request.turns().any(gives_year) {
            let said: HashSet<i16> =
                said(request).flat_map(pieces).filter_map(likely_year).collect();
            let unsaid = ruled_out.filter(|day| !said.contains(&day.year()));
            slips.extend(unsaid.map(|slip| (slip, WRONG_YEAR)));
        }
    }
    slips
}

/// The item's one date, if its words have the number of a day and a month.
fn day_and_month(item: &Item<Date>) -> Option<Date> {
    let is_numbered = matches!(
        item.phrase.as_ref()?.day,
        Day::InMonth(Place::Number(_), Month::Named(..) | Month::Unstated) | Day::Digits(..)
    );
    let has_month = matches!(item.detail, Detail::Month | Detail::Year);
    let &[date] = item.readings.as_deref().ok()? else { return None };
    (is_numbered && has_month).then_some(date)
}

fn is_in_other_order(item: &Item<Date>, calendar: Calendar) -> bool {
    let Some(Phrase { day: Day::Digits(first, second, _), .. }) = item.phrase else { return false };
    calendar.order.is_some_and(|order| (if order == Order::DayFirst { second } else { first }) > 12)
}

/// Whether the model may have `swapped` for a reason. Some message may name that day, or count the
/// way to it: 4 March is thirty days, or about a month, before 3 April.
fn may_be_meant(swapped: Date, date: Date, calendar: Calendar, request: &Request<'_>) -> bool {
    let days = i128::from(swapped.duration_since(date).as_hours().abs() / 24);
    let is_long_unit =
        |word| matches!(unit(word), Some((Offset::Days(7..) | Offset::Months(1), _)));
    let is_distance = |(index, numeral): (usize, Numeral)| {
        let count = numeral.value.certain().ok().and_then(|count| count.to_whole());
        // A number past the limit is not read, and so may be the distance.
        index >= MAX_MENTIONS || count.is_some_and(|count| count.abs_diff(days) <= 1)
    };
    let counts_the_way = |text| {
        Numerals::new(text, None).enumerate().any(is_distance) || pieces(text).any(is_long_unit)
    };
    said(request).any(counts_the_way)
        || is_written_in_order(
            Moment { date: Some(swapped), ..Moment::default() },
            request,
            calendar.order,
        )
}

/// Whether the text has a year, or the word for one, as in "last year".
fn gives_year(text: &str) -> bool {
    pieces(text).any(|piece| likely_year(piece).is_some() || piece.is_any(&["year", "years", "年"]))
}

fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let tokens = std::iter::successors(run_after(text, 0), |token| run_after(text, token.end));
    tokens.map(|token| Piece::after(text, token.start))
}

/// The messages other than the system prompt, which often has today's date.
fn said<'a>(request: &'a Request<'_>) -> impl Iterator<Item = &'a str> {
    request.messages().iter().filter(|message| message.role() != Role::System).map(Message::text)
}
