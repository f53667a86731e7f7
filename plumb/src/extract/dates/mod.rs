//! Dates and times of day, as people type them.
//!
//! `scan` walks a message. `phrase` reads a date, with the help of `digits` and `months`, and `day`
//! turns the phrase into dates. `clock` reads a time, and `zone` the time zone after it. `pair`
//! then gives each to its field. `search` and `rows` serve `verbatim`.

mod clock;
mod day;
mod digits;
mod length;
mod moment;
mod months;
mod pair;
mod phrase;
mod pieces;
mod ranges;
mod rows;
mod scan;
mod search;
mod slips;
mod words;
mod zone;

use jiff::civil::{Date, Time};

use self::clock::Clock;
use self::day::{Calendar, Order};
pub use self::moment::Moment;
use self::scan::Scan;
pub(crate) use self::search::{MomentSearch, is_written};
pub(crate) use self::slips::SWAPPED;
use self::words::Words;
pub(crate) use self::zone::Zone;
use crate::request::calendar::{Ends, MAX_MENTIONS};
use crate::request::{Extractor, Found, Lexicon, Request};

/// Reads the day that a request names: "2027-03-05", "March 3rd", "tmrw", "Friday next week".
///
/// The field is one of jiff's or chrono's date or date-time types, or ISO text. Today's date comes
/// from [`Request::today`], without which a date that depends on it is flagged.
///
/// - With no year, a date is the next such day, today included.
/// - "Next Friday" and "03/04" have two readings. Either is clean, and neither repairs.
/// - A weekday that contradicts its date is flagged, and so is a day that does not exist.
/// - A field that holds another date is flagged, since the model may have worked that date out.
/// - Two slips are repaired: a swap of the day and the month, and a year that
///   [`future`](Self::future) or [`past`](Self::past) rules out.
///
/// ```
/// use jiff::civil::{Date, date};
/// use plumb::{Dates, Plumb, Request};
///
/// struct Desk {
///     dates: Dates,
/// }
///
/// #[derive(Plumb)]
/// #[plumb(context = Desk)]
/// struct Visit {
///     #[plumb(fidelity = "dates")]
///     day: Date,
/// }
///
/// let request = Request::new("Could the engineer come on March 3rd?").today(date(2027, 1, 4));
/// let mut visit = Visit { day: date(2024, 3, 3) };
/// let report = Visit::plumb(&mut visit, &request, &Desk { dates: Dates::new().future() });
/// assert_eq!((visit.day, report.corrections().count()), (date(2027, 3, 3), 1));
/// ```
#[derive(Clone, Debug)]
pub struct Dates {
    order: Option<Order>,
    looks_back: bool,
    /// Whether `future` or `past` has ruled out the other side of today.
    is_directed: bool,
    lexicon: Lexicon,
}

impl Dates {
    /// Reads dates to come, and "03/04" in both orders.
    pub fn new() -> Self {
        // Built now, so that no request waits for it.
        Words::get();
        Self { order: None, looks_back: false, is_directed: false, lexicon: Lexicon::default() }
    }

    /// Reads "03/04" as 3 April. "12/25" is still read in the one order that makes a date.
    #[must_use]
    pub fn day_first(self) -> Self {
        Self { order: Some(Order::DayFirst), ..self }
    }

    /// Reads "03/04" as March 4. "25/12" is still read in the one order that makes a date.
    #[must_use]
    pub fn month_first(self) -> Self {
        Self { order: Some(Order::MonthFirst), ..self }
    }

    /// Says that the date is today or later. If the user gives a day and a month but no year, and
    /// the field has that day and month in the past, the year is repaired.
    #[must_use]
    pub fn future(self) -> Self {
        Self { looks_back: false, is_directed: true, ..self }
    }

    /// Says that the date is today or earlier, so "March 3rd", "the 14th" and "Friday" are the last
    /// such day. If the user gives a day and a month but no year, and the field has that day and
    /// month in the future, the year is repaired.
    #[must_use]
    pub fn past(self) -> Self {
        Self { looks_back: true, is_directed: true, ..self }
    }

    /// Sets the words by which the text around a date is read.
    #[must_use]
    pub fn with_lexicon(self, lexicon: Lexicon) -> Self {
        Self { lexicon, ..self }
    }

    fn calendar(&self, today: Option<Date>) -> Calendar {
        Calendar { today, order: self.order, looks_back: self.looks_back, reads_stays: false }
    }
}

impl Default for Dates {
    fn default() -> Self {
        Self::new()
    }
}

impl Extractor for Dates {
    type Code = Date;

    fn extract(&self, text: &str, found: &mut Found<'_, Date>) {
        let ends = found.ends();
        let reads_stays = ends.is_some_and(Ends::is_pair);
        let calendar = Calendar { reads_stays, ..self.calendar(found.today()) };
        let mut scan = Scan::new(&calendar, text, MAX_MENTIONS + 1);
        calendar.recall(&mut scan, found.recent());
        pair::tell(&calendar, text, scan, ends, found);
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn slips(&self, written: &str, request: &Request<'_>) -> Vec<(Date, &'static str)> {
        slips::slips(self.calendar(request.date()), self.is_directed, written, request)
    }
}

/// Reads the time of day that a request names: "7pm", "19:30", "half past four", "noon".
///
/// The field is one of jiff's or chrono's time or date-time types, or ISO text. "At 7" and "7:30"
/// have two readings, and either is clean. A field that holds another time is flagged, since the
/// model may have worked that time out. A field with an offset from UTC is compared in the zone
/// that the request writes after the time, or else in that of [`Request::zone`].
///
/// ```
/// use jiff::civil::time;
/// use plumb::{Extractor, Resolution, Times};
///
/// let times = Times::new();
/// assert_eq!(times.resolve("make it quarter to 8 in the evening"), Resolution::Resolved(time(19, 45, 0, 0)));
/// assert_eq!(times.resolve("at 7"), Resolution::Ambiguous);
/// ```
#[derive(Clone, Debug)]
pub struct Times {
    lexicon: Lexicon,
}

impl Times {
    /// Reads both the 12-hour and the 24-hour clock.
    pub fn new() -> Self {
        Words::get();
        Self { lexicon: Lexicon::default() }
    }

    /// Sets the words by which the text around a time is read.
    #[must_use]
    pub fn with_lexicon(self, lexicon: Lexicon) -> Self {
        Self { lexicon }
    }
}

impl Default for Times {
    fn default() -> Self {
        Self::new()
    }
}

impl Extractor for Times {
    type Code = Time;

    fn extract(&self, text: &str, found: &mut Found<'_, Time>) {
        let ends = found.ends();
        let clock = Clock { expects_range: ends.is_some_and(Ends::is_pair) };
        pair::tell(&clock, text, Scan::new(&clock, text, MAX_MENTIONS + 1), ends, found);
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }
}
