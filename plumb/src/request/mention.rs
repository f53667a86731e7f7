use std::any::Any;
use std::ops::Range;

use super::Request;
use super::cues::{Owner, bit};

/// One place where a message names a value.
#[derive(Debug)]
pub(crate) struct Mention {
    /// The index of its message in the request.
    pub(crate) message: usize,
    /// `None` if a closure answered for the whole message.
    pub(crate) span: Option<Range<usize>>,
    pub(super) code: Result<Code, Doubt>,
    /// The index of the first mention in its message that has an equal code.
    pub(crate) identity: usize,
    pub(crate) form: Form,
    pub(crate) owner: Owner,
    pub(crate) is_refused: bool,
    /// The fields that hold it, if it is the only mention in its message that has no cue. It
    /// has a bit for each of the first sixteen, which keeps a mention small.
    pub(super) held_by: u16,
    /// The index of the mention that it was counted from, as an end is from its start.
    pub(super) counted_from: Option<u16>,
}

/// A mention in its request, for a field whose comparison depends on the words around it.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    #[cfg_attr(not(feature = "dates"), expect(dead_code, reason = "only dates read it"))]
    pub(crate) request: &'a Request<'a>,
    pub(crate) mention: &'a Mention,
}

impl Mention {
    /// Whether it has no cue, and some field holds it but `field` does not.
    #[inline]
    pub(super) fn is_held_by_another(&self, field: usize) -> bool {
        self.held_by != 0 && u16::try_from(bit(field)).is_ok_and(|own| self.held_by & own == 0)
    }

    /// Whether it is the one at which reading stopped, for too many mentions.
    pub(super) fn is_past_limit(&self) -> bool {
        matches!(self.code, Err(Doubt::TooMany))
    }

    #[inline]
    pub(crate) fn code<'a, V: 'static>(&'a self, table: &'a [V]) -> Option<&'a V> {
        match self.code.as_ref().ok()? {
            Code::Listed(index) => table.get(*index),
            Code::Owned(code) => code.downcast_ref(),
        }
    }
}

/// A code with its type erased, so that a pass can keep what each of its extractors has read.
#[derive(Debug)]
pub(crate) enum Code {
    /// An index into the extractor's `codes`.
    Listed(usize),
    Owned(Box<dyn Any>),
}

impl Code {
    pub(crate) fn owned<V: 'static>(code: V) -> Self {
        Self::Owned(Box::new(code))
    }
}

/// How a value is written, which limits the grounds on which it can repair a field. Later forms
/// allow fewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    /// The extractor vouches that it is asked for, unless it is refused.
    Asked,
    /// It is asked for in any plain shape.
    Name,
    /// It is asked for only when it is alone, labelled or set outright.
    Amount,
    /// A date or a time, which a model works out. Only a slip in the field itself is repaired.
    Moment,
    /// A bound or an approximation, which is never asked for. A slip of its unit is still repaired.
    Approximate,
    /// A change, a multiple, a rate or the end of a range, which never repairs.
    Relative,
    /// One of several readings of its span, of which each is right and none repairs.
    Choice,
}

/// Why a request does not settle a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "dates"), expect(dead_code, reason = "three variants are for dates"))]
pub(crate) enum Doubt {
    Refused,
    Several,
    Alternatives,
    Unclear,
    Separators,
    Overflow,
    TooMany,
    NotProposed,
    Declined,
    LongAnswer,
    NoToday,
    NoSuchDay,
    WrongWeekday,
}

impl Doubt {
    /// A finding's wording, which names no candidate.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Refused => "the request refuses a value",
            Self::Several => "the request names more than one value",
            Self::Alternatives => "the request names values as alternatives",
            Self::Unclear => "the request names something that is not exactly one value",
            Self::Separators => "the request has a number whose separators can be read in two ways",
            Self::Overflow => "the request has a number that cannot be held exactly",
            Self::TooMany => "the request names too many values to be read",
            Self::NotProposed => "differs from what the assistant proposed",
            Self::Declined => "the assistant proposed this value, and the user did not accept it",
            Self::LongAnswer => {
                "the user's answer to the assistant's proposal is too long to be read"
            }
            Self::NoToday => {
                "the request names a date that depends on today's, and `Request::today` is not set"
            }
            Self::NoSuchDay => "the request names a day that does not exist",
            Self::WrongWeekday => "the request names a weekday that contradicts its date",
        }
    }
}
