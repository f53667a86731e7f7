use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use rust_decimal::Decimal;

use super::Numeric;
use crate::extract::verbatim::{Canonical, Sought};
use crate::text::is_blank;

/// A field that rules read as text.
///
/// The standard string types are text, and so is a unit enum that derives `Plumb`, by its serde
/// names. Implement it for a type of your own that is only judged. One that `fidelity` may repair
/// from text implements [`Newtype`](super::Newtype) instead.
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

    /// Other names of the same value. A derived enum lists its serde aliases.
    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }
}

/// [`Text`], or a parsed type such as an address, whose text has to be written out.
pub trait Textual {
    /// For a parsed type, turns any spelling into the one that `with_text` lends.
    const CANONICAL: Option<Canonical> = None;
    const IS_PATH: bool = false;

    fn with_text<R>(&self, read: impl FnOnce(&str) -> R) -> R;

    fn other_names(&self) -> &'static [&'static str] {
        &[]
    }
}

impl<T: Text> Textual for T {
    #[inline]
    fn with_text<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        read(self.text())
    }

    fn other_names(&self) -> &'static [&'static str] {
        self.aliases()
    }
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

/// Whether the text has nothing but white space and invisible characters.
#[inline]
pub(crate) fn is_blank_text(text: &str) -> bool {
    #[cold]
    fn is_all_blank(text: &str) -> bool {
        text.chars().all(is_blank)
    }

    !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && is_all_blank(text)
}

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
    /// Lends each form in which the value is looked for.
    fn spellings(&self, look: &mut dyn FnMut(Needle<'_>));
}

#[derive(Debug)]
pub struct Needle<'a>(pub(crate) Sought<'a>);

impl<T: Textual> Token for T {
    fn spellings(&self, look: &mut dyn FnMut(Needle<'_>)) {
        self.with_text(|text| match T::CANONICAL {
            Some(canonical) => look(Needle(Sought::Parsed(text, canonical))),
            None if T::IS_PATH => look(Needle(Sought::Path(text))),
            None => look(Needle(Sought::Text(text))),
        });
        self.other_names().iter().for_each(|name| look(Needle(Sought::Text(name))));
    }
}

macro_rules! numeric_tokens {
    ($($ty:ty),*) => {$(
        impl Token for $ty {
            fn spellings(&self, look: &mut dyn FnMut(Needle<'_>)) {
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
