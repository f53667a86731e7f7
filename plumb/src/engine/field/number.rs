//! Exact comparison between numbers of any two types.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::rc::Rc;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use arrayvec::ArrayString;
use rust_decimal::Decimal;

use super::Newtype;
use super::dates::Moment;
use super::reach::{Here, Unwrapped};

/// A number as it is written. A float stands for its shortest decimal form, so `0.1_f32` equals
/// `"0.1"`.
#[derive(Clone, Copy, Debug)]
pub enum Number<'a> {
    Int(i128),
    /// Above `i128::MAX`.
    Huge(u128),
    Double(f64),
    Single(f32),
    Decimal(Decimal),
    /// Text that may or may not be a number.
    Text(&'a str),
    /// A date or a time, which `bounded` and `clamp` compare as they do numbers.
    Moment(Moment),
    /// A bound that stands for the request's date.
    Today,
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number",
    label = "expected an integer, a float, a `Decimal` or a numeric string"
)]
pub trait Numeric {
    fn number(&self) -> Number<'_>;

    /// `None` unless the type holds `number` exactly.
    fn from_number(_number: Number<'_>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// A number, or a newtype of one, as the `min` or the `max` of a rule.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a number",
    label = "expected an integer, a float, a `Decimal`, a `Duration` or a numeric string"
)]
pub trait AsBound<Depth> {
    fn as_bound(&self) -> Number<'_>;
}

#[diagnostic::do_not_recommend]
impl<N: Numeric> AsBound<Here> for N {
    #[inline]
    fn as_bound(&self) -> Number<'_> {
        self.number()
    }
}

#[diagnostic::do_not_recommend]
impl<N: Newtype<Inner: AsBound<D>>, D> AsBound<Unwrapped<D>> for N {
    fn as_bound(&self) -> Number<'_> {
        match self.inner() {
            Cow::Borrowed(inner) => inner.as_bound(),
            Cow::Owned(inner) => inner.as_bound().into_owned(),
        }
    }
}

impl Number<'static> {
    /// A float literal of an attribute. A long one stays text, since an `f64` may round it.
    #[inline]
    pub const fn literal(text: &'static str, nearest: f64) -> Self {
        if text.len() <= 15 && nearest.is_normal() || text.len() <= 3 {
            Self::Double(nearest)
        } else {
            Self::Text(text)
        }
    }
}

impl Number<'_> {
    /// `None` if either is NaN or no number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        // An `f32` and an `f64` both hold every integer in this range exactly.
        const EXACT: std::ops::RangeInclusive<i128> = -(1 << 24)..=1 << 24;
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(&b)),
            (Self::Double(a), Self::Double(b)) => a.partial_cmp(&b),
            (Self::Single(a), Self::Single(b)) => a.partial_cmp(&b),
            (Self::Double(a), Self::Int(b)) if EXACT.contains(&b) => a.partial_cmp(&(b as f64)),
            (Self::Int(a), Self::Double(b)) if EXACT.contains(&a) => (a as f64).partial_cmp(&b),
            (Self::Single(a), Self::Int(b)) if EXACT.contains(&b) => a.partial_cmp(&(b as f32)),
            _ => self.compare_digits(other),
        }
    }

    fn compare_digits(self, other: Self) -> Option<Ordering> {
        if self.is_moment() || other.is_moment() {
            return self.compare_in_time(other);
        }
        if let Some((a, b)) = self.decimal().zip(other.decimal()) {
            return Some(a.cmp(&b));
        }
        let (mut left, mut right) = (ArrayString::new(), ArrayString::new());
        Some(self.digits(&mut left)?.compare(&other.digits(&mut right)?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_moment(self) -> bool {
        matches!(self, Self::Moment(_) | Self::Today)
    }

    /// Text that no `Decimal` holds exactly becomes NaN.
    fn into_owned(self) -> Number<'static> {
        match self {
            Self::Int(int) => Number::Int(int),
            Self::Huge(huge) => Number::Huge(huge),
            Self::Double(float) => Number::Double(float),
            Self::Single(float) => Number::Single(float),
            Self::Moment(moment) => Number::Moment(moment),
            Self::Today => Number::Today,
            Self::Decimal(_) | Self::Text(_) => {
                self.reparse().map_or(Number::Double(f64::NAN), Number::Decimal)
            }
        }
    }

    fn decimal(self) -> Option<Decimal> {
        match self {
            Self::Decimal(decimal) => Some(decimal),
            Self::Int(int) => Decimal::try_from_i128_with_scale(int, 0).ok(),
            _ => None,
        }
    }

    /// False for NaN, the infinities and text that is no number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_finite(self) -> bool {
        match self {
            Self::Double(float) => float.is_finite(),
            Self::Single(float) => float.is_finite(),
            Self::Text(text) => Digits::parse(text).is_some(),
            Self::Int(_) | Self::Huge(_) | Self::Decimal(_) => true,
            Self::Moment(_) | Self::Today => false,
        }
    }

    /// Like `is_finite`, but true of the infinities.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_comparable(self) -> bool {
        match self {
            Self::Double(float) => !float.is_nan(),
            Self::Single(float) => !float.is_nan(),
            Self::Moment(_) => true,
            _ => self.is_finite(),
        }
    }

    fn digits<'b>(&'b self, buffer: &'b mut ArrayString<64>) -> Option<Digits<'b>> {
        match *self {
            Self::Text(text) => return Digits::parse(text),
            Self::Double(float) if float.is_infinite() => {
                return Some(Digits::infinity(float < 0.));
            }
            Self::Single(float) if float.is_infinite() => {
                return Some(Digits::infinity(float < 0.));
            }
            Self::Double(float) => write!(buffer, "{float:e}").ok()?,
            Self::Single(float) => write!(buffer, "{float:e}").ok()?,
            _ => write!(buffer, "{self}").ok()?,
        }
        Digits::parse(buffer)
    }

    /// Parses the number's own text as a `T`, and keeps the result if nothing was rounded.
    fn reparse<T: FromStr + Numeric>(self) -> Option<T> {
        let mut text = ArrayString::<400>::new();
        write!(text, "{self}").ok()?;
        let parsed: T = text.parse().ok()?;
        (parsed.number().compare(self) == Some(Ordering::Equal)).then_some(parsed)
    }
}

impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Huge(number) => number.fmt(f),
            Self::Double(number) => number.fmt(f),
            Self::Single(number) => number.fmt(f),
            Self::Decimal(number) => number.normalize().fmt(f),
            Self::Text(text) => text.trim().fmt(f),
            Self::Moment(moment) => moment.fmt(f),
            Self::Today => f.write_str("today"),
        }
    }
}

/// A decimal of any length, as `0.digits × 10^exponent`. `Decimal` would round it.
struct Digits<'a> {
    sign: Ordering,
    exponent: i128,
    /// From the first digit that is not zero to the last, perhaps with the point among them.
    digits: &'a str,
}

impl<'a> Digits<'a> {
    fn infinity(negative: bool) -> Self {
        let sign = if negative { Ordering::Less } else { Ordering::Greater };
        Self { sign, exponent: i128::MAX, digits: "1" }
    }

    fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let (sign, unsigned) = match text.strip_prefix('-') {
            Some(unsigned) => (Ordering::Less, unsigned),
            None => (Ordering::Greater, text.strip_prefix('+').unwrap_or(text)),
        };
        let (mantissa, scale) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, scale)) => (mantissa, scale.parse::<i64>().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut written = whole.bytes().chain(fraction.bytes()).peekable();
        if written.peek().is_none() || !written.clone().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let Some(zeros) = written.position(|byte| byte != b'0') else {
            return Some(Self { sign: Ordering::Equal, exponent: 0, digits: "" });
        };
        let exponent = whole.len() as i128 - zeros as i128 + i128::from(scale);
        Some(Self { sign, exponent, digits: mantissa.trim_matches(['0', '.']) })
    }

    fn compare(&self, other: &Self) -> Ordering {
        let digits = |number: &Self| number.digits.bytes().filter(|&byte| byte != b'.');
        let size = self.exponent.cmp(&other.exponent).then_with(|| digits(self).cmp(digits(other)));
        self.sign.cmp(&other.sign).then(if self.sign.is_lt() { size.reverse() } else { size })
    }
}

macro_rules! integers {
    ($($ty:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Numeric for $ty {
            #[inline]
            fn number(&self) -> Number<'_> {
                i128::try_from(*self).map_or(Number::Huge(*self as u128), Number::Int)
            }

            fn from_number(number: Number<'_>) -> Option<Self> {
                match number {
                    Number::Int(int) => int.try_into().ok(),
                    // By way of a decimal, which drops the zeros of "3.0".
                    Number::Text(_) => number
                        .reparse()
                        .or_else(|| Decimal::from_number(number)?.number().reparse()),
                    _ => number.reparse(),
                }
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! others {
    ($($ty:ty, |$this:ident| $number:expr, $from:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Numeric for $ty {
            #[inline]
            fn number(&self) -> Number<'_> {
                let $this = self;
                $number
            }

            fn from_number(number: Number<'_>) -> Option<Self> {
                $from(number)
            }
        }
    )*};
}

others! {
    f64, |float| Number::Double(*float), Number::reparse;
    f32, |float| Number::Single(*float), Number::reparse;
    Decimal, |decimal| Number::Decimal(*decimal), Number::reparse;
    String, |text| Number::Text(text), spell;
    Box<str>, |text| Number::Text(text), spell;
    Cow<'_, str>, |text| Number::Text(text), spell;
    Arc<str>, |text| Number::Text(text), spell;
    Rc<str>, |text| Number::Text(text), spell;
    Duration, |duration| Number::Decimal(seconds(*duration)), duration;
}

fn seconds(duration: Duration) -> Decimal {
    // The longest duration has 2e28 nanoseconds, and a `Decimal` holds 7e28.
    Decimal::from_i128_with_scale(duration.as_nanos() as i128, 9).normalize()
}

fn duration(seconds: Number<'_>) -> Option<Duration> {
    let seconds = Decimal::from_number(seconds)?;
    let whole = u64::from_number(Number::Decimal(seconds.trunc()))?;
    let nanos = u32::from_number(Number::Decimal(seconds.fract() * Decimal::from(1_000_000_000)))?;
    Some(Duration::new(whole, nanos))
}

fn spell<T: From<String>>(number: Number<'_>) -> Option<T> {
    number.is_finite().then(|| number.to_string().into())
}

#[diagnostic::do_not_recommend]
impl Numeric for &str {
    #[inline]
    fn number(&self) -> Number<'_> {
        Number::Text(self)
    }
}
