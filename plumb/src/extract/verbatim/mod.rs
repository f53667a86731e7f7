//! Whether a value of the output is itself written in some messages, as a whole token.
//!
//! Most values are copied exactly, so a substring search and a look at the token's two ends settle
//! them. Only a value that is not found that way causes the messages to be normalised, and only
//! many look-ups cause an index to be built.

mod amounts;
mod boundary;
mod escapes;
mod index;
mod letters;
mod parsed;
mod plain;
mod provenance;
mod spelling;

use std::ops::Range;

use rust_decimal::Decimal;

use self::amounts::{AmountSearch, SoughtAmount};
pub use self::parsed::Canonical;
use self::parsed::ParsedSearch;
pub(crate) use self::provenance::Provenance;
use self::spelling::{Case, TextSearch};

/// A value to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sought<'a> {
    /// A plain decimal, such as "1200.5" but not "007", is looked for as an amount.
    Text(&'a str),
    /// Text whose case always matters, and which is never an amount.
    Path(&'a str),
    Number(Decimal),
    /// The usual text of a parsed type, and a way to bring other spellings into that form.
    Parsed(&'a str, Canonical),
}

/// How messages hold a value, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Absent,
    /// It is a date, which may be among those that cannot be read without today's.
    NeedsToday,
    /// The value has padding, invisible characters or look-alikes that were not typed.
    OtherCharacters,
    /// Only in a spelling whose case differs, where case seems to carry meaning.
    OtherCase,
    /// It is a time in UTC, which is written only as a local time, and the user's zone is not known.
    NeedsZone,
    /// The limit on work was reached before the search ended.
    Unsearched,
    Written,
}

/// The texts to search. A value lies within one of them.
pub(crate) trait Messages<'a>: DoubleEndedIterator<Item = &'a str> + Clone {}

impl<'a, I: DoubleEndedIterator<Item = &'a str> + Clone> Messages<'a> for I {}

/// The look-ups in one set of messages, and what they have learnt of it.
#[derive(Debug, Default)]
struct Searches {
    texts: TextSearch,
    amounts: AmountSearch,
    parsed: ParsedSearch,
}

impl Searches {
    /// Every call on one `Searches` must pass the same messages.
    fn find<'a>(&mut self, messages: impl Messages<'a>, sought: Sought<'_>) -> Presence {
        let written_if = |is_found| if is_found { Presence::Written } else { Presence::Absent };
        match sought {
            Sought::Number(number) => {
                written_if(self.amounts.find(messages, &SoughtAmount::of_number(number)))
            }
            Sought::Text(text) => match SoughtAmount::of_text(text) {
                Some(amount) => written_if(self.amounts.find(messages, &amount)),
                None => self.texts.find(messages, text, Case::ByShape),
            },
            Sought::Path(path) => self.texts.find(messages, path, Case::Exact),
            Sought::Parsed(text, canonical) => {
                match self.texts.find(messages.clone(), text, Case::ByShape) {
                    Presence::Written => Presence::Written,
                    other => other.max(written_if(self.parsed.find(messages, text, canonical))),
                }
            }
        }
    }
}

/// The places where `text` holds the value, in any case and any notation, and as part of a path
/// too. Each is a reason not to overwrite the value, so this errs on the side of finding one.
pub(crate) fn occurrences(text: &str, sought: Sought<'_>) -> impl Iterator<Item = Range<usize>> {
    let spans = match sought {
        Sought::Number(number) => amounts::occurrences(text, &SoughtAmount::of_number(number)),
        Sought::Path(value) | Sought::Parsed(value, _) => spelling::occurrences(text, value),
        Sought::Text(value) => match SoughtAmount::of_text(value.trim()) {
            Some(amount) => amounts::occurrences(text, &amount),
            None => spelling::occurrences(text, value),
        },
    };
    spans.into_iter()
}
