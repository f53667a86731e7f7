//! Hands the members of an array or an object to a visitor, and notes what it makes of their keys.

use std::any::TypeId;
use std::cell::Cell;
use std::mem::discriminant;
use std::ops::Range;

use serde::de::value::BytesDeserializer;
use serde::de::{Deserialize, DeserializeSeed, MapAccess, SeqAccess};

use super::deserializer::NodeReader;
use super::key::{self, Key, KeyUse};
use super::mismatch::{Cause, Mismatch};
use super::probe::{DECOY_KEY, Neighbour, Sample};
use super::tree::{Doubt, Json, KeyRole, Node};

/// Copying this many bytes of text, or a value through this many buffers, counts as a step.
const BYTES_PER_STEP: usize = 64;
const LEVELS_PER_STEP: usize = 8;

pub(super) struct Members<'de, 't> {
    parent: NodeReader<'de, 't>,
    members: &'de [Node<'t>],
    /// The names that the type says it has.
    declared: &'static [&'static str],
    /// The positions, among the members that are shown, that are still to be read.
    rest: Range<usize>,
    /// The second of the two entries that a probe shows for one member.
    queued: Option<Entry>,
    /// The entry whose key has been read, and whose value has not.
    current: Option<Entry>,
    key_use: Cell<KeyUse>,
    /// Whether the keys are those of a map that parses them.
    has_parsed_keys: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    index: usize,
    stand_in: Option<Sample>,
    is_decoy: bool,
}

impl<'de, 't> Members<'de, 't> {
    #[inline]
    pub(super) fn visit<T>(
        parent: NodeReader<'de, 't>,
        members: &'de [Node<'t>],
        declared: &'static [&'static str],
        visit: impl FnOnce(&mut Self) -> Result<T, Mismatch>,
    ) -> Result<T, Mismatch> {
        let mut access = Self {
            parent,
            members,
            declared,
            rest: if members.is_empty() { 0..0 } else { 0..parent.node.shown_count() },
            queued: None,
            current: None,
            key_use: Cell::new(KeyUse::Other),
            has_parsed_keys: false,
        };
        let value = visit(&mut access)?;
        access.finish().map(|()| value)
    }

    #[inline]
    fn finish(&mut self) -> Result<(), Mismatch> {
        if self.advance().is_some() {
            return Err(Cause::WrongLength.into());
        }
        if self.has_parsed_keys && !self.parent.is_trial && key::has_similar(self.members) {
            self.parent.node.doubt.set(Some(Doubt::SimilarKeys));
        }
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<Entry> {
        if let Some(entry) = self.queued.take() {
            return Some(entry);
        }
        let node = self.parent.node;
        let index =
            self.rest.by_ref().map(|position| node.shown_index(position)).find(|&index| {
                let member = &self.members[index];
                !member.edit.get().is_removed && !member.is_left_out()
            })?;
        let member = &self.members[index];
        self.count_steps(member);
        let edit = member.edit.get();
        let entry = Entry { index, stand_in: edit.stand_in, is_decoy: false };
        let (first, second) = match edit.neighbour {
            None => (entry, None),
            Some(Neighbour::PoisonedCopy) => {
                (entry, Some(Entry { stand_in: Some(Sample::Poison), ..entry }))
            }
            Some(Neighbour::Decoy) => {
                (Entry { index, stand_in: Some(Sample::Null), is_decoy: true }, Some(entry))
            }
        };
        self.queued = second;
        Some(first)
    }

    #[inline]
    fn count_steps(&self, member: &Node<'_>) {
        let key = member.key.map_or(0, str::len);
        let text = match member.json() {
            Json::Text(text) | Json::Number(text) => text.len(),
            _ => 0,
        };
        let levels = usize::from(self.parent.buffered_levels);
        let steps = 1 + (key + text) / BYTES_PER_STEP + levels / LEVELS_PER_STEP;
        self.parent.pass.budget.count_steps(steps);
    }

    #[inline]
    fn reader(&self, entry: Entry) -> NodeReader<'de, 't> {
        let node = &self.members[entry.index];
        NodeReader { node, stand_in: entry.stand_in, is_optional: false, ..self.parent }
    }

    #[inline]
    fn read<T: Deserialize<'de>>(&self, entry: Entry) -> Result<T, Mismatch> {
        self.reader(entry).read().map_err(|mismatch| self.place(mismatch, entry))
    }

    /// One reading consumes a `DeserializeSeed`, so it cannot be probed here. The nearest
    /// enclosing [`NodeReader::read`] probes whatever the seed buffers.
    #[inline]
    fn read_seed<S: DeserializeSeed<'de>>(
        &self,
        entry: Entry,
        seed: S,
    ) -> Result<S::Value, Mismatch> {
        let buffered_levels = self.parent.buffered_levels.max(1);
        seed.deserialize(NodeReader { buffered_levels, ..self.reader(entry) }).map_err(|mismatch| {
            let is_in_buffer = mismatch.trail.is_empty() && self.parent.pass.has_buffered.get();
            if is_in_buffer { mismatch } else { self.place(mismatch, entry) }
        })
    }

    #[cold]
    fn place(&self, mut mismatch: Mismatch, entry: Entry) -> Mismatch {
        if !self.parent.is_trial {
            mismatch.trail.insert(0, entry.index);
        }
        mismatch
    }

    /// Notes if an earlier key names the same variant as `key`, which `entry` has.
    fn note_alias<K: Deserialize<'de>>(&self, key: &K, entry: Entry) {
        let variant = |member: &'de Node<'t>| {
            let key = K::deserialize(Key { text: member.key?, taken_for: &self.key_use });
            key.ok().map(|key| discriminant(&key))
        };
        let doubt = &self.parent.node.doubt;
        let earlier = &self.members[..entry.index];
        if doubt.get().is_none() && earlier.iter().any(|it| variant(it) == Some(discriminant(key)))
        {
            doubt.set(Some(Doubt::SimilarKeys));
        }
    }

    #[inline]
    fn current(&mut self) -> Result<Entry, Mismatch> {
        self.current.take().ok_or_else(|| Cause::Custom.into())
    }
}

