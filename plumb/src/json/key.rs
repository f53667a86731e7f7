//! An object's key, which a map may read as a number, a boolean or a variant.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::HashSet;
use std::net::IpAddr;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{Deserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::mismatch::Mismatch;
use super::number;
use super::syntax::is_number;
use super::tree::Node;

/// The length of a UUID that is written with hyphens.
const UUID_LENGTH: usize = 36;

pub(super) struct Key<'a, 'de> {
    pub(super) text: &'de str,
    /// Receives what the type reads the key as.
    pub(super) taken_for: &'a Cell<KeyUse>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyUse {
    FieldName,
    /// A variant of the enum with this id.
    Variant(TypeId),
    Other,
}

/// Whether two keys differ only in case, in the spaces around them, or in how a number, an IP
/// address or a UUID is spelt. A key type other than `String` may take them for the same key, and
/// the map would then keep only one of their values.
pub(super) fn has_similar(entries: &[Node<'_>]) -> bool {
    let plain = |key: &str| match (key.parse::<i128>(), key.parse::<f64>()) {
        (Ok(integer), _) => integer.to_string(),
        (_, Ok(float)) if number::survives::<f64>(key) => (float + 0.0).to_string(),
        _ if let Ok(address) = key.parse::<IpAddr>() => address.to_string(),
        _ if key.len() == UUID_LENGTH => key.to_lowercase().replace('-', ""),
        _ => key.to_lowercase(),
    };
    let keys = || entries.iter().filter_map(|entry| entry.key);
    let is_plain = |key: &str| key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let mut seen = HashSet::new();
    !keys().all(is_plain) && !keys().all(|key| seen.insert(plain(key.trim())))
}

macro_rules! numeric_keys {
    ($visit:path: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            match is_number(self.text) {
                true => $visit(self.text, visitor),
                false => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_, 'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_borrowed_str(self.text)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.taken_for.set(KeyUse::FieldName);
        self.deserialize_any(visitor)
    }

    numeric_keys!(number::visit: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    numeric_keys!(number::visit: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    numeric_keys!(number::visit: deserialize_f64);
    numeric_keys!(number::visit_f32: deserialize_f32);
    numeric_keys!(number::visit_128: deserialize_u128 deserialize_i128);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.text.parse() {
            Ok(boolean) => visitor.visit_bool(boolean),
            Err(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.taken_for.set(KeyUse::Variant(typeid::of::<V::Value>()));
        visitor.visit_enum(BorrowedStrDeserializer::new(self.text))
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        ignored_any
    }
}
