//! A word of the request, with its classes and the punctuation before it.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::class::*;
use super::table::Languages;
use crate::text::Key;

/// More words than this are not read around one mention.
pub(super) const MAX_WORDS: usize = 96;

pub(super) type Words = ArrayVec<Word, MAX_WORDS>;

/// What parts a word from the one before it, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    Tight,
    Apostrophe,
    Hyphen,
    Slash,
    Space,
    /// A comma, a dash or a bracket.
    Pause,
    Colon,
    Line,
    /// A dot that may end no sentence. The splitter settles it, so no rule meets one.
    Dot,
    Stop,
    Question,
}

/// A word, or a phrase that the lexicon knows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub(super) key: Key,
    pub(super) class: Class,
    pub(super) start: usize,
    pub(super) length: u32,
    /// The languages that know it.
    pub(super) languages: Languages,
    pub(super) link: Link,
    pub(super) opens_clause: bool,
}

impl Word {
    /// A word that the lexicon does not know.
    #[inline]
    pub(super) fn new(key: Key, span: Range<usize>, link: Link) -> Self {
        let length = span.len() as u32;
        Self { key, class: 0, start: span.start, length, languages: 0, link, opens_clause: false }
    }

    #[inline]
    pub(super) fn is(&self, class: Class) -> bool {
        self.class & class != 0
    }

    /// Whether it names a thing, as any word that the lexicon does not know is taken to.
    #[inline]
    pub(super) fn is_content(&self) -> bool {
        self.class & !(PARTICIPLE | GERUND) == 0
            || self.is(NOUN | PARTY | TOPIC | ORDINARY) && !self.is(GRAMMAR)
    }

    /// "A" or "an".
    pub(super) fn is_indefinite(&self) -> bool {
        self.is(ARTICLE) && self.length <= 2
    }

    #[inline]
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.start + self.length as usize
    }
}

/// Every class that one of `words` has.
#[inline]
pub(super) fn classes(words: &[Word]) -> Class {
    words.iter().fold(0, |all, word| all | word.class)
}
