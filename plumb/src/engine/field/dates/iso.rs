//! Dates and times in text fields. A repair changes its own part of the text, and keeps the rest.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::{Date, Time};

use super::MISFIT;
use crate::engine::field::Holds;
use crate::extract::dates::{Dates, Moment, SWAPPED, Times};
use crate::report::Value;
use crate::request::{Cues, Extractor, Reader, Reading, Request, Standing};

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

/// The text with another date. ISO text keeps its time, and is left alone if it has a zone.
fn with_date(text: &str, date: Date) -> Option<String> {
    match Moment::parts(text) {
        Some((_, Some(time))) if time.end < text.len() => None,
        Some((Some(old), _)) => Some(replaced(text, old, date)),
        _ => is_replaceable(text, &Dates::new()).then(|| date.to_string()),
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
        None => is_replaceable(text, &Times::new()).then(|| written(false)),
    }
}

/// Whether text that is not ISO can be replaced whole, because it is empty or is nothing but one
/// mention. "5 March at noon" and "19:00 CET" would lose a part.
fn is_replaceable(text: &str, extractor: &impl Extractor) -> bool {
    // The last full stop of "7 p.m." is no part of its mention.
    let text = text.trim_end_matches('.');
    let request = Request::new(text);
    let mut reading = Reading::new(&request);
    match reading.standing(&Reader::new(extractor, &request, &[Cues::NONE], 0), |_| false) {
        Standing::Differs(index) | Standing::Doubtful(_, index) => {
            reading.mention(index).span == Some(0..text.len())
        }
        Standing::Unnamed | Standing::Agrees => text.is_empty(),
    }
}

fn replaced(text: &str, old: Range<usize>, new: impl Display) -> String {
    format!("{}{new}{}", &text[..old.start], &text[old.end..])
}
