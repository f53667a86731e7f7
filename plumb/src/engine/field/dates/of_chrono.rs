//! chrono's types.

use chrono::{Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike, Utc};
use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};

use super::{Civil, Moment, civil, holds};
use crate::request::calendar::{CalendarDate, UserZone};

impl CalendarDate for NaiveDate {
    fn to_jiff(self) -> Option<Date> {
        self.moment().date
    }
}

impl UserZone for FixedOffset {
    fn to_jiff(self) -> Option<TimeZone> {
        Offset::from_seconds(self.local_minus_utc()).ok().map(TimeZone::fixed)
    }
}

impl UserZone for Utc {
    fn to_jiff(self) -> Option<TimeZone> {
        Some(TimeZone::UTC)
    }
}

impl Civil for NaiveDate {
    /// jiff has no year past 9999, so such a date matches nothing.
    fn moment(&self) -> Moment {
        let date = |year| Date::new(year, self.month() as i8, self.day() as i8).ok();
        Moment { date: self.year().try_into().ok().and_then(date), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        let date = moment.date?;
        Self::from_ymd_opt(date.year().into(), date.month() as u32, date.day() as u32)
    }
}

impl Civil for NaiveTime {
    fn moment(&self) -> Moment {
        // A leap second counts as the end of the second before it.
        let nanos = self.nanosecond().min(999_999_999) as i32;
        let time = Time::new(self.hour() as i8, self.minute() as i8, self.second() as i8, nanos);
        Moment { time: time.ok(), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        let time = moment.time?;
        let [hour, minute, second] =
            [time.hour(), time.minute(), time.second()].map(|it| it as u32);
        Self::from_hms_nano_opt(hour, minute, second, time.subsec_nanosecond() as u32)
    }
}

impl Civil for NaiveDateTime {
    fn moment(&self) -> Moment {
        let date = self.date().moment().date;
        Moment { date, time: date.and(self.time().moment().time), offset: None }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        Some(NaiveDate::from_moment(moment)?.and_time(NaiveTime::from_moment(moment)?))
    }
}

impl<Zone: chrono::TimeZone> Civil for chrono::DateTime<Zone> {
    fn moment(&self) -> Moment {
        let offset = Offset::from_seconds(self.fixed_offset().offset().local_minus_utc()).ok();
        Moment { offset, ..self.naive_local().moment() }
    }
}

type InUtc = chrono::DateTime<Utc>;
type WithOffset = chrono::DateTime<FixedOffset>;

civil!(NaiveDate, NaiveTime, NaiveDateTime, InUtc, WithOffset);
holds!(date: Date => NaiveDate, NaiveDateTime, InUtc, WithOffset);
holds!(time: Time => NaiveTime, NaiveDateTime, InUtc, WithOffset);
