//! The error type that serde is given. It keeps the kind of each error and drops its message, which
//! may quote the answer.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::{self, Unexpected};

use super::Expected;
use super::budget::Spent;
use super::probe::POISON;

/// Why a type refused a value, and where. It is boxed so that a result of reading stays small.
pub(super) type Mismatch = Box<Details>;

#[derive(Debug, thiserror::Error)]
#[error("the value does not fit the type")]
pub(super) struct Details {
    pub(super) cause: Cause,
    /// What the type wanted, if that is known.
    pub(super) expected: Option<Expected>,
    /// The struct that the type asked for, if it met something other than an object.
    pub(super) expected_struct: Option<Struct>,
    /// Whether `null` would have done.
    pub(super) is_optional: bool,
    /// Whether the value's own type has already tried to mend it.
    pub(super) is_final: bool,
    /// The indexes of the members that lead to the value, outermost first.
    pub(super) trail: Vec<usize>,
}

/// A struct as serde declares it. An adjacently tagged enum is one too, and so is `()`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Struct {
    pub(super) name: &'static str,
    pub(super) fields: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// The type does not take a value of this JSON type.
    WrongType(Option<Expected>),
    WrongValue,
    WrongLength,
    Missing(&'static str),
    Duplicate(&'static str),
    UnknownKey,
    /// The name is not one of these variants.
    UnknownVariant(&'static [&'static str]),
    /// An externally tagged enum met an object that has not exactly one key.
    NotOneVariant,
    /// A `Deserialize` impl refused in its own words, as an untagged enum does.
    Custom,
    /// The type met a probe's poison.
    Poison,
    /// A type met a probe's `char`, and described itself as an `f32`, a date or a time.
    Wants(Expected),
    /// A budget ran out.
    Spent,
}

thread_local! {
    /// The mismatches made so far in [`recording`], and `None` outside it. An untagged enum or a
    /// flattened `Option` discards the mismatches beneath it, and serde makes them through
    /// associated functions that have no access to the deserializer, so nothing else can see them.
    static RECORD: RefCell<Option<Vec<Cause>>> = const { RefCell::new(None) };
}

/// Runs `read`, and returns the cause of every mismatch that it made, discarded ones included.
pub(super) fn recording<R>(read: impl FnOnce() -> R) -> (R, Vec<Cause>) {
    let _outer = Restore(RECORD.replace(Some(Vec::new())));
    (read(), RECORD.take().unwrap_or_default())
}

/// Runs `read` outside any recording. A `Deserialize` impl may call `parse` itself, and the
/// mismatches of that inner answer say nothing about the outer one.
pub(super) fn unrecorded<R>(read: impl FnOnce() -> R) -> R {
    let _outer = Restore(RECORD.take());
    read()
}

/// Puts the enclosing recording back, even if a `Deserialize` impl panics.
struct Restore(Option<Vec<Cause>>);

impl Drop for Restore {
    fn drop(&mut self) {
        RECORD.replace(self.0.take());
    }
}

impl Details {
    pub(super) fn expecting(mut self: Mismatch, expected: Option<Expected>) -> Mismatch {
        self.expected = expected;
        self
    }

    pub(super) fn expecting_struct(mut self: Mismatch, declared: Struct) -> Mismatch {
        self.expected_struct = Some(declared);
        self
    }

    pub(super) fn at(mut self: Mismatch, trail: &[usize]) -> Mismatch {
        self.trail = trail.to_vec();
        self
    }
}

impl From<Cause> for Mismatch {
    fn from(cause: Cause) -> Self {
        RECORD.with_borrow_mut(|record| record.iter_mut().for_each(|causes| causes.push(cause)));
        Box::new(Details {
            cause,
            expected: None,
            expected_struct: None,
            is_optional: false,
            is_final: false,
            trail: Vec::new(),
        })
    }
}

impl From<Spent> for Mismatch {
    fn from(_: Spent) -> Self {
        Cause::Spent.into()
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(_: T) -> Self {
        Cause::Custom.into()
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::from(match found {
            Unexpected::NewtypeStruct | Unexpected::Bytes(POISON) => Cause::Poison,
            Unexpected::Char(_) if let Some(form) = form_of(expected) => Cause::Wants(form),
            Unexpected::Bool(_) => Cause::WrongType(Some(Expected::Boolean)),
            Unexpected::Unsigned(_) | Unexpected::Signed(_) => {
                Cause::WrongType(Some(Expected::Integer))
            }
            Unexpected::Float(_) => Cause::WrongType(Some(Expected::Number)),
            Unexpected::Str(_) => Cause::WrongType(Some(Expected::String)),
            Unexpected::Seq => Cause::WrongType(Some(Expected::Array)),
            Unexpected::Map => Cause::WrongType(Some(Expected::Object)),
            _ => Cause::WrongType(None),
        })
    }

    fn invalid_value(found: Unexpected<'_>, _: &dyn de::Expected) -> Self {
        Self::from(match found {
            Unexpected::Bytes(POISON) => Cause::Poison,
            Unexpected::Map => Cause::NotOneVariant,
            _ => Cause::WrongValue,
        })
    }

    fn invalid_length(_: usize, _: &dyn de::Expected) -> Self {
        Cause::WrongLength.into()
    }

    fn unknown_variant(_: &str, variants: &'static [&'static str]) -> Self {
        Cause::UnknownVariant(variants).into()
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

/// The form that a visitor wants, going by how serde, jiff and chrono describe their types. Nothing
/// else identifies a type that reads from serde's buffer.
fn form_of(visitor: &dyn de::Expected) -> Option<Expected> {
    Some(match visitor.to_string().as_str() {
        "f32" => Expected::ShortNumber,
        "a date string" | "a formatted date string" => Expected::Date,
        "a time string" | "a formatted time string" => Expected::Time,
        "a datetime string" | "a formatted date and time string" => Expected::DateTime,
        "a timestamp string" | "an RFC 3339 formatted date and time string" => Expected::Timestamp,
        "a zoned datetime string" => Expected::Zoned,
        _ => return None,
    })
}
