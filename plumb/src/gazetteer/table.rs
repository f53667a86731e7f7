//! The exact look-up of a phrase.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::phrase::{Ending, Parts, Punctuation, can_start, ending};
use super::search::{Hit, Search};
use crate::reading::Casing;
use crate::text::{Key, mix, same_word};

/// Bounds the work at each word of a text, which keeps a search linear.
pub(super) const MAX_TERM_BYTES: usize = 256;

/// Terms and blocking terms as they were given, in one buffer.
#[derive(Clone, Debug, Default)]
pub(super) struct Spellings {
    text: String,
    ends: Vec<usize>,
}

impl Spellings {
    pub(super) fn push(&mut self, spelling: &str) {
        self.text.push_str(spelling);
        self.ends.push(self.text.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// A key in two halves, so that a slot of the map needs no padding.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot([u32; 2]);

impl From<Key> for Slot {
    #[inline]
    fn from(key: Key) -> Self {
        Self([key.0 as u32, (key.0 >> 32) as u32])
    }
}

impl Hash for Slot {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[0]) | u64::from(self.0[1]) << 32);
    }
}

#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64(u64::from(*byte)));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0 ^ value);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// What a phrase is to the table: an entry, the start of longer entries, or both.
#[derive(Clone, Copy, Default)]
struct Node(u32);

impl Node {
    const CONTINUES: u32 = 1;

    #[inline]
    fn entry(self) -> Option<usize> {
        (self.0 as usize >> 1).checked_sub(1)
    }

    #[inline]
    fn continues(self) -> bool {
        self.0 & Self::CONTINUES != 0
    }
}

/// How an entry, or any that is the same phrase, was written.
#[derive(Clone, Copy)]
struct Style {
    punctuation: Punctuation,
    casing: Casing,
}

/// The entries of a vocabulary: its terms, and then its blocking terms.
#[derive(Clone)]
pub(super) struct Table {
    spellings: Spellings,
    terms: usize,
    styles: Vec<Style>,
    nodes: HashMap<Slot, Node, BuildHasherDefault<Mixer>>,
}

/// What came of adding an entry to the table.
pub(super) enum Added {
    New,
    SameAs(usize),
    Empty,
    TooLong,
}

impl Table {
    /// Indexes `spellings`, of which the first `terms` are terms, and says what came of each.
    pub(super) fn new(
        spellings: Spellings,
        terms: usize,
        mut report: impl FnMut(&Self, usize, Added),
    ) -> Self {
        let entries = spellings.len();
        let nodes = HashMap::with_capacity_and_hasher(entries + entries / 4, Default::default());
        let mut table = Self { spellings, terms, styles: Vec::with_capacity(entries), nodes };
        for entry in 0..entries {
            let added = table.add(entry);
            report(&table, entry, added);
        }
        table
    }

    fn add(&mut self, entry: usize) -> Added {
        let spelling = self.spellings.get(entry);
        let casing = Casing::of(spelling);
        self.styles.push(Style { punctuation: Punctuation::default(), casing });
        if spelling.len() > MAX_TERM_BYTES {
            return Added::TooLong;
        }
        let mut parts = Parts::of_term(spelling);
        let Some(mut last) = parts.next() else { return Added::Empty };
        for part in parts {
            self.nodes.entry(last.key.into()).or_default().0 |= Node::CONTINUES;
            last = part;
        }
        let node = self.nodes.entry(last.key.into()).or_default();
        let earlier = node.entry();
        let style = &mut self.styles[earlier.unwrap_or(entry)];
        style.punctuation.add(last.crossed);
        style.casing = style.casing.min(casing);
        if earlier.is_none() {
            node.0 |= (entry as u32 + 1) << 1;
        }
        earlier.map_or(Added::New, Added::SameAs)
    }

    pub(super) fn len(&self) -> usize {
        self.spellings.len()
    }

    pub(super) fn spelling(&self, entry: usize) -> &str {
        self.spellings.get(entry)
    }

    #[inline]
    pub(super) fn is_blocking(&self, entry: usize) -> bool {
        entry >= self.terms
    }

    #[inline]
    pub(super) fn search<'t>(&self, text: &'t str) -> Search<'_, 't> {
        Search::new(self, text)
    }

    /// The longest entry that is written at `start`.
    pub(super) fn longest_at(&self, text: &str, start: usize) -> Option<Hit> {
        let mut longest = None;
        self.each_at(text, start, |hit| longest = Some(hit));
        // Keys are hashes, so the words themselves have the last say.
        longest.filter(|hit| same_phrase(&text[start..hit.end], self.spelling(hit.entry)))
    }

    /// Visits the entries whose keys are those of the words at `start`, shortest first.
    #[inline]
    pub(super) fn each_at(&self, text: &str, start: usize, mut visit: impl FnMut(Hit)) {
        for (index, part) in Parts::new(text, start).enumerate() {
            let node = self.nodes.get(&part.key.into()).copied().unwrap_or_default();
            if index == 0
                && (node.0 == 0 || part.token.start != start || !can_start(text, part.token))
            {
                return;
            }
            if let Some(entry) = node.entry()
                && let style = self.styles[entry]
                && style.punctuation.allows(part.crossed)
                && let ending @ (Ending::Clear | Ending::Signed) = ending(text, part.token)
            {
                let (end, clear) = (part.token.end, ending == Ending::Clear);
                visit(Hit { start, end, entry, casing: style.casing, clear });
            }
            if !node.continues() && !part.only_last {
                return;
            }
        }
    }
}

fn same_phrase(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || {
        let mut others = Parts::of_term(b);
        Parts::of_term(a).all(|part| {
            others.next().is_some_and(|other| {
                matches!(part.token.kind, crate::text::Kind::Symbol(_))
                    && part.token.kind == other.token.kind
                    || same_word(&a[part.token.span()], &b[other.token.span()])
            })
        }) && others.next().is_none()
    }
}
