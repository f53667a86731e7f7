//! A day as it is written, and the dates that it can stand for.

use jiff::Span;
use jiff::civil::{Date, Weekday};
use smallvec::{SmallVec, smallvec};

use crate::extract::numbers::Ratio;
use crate::request::Doubt;

/// Each date or time that some words can stand for, or the reason why they stand for none.
pub(super) type Readings<T> = Result<SmallVec<[T; 2]>, Doubt>;

/// How many months or years are tried for the next such day. Leap days can be eight years apart.
const MAX_STEPS: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Day {
    InMonth(Place, Month),
    /// A day and a month in digits, in either order.
    Digits(i8, i8, Year),
    Weekday(Weekday, Which),
    FromToday(i8),
    /// Any day from this weekday to Sunday, so many weeks from now.
    InWeek(Weekday, i8),
    /// Any day of a month.
    Throughout(Month),
}

/// Where a day lies in its month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Number(i8),
    Last,
    /// "The second Friday". A negative number counts from the end of the month.
    Nth(i8, Weekday),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Month {
    Unstated,
    FromNow(i8),
    Named(i8, Year),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Year {
    Unstated,
    FromNow(i8),
    Full(i16),
    /// The last two digits of the year.
    Short(i8),
}

/// Which of the days that fall on a weekday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Which {
    Unstated,
    This,
    Next,
    Last,
    /// The one in the week that is so many weeks from now.
    OfWeek(i8),
}

/// An amount of time: "two weeks".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offset {
    Minutes(i32),
    Days(i32),
    WorkingDays(i32),
    Months(i32),
}

/// Which of the day and the month comes first in digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

/// What settles the parts of a date that are not written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Calendar {
    pub(super) today: Option<Date>,
    pub(super) order: Option<Order>,
    pub(super) looks_back: bool,
    /// The fields are a start and an end, so "for a week from Monday" is a length and a start.
    pub(super) reads_stays: bool,
}

impl Calendar {
    /// The calendar that reads the last such day, up to and including `day`.
    pub(super) fn back_from(self, day: Date) -> Self {
        Self { today: Some(day), looks_back: true, ..self }
    }

    /// Whether `date` is today, or lies in the direction in which this calendar looks.
    pub(super) fn is_on_its_side(self, date: Date, today: Date) -> bool {
        if self.looks_back { date <= today } else { date >= today }
    }

    pub(super) fn dates(self, day: Day) -> Readings<Date> {
        let today = self.today.ok_or(Doubt::NoToday);
        let mut dates: SmallVec<[Date; 2]> = match day {
            Day::InMonth(place, month) => self.in_month(place, month)?.into_iter().collect(),
            Day::Digits(first, second, year) => self.in_digits(first, second, year)?,
            Day::Weekday(weekday, which) => self.on_weekday(today?, weekday, which),
            Day::FromToday(days) => plus_days(today?, days.into()).into_iter().collect(),
            Day::InWeek(first, weeks) => {
                let today = today?;
                let monday = 7 * weeks - today.weekday().since(Weekday::Monday);
                let days = monday + first.since(Weekday::Monday)..monday + 7;
                days.filter_map(|days| plus_days(today, days.into())).collect()
            }
            Day::Throughout(month) => {
                let edge = if self.looks_back { Place::Number(1) } else { Place::Last };
                let month = self.in_month(edge, month)?;
                (1..=31).filter_map(|day| Place::Number(day).in_month_of(month?)).collect()
            }
        };
        dates.dedup();
        if dates.is_empty() { Err(Doubt::NoSuchDay) } else { Ok(dates) }
    }

    fn in_month(self, place: Place, month: Month) -> Result<Option<Date>, Doubt> {
        let today = self.today.ok_or(Doubt::NoToday);
        let first = |year, month| Date::new(year, month, 1).ok();
        let month = match month {
            Month::Unstated => return Ok(self.nearest(today?, place, today?.month(), 1)),
            Month::Named(month, Year::Unstated) => {
                return Ok(self.nearest(today?, place, month, 12));
            }
            Month::FromNow(months) => plus_months(today?.first_of_month(), months.into()),
            Month::Named(month, Year::Full(year)) => first(year, month),
            Month::Named(month, Year::FromNow(years)) => {
                first(today?.year() + i16::from(years), month)
            }
            Month::Named(month, Year::Short(digits)) => first(self.full_year(digits), month),
        };
        Ok(month.and_then(|month| place.in_month_of(month)))
    }

    /// The first such day from today on, or back, trying every `step` months from `month`.
    fn nearest(self, today: Date, place: Place, month: i8, step: i32) -> Option<Date> {
        let first = Date::new(today.year(), month, 1).ok()?;
        let step = if self.looks_back { -step } else { step };
        (0..MAX_STEPS)
            .filter_map(|steps| place.in_month_of(plus_months(first, steps * step)?))
            .find(|date| self.is_on_its_side(*date, today))
    }

