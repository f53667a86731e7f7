//! The entries of a table and the phrases that they start with, by key: a trie in one hash map.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::text::{Key, Mixer};

#[derive(Clone)]
pub(super) struct Nodes(HashMap<Halves, Node, BuildHasherDefault<Mixer>>);

impl Nodes {
    pub(super) fn for_entries(entries: usize) -> Self {
        Self(HashMap::with_capacity_and_hasher(entries, BuildHasherDefault::new()))
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Node {
        self.0.get(&key.into()).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn get_or_insert(&mut self, key: Key) -> &mut Node {
        self.0.entry(key.into()).or_default()
    }
}

/// What a phrase is to a table: an entry, the start of longer entries, both or neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Node(u32);

impl Node {
    const CONTINUES: u32 = 1;

    #[inline]
    pub(super) fn entry(self) -> Option<usize> {
        (self.0 as usize >> 1).checked_sub(1)
    }

    pub(super) fn set_entry(&mut self, entry: usize) {
        self.0 |= u32::try_from((entry + 1) << 1).expect("a table has under 2^31 entries");
    }

    #[inline]
    pub(super) fn continues(self) -> bool {
        self.0 & Self::CONTINUES != 0
    }

    pub(super) fn set_continues(&mut self) {
        self.0 |= Self::CONTINUES;
    }
}

/// A key that is aligned like a node, so that the map needs no padding.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Halves([u32; 2]);

impl From<Key> for Halves {
    #[inline]
    fn from(key: Key) -> Self {
        Self([key.0 as u32, (key.0 >> 32) as u32])
    }
}

impl Hash for Halves {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[0]) | u64::from(self.0[1]) << 32);
    }
}
