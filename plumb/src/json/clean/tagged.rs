//! Clears a tagged enum of plain values, as most tool calls are, without building a tree.
//!
//! serde buffers every member but the tag, and drops unknown ones out of sight. So each key gets a
//! [`trial`](super::trial), in which the type complains only if it reads that key. Whatever this
//! cannot clear is left to the [`probe`](crate::json::probe).

use std::borrow::Cow;

use arrayvec::ArrayVec;
use serde::de::{Deserialize, DeserializeSeed, MapAccess};

use super::trial::{Complaint, complaint};
use super::{GiveUp, Members, Result};
use crate::json::scalar::is_vast;

/// What an object held that went to a buffer.
#[derive(Default)]
pub(super) struct Buffered<'de> {
    /// Its key and its value.
    tag: Option<(&'de str, &'de str)>,
    keys: ArrayVec<&'de str, 32>,
}

impl<'de> Buffered<'de> {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.tag = None;
        self.keys.clear();
    }

    /// Whether `T` reads every key.
    #[inline(never)]
    pub(super) fn is_read_by<T: Deserialize<'de>>(&self) -> bool {
        let complaint = |poisoned| complaint::<T>(self.tag, poisoned);
        // A flattened enum would take whichever variant it was shown, and complains if shown none.
        (self.keys.len() < 2 || matches!(complaint(None), None | Some(Complaint::Missing)))
            && self.keys.iter().all(|key| matches!(complaint(Some(key)), Some(Complaint::Poison)))
    }
}

/// Hands over an object's members, and notes them in the reader. serde names the type of the tag,
/// and buffers the rest through a seed.
pub(super) struct Noted<'a, 'de>(pub(super) Members<'a, 'de>);

impl<'de> MapAccess<'de> for Noted<'_, 'de> {
    type Error = GiveUp;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next_key_seed(seed)
    }

    #[inline]
    fn next_value<T: Deserialize<'de>>(&mut self) -> Result<T> {
        let reader = &mut *self.0.reader;
        match (reader.last_key(), reader.scanner.clone().string(), reader.buffered.tag) {
            (Some(key), Ok(Cow::Borrowed(tag)), None) => reader.buffered.tag = Some((key, tag)),
            _ => return reader.give_up(),
        }
        reader.read()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let reader = &mut *self.0.reader;
        let is_plain = match reader.scanner.peek() {
            Ok(b'"' | b't' | b'f' | b'n') => true,
            _ => reader.scanner.clone().number().is_ok_and(|number| !is_vast(number)),
        };
        let key = reader.last_key().filter(|_| is_plain);
        if key.is_none_or(|key| reader.buffered.keys.try_push(key).is_err()) {
            return reader.give_up();
        }
        seed.deserialize(reader)
    }
}