    /// Two digits are a year up to 2068, as in POSIX, or up to this one for a date in the past.
    fn full_year(self, digits: i8) -> i16 {
        let latest = self.today.filter(|_| self.looks_back).map_or(2068, Date::year);
        latest - (latest - i16::from(digits)).rem_euclid(100)
    }

    fn in_digits(self, first: i8, second: i8, year: Year) -> Readings<Date> {
        let date = |day, month| self.in_month(Place::Number(day), Month::Named(month, year));
        let (day_first, month_first) = (date(first, second)?, date(second, first)?);
        Ok(match self.order {
            Some(Order::DayFirst) => day_first.or(month_first).into_iter().collect(),
            Some(Order::MonthFirst) => month_first.or(day_first).into_iter().collect(),
            None => day_first.into_iter().chain(month_first).collect(),
        })
    }

    fn on_weekday(self, today: Date, weekday: Weekday, which: Which) -> SmallVec<[Date; 2]> {
        let (ahead, behind) = (weekday.since(today.weekday()), today.weekday().since(weekday));
        let in_week = |start| weekday.since(start) - today.weekday().since(start);
        let days: SmallVec<[i8; 2]> = match which {
            Which::Unstated if ahead == 0 => smallvec![0, if self.looks_back { -7 } else { 7 }],
            Which::Unstated if self.looks_back => smallvec![-behind],
            Which::This if self.looks_back => smallvec![-behind, in_week(Weekday::Monday)],
            Which::Unstated | Which::This => smallvec![ahead],
            Which::Next if ahead == 0 => smallvec![7],
            Which::Next => smallvec![ahead, ahead + 7],
            Which::Last if behind == 0 => smallvec![-7],
            Which::Last => smallvec![-behind, in_week(Weekday::Monday) - 7],
            // A week starts on Monday or on Sunday, and "this week" prefers what is still to come.
            Which::OfWeek(weeks) => {
                let [monday, sunday] = [Weekday::Monday, Weekday::Sunday].map(in_week);
                match weeks {
                    0 if !self.looks_back => smallvec![monday.max(sunday)],
                    _ => smallvec![monday + 7 * weeks, sunday + 7 * weeks],
                }
            }
        };
        days.into_iter().filter_map(|days| plus_days(today, days.into())).collect()
    }
}

impl Place {
    fn in_month_of(self, month: Date) -> Option<Date> {
        match self {
            Self::Number(day) => Date::new(month.year(), month.month(), day).ok(),
            Self::Last => Some(month.last_of_month()),
            Self::Nth(nth, weekday) => month.nth_weekday_of_month(nth, weekday).ok(),
        }
    }
}

impl Offset {
    fn map(self, change: impl Fn(i32) -> Option<i32>) -> Option<Self> {
        Some(match self {
            Self::Minutes(count) => Self::Minutes(change(count)?),
            Self::Days(count) => Self::Days(change(count)?),
            Self::WorkingDays(count) => Self::WorkingDays(change(count)?),
            Self::Months(count) => Self::Months(change(count)?),
        })
    }

    pub(super) fn times(self, factor: i32) -> Self {
        self.map(|count| Some(count.saturating_mul(factor))).unwrap_or(self)
    }

    /// `None` unless the result is a whole number of the unit, and fits any calendar.
    pub(super) fn scaled(self, factor: Ratio) -> Option<Self> {
        const MAX: i32 = 1 << 22;
        let scaled = |count: i32| factor.times(Ratio::whole(count.into()))?.to_whole();
        self.map(|count| scaled(count)?.try_into().ok().filter(|count| *count < MAX))
    }

    /// One unit less.
    pub(super) fn shortened(self) -> Option<Self> {
        self.map(|count| count.checked_sub(1))
    }

    pub(super) fn plus(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Minutes(_), Self::Minutes(more)) | (Self::Days(_), Self::Days(more)) => {
                self.map(|count| count.checked_add(more))
            }
            _ => None,
        }
    }

    pub(super) fn after(self, date: Date) -> Option<Date> {
        const DAY: i32 = 24 * 60;
        match self {
            Self::Minutes(minutes) => plus_days(date, minutes / DAY).filter(|_| minutes % DAY == 0),
            Self::WorkingDays(0) => Some(date),
            Self::Days(days) => plus_days(date, days),
            Self::Months(months) => plus_months(date, months),
            Self::WorkingDays(days) => {
                // Every seven days hold five working ones, which leaves at most five to count.
                let weeks = (days - days.signum()) / 5;
                let rest = usize::try_from((days - 5 * weeks).abs() - 1).ok()?;
                let dates =
                    (1..=7).filter_map(|step| plus_days(date, 7 * weeks + step * days.signum()));
                dates.filter(|date| date.weekday().since(Weekday::Monday) < 5).nth(rest)
            }
        }
    }
}

fn plus_days(date: Date, days: i32) -> Option<Date> {
    date.checked_add(Span::new().try_days(days).ok()?).ok()
}

fn plus_months(date: Date, months: i32) -> Option<Date> {
    date.checked_add(Span::new().try_months(months).ok()?).ok()
}
