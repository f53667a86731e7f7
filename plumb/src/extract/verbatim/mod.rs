//! Whether a value of the output is itself written in the request, as a whole token.

mod amounts;
mod index;
mod letters;
mod spelling;

use std::ops::Range;

use rust_decimal::Decimal;

use self::index::Index;
use crate::Request;
use crate::extract::numbers::Ratio;

/// This many look-ups read the request, and allocate nothing. Later ones use an index.
const DIRECT_LOOKUPS: usize = 32;

/// A value to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sought<'a> {
    /// A plain decimal, such as "1200.5" but not "007", is looked for as a number.
    Text(&'a str),
    Number(Decimal),
}

enum Target<'a> {
    Text(&'a str),
    Amount(Ratio),
}

impl<'a> From<Sought<'a>> for Target<'a> {
    fn from(sought: Sought<'a>) -> Self {
        match sought {
            Sought::Number(number) => Self::Amount(number.into()),
            Sought::Text(text) => {
                let digits = text.trim().trim_start_matches('-').as_bytes();
                let is_padded = matches!(digits, [b'0', b'0'..=b'9', ..]);
                Ratio::parse(text.trim())
                    .filter(|_| !is_padded)
                    .map_or(Self::Text(text), Self::Amount)
            }
        }
    }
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
pub(crate) struct Written {
    lookups: usize,
    index: Option<Box<Index>>,
}

impl Written {
    /// How any turn of `request` holds the value.
    pub(crate) fn find(&mut self, request: &Request<'_>, sought: Sought<'_>) -> Presence {
        self.lookups += 1;
        let index = (self.lookups > DIRECT_LOOKUPS).then(|| self.index.get_or_insert_default());
        let is_written = match (sought.into(), index) {
            (Target::Text(value), None) => return scan_for_text(request, value),
            (Target::Text(value), Some(index)) => return index.find_text(request, value),
            (Target::Amount(amount), Some(index)) => index.has_amount(request, amount),
            (Target::Amount(amount), None) => {
                request.turns().rev().flat_map(amounts::amounts).any(|found| found.0 == amount)
            }
        };
        if is_written { Presence::Written } else { Presence::Absent }
    }
}

/// The places where `text` holds the value as a whole token, in any case.
pub(crate) fn occurrences(text: &str, sought: Sought<'_>) -> impl Iterator<Item = Range<usize>> {
    let (spelt, counted) = match sought.into() {
        Target::Text(value) => (Some(spelling::occurrences(text, value)), None),
        Target::Amount(amount) => {
            let same = move |(found, span)| (found == amount).then_some(span);
            (None, Some(amounts::amounts(text).filter_map(same)))
        }
    };
    spelt.into_iter().flatten().chain(counted.into_iter().flatten())
}

fn scan_for_text(request: &Request<'_>, value: &str) -> Presence {
    strongest(request.turns().rev().flat_map(|turn| {
        spelling::occurrences(turn, value).map(|span| spelling::presence(&turn[span], value))
    }))
}

fn strongest(found: impl Iterator<Item = Presence>) -> Presence {
    let mut strongest = Presence::Absent;
    for presence in found {
        strongest = strongest.max(presence);
        if strongest == Presence::Written {
            break;
        }
    }
    strongest
}
