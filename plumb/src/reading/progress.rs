//! Looks up each word that the splitter finds, and says when enough have been read.

use super::table::{Table, follower};
use super::word::{Link, Word, Words};
use crate::text::{Key, Tokens};

/// When to stop before the end of a range.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) words: usize,
    /// How many bytes of unknown words and nouns may follow the first sentence.
    pub(super) content: usize,
}

impl Limit {
    pub(super) const fn words(words: usize) -> Self {
        Self { words, content: usize::MAX }
    }
}

/// How far the splitting of one range has come.
pub(super) struct Progress {
    limit: Limit,
    /// Whether the first sentence is over.
    is_later: bool,
    content: usize,
    /// Those of the last word.
    followers: u64,
    /// A bit for each word that continues a phrase, or that follows a hyphen.
    pub(super) joined: u128,
}

impl Progress {
    #[inline]
    pub(super) fn new(limit: Limit) -> Self {
        Self { limit, is_later: false, content: 0, followers: 0, joined: 0 }
    }

    #[inline(always)]
    pub(super) fn is_at_limit(&self, words: &Words) -> bool {
        self.content > self.limit.content || words.len() >= self.limit.words
    }

    #[inline(always)]
    pub(super) fn push(&mut self, word: Word, table: &Table, words: &mut Words) {
        self.is_later |= word.link >= Link::Line;
        let entry = table.get(word.key);
        if self.followers >> follower(word.key) & 1 != 0 || word.link == Link::Hyphen {
            self.note_join(word.key, word.link, table, words);
        }
        words.push(Word { class: word.class | entry.class, languages: entry.languages, ..word });
        self.followers = entry.followers;
        self.content += usize::from(self.is_later & entry.is_content) * word.length as usize;
    }

    /// Appends the plain words that come next, after the punctuation `link`. Returns the punctuation
    /// that no word has taken.
    ///
    /// Most words come this way, and a loop with nothing else in it keeps to registers.
    #[inline(never)]
    pub(super) fn push_plain(
        &mut self,
        tokens: &mut Tokens<'_>,
        link: Link,
        table: &Table,
        words: &mut Words,
    ) -> Link {
        let first = words.len();
        self.is_later |= link >= Link::Line;
        while let Some(token) = tokens.next_if_plain() {
            self.push(Word::new(token.key, token.span(), Link::Space), table, words);
            if self.is_at_limit(words) {
                break;
            }
        }
        let Some(first) = words.get_mut(first) else { return link };
        first.link = first.link.max(link);
        Link::Tight
    }

    #[cold]
    fn note_join(&mut self, key: Key, link: Link, table: &Table, words: &[Word]) {
        let is_phrase = |last: &Word| table.get(last.key.then(key)).is_known();
        if link == Link::Hyphen || words.last().is_some_and(is_phrase) {
            self.joined |= 1 << words.len();
        }
    }
}
