//! Dates and times in text fields. A repair changes its own part of the text, and keeps the rest.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::{Date, Time};

use super::MISFIT;
use crate::engine::field::Holds;
use crate::extract::dates::{Moment, SWAPPED};
use crate::report::Value;

macro_rules! iso_text {
    ($($field:ty),*) => {$(
        iso_text!(@one $field, date: Date, with_date, is_swapped);
        iso_text!(@one $field, time: Time, with_time, |_, _| false);
    )*};
    (@one $field:ty, $part:ident: $code:ty, $with:ident, $is_swapped:expr) => {
        impl Holds<$code> for $field {
            const MISFIT: Option<&'static str> = Some(MISFIT);

            fn holds(&self, code: &$code) -> bool {
                Moment::parse(self).is_some_and(|moment| moment.$part == Some(*code))
            }

            fn from_code(code: &$code) -> Option<Self> {
                Holds::<$code>::with_code(&Self::from(String::new()), code)
            }

            fn with_code(&self, code: &$code) -> Option<Self> {
                // Text whose other part is broken would still not hold the code.
                $with(self.trim(), *code).map(Self::from).filter(|text| text.holds(code))
            }

            fn garbles(&self, code: &$code) -> Option<&'static str> {
                $is_swapped(self, *code).then_some(SWAPPED)
            }

            fn show(&self) -> Value {
                Value::display(self)
            }
        }
    };
}

iso_text!(String, Box<str>, Arc<str>, Rc<str>, Cow<'_, str>);

/// Whether `text` is like "2027-25-03", which is no date.
fn is_swapped(text: &str, date: Date) -> bool {
    text.trim().starts_with(&format!("{:04}-{:02}-{:02}", date.year(), date.day(), date.month()))
}

/// The text with another date. It keeps its time, and is left alone if it has a zone, or a time that
/// is not ISO.
fn with_date(text: &str, date: Date) -> Option<String> {
    match Moment::parts(text) {
        Some((_, Some(time))) if time.end < text.len() => None,
        Some((Some(old), _)) => Some(replaced(text, old, date)),
        _ => (!text.contains(':')).then(|| date.to_string()),
    }
}

/// The text with another time, which has seconds if the old one had.
fn with_time(text: &str, time: Time) -> Option<String> {
    const SHORT: usize = "19:30".len();
    let written = |has_seconds| {
        let mut written = time.to_string();
        written.truncate(if has_seconds || time.second() != 0 { written.len() } else { SHORT });
        written
    };
    match Moment::parts(text) {
        Some((_, Some(old))) if old.end == text.len() => {
            Some(replaced(text, old.clone(), written(old.len() > SHORT)))
        }
        Some(_) => None,
        // Longer text may have a date in it.
        None => (text.len() <= "12:30:00 p.m.".len()).then(|| written(false)),
    }
}

fn replaced(text: &str, old: Range<usize>, new: impl Display) -> String {
    format!("{}{new}{}", &text[..old.start], &text[old.end..])
}
