//! What a type asks a deserializer for first, which tells how its JSON is laid out.

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde::forward_to_deserialize_any;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the type was asked only for its shape")]
pub(super) enum Shape {
    /// A struct, or an adjacently tagged enum.
    Struct {
        name: &'static str,
        fields: &'static [&'static str],
    },
    /// An externally tagged enum.
    Enum,
    Other,
}

impl Shape {
    pub(super) fn of<T: DeserializeOwned>() -> Self {
        T::deserialize(Asker).err().unwrap_or(Self::Other)
    }
}

impl de::Error for Shape {
    fn custom<T>(_: T) -> Self {
        Self::Other
    }
}

/// Gives no value, and fails with what it was asked for.
struct Asker;

impl<'de> Deserializer<'de> for Asker {
    type Error = Shape;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Shape> {
        Err(Shape::Other)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Shape> {
        Err(Shape::Struct { name, fields })
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Shape> {
        self.deserialize_struct(name, &[], visitor)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Shape> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Shape> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        _: V,
    ) -> Result<V::Value, Shape> {
        Err(Shape::Enum)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        seq tuple tuple_struct map identifier ignored_any
    }
}
