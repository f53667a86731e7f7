//! What a field of any date or time type holds.

use std::cmp::Ordering;
use std::fmt;

use jiff::SignedDuration;
use jiff::civil::{Date, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::request::Request;

/// No place on earth is further from UTC.
const MAX_OFFSET_SECONDS: i32 = 14 * 60 * 60;

/// A date, a time of day or both, with the time's offset from UTC if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub(crate) date: Option<Date>,
    pub(crate) time: Option<Time>,
    pub(crate) offset: Option<Offset>,
}

impl Moment {
    /// Reads text that is ISO from end to end: "2027-03-05", "19:30", "2027-03-05T19:30+01:00".
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        // jiff gives the offset of a time only if a date leads it.
        let lead = match text.as_bytes() {
            [_, b':', ..] => "2000-01-01T0",
            [_, _, b':', ..] => "2000-01-01T",
            [_, _, _, _, b'-', ..] => return Self::parse_dated(text),
            _ => return None,
        };
        Some(Self { date: None, ..Self::parse_dated(&format!("{lead}{text}"))? })
    }

    fn parse_dated(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).ok()?;
        let offset = pieces.to_numeric_offset();
        // Plumb opens no database of zones, so a zone's name in brackets needs an offset beside it.
        let is_readable = match offset {
            Some(offset) => offset.seconds().abs() <= MAX_OFFSET_SECONDS,
            None => !text.ends_with(']'),
        };
        is_readable.then_some(Self { date: Some(pieces.date()), time: pieces.time(), offset })
    }

    /// The same instant on a clock at `offset`. A moment with no offset stays as it is.
    pub(crate) fn at(self, offset: Offset) -> Self {
        let Some((own, time)) = self.offset.zip(self.time) else { return self };
        let shift = offset.duration_since(own);
        Self {
            date: self.date.map(|date| date.to_datetime(time).saturating_add(shift).date()),
            time: Some(time.wrapping_add(shift)),
            offset: Some(offset),
        }
    }

    /// The same instant on the user's clock, if the request has their zone. A time with no date is
    /// taken to be `days` from today.
    pub(crate) fn for_user(self, request: &Request<'_>, days: i64) -> Option<Self> {
        /// Stands in for today. Any day serves that is past the last change to the zone's rules.
        const SOME_DAY: Date = jiff::civil::date(2100, 1, 1);
        let zone = request.time_zone()?;
        let today = request.date().unwrap_or(SOME_DAY);
        let day = self.date.unwrap_or(today.saturating_add(SignedDuration::from_hours(24 * days)));
        let instant = self.offset?.to_timestamp(day.to_datetime(self.time?)).ok()?;
        Some(self.at(zone.to_offset(instant)))
    }

    /// Compares the parts that both have, as instants if both have an offset. `None` if they share
    /// no part.
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        let this = other.offset.map_or(self, |offset| self.at(offset));
        let dates = this.date.zip(other.date).map(|(one, other)| one.cmp(&other));
        let times = this.time.zip(other.time).map(|(one, other)| one.cmp(&other));
        dates.map(|dates| dates.then(times.unwrap_or(Ordering::Equal))).or(times)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.date, self.time) {
            (Some(date), Some(time)) => write!(f, "{date}T{time}")?,
            (Some(date), None) => date.fmt(f)?,
            (None, Some(time)) => time.fmt(f)?,
            (None, None) => {}
        }
        match self.offset {
            None => Ok(()),
            Some(Offset::UTC) => f.write_str("Z"),
            Some(offset) => {
                let (sign, minutes) = (offset.signum(), offset.seconds().abs() / 60);
                let sign = if sign < 0 { '-' } else { '+' };
                write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60)
            }
        }
    }
}
