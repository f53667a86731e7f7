//! Fields that hold a date, a time of day or both: jiff's types, chrono's, and ISO text.

mod iso;
#[cfg(feature = "chrono")]
mod of_chrono;
#[cfg(feature = "jiff02")]
mod of_jiff02;

use std::cmp::Ordering;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::Offset;

use super::text::Needle;
use super::{Number, Numeric};
use crate::engine::run::Run;
pub use crate::extract::dates::Moment;
use crate::extract::dates::{MomentSearch, Zone, is_written};
use crate::extract::verbatim::{Presence, Scope, Sought};
use crate::request::{Place, Request};

const MISFIT: &str = "differs from the date or the time that the request names";
const NO_ZONE: &str = "is in UTC, but the request has a local time and `Request::zone` is not set";
const UNKNOWN_ZONE: &str =
    "is in UTC, but the request has a time in a zone whose offset is not known";

/// The date that [`Request::today`] sets, as a bound. Without that date the rule blocks.
///
/// ```
/// use jiff::civil::{Date, date};
/// use plumb::{Plumb, Request, Today};
///
/// #[derive(Plumb)]
/// struct Booking {
///     #[plumb(bounded(min = Today))]
///     day: Date,
/// }
///
/// let request = Request::new("the usual room").today(date(2027, 1, 4));
/// assert!(Booking::plumb(&mut Booking { day: date(2027, 1, 3) }, &request, &()).is_blocked());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Today;

#[diagnostic::do_not_recommend]
impl Numeric for Today {
    fn number(&self) -> Number<'_> {
        Number::Today
    }
}

impl Number<'_> {
    fn moment(self) -> Option<Moment> {
        match self {
            Self::Moment(moment) => Some(moment),
            Self::Text(text) => Moment::parse(text),
            _ => None,
        }
    }

    pub(super) fn compare_in_time(self, other: Self) -> Option<Ordering> {
        self.moment()?.compare(other.moment()?)
    }

    /// Puts the request's date in place of [`Today`], and an instant on the user's clock.
    pub(crate) fn for_user(self, request: &Request<'_>) -> Self {
        let moment = match self {
            Self::Today => request.date().map(|today| today.moment()),
            _ => self.moment().and_then(|moment| moment.for_user(request, 0)),
        };
        moment.map_or(self, Self::Moment)
    }
}

impl Needle<'_> {
    /// The date or the time that the value is, if it is one.
    fn moment(&self, request: &Request<'_>) -> Option<Moment> {
        let (Sought::Text(text) | Sought::Parsed(text, _)) = self.0 else { return None };
        // Brackets can carry any text, so they may hold only the name of the user's zone.
        let is_vouched_for = |(_, name): (&str, &str)| {
            name.strip_suffix(']') == request.time_zone().and_then(|zone| zone.iana_name())
        };
        let moment = Moment::parse(text)?;
        (text.trim() == text && text.split_once('[').is_none_or(is_vouched_for)).then_some(moment)
    }

    /// Looks for the value as a date or a time, in any form, in the messages of `from`.
    pub(crate) fn find_as_moment(&self, run: &mut Run<'_>, from: &Scope<'_>) -> Presence {
        let (request, is_text) = (run.request, matches!(self.0, Sought::Text(_)));
        self.moment(request).map_or(Presence::Absent, |moment| {
            run.memory().state::<MomentSearch>().find(request, from, moment, is_text)
        })
    }

    /// Whether the value is a date or a time that some message of `request` has in any form.
    pub(crate) fn is_moment_in(&self, request: &Request<'_>) -> bool {
        self.moment(request).is_some_and(|moment| is_written(moment, request))
    }
}

/// A date or a time of day, as one part of what a field holds.
trait Part: Copy {
    const IS_TIME: bool;

    fn is_part_of(self, moment: Moment) -> bool;

    /// Whether `moment` has this part, on the clock that the words at `place` go by.
    fn is_meant_by(self, moment: Moment, place: Place<'_>) -> Result<bool, &'static str> {
        let Place { request, mention } = place;
        if moment.offset.is_none() {
            return Ok(self.is_part_of(moment));
        }
        let text = request.messages()[mention.message].text();
        let zone = mention.span.as_ref().and_then(|span| Zone::near(text, span));
        match zone.unwrap_or(Zone::Local).shows(moment, request) {
            Some(shown) => Ok(shown.into_iter().any(|moment| self.is_part_of(moment))),
            // With no time beside it, a day is the same day in UTC.
            None if zone.is_none() && !Self::IS_TIME => Ok(self.is_part_of(moment)),
            None => Err(if zone == Some(Zone::Named) { UNKNOWN_ZONE } else { NO_ZONE }),
        }
    }
}

impl Part for Date {
    const IS_TIME: bool = false;

