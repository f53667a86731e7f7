//! How a caller's own type takes part in rules.

use std::borrow::Cow;
use std::num::NonZero;

/// A type of your own that rules treat as the value inside it.
///
/// Every rule on values works on the type as it does on [`Inner`](Self::Inner), and a numeric one
/// can be a bound. A repair goes through [`from_inner`](Self::from_inner), so it cannot break what
/// your constructor checks. Implement this or [`Text`](super::Text), and not both.
///
/// ```
/// use std::borrow::Cow;
///
/// use plumb::{Newtype, Plumb};
///
/// struct Percent(u8);
///
/// impl Newtype for Percent {
///     type Inner = u8;
///
///     fn inner(&self) -> Cow<'_, u8> {
///         Cow::Borrowed(&self.0)
///     }
///
///     fn from_inner(percent: u8) -> Option<Self> {
///         (percent <= 100).then_some(Self(percent))
///     }
/// }
///
/// #[derive(Plumb)]
/// struct Lamp {
///     #[plumb(clamp(max = 80))]
///     brightness: Percent,
/// }
///
/// let mut lamp = Lamp { brightness: Percent(95) };
/// assert_eq!(lamp.plumb("as bright as it goes", &()).corrections().count(), 1);
/// assert_eq!(lamp.brightness.0, 80);
/// ```
pub trait Newtype: Sized {
    /// What the rules see: text, a number, a list of them, or another newtype.
    type Inner: Clone;

    /// The value inside. Return `Cow::Owned` if it has to be computed.
    fn inner(&self) -> Cow<'_, Self::Inner>;

    /// The type around a repaired value. `None` refuses the repair, which blocks the output.
    fn from_inner(inner: Self::Inner) -> Option<Self>;
}

macro_rules! non_zero {
    ($($integer:ty),*) => {$(
        impl Newtype for NonZero<$integer> {
            type Inner = $integer;

            #[inline]
            fn inner(&self) -> Cow<'_, $integer> {
                Cow::Owned(self.get())
            }

            fn from_inner(integer: $integer) -> Option<Self> {
                Self::new(integer)
            }
        }
    )*};
}

non_zero!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
