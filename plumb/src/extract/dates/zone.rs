//! The time zone that a message writes after a time: "16:00Z", "4pm UTC+2", "9am Tokyo time".

use std::ops::Range;

use jiff::tz::Offset;

use super::Moment;
use super::clock::Clock;
use super::pieces::{digits_after, figure, name, small};
use super::scan::Scan;
use crate::extract::piece::{Kind, Piece};
use crate::request::Request;
use crate::request::calendar::is_function_word;

/// How far from a date the time may stand whose zone the date shares.
const NEAR_BYTES: usize = 64;

/// The clock on which a written time is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// No zone is written, so the clock is the user's own.
    Local,
    Offset(Offset),
    /// A zone is named whose offset Plumb does not know.
    Named,
}

impl Zone {
    /// The zone that is written after the time which ends at byte `end`.
    pub(super) fn after(text: &str, end: usize) -> Self {
        let mut next = Piece::after(text, end);
        if let Some(fraction) = digits_after(next, &["."]) {
            next = fraction.next();
        }
        if !next.spaced && next.is_any(&["+", "-"]) {
            return offset(next).map_or(Self::Local, Self::Offset);
        }
        let word = next.skipping(&["("]);
        let hours = match word.word() {
            "z" if !word.spaced => 0,
            "utc" | "gmt" | "zulu" => {
                let sign = Some(word.next()).filter(|sign| !sign.spaced);
                return Self::Offset(sign.and_then(offset).unwrap_or(Offset::UTC));
            }
            "+" => return offset(word).map_or(Self::Local, Self::Offset),
            "bst" | "cet" => 1,
            "cest" | "eet" => 2,
            "eest" | "msk" => 3,
            "sgt" | "hkt" => 8,
            "jst" | "kst" => 9,
            "aest" => 10,
            "aedt" => 11,
            "edt" => -4,
            "est" | "cdt" => -5,
            "mdt" => -6,
            "mst" | "pdt" => -7,
            "pst" => -8,
            "eastern" | "central" | "mountain" | "pacific" | "ist" | "cst" => return Self::Named,
            _ if matches!(word.raw, "ET" | "CT" | "MT" | "PT") => return Self::Named,
            _ => return if is_time_of_place(word) { Self::Named } else { Self::Local },
        };
        Self::Offset(Offset::constant(hours))
    }

    /// The zone of the time at `span`, or of the nearest time to the date at `span`, if any.
    pub(crate) fn near(text: &str, span: &Range<usize>) -> Option<Self> {
        let start = text.floor_char_boundary(span.start.saturating_sub(NEAR_BYTES));
        let near = &text[start..text.ceil_char_boundary(span.end + NEAR_BYTES)];
        let distance = |time: &Range<usize>| {
            time.start.saturating_sub(span.end) + span.start.saturating_sub(time.end)
        };
        let groups = Scan::new(&Clock::default(), near, usize::MAX).groups;
        let times = groups.iter().map(|it| start + it.first.span.start..start + it.end());
        times.min_by_key(distance).map(|time| Self::after(text, time.end))
    }

    /// What the clock of this zone shows at `moment`. A time with no date may fall in summer or in
    /// winter, and so has two answers. `None` if `moment` is in UTC and the zone is not known.
    pub(crate) fn shows(self, moment: Moment, request: &Request<'_>) -> Option<[Moment; 2]> {
        const HALF_YEAR_DAYS: i64 = 182;
        match (self, moment.for_user(request, 0)) {
            (Self::Offset(offset), _) => Some([moment.at(offset); 2]),
            (Self::Local, Some(now)) => Some([now, moment.for_user(request, HALF_YEAR_DAYS)?]),
            // A model that writes some other offset than UTC has chosen it to be the local one.
            _ => (moment.offset != Some(Offset::UTC)).then_some([moment; 2]),
        }
    }
}

/// Reads "+2", "-08:00" or "+0530", from its sign on.
fn offset(sign: Piece<'_>) -> Option<Offset> {
    let digits = Some(sign.next()).filter(|it| sign.is_any(&["+", "-"]) && !it.spaced)?;
    let (hours, minutes) = match figure(digits, 4..=4) {
        Some(both) => (both / 100, both % 100),
        None => {
            let minutes = digits_after(digits.next(), &[":"]).and_then(small);
            (small(digits)?.into(), minutes.unwrap_or(0).into())
        }
    };
    let seconds = 60 * (60 * i32::from(hours) + i32::from(minutes));
    Offset::from_seconds(if sign.word() == "-" { -seconds } else { seconds }).ok()
}

/// Reads "Tokyo time" or "New York time", but not "local time".
fn is_time_of_place(first: Piece<'_>) -> bool {
    let is_place = first.kind == Kind::Letters
        && first.raw.starts_with(char::is_uppercase)
        && !first.is_any(&["local", "start", "end"])
        && !is_function_word(first.word())
        && name(first).is_none();
    let mut words = [first.next(), first.next().next()].into_iter();
    is_place && words.any(|word| word.word() == "time" && word.next().word() != ":")
}
