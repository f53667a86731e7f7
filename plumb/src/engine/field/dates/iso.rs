//! Dates and times in text fields. A repair changes its own part of the text, and keeps the rest.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use jiff::civil::{Date, Time};

use super::{MISFIT, Moment, Part};
use crate::engine::field::Holds;
use crate::extract::dates::{Dates, SWAPPED, Times};
use crate::report::Value;
use crate::request::{Cues, Extractor, Place, Reader, Reading, Request, Standing};

/// The lengths of "2027-03-05" and of "19:30".
const DATE_BYTES: usize = 10;
const TIME_BYTES: usize = 5;

macro_rules! iso_text {
    ($($field:ty),*) => {$(
        iso_text!(@one $field, Date, with_date, is_swapped);
        iso_text!(@one $field, Time, with_time, |_, _| false);
    )*};
    (@one $field:ty, $code:ty, $with:ident, $is_swapped:expr) => {
        impl Holds<$code> for $field {
            const MISFIT: Option<&'static str> = Some(MISFIT);

            fn holds(&self, code: &$code) -> bool {
                Moment::parse(self).is_some_and(|moment| code.is_part_of(moment))
            }

            fn holds_at(&self, code: &$code, place: Place<'_>) -> Result<bool, &'static str> {
                Moment::parse(self).map_or(Ok(false), |moment| code.is_meant_by(moment, place))
            }

            fn from_code(code: &$code) -> Option<Self> {
                Holds::<$code>::with_code(&Self::from(String::new()), code)
            }

            fn with_code(&self, code: &$code) -> Option<Self> {
                // Text with an offset is never repaired, nor is text whose other part is broken.
                let text = $with(self.trim(), *code)?;
                Moment::parse(&text).filter(|moment| moment.offset.is_none()).map(|_| text.into())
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
    let swapped = format!("{:04}-{:02}-{:02}", date.year(), date.day(), date.month());
    date.day() > 12 && text.trim().starts_with(&swapped)
}

/// What follows the date, in text that starts in the shape of one. The day need not exist.
fn after_date(text: &str) -> Option<&str> {
    let (date, rest) = text.split_at_checked(DATE_BYTES)?;
    matches!(date.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]).then_some(rest)
}

fn with_date(text: &str, date: Date) -> Option<String> {
    match after_date(text) {
        Some(rest) => Some(format!("{date}{rest}")),
        None => is_replaceable(text, &Dates::new()).then(|| date.to_string()),
    }
}

/// The text with another time, which has seconds if the old one had.
fn with_time(text: &str, time: Time) -> Option<String> {
    let (kept, old) = match Moment::parse(text) {
        Some(Moment { date, time: Some(_), offset: None }) => {
            text.split_at_checked(date.map_or(0, |_| DATE_BYTES + 1))?
        }
        Some(_) => return None,
        None => is_replaceable(text, &Times::new()).then_some(("", ""))?,
    };
    let mut new = time.to_string();
    if old.len() <= TIME_BYTES && time.second() == 0 {
        new.truncate(TIME_BYTES);
    }
    Some(format!("{kept}{new}"))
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
