//! serde's complaints, stripped of every value at the moment they are made.

use std::fmt::Display;
use std::panic;

use serde::de::{self, Unexpected};

use super::{Expected, ParseErrorKind};

/// Why a type refused a value.
///
/// An untagged enum or a flattened `Option` swallows the faults beneath it. A `LOUD` fault cannot
/// be swallowed: it unwinds as it is made, without running the panic hook. That is the one way to
/// see it without global state, and serves only to clear a key that looks unknown.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the value does not fit the type")]
pub(super) struct Fault<const LOUD: bool = false> {
    pub(super) cause: Cause,
    /// The id of the node at fault, once it is known.
    pub(super) at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    WrongType(Option<Expected>),
    WrongValue(Option<Expected>),
    WrongLength,
    Missing(&'static str),
    Duplicate(&'static str),
    UnknownKey,
    UnknownVariant,
    /// An externally tagged enum met an object that has not exactly one key.
    NotOneVariant,
    /// No variant of an untagged enum fits.
    NoVariant,
    /// A `Deserialize` impl refused in its own words.
    Custom,
    /// The type met a probe's poison where it expected this.
    Poison(Option<Expected>),
    /// The type met a probe's poison where it takes any JSON.
    PoisonInAnyValue,
    /// Probing has used up its budget.
    Spent,
}

impl<const LOUD: bool> Fault<LOUD> {
    pub(super) fn recast<const OTHER: bool>(self) -> Fault<OTHER> {
        Fault { cause: self.cause, at: self.at }
    }
}

impl Fault {
    pub(super) fn array_for_struct(at: usize) -> Self {
        Self { cause: Cause::WrongType(Some(Expected::Object)), at: Some(at) }
    }
}

impl<const LOUD: bool> From<Cause> for Fault<LOUD> {
    fn from(cause: Cause) -> Self {
        if LOUD && cfg!(panic = "unwind") {
            panic::resume_unwind(Box::new(()));
        }
        Self { cause, at: None }
    }
}

impl<const LOUD: bool> de::Error for Fault<LOUD> {
    fn custom<T: Display>(message: T) -> Self {
        // serde's derive has no constructor for these.
        let message = message.to_string();
        Self::from(if message.starts_with("data did not match any variant") {
            Cause::NoVariant
        } else if message.starts_with("no variant of enum") {
            Cause::NotOneVariant
        } else if message.starts_with("unknown field `") {
            Cause::UnknownKey
        } else {
            Cause::Custom
        })
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        mismatch(found, expected, Cause::WrongType).into()
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        mismatch(found, expected, Cause::WrongValue).into()
    }

    fn invalid_length(_: usize, expected: &dyn de::Expected) -> Self {
        match expectation(&expected.to_string()) {
            // serde reads an array as a struct's fields in order.
            object @ Some(Expected::Object) => Cause::WrongType(object).into(),
            _ => Cause::WrongLength.into(),
        }
    }

    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Cause::UnknownVariant.into()
    }

    fn unknown_field(_: &str, _: &'static [&'static str]) -> Self {
        Cause::UnknownKey.into()
    }

    fn missing_field(field: &'static str) -> Self {
        Cause::Missing(field).into()
    }

    fn duplicate_field(field: &'static str) -> Self {
        Cause::Duplicate(field).into()
    }
}

fn mismatch(
    found: Unexpected<'_>,
    expected: &dyn de::Expected,
    cause: fn(Option<Expected>) -> Cause,
) -> Cause {
    // No JSON value is either of these.
    let is_poison = matches!(found, Unexpected::NewtypeStruct | Unexpected::Bytes(_));
    match expected.to_string().as_str() {
        "any valid JSON value" if is_poison => Cause::PoisonInAnyValue,
        words if is_poison => Cause::Poison(expectation(words)),
        "map with a single key" => Cause::NotOneVariant,
        words => cause(expectation(words)),
    }
}

/// Recognises the words of serde's own visitors. Anyone else's may hold a value, and are dropped.
fn expectation(words: &str) -> Option<Expected> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| words.starts_with(prefix));
    Some(match words.strip_prefix("a nonzero ").unwrap_or(words) {
        "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => Expected::Integer,
        "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => Expected::Integer,
        "f32" => Expected::ShortNumber,
        "f64" | "a JSON number" => Expected::Number,
        "a boolean" => Expected::Boolean,
        "a string" | "a borrowed string" | "a character" | "path string" => Expected::String,
        "a sequence" => Expected::Array,
        "a map" => Expected::Object,
        "string or map" | "variant identifier" => Expected::Variant,
        _ if starts(&["a tuple", "tuple ", "an array of length"]) => Expected::Array,
        _ if starts(&["struct ", "internally tagged ", "adjacently tagged "]) => Expected::Object,
        _ => return None,
    })
}

impl Cause {
    /// The cause as callers see it.
    pub(super) fn public(self) -> (ParseErrorKind, Option<Expected>) {
        use ParseErrorKind as Kind;
        match self {
            Self::WrongType(expected) => (Kind::WrongType, expected),
            Self::WrongValue(expected) => (Kind::InvalidValue, expected),
            Self::WrongLength => (Kind::WrongLength, Some(Expected::Array)),
            Self::Missing(_) => (Kind::MissingField, None),
            Self::Duplicate(_) => (Kind::DuplicateKey, None),
            Self::UnknownKey => (Kind::UnknownKey, None),
            Self::UnknownVariant => (Kind::InvalidValue, Some(Expected::Variant)),
            Self::NotOneVariant | Self::NoVariant => (Kind::WrongType, Some(Expected::Variant)),
            Self::Custom | Self::Poison(_) | Self::PoisonInAnyValue => (Kind::InvalidValue, None),
            Self::Spent => (Kind::TooComplex, None),
        }
    }
}
