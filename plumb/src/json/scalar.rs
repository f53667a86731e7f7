//! What the two deserializers share: how numbers and keys reach a visitor.

use std::any::TypeId;
use std::marker::PhantomData;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{Deserializer, Error, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use super::scan::is_number;

/// Defines deserializer methods that ignore their other arguments and share one body, which runs
/// through the deserializer's `watch`.
macro_rules! methods {
    ($($method:ident $(($($ignored:ty),*))?)* => |$this:ident, $visitor:ident| $body:expr) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(
            self,
            $($(_: $ignored,)*)?
            $visitor: V,
        ) -> std::result::Result<V::Value, Self::Error> {
            self.watch(|$this| $body)
        }
    )*};
}
pub(super) use methods;

/// Hands a JSON number over in the narrowest of `u64`, `i64` and `f64` that holds it.
#[inline]
pub(super) fn visit_number<'de, V: Visitor<'de>, E: Error>(
    number: &str,
    visitor: V,
) -> Result<V::Value, E> {
    visit_number_if(number, f64::is_finite, visitor)
}

/// As [`visit_number`], for a visitor that asked for an `f32`, and would round up to infinity.
#[inline]
pub(super) fn visit_short_number<'de, V: Visitor<'de>, E: Error>(
    number: &str,
    visitor: V,
) -> Result<V::Value, E> {
    visit_number_if(number, is_short, visitor)
}

/// Whether a float is within the range of an `f32`.
fn is_short(float: f64) -> bool {
    (float as f32).is_finite()
}

/// Whether serde's buffer would hand this number to an `f32` as infinity.
#[inline]
pub(super) fn is_vast(number: &str) -> bool {
    let may_be = number.len() > 38 || number.bytes().any(|byte| matches!(byte, b'e' | b'E'));
    may_be && !number.parse().is_ok_and(is_short)
}

#[inline]
fn visit_number_if<'de, V: Visitor<'de>, E: Error>(
    number: &str,
    is_in_range: impl Fn(f64) -> bool,
    visitor: V,
) -> Result<V::Value, E> {
    match short_decimal(number) {
        Some((digits, 1)) => return visitor.visit_u64(digits),
        // Both are exact as floats, so the quotient is correctly rounded.
        Some((digits, scale)) => return visitor.visit_f64(digits as f64 / scale as f64),
        None => {}
    }
    if let Ok(unsigned) = number.parse() {
        visitor.visit_u64(unsigned)
    } else if let Ok(negative @ ..0) = number.parse() {
        visitor.visit_i64(negative)
    } else {
        match number.parse::<f64>() {
            Ok(float) if is_in_range(float) => visitor.visit_f64(float),
            _ => Err(E::invalid_value(Unexpected::Other("number"), &visitor)),
        }
    }
}

/// The digits of an unsigned number that has at most 15, and the power of ten to divide them by.
#[inline]
fn short_decimal(number: &str) -> Option<(u64, u64)> {
    if number.len() > 15 {
        return None;
    }
    let (mut digits, mut scale) = (0, 0);
    for byte in number.bytes() {
        match byte {
            b'0'..=b'9' => (digits, scale) = (digits * 10 + u64::from(byte - b'0'), scale * 10),
            b'.' => scale = 1,
            _ => return None,
        }
    }
    Some((digits, scale.max(1)))
}

/// As [`visit_number`], for a visitor that asked for 128 bits.
pub(super) fn visit_wide_number<'de, V: Visitor<'de>, E: Error>(
    number: &str,
    visitor: V,
) -> Result<V::Value, E> {
    if let Ok(unsigned) = number.parse() {
        visitor.visit_u128(unsigned)
    } else if let Ok(signed) = number.parse() {
        visitor.visit_i128(signed)
    } else {
        visit_number(number, visitor)
    }
}

/// Whether a visitor that takes any value is known to keep all of it. Any other may be buffering
/// it, to read it out of our sight.
#[inline]
pub(super) fn keeps_everything<'de, V: Visitor<'de>>() -> bool {
    typeid::of::<V::Value>() == TypeId::of::<serde_json::Value>()
}

/// The name under which `serde_json::value::RawValue` asks for a value's text.
pub(super) const RAW_VALUE: &str = "$serde_json::private::RawValue";

/// An object's key, which a map may read as a number, a boolean or a variant.
pub(super) struct Key<'de, E>(&'de str, PhantomData<E>);

impl<'de, E> Key<'de, E> {
    #[inline]
    pub(super) fn new(key: &'de str) -> Self {
        Self(key, PhantomData)
    }
}

macro_rules! numeric_keys {
    ($visit:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
            match is_number(self.0) {
                true => $visit(self.0, visitor),
                false => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de, E: Error> Deserializer<'de> for Key<'de, E> {
    type Error = E;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_borrowed_str(self.0)
    }

    numeric_keys!(visit_number: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    numeric_keys!(visit_number: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    numeric_keys!(visit_number: deserialize_f64);
    numeric_keys!(visit_short_number: deserialize_f32);
    numeric_keys!(visit_wide_number: deserialize_u128 deserialize_i128);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        match self.0.parse() {
            Ok(boolean) => visitor.visit_bool(boolean),
            Err(_) => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, E> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

/// Whether one object's keys are all different.
#[inline]
pub(super) fn are_distinct<T>(entries: &[T], key: impl Fn(&T) -> &str) -> bool {
    if entries.len() > 24 {
        let mut seen = foldhash::HashSet::default();
        seen.reserve(entries.len());
        return entries.iter().all(|entry| seen.insert(key(entry)));
    }
    // One bit for each key's length and ends spares most of the comparisons.
    let mut seen = 0_u64;
    entries.iter().enumerate().all(|(index, entry)| {
        let bytes = key(entry).as_bytes();
        let end = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte));
        let bit = 1 << ((bytes.len() * 11 + end(bytes.first()) * 5 + end(bytes.last())) % 64);
        let is_new = seen & bit == 0;
        seen |= bit;
        is_new || entries[..index].iter().all(|earlier| key(earlier) != key(entry))
    })
}
