//! The quick path: one pass over an answer with nothing wrong in it.
//!
//! It explains nothing. At the first thing that would need a finding or an error, it gives up and
//! the answer is read again as a tree. So it does at what serde would buffer, unless that is a
//! plain [`tagged`] enum.

mod tagged;
mod trial;

use std::borrow::Cow;
use std::fmt::Display;
use std::mem::take;

use serde::de::value::{CowStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};
use smallvec::SmallVec;

use self::tagged::{Buffered, Noted};
use super::scalar::{
    Key, RAW_VALUE, are_distinct, keeps_everything, methods, visit_number, visit_short_number,
    visit_wide_number,
};
use super::scan::{Flaw, Scanner};

#[inline]
pub(super) fn read<T: DeserializeOwned>(json: &str, max_depth: usize) -> Option<T> {
    let (scanner, buffered) = (Scanner::new(json, max_depth), Buffered::default());
    let mut reader =
        Reader { scanner, keys: SmallVec::new(), gave_up: false, uncleared: None, buffered };
    let value = reader.read().ok()?;
    (!reader.gave_up && reader.uncleared.is_none() && reader.scanner.is_done()).then_some(value)
}

#[derive(Debug, thiserror::Error)]
#[error("the answer needs a closer look")]
struct GiveUp;

impl de::Error for GiveUp {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl From<Flaw> for GiveUp {
    #[inline]
    fn from(_: Flaw) -> Self {
        Self
    }
}

type Result<T> = std::result::Result<T, GiveUp>;

struct Reader<'de> {
    scanner: Scanner<'de>,
    /// The keys so far of every open object.
    keys: SmallVec<[&'de str; 24]>,
    /// A `Deserialize` impl may swallow our error, and carry on from the middle of a value.
    gave_up: bool,
    /// The offset and the room after an object that was buffered, until it is cleared.
    uncleared: Option<(usize, usize)>,
    buffered: Buffered<'de>,
}

impl<'de> Reader<'de> {
    /// Reads a value of a known type, which can be tried again if it went to a buffer.
    #[inline]
    fn read<T: de::Deserialize<'de>>(&mut self) -> Result<T> {
        let value = T::deserialize(&mut *self);
        if let Some(place) = self.uncleared {
            let is_this_value = value.is_ok() && place == self.place();
            if !is_this_value || !self.buffered.is_read_by::<T>() {
                return self.give_up();
            }
            self.uncleared = None;
        }
        value
    }

    #[inline]
    fn place(&self) -> (usize, usize) {
        (self.scanner.offset(), self.scanner.room())
    }

