//! What a field of any date or time type holds.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use jiff::civil::{Date, Time};

/// The length of "2027-03-05".
const DATE_BYTES: usize = 10;

type Part = Option<Range<usize>>;

/// A date, a time of day, or both, as written: a time zone is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub(crate) date: Option<Date>,
    pub(crate) time: Option<Time>,
}

impl Moment {
    /// Reads ISO text: "2027-03-05", "19:30", "2027-03-05T19:30:00+01:00".
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (date, time) = Self::parts(text)?;
        let date = date.map(|date| text[date].parse()).transpose().ok()?;
        let time = match time.map(|time| &text[time]) {
            Some(time) if time.as_bytes()[1] == b':' => Some(format!("0{time}").parse().ok()?),
            time => time.map(str::parse).transpose().ok()?,
        };
        Some(Self { date, time })
    }

    /// Where text of the ISO shape has its date and its time, whether or not they exist.
    pub(crate) fn parts(text: &str) -> Option<(Part, Part)> {
        let bytes = text.as_bytes();
        let has_date = bytes.len() >= DATE_BYTES && bytes[4] == b'-' && bytes[7] == b'-';
        let start = match bytes.get(DATE_BYTES) {
            _ if !has_date => 0,
            None => return Some((Some(0..DATE_BYTES), None)),
            Some(b'T' | b't' | b' ') => DATE_BYTES + 1,
            Some(_) => return None,
        };
        let is_of_time = |byte: &&u8| matches!(byte, b'0'..=b'9' | b':' | b'.');
        let end = start + bytes[start..].iter().take_while(is_of_time).count();
        let is_time = end - start >= 4 && bytes[start + 1..start + 3].contains(&b':');
        let is_zone = match &bytes[end..] {
            [] | [b'Z' | b'z'] | [b'Z' | b'[' | b'+' | b'-', .., b']'] => true,
            [b'+' | b'-', offset @ ..] => has_date && offset.iter().all(|byte| is_of_time(&byte)),
            _ => false,
        };
        (is_time && is_zone).then(|| (has_date.then_some(0..DATE_BYTES), Some(start..end)))
    }

    /// Compares the parts that both have. `None` if they share none.
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        let dates = self.date.zip(other.date).map(|(one, other)| one.cmp(&other));
        let times = self.time.zip(other.time).map(|(one, other)| one.cmp(&other));
        dates.map(|dates| dates.then(times.unwrap_or(Ordering::Equal))).or(times)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.date, self.time) {
            (Some(date), Some(time)) => write!(f, "{date}T{time}"),
            (Some(date), None) => date.fmt(f),
            (None, Some(time)) => time.fmt(f),
            (None, None) => Ok(()),
        }
    }
}
