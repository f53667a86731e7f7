//! Whether a value of the output is itself written in the request.

use std::ops::Range;

use rust_decimal::Decimal;

use crate::Request;

/// A value to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sought<'a> {
    Text(&'a str),
    Number(Decimal),
}

/// How a request holds a value, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Absent,
    /// Only in a spelling whose case differs, where case seems to carry meaning.
    OtherCase,
    Written,
}

/// The look-ups of one pass over one request.
#[derive(Debug, Default)]
pub(crate) struct Written {}

impl Written {
    pub(crate) fn find(&mut self, request: &Request<'_>, sought: Sought<'_>) -> Presence {
        let written = request.turns().any(|turn| occurrences(turn, sought).next().is_some());
        if written { Presence::Written } else { Presence::Absent }
    }
}

/// The places where `text` holds the value as a whole token, in any case.
pub(crate) fn occurrences(text: &str, sought: Sought<'_>) -> impl Iterator<Item = Range<usize>> {
    text.split_whitespace()
        .filter(move |word| match sought {
            Sought::Text(value) => word.eq_ignore_ascii_case(value),
            Sought::Number(value) => word.parse() == Ok(value),
        })
        .map(move |word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        })
}
