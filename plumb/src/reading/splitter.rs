//! Splits text into words and phrases, looking each word up once.

use std::ops::Range;

use super::class::*;
use super::dot;
use super::progress::{Limit, Progress};
use super::punctuation::{punctuation, sign, spacing};
use super::table::{Table, reads_as_word};
use super::word::{Link, MAX_WORDS, Word, Words};
use crate::text::{Key, Kind, Token, tokens_in};

pub(super) struct Splitter<'a> {
    text: &'a str,
    table: &'a Table,
    words: &'a mut Words,
    /// A bit for each word that continues a phrase, or that follows a hyphen.
    joined: u128,
    /// The index of the mention, which no phrase includes.
    apart: usize,
    /// The punctuation since the last word.
    link: Link,
    /// Whether a word may follow a [`Link::Dot`].
    has_dot: bool,
}

impl<'a> Splitter<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, table: &'a Table, words: &'a mut Words) -> Self {
        words.clear();
        Self { text, table, words, joined: 0, apart: MAX_WORDS, link: Link::Tight, has_dot: false }
    }

    /// Appends the words of `text[range]`. Returns where it stopped, if the limit stopped it.
    #[inline]
    pub(super) fn split(&mut self, range: Range<usize>, limit: Limit) -> Option<usize> {
        let (mut tokens, mut progress) = (tokens_in(self.text, range), Progress::new(limit));
        self.link = Link::Tight;
        while !progress.is_at_limit(self.words) {
            self.link = progress.push_plain(&mut tokens, self.link, self.table, self.words);
            if progress.is_at_limit(self.words) {
                break;
            }
            let Some(token) = tokens.next() else { break };
            if let Some(word) = self.word(token) {
                progress.push(word, self.table, self.words);
            }
        }
        self.joined |= progress.joined;
        self.words.last().filter(|_| progress.is_at_limit(self.words)).map(|last| last.span().end)
    }

    /// The word that `token` is, unless it is punctuation, which waits for the next word.
    #[inline]
    fn word(&mut self, token: Token) -> Option<Word> {
        let link = std::mem::replace(&mut self.link, Link::Tight).max(spacing(token.gap));
        let word = Word::new(token.key, token.span(), link);
        let Kind::Symbol(symbol) = token.kind else { return Some(word) };
        if let Some(key) = sign(self.text, &token, symbol) {
            Some(Word { key, link: if link > Link::Colon { link } else { Link::Space }, ..word })
        } else if reads_as_word(symbol) {
            // An emoji names nothing.
            Some(Word { class: FILLER, ..word })
        } else {
            self.link = link.max(punctuation(self.text, &token, symbol));
            self.has_dot |= self.link == Link::Dot;
            None
        }
    }

    /// Appends the mention, as one word without a class.
    #[inline]
    pub(super) fn mention(&mut self, span: Range<usize>) {
        let before = &self.text[..span.start];
        // No token has reported the white space before it.
        let gap = match before.as_bytes() {
            [.., last, b' '] if last.is_ascii_graphic() => Link::Space,
            _ => {
                let space = before.trim_end().len()..self.text.ceil_char_boundary(span.start + 1);
                tokens_in(self.text, space).next().map_or(Link::Space, |token| spacing(token.gap))
            }
        };
        self.apart = self.words.len();
        self.words.push(Word::new(Key(0), span, self.link.max(gap)));
        self.link = Link::Tight;
    }

    /// Says that text was left unread after the last word, which may itself be cut short. It then
    /// counts as unknown, so that its clause cannot look complete.
    #[inline]
    pub(super) fn break_off(&mut self) {
        let is_mention = self.words.len() == self.apart + 1;
        if let Some(last) = self.words.last_mut().filter(|_| !is_mention) {
            *last = Word::new(Key(0), last.span(), last.link);
        }
    }

    /// Makes one word of each phrase, and appends an empty word to hold the closing punctuation.
    /// Returns the index of the mention.
    #[inline]
    pub(super) fn finish(mut self) -> usize {
        if self.joined != 0 {
            self.join_phrases();
        }
        let end = self.words.last().map_or(0, |last| last.span().end);
        self.words.push(Word::new(Key(0), end..end, self.link.max(Link::Stop)));
        if self.has_dot {
            dot::settle(self.text, self.words, self.apart);
        }
        self.apart
    }

    fn join_phrases(&mut self) {
        let first = (self.joined.trailing_zeros() as usize).saturating_sub(1);
        let (mut read, mut written, apart) = (first, first, self.apart);
        let words = self.words.as_mut_slice();
        while read < words.len() {
            let (mut word, mut last) = (words[read], read);
            if read == apart {
                self.apart = written;
            } else if self.joined >> read & 0b11 != 0 {
                let end = if read < apart { apart.min(words.len()) } else { words.len() };
                last += longest_phrase(&words[read..end], &mut word, self.table);
                // The parts of "no-frills" or "drop-off" do not mean what they mean alone.
                let is_hyphen = |at: usize| {
                    at != apart && at != apart + 1 && is_linked(words, at, Link::Hyphen)
                };
                if (is_hyphen(read) || is_hyphen(last + 1)) && word.is(!NOUN) {
                    word = Word::new(Key(0), word.span(), word.link);
                }
            }
            words[written] = word;
            (read, written) = (last + 1, written + 1);
        }
        self.words.truncate(written);
    }
}

/// Makes `phrase` the longest that `words` start with. Returns the index of its last word.
#[inline]
fn longest_phrase(words: &[Word], phrase: &mut Word, table: &Table) -> usize {
    let (mut key, mut last) = (phrase.key, 0);
    for (at, word) in words.iter().enumerate().skip(1) {
        key = key.then(word.key);
        let entry = table.get(key);
        if word.link > Link::Space {
            break;
        }
        // "If I can" is no phrase in "if I can't".
        if entry.languages != 0 && !is_linked(words, at + 1, Link::Apostrophe) {
            let whole = Word::new(key, phrase.start..word.span().end, phrase.link);
            (*phrase, last) =
                (Word { class: entry.class, languages: entry.languages, ..whole }, at);
        }
        if entry.followers == 0 {
            break;
        }
    }
    last
}

#[inline]
fn is_linked(words: &[Word], at: usize, link: Link) -> bool {
    words.get(at).is_some_and(|word| word.link == link)
}
