//! The civil types of jiff 0.2, which is the release that schemars describes.

use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use jiff02::civil as old;

use super::{Civil, Moment, civil, holds};
use crate::request::calendar::{CalendarDate, UserZone};

impl CalendarDate for old::Date {
    fn to_jiff(self) -> Option<Date> {
        self.moment().date
    }
}

impl UserZone for jiff02::tz::Offset {
    fn to_jiff(self) -> Option<TimeZone> {
        Offset::from_seconds(self.seconds()).ok().map(TimeZone::fixed)
    }
}

impl Civil for old::Date {
    fn moment(&self) -> Moment {
        Moment { date: Date::new(self.year(), self.month(), self.day()).ok(), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        let date = moment.date?;
        Self::new(date.year(), date.month(), date.day()).ok()
    }
}

impl Civil for old::Time {
    fn moment(&self) -> Moment {
        let time = Time::new(self.hour(), self.minute(), self.second(), self.subsec_nanosecond());
        Moment { time: time.ok(), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        let time = moment.time?;
        Self::new(time.hour(), time.minute(), time.second(), time.subsec_nanosecond()).ok()
    }
}

impl Civil for old::DateTime {
    fn moment(&self) -> Moment {
        Moment { time: self.time().moment().time, ..self.date().moment() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        Some(old::Date::from_moment(moment)?.to_datetime(old::Time::from_moment(moment)?))
    }
}

civil!(old::Date, old::Time, old::DateTime);
holds!(date: Date => old::Date, old::DateTime);
holds!(time: Time => old::Time, old::DateTime);
