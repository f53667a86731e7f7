//! Shows a tagged enum its tag and at most one other key, whose value is poison.

use std::fmt::Display;

use serde::de::value::{BorrowedBytesDeserializer, BorrowedStrDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use crate::json::read::POISON;

/// What `T` says to the key and value `tag`, followed by the key `poisoned`.
#[inline]
pub(super) fn complaint<'de, T: Deserialize<'de>>(
    tag: Option<(&'de str, &'de str)>,
    poisoned: Option<&'de str>,
) -> Option<Complaint> {
    T::deserialize(&mut Trial { tag, poisoned, value: None }).err()
}

/// Unlike the careful path's faults, it costs no formatting. As a single byte, it would put the
/// results that hold it out of line, and slow their copies.
#[derive(Debug, thiserror::Error)]
#[repr(usize)]
#[error("the type refused a trial")]
pub(super) enum Complaint {
    Missing,
    Poison,
    Other,
}

impl de::Error for Complaint {
    fn custom<T: Display>(_: T) -> Self {
        Self::Other
    }

    #[inline]
    fn invalid_type(found: Unexpected<'_>, _: &dyn de::Expected) -> Self {
        if matches!(found, Unexpected::Bytes(_)) { Self::Poison } else { Self::Other }
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    #[inline]
    fn missing_field(_: &'static str) -> Self {
        Self::Missing
    }
}

type Result<T> = std::result::Result<T, Complaint>;

struct Trial<'de> {
    tag: Option<(&'de str, &'de str)>,
    poisoned: Option<&'de str>,
    /// The value of the key that was just read, if that is the tag.
    value: Option<&'de str>,
}

impl<'de> MapAccess<'de> for Trial<'de> {
    type Error = Complaint;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let key;
        (key, self.value) = self.tag.take().unzip();
        let key = key.or_else(|| self.poisoned.take());
        key.map(|key| seed.deserialize(BorrowedStrDeserializer::new(key))).transpose()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self.value {
            Some(tag) => seed.deserialize(BorrowedStrDeserializer::new(tag)),
            None => seed.deserialize(BorrowedBytesDeserializer::new(POISON)),
        }
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(usize::from(self.poisoned.is_some()))
    }
}

impl<'de> Deserializer<'de> for &mut Trial<'de> {
    type Error = Complaint;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
