//! Fields that hold a date, a time of day or both: jiff's types, chrono's, and ISO text.

mod iso;
#[cfg(feature = "chrono")]
mod of_chrono;
mod of_jiff02;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::Offset;

use super::text::Needle;
use super::{Number, Numeric};
use crate::extract::dates::Moment;
use crate::extract::verbatim::Sought;
use crate::request::Request;

const MISFIT: &str = "differs from what the request names, which does not settle the rest of the field or its time zone";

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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_moment(self) -> bool {
        matches!(self, Self::Moment(_) | Self::Today)
    }

    pub(super) fn moment(self) -> Option<Moment> {
        match self {
            Self::Moment(moment) => Some(moment),
            Self::Text(text) => Moment::parse(text),
            _ => None,
        }
    }

    /// Puts the request's date in place of [`Today`].
    #[inline]
    pub(crate) fn on_day_of(self, request: &Request<'_>) -> Self {
        match (self, request.date()) {
            (Self::Today, Some(today)) => Self::Moment(today.moment()),
            _ => self,
        }
    }
}

impl Needle<'_> {
    /// The date or the time that the value is, if it is one.
    pub(crate) fn moment(&self) -> Option<Moment> {
        match self.0 {
            Sought::Text(text) if text.trim() == text => Moment::parse(text),
            _ => None,
        }
    }
}

/// A type that is a date, a time of day or both.
trait Civil: Sized {
    fn moment(&self) -> Moment;

    /// `None` if the type needs a part that `moment` lacks, such as a time zone.
    fn from_moment(_moment: Moment) -> Option<Self> {
        None
    }
}

impl Civil for Date {
    fn moment(&self) -> Moment {
        Moment { date: Some(*self), time: None }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        moment.date
    }
}

impl Civil for Time {
    fn moment(&self) -> Moment {
        Moment { date: None, time: Some(*self) }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        moment.time
    }
}

impl Civil for DateTime {
    fn moment(&self) -> Moment {
        Moment { date: Some(self.date()), time: Some(self.time()) }
    }

    fn from_moment(moment: Moment) -> Option<Self> {
        Some(moment.date?.to_datetime(moment.time?))
    }
}

impl Civil for jiff::ZonedDateTime {
    fn moment(&self) -> Moment {
        self.datetime().moment()
    }
}

impl Civil for jiff::Timestamp {
    fn moment(&self) -> Moment {
        Offset::UTC.to_datetime(*self).moment()
    }
}

/// What `bounded`, `clamp` and `verbatim` need.
macro_rules! civil {
    ($($field:ty),*) => {$(const _: () = {
        use $crate::engine::field::text::Needle;
        use $crate::engine::field::{Number, Numeric, Token};
        use $crate::extract::verbatim::Sought;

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
                look(Needle(Sought::Text(&self.moment().to_string())));
            }
        }
    };)*};
}

/// What `fidelity` needs, for a code that is the `$part` of each field.
macro_rules! holds {
    ($part:ident: $code:ty => $($field:ty),*) => {$(const _: () = {
        use $crate::engine::field::Holds;
        use $crate::engine::field::dates::MISFIT;
        use $crate::report::Value;

        impl Holds<$code> for $field {
            const MISFIT: Option<&'static str> = Some(MISFIT);

            fn holds(&self, code: &$code) -> bool {
                self.moment().$part == Some(*code)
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