    #[inline]
    fn last_key(&self) -> Option<&'de str> {
        self.keys.last().copied()
    }

    #[inline]
    fn give_up<T>(&mut self) -> Result<T> {
        self.gave_up = true;
        Err(GiveUp)
    }

    fn buffered_object<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value> {
        if self.uncleared.is_some() {
            return Err(GiveUp);
        }
        self.buffered.clear();
        let value = self.object(|members| visitor.visit_map(Noted(members)));
        self.uncleared = Some(self.place());
        value
    }

    #[inline]
    fn watch<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        read(self).inspect_err(|_| self.gave_up = true)
    }

    #[inline]
    fn object<T>(&mut self, visit: impl FnOnce(Members<'_, 'de>) -> Result<T>) -> Result<T> {
        self.scanner.open(b'{')?;
        let outer = self.keys.len();
        let value = visit(Members { reader: self, is_first: true })?;
        if !are_distinct(&self.keys[outer..], |key| key) {
            return Err(GiveUp);
        }
        self.keys.truncate(outer);
        self.scanner.close(b'}')?;
        Ok(value)
    }
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = GiveUp;

    methods! {
        deserialize_any => |this, visitor| match this.scanner.peek()? {
            b'{' if !keeps_everything::<V>() => this.buffered_object(visitor),
            b'[' if !keeps_everything::<V>() => Err(GiveUp),
            b'{' => this.deserialize_map(visitor),
            b'[' => this.deserialize_seq(visitor),
            b'"' => this.deserialize_str(visitor),
            b't' | b'f' => this.deserialize_bool(visitor),
            b'n' => this.deserialize_unit(visitor),
            _ => this.deserialize_f64(visitor),
        }
    }

    methods!(deserialize_bool => |this, visitor| visitor.visit_bool(this.scanner.boolean()?));

    methods! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i8
        deserialize_i16 deserialize_i32 deserialize_i64 deserialize_f64
        => |this, visitor| visit_number(this.scanner.number()?, visitor)
    }

    methods!(deserialize_f32 => |this, visitor| visit_short_number(this.scanner.number()?, visitor));

    methods! {
        deserialize_u128 deserialize_i128
        => |this, visitor| visit_wide_number(this.scanner.number()?, visitor)
    }

    methods! {
        deserialize_char deserialize_str deserialize_string deserialize_identifier
        => |this, visitor| match this.scanner.string()? {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        }
    }

    methods! {
        deserialize_bytes deserialize_byte_buf deserialize_ignored_any
        => |_this, _visitor| Err(GiveUp)
    }

    methods! {
        deserialize_unit deserialize_unit_struct(&'static str) => |this, visitor| {
            this.scanner.peek()?;
            this.scanner.word("null")?;
            visitor.visit_unit()
        }
    }

    methods! {
        deserialize_option => |this, visitor| {
            if this.scanner.peek()? != b'n' {
                return visitor.visit_some(this);
            }
            this.scanner.word("null")?;
            visitor.visit_none()
        }
    }

    methods! {
        deserialize_seq deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        => |this, visitor| {
            this.scanner.open(b'[')?;
            let value = visitor.visit_seq(Members { reader: this, is_first: true })?;
            this.scanner.close(b']')?;
            Ok(value)
        }
    }

    methods! {
        deserialize_struct(&'static str, &'static [&'static str])
        => |this, visitor| this.object(|members| visitor.visit_map(members))
    }

    methods! {
        deserialize_map => |this, visitor| this.object(|members| visitor.visit_map(Entries(members)))
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.watch(
            |this| {
                if name == RAW_VALUE { Err(GiveUp) } else { visitor.visit_newtype_struct(this) }
            },
        )
    }

    methods! {
        deserialize_enum(&'static str, &'static [&'static str])
        => |this, visitor| match this.scanner.peek()? {
            b'{' => this.object(|members| visitor.visit_enum(MapAccessDeserializer::new(members))),
            _ => match this.scanner.string()? {
                // It may be a variant with data, encoded twice.
                name if name.trim_start().starts_with('{') => Err(GiveUp),
                name => visitor.visit_enum(CowStrDeserializer::new(name)),
            },
        }
    }
}

/// The items of an array, or the fields of a struct.
struct Members<'a, 'de> {
    reader: &'a mut Reader<'de>,
    is_first: bool,
}

impl<'de> de::SeqAccess<'de> for Members<'_, 'de> {
    type Error = GiveUp;

    #[inline]
    fn next_element<T: de::Deserialize<'de>>(&mut self) -> Result<Option<T>> {
        if !self.reader.scanner.has_next(b']', take(&mut self.is_first))? {
            return Ok(None);
        }
        self.reader.read().map(Some)
    }

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.reader.scanner.has_next(b']', take(&mut self.is_first))? {
            return Ok(None);
        }
        seed.deserialize(&mut *self.reader).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Members<'_, 'de> {
    type Error = GiveUp;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if !self.reader.scanner.has_next(b'}', take(&mut self.is_first))? {
            return Ok(None);
        }
        let Cow::Borrowed(key) = self.reader.scanner.key()? else { return Err(GiveUp) };
        self.reader.keys.push(key);
        seed.deserialize(Key::new(key)).map(Some)
    }

    #[inline]
    fn next_value<T: de::Deserialize<'de>>(&mut self) -> Result<T> {
        self.reader.read()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

/// The entries of a map, or the fields of a struct that has a flattened part.
struct Entries<'a, 'de>(Members<'a, 'de>);

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = GiveUp;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next_key_seed(seed)
    }

    #[inline]
    fn next_value<T: de::Deserialize<'de>>(&mut self) -> Result<T> {
        self.0.reader.read()
    }

    #[inline]
    fn next_entry<K, T>(&mut self) -> Result<Option<(K, T)>>
    where
        K: de::Deserialize<'de>,
        T: de::Deserialize<'de>,
    {
        self.next_key()?.map(|key| Ok((key, self.next_value()?))).transpose()
    }

    /// serde buffers a flattened part through a seed, whereas maps and fields name a type.
    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, _: S) -> Result<S::Value> {
        Err(GiveUp)
    }
}
