//! Which fields can hold which codes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::{Number, Numeric, Text};
use crate::extract::quantity::Amount;
use crate::report::Value;
use crate::request::Place;

/// A field that can be compared with a code of type `V`, and repaired to it.
pub trait Holds<V>: Sized {
    /// The wording of the finding when the request names a code that the field cannot hold, such as
    /// 1.5 for an integer. With `None` that is a mistake in the vocabulary, which blocks.
    const MISFIT: Option<&'static str> = None;

    fn holds(&self, code: &V) -> bool;
    fn from_code(code: &V) -> Option<Self>;
    fn show(&self) -> Value;

    /// Like `holds`, for the code of the mention at `place`, where a time has its zone. An error is
    /// the wording of why the two cannot be compared.
    #[inline]
    fn holds_at(&self, code: &V, _place: Place<'_>) -> Result<bool, &'static str> {
        Ok(self.holds(code))
    }

    /// This value repaired to `code`, which may be only a part of it, as a date is of a timestamp.
    fn with_code(&self, code: &V) -> Option<Self> {
        Self::from_code(code)
    }

    /// The wording of a repair, if this value is a miswritten `code` that is no valid code itself,
    /// as the text "2027-25-03" is.
    fn garbles(&self, _code: &V) -> Option<&'static str> {
        None
    }
}

impl<T: PartialEq + Clone + Debug> Holds<T> for T {
    #[inline]
    fn holds(&self, code: &T) -> bool {
        self == code
    }

    fn from_code(code: &T) -> Option<T> {
        Some(code.clone())
    }

    fn show(&self) -> Value {
        Value::debug(self)
    }
}

/// A unit enum that derives `Plumb`.
pub trait Choice: Text + Sized {
    /// The variant with this serde name.
    fn from_text(text: &str) -> Option<Self>;
}

macro_rules! text_codes {
    ($([$($generics:tt)*] $field:ty: $($code:ty),+ => $from:expr;)*) => {
        $(text_codes!(@each [$($generics)*] $field, $from, $($code),+);)*
    };
    (@each $generics:tt $field:ty, $from:expr, $($code:ty),+) => {
        $(text_codes!(@one $generics $field, $from, $code);)+
    };
    (@one [$($generics:tt)*] $field:ty, $from:expr, $code:ty) => {
        impl<$($generics)*> Holds<$code> for $field {
            #[inline]
            fn holds(&self, code: &$code) -> bool {
                self.text() == code.text() || self.aliases().contains(&code.text())
            }

            fn from_code(code: &$code) -> Option<Self> {
                $from(code.text())
            }

            fn show(&self) -> Value {
                Value::display(self.text())
            }
        }
    };
}

text_codes! {
    [] String: &str, Box<str>, Arc<str>, Cow<'_, str> => copy;
    [] Box<str>: &str, String, Arc<str> => copy;
    [] Arc<str>: &str, String, Box<str> => copy;
    [] Rc<str>: &str, String => copy;
    [] Cow<'_, str>: &str, String => copy;
    [E: Choice] E: &str, String => E::from_text;
}

fn copy<T: From<String>>(text: &str) -> Option<T> {
    Some(text.to_owned().into())
}

/// Implements `Holds` for every pair of different types. `Holds<T> for T` covers the equal pairs.
macro_rules! number_codes {
    () => {};
    ($first:ty $(, $other:ty)*) => {
        $(number_codes!(@one $first => $other); number_codes!(@one $other => $first);)*
        number_codes!($($other),*);
    };
    (@one $code:ty => $field:ty) => {
        impl Holds<$code> for $field {
            #[inline]
            fn holds(&self, code: &$code) -> bool {
                equals(self, code.number())
            }

            fn from_code(code: &$code) -> Option<Self> {
                Self::from_number(code.number())
            }

            fn show(&self) -> Value {
                Value::display(self)
            }
        }
    };
}

number_codes!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, Decimal);

impl<N: Numeric> Holds<Amount> for N {
    const MISFIT: Option<&'static str> =
        Some("the request names a number that the field cannot hold");

    fn holds(&self, amount: &Amount) -> bool {
        let mut readings = [Some(amount.value()), amount.alternative()].into_iter().flatten();
        readings.any(|reading| equals(self, Number::Decimal(reading)))
    }

    fn from_code(amount: &Amount) -> Option<Self> {
        Self::from_number(Number::Decimal(amount.value()))
    }

    fn show(&self) -> Value {
        self.number().show()
    }
}

#[inline]
fn equals(field: &impl Numeric, code: Number<'_>) -> bool {
    field.number().compare(code) == Some(Ordering::Equal)
}

impl Number<'_> {
    /// The value as the field has it. `Display` would drop its padding and trailing zeros.
    pub(crate) fn show(self) -> Value {
        match self {
            Self::Text(text) => Value::display(text),
            Self::Decimal(decimal) => Value::display(&decimal),
            _ => Value::display(&self),
        }
    }
}