impl<'de> SeqAccess<'de> for Members<'de, '_> {
    type Error = Mismatch;

    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Mismatch> {
        self.advance().map(|item| self.read(item)).transpose()
    }

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch>
    where
        S: DeserializeSeed<'de>,
    {
        self.advance().map(|item| self.read_seed(item, seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

impl<'de> MapAccess<'de> for Members<'de, '_> {
    type Error = Mismatch;

    #[inline]
    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch>
    where
        S: DeserializeSeed<'de>,
    {
        self.current = self.advance();
        let Some(entry) = self.current else { return Ok(None) };
        if entry.is_decoy {
            return seed.deserialize(BytesDeserializer::new(DECOY_KEY)).map(Some);
        }
        let member = &self.members[entry.index];
        let text = member.key.unwrap_or_default();
        // Keys mostly come in declared order.
        if self.declared.get(entry.index) == Some(&text) || self.declared.contains(&text) {
            member.role.set(KeyRole::Declared);
        }
        self.key_use.set(KeyUse::Other);
        seed.deserialize(Key { text, taken_for: &self.key_use }).map(Some)
    }

    #[inline]
    fn next_value<T: Deserialize<'de>>(&mut self) -> Result<T, Mismatch> {
        let entry = self.current()?;
        let result = self.read(entry);
        // A struct with a flattened part declares no names. It calls `next_value` only for its own
        // fields, so this call is what shows that the key is one of them.
        let role = &self.members[entry.index].role;
        let is_field = self.key_use.get() == KeyUse::FieldName && !self.parent.is_trial;
        if is_field && role.get() == KeyRole::Data {
            role.set(KeyRole::Declared);
        }
        result
    }

    fn next_entry<K, T>(&mut self) -> Result<Option<(K, T)>, Mismatch>
    where
        K: Deserialize<'de>,
        T: Deserialize<'de>,
    {
        let Some(key) = self.next_key::<K>()? else { return Ok(None) };
        self.has_parsed_keys = typeid::of::<K>() != TypeId::of::<String>();
        let entry = self.current()?;
        if self.key_use.get() == KeyUse::Variant(typeid::of::<K>()) && !self.parent.is_trial {
            self.note_alias(&key, entry);
        }
        Ok(Some((key, self.read(entry)?)))
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let entry = self.current()?;
        self.read_seed(entry, seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}