    fn is_part_of(self, moment: Moment) -> bool {
        moment.date == Some(self)
    }
}

impl Part for Time {
    const IS_TIME: bool = true;

    fn is_part_of(self, moment: Moment) -> bool {
        moment.time == Some(self)
    }
}

/// A type that is a date, a time of day or both.
trait Civil: Sized {
    fn moment(&self) -> Moment;

    /// `None` if `moment` lacks a part. A type with a time zone is never made, nor repaired.
    fn from_moment(_moment: Moment) -> Option<Self> {
        None
    }
}

impl Civil for Date {
    fn moment(&self) -> Moment {
        Moment { date: Some(*self), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        moment.date
    }
}

impl Civil for Time {
    fn moment(&self) -> Moment {
        Moment { time: Some(*self), ..Moment::default() }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        moment.time
    }
}

impl Civil for DateTime {
    fn moment(&self) -> Moment {
        Moment { date: Some(self.date()), time: Some(self.time()), offset: None }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        Some(moment.date?.to_datetime(moment.time?))
    }
}

impl Civil for jiff::ZonedDateTime {
    fn moment(&self) -> Moment {
        Moment { offset: Some(self.offset()), ..self.datetime().moment() }
    }
}

impl Civil for jiff::Timestamp {
    fn moment(&self) -> Moment {
        Moment { offset: Some(Offset::UTC), ..Offset::UTC.to_datetime(*self).moment() }
    }
}

/// Lets `bounded`, `clamp` and `verbatim` work on these types, which have no rules of their own.
macro_rules! civil {
    ($($field:ty),*) => {$(const _: () = {
        use $crate::engine::field::text::Needle;
        use $crate::engine::field::{Number, Numeric, Token};
        use $crate::extract::verbatim::Sought;

        $crate::engine::plain::plain!([] $field);

        #[diagnostic::do_not_recommend]
        impl Numeric for $field {
            fn number(&self) -> Number<'_> {
                Number::Moment(self.moment())
            }

            fn from_number(number: Number<'_>) -> Option<Self> {
                Self::from_moment(number.moment()?)
            }
        }

        impl Token for $field {
            fn spellings(&self, look: &mut dyn FnMut(Needle<'_>)) {
                let canonical = |text: &str| Some(Moment::parse(text)?.to_string());
                look(Needle(Sought::Parsed(&self.moment().to_string(), canonical)));
            }
        }
    };)*};
}

/// Lets `fidelity` compare the `$part` of each of these types with a date or a time.
macro_rules! holds {
    ($part:ident: $code:ty => $($field:ty),*) => {$(const _: () = {
        use $crate::engine::field::Holds;
        use $crate::engine::field::dates::{MISFIT, Part};
        use $crate::report::Value;
        use $crate::request::Place;

        impl Holds<$code> for $field {
            const MISFIT: Option<&'static str> = Some(MISFIT);

            fn holds(&self, code: &$code) -> bool {
                code.is_part_of(self.moment())
            }

            fn holds_at(&self, code: &$code, place: Place<'_>) -> Result<bool, &'static str> {
                code.is_meant_by(self.moment(), place)
            }

            fn from_code(code: &$code) -> Option<Self> {
                Self::from_moment(code.moment())
            }

            fn with_code(&self, code: &$code) -> Option<Self> {
                Self::from_moment(Moment { $part: Some(*code), ..self.moment() })
            }

            fn show(&self) -> Value {
                Value::display(&self.moment())
            }
        }
    };)*};
}

#[allow(unused_imports, reason = "only other features use them")]
use {civil, holds};

civil!(Date, Time, DateTime, jiff::ZonedDateTime, jiff::Timestamp);
holds!(date: Date => DateTime, jiff::ZonedDateTime, jiff::Timestamp);
holds!(time: Time => DateTime, jiff::ZonedDateTime, jiff::Timestamp);
