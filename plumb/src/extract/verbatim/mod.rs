//! Whether a value of the output is itself written in some messages, as a whole token.
//!
//! Most values are copied exactly, so a substring search and a look at the token's two ends settle
//! them. Only a value that is not found that way causes the messages to be normalised, and only
//! many look-ups cause an index to be built.

mod amounts;
mod corpus;
mod form;
mod index;
mod letters;
mod parsed;
mod plain;
mod refusal;
mod search;
mod spelling;

use std::borrow::Cow;
use std::ops::Range;

use rust_decimal::Decimal;

use self::amounts::SoughtAmount;
#[cfg(feature = "json")]
pub(crate) use self::corpus::Corpora;
pub(crate) use self::form::others_of_form;
pub use self::parsed::Canonical;
pub(crate) use self::refusal::Refusal;
pub(crate) use self::search::{Scope, Search};

/// A value to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sought<'a> {
    /// A plain decimal, such as "1200.5" but not "007", is looked for as an amount.
    Text(&'a str),
    /// Text whose case always matters, and which is never an amount.
    Path(&'a str),
    Number(Decimal),
    /// A number that is written with a currency.
    Money(Decimal),
    /// The usual text of a parsed type, and a way to bring other spellings into that form.
    Parsed(&'a str, Canonical),
}

/// How messages hold a value, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "dates"), expect(dead_code, reason = "two variants are for dates"))]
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

impl<'a> Sought<'a> {
    fn amount(self) -> Option<SoughtAmount> {
        match self {
            Self::Number(number) => Some(SoughtAmount::of_number(number)),
            Self::Money(number) => Some(SoughtAmount::of_money(number)),
            Self::Text(text) => SoughtAmount::of_text(text),
            Self::Path(_) | Self::Parsed(..) => None,
        }
    }

    pub(crate) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) | Self::Path(text) | Self::Parsed(text, _) => text.into(),
            Self::Number(number) | Self::Money(number) => number.normalize().to_string().into(),
        }
    }
}

/// The places where `text` holds the value, in any case and any notation, and as part of a path
/// too. Each is a reason not to overwrite the value, so this errs on the side of finding one.
pub(crate) fn occurrences(text: &str, sought: Sought<'_>) -> impl Iterator<Item = Range<usize>> {
    let sought = if let Sought::Text(value) = sought { Sought::Text(value.trim()) } else { sought };
    let spans = match sought.amount() {
        Some(amount) => amounts::occurrences(text, &amount),
        None => spelling::occurrences(text, &sought.text()),
    };
    spans.into_iter()
}
