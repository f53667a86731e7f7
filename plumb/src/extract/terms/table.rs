//! The entries of a vocabulary, and the exact look-up of the words at some place in a text.

use super::boundary::{Ending, ending, first_token};
use super::listing::Listing;
use super::nodes::Nodes;
use super::phrase::{Phrase, Punctuation, parts, same_term};
use super::sieve::{Candidates, Sieve};
use super::spellings::Spellings;
use crate::request::Lexicon;

/// Bounds the work at each word of a text, which keeps a search linear.
pub(super) const MAX_TERM_BYTES: usize = 256;

/// The terms of a vocabulary, and then its blocking terms.
#[derive(Clone)]
pub(super) struct Table {
    spellings: Spellings,
    terms: usize,
    styles: Vec<Style>,
    nodes: Nodes,
    sieve: Sieve,
}

/// How an entry, or any later one that is the same phrase, was written.
#[derive(Clone, Copy)]
struct Style {
    punctuation: Punctuation,
    listing: Listing,
}

/// Why an entry was left out of the table.
#[derive(Clone, Copy)]
pub(super) enum LeftOut {
    SameAs(usize),
    Empty,
    TooLong,
}

/// An entry of the table, written at `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) entry: usize,
    pub(super) listing: Listing,
    pub(super) clear: bool,
}

impl Table {
    /// Indexes `spellings`, of which the first `terms` are terms, and lists those left out.
    pub(super) fn new(
        mut spellings: Spellings,
        terms: usize,
        lexicon: &Lexicon,
    ) -> (Self, Vec<(usize, LeftOut)>) {
        spellings.shrink_to_fit();
        let entries = spellings.len();
        let mut table = Self {
            spellings,
            terms,
            styles: Vec::with_capacity(entries),
            nodes: Nodes::for_entries(entries),
            sieve: Sieve::for_entries(entries),
        };
        let left_out = (0..entries)
            .filter_map(|entry| Some((entry, table.add(entry, lexicon).err()?)))
            .collect();
        (table, left_out)
    }

    fn add(&mut self, entry: usize, lexicon: &Lexicon) -> Result<(), LeftOut> {
        let spelling = self.spellings.get(entry);
        let listing = Listing::of(spelling, lexicon);
        self.styles.push(Style { punctuation: Punctuation::default(), listing });
        if spelling.len() > MAX_TERM_BYTES {
            return Err(LeftOut::TooLong);
        }
        let mut parts = parts(spelling).peekable();
        let mut last = parts.next().ok_or(LeftOut::Empty)?;
        let opening = (last.token, parts.peek().map(|second| second.token));
        for part in parts {
            self.nodes.get_or_insert(last.key).set_continues();
            last = part;
        }
        self.sieve.admit(spelling, opening, last.crossed != Punctuation::default());

        let node = self.nodes.get_or_insert(last.key);
        let style = &mut self.styles[node.entry().unwrap_or(entry)];
        style.punctuation.add(last.crossed);
        style.listing = style.listing.min(listing);
        if let Some(earlier) = node.entry() {
            return Err(LeftOut::SameAs(earlier));
        }
        node.set_entry(entry);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.spellings.len()
    }

    #[inline]
    pub(super) fn spelling(&self, entry: usize) -> &str {
        self.spellings.get(entry)
    }

    #[inline]
    pub(super) fn is_blocking(&self, entry: usize) -> bool {
        entry >= self.terms
    }

    /// The offsets at which an entry may start.
    #[inline]
    pub(super) fn candidates<'t>(&self, text: &'t str) -> Candidates<'_, 't> {
        Candidates::new(&self.sieve, text)
    }

    /// The longest entry that is written at `start`.
    pub(super) fn longest_at(&self, text: &str, start: usize) -> Option<Hit> {
        let mut longest = None;
        self.each_at(text, start, |hit| longest = Some(hit));
        // Keys are hashes, so the words themselves have the last say.
        longest.filter(|hit| same_term(&text[start..hit.end], self.spelling(hit.entry)))
    }

    /// The terms that are written anywhere in `text`, those inside others included.
    pub(super) fn terms_within(&self, text: &str) -> Vec<usize> {
        let mut entries = Vec::new();
        for start in self.candidates(text) {
            self.each_at(text, start, |hit| entries.push(hit.entry));
        }
        entries.retain(|entry| !self.is_blocking(*entry));
        entries
    }

    /// Visits the entries whose keys are those of the words at `start`, shortest first.
    #[inline]
    fn each_at(&self, text: &str, start: usize, mut visit: impl FnMut(Hit)) -> Option<()> {
        let (mut part, mut phrase) = Phrase::starting(text, first_token(text, start)?)?;
        loop {
            let node = self.nodes.get(part.key);
            if let Some(entry) = node.entry()
                && let Style { punctuation, listing } = self.styles[entry]
                && punctuation.allows(part.crossed)
                && let ending @ (Ending::Clear | Ending::Unclear) = ending(text, start, part.token)
            {
                let (end, clear) = (part.token.end, ending == Ending::Clear);
                visit(Hit { start, end, entry, listing, clear });
            }
            if !node.continues() && !part.only_last {
                return None;
            }
            part = phrase.next()?;
        }
    }
}
