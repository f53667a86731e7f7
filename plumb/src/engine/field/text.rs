use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::Numeric;
use crate::extract::verbatim::Sought;

/// A field that `one_of`, `verbatim`, `requires_citation` and `confirmed_by` read as text.
///
/// The standard string types are text, and so is a unit enum that derives `Plumb`, by its serde
/// names. Implement it for your own newtypes:
///
/// ```
/// struct OrderId(String);
///
/// impl plumb::Text for OrderId {
///     fn text(&self) -> &str {
///         &self.0
///     }
/// }
/// ```
pub trait Text {
    /// The value as the model wrote it.
    fn text(&self) -> &str;
}

macro_rules! text {
    ($($ty:ty),*) => {$(
        impl Text for $ty {
            #[inline]
            fn text(&self) -> &str {
                self
            }
        }
    )*};
}

text!(String, &str, Box<str>, Cow<'_, str>, Arc<str>, Rc<str>);

/// The sibling that `confirmed_by` names.
#[diagnostic::on_unimplemented(
    message = "`confirmed_by` names a text field, and this one is `{Self}`",
    label = "expected a `String` or an `Option<String>`"
)]
pub trait Quote {
    /// Empty if the model quoted nothing.
    fn quote(&self) -> &str;
}

#[diagnostic::do_not_recommend]
impl<T: Text> Quote for T {
    fn quote(&self) -> &str {
        self.text()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Text> Quote for Option<T> {
    fn quote(&self) -> &str {
        self.as_ref().map_or("", Text::text)
    }
}

/// A value that can be looked for in a request.
pub trait Token {
    /// Lends the value in the form in which it is looked for.
    fn seek(&self, look: &mut dyn FnMut(Needle<'_>));
}

#[derive(Debug)]
pub struct Needle<'a>(pub(crate) Sought<'a>);

impl<T: Text> Token for T {
    fn seek(&self, look: &mut dyn FnMut(Needle<'_>)) {
        look(Needle(Sought::Text(self.text())));
    }
}

macro_rules! numeric_tokens {
    ($($ty:ty),*) => {$(
        impl Token for $ty {
            fn seek(&self, look: &mut dyn FnMut(Needle<'_>)) {
                seek_number(self, look);
            }
        }
    )*};
}

numeric_tokens!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, Decimal);

fn seek_number(number: &impl Numeric, look: &mut dyn FnMut(Needle<'_>)) {
    match Decimal::from_number(number.number()) {
        Some(decimal) => look(Needle(Sought::Number(decimal))),
        None => look(Needle(Sought::Text(&number.number().to_string()))),
    }
}
