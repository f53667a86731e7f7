//! Splits a stretch of text into words and phrases, each with its classes.

use std::ops::Range;

use smallvec::SmallVec;

use super::class::*;
use super::table::{ENGLISH, HOST, Languages, Table, each, reads_as_word};
use crate::text::{Gap, Key, Kind, Token, tokens_in};

/// More words than this are not read around one mention.
pub(super) const MAX_WORDS: usize = 96;

pub(super) type Words = SmallVec<[Word; MAX_WORDS]>;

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
    pub(super) link: Link,
    pub(super) opens_clause: bool,
}

impl Word {
    #[inline]
    pub(super) fn new(key: Key, span: Range<usize>, link: Link) -> Self {
        let length = span.len() as u32;
        Self { key, class: 0, start: span.start, length, link, opens_clause: false }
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

/// Appends the words of `text[range]`, unclassed, until `words` holds `limit`. Returns the link
/// after the last of them.
#[inline]
pub(super) fn split(text: &str, range: Range<usize>, limit: usize, words: &mut Words) -> Link {
    let end = range.end;
    let mut link = Link::Tight;
    let mut last = range.start;
    for token in tokens_in(text, range) {
        link = link.max(spacing(token.gap));
        last = token.end;
        let key = match token.kind {
            Kind::Symbol(symbol) if !reads_as_word(symbol) => {
                let Some(sign) = sign(text, &token, symbol) else {
                    link = link.max(punctuation(text, &token, symbol, words.last()));
                    continue;
                };
                link = if link > Link::Colon { link } else { Link::Space };
                sign
            }
            _ => token.key,
        };
        if words.len() >= limit {
            return link;
        }
        // An emoji that the lexicon does not know names nothing.
        let class = if matches!(token.kind, Kind::Symbol(_)) { FILLER } else { 0 };
        words.push(Word { class, ..Word::new(key, token.span(), link) });
        link = Link::Tight;
    }
    // No token reports the white space at the end of the range.
    let after = tokens_in(text, last..text.ceil_char_boundary(end + 1)).next();
    link.max(after.map_or(Link::Space, |token| spacing(token.gap)))
}

#[inline]
fn spacing(gap: Gap) -> Link {
    match gap {
        Gap::None => Link::Tight,
        Gap::Space => Link::Space,
        Gap::Line => Link::Line,
        Gap::BlankLine => Link::Stop,
    }
}

/// The key of the symbol that `->`, `=>` or `!=` spells, given the last character.
#[inline]
fn sign(text: &str, token: &Token, symbol: char) -> Option<Key> {
    match (text.as_bytes()[..token.start].last()?, symbol) {
        (b'-' | b'=', '>') => Some(Key::of("→")),
        (b'!', '=') => Some(Key::of("≠")),
        _ => None,
    }
}

fn punctuation(text: &str, token: &Token, symbol: char, previous: Option<&Word>) -> Link {
    let bytes = text.as_bytes();
    let before = bytes[..token.start].last().copied().unwrap_or(b' ');
    let after = bytes.get(token.end).copied().unwrap_or(b' ');
    let inside = token.gap == Gap::None && !after.is_ascii_whitespace();
    match symbol {
        '.' | ',' | ':' if before.is_ascii_digit() && after.is_ascii_digit() => Link::Tight,
        '.' if before == b'.' || after == b'.' => Link::Pause,
        '.' if before.is_ascii() && after.is_ascii_lowercase() => Link::Tight,
        '.' if previous.is_some_and(|word| is_abbreviation(text, word)) => Link::Space,
        '!' if after == b'=' => Link::Space,
        '.' | '!' | ';' => Link::Stop,
        '?' => Link::Question,
        ':' | '=' => Link::Colon,
        '\'' if inside => Link::Apostrophe,
        '-' if inside && after != b'-' => Link::Hyphen,
        '/' if inside => Link::Slash,
        ',' | '-' | '/' | '—' | '(' | ')' | '[' | ']' | '|' | '•' => Link::Pause,
        _ => Link::Tight,
    }
}

/// Whether a full stop after `word` leaves the sentence open.
fn is_abbreviation(text: &str, word: &Word) -> bool {
    const SHORT: [&str; 8] = ["st", "mt", "mr", "mrs", "dr", "vs", "incl", "excl"];
    let written = &text[word.span()];
    let initial = written.len() == 1 && text[..word.start].ends_with('.');
    initial || SHORT.iter().any(|short| short.eq_ignore_ascii_case(written))
}

/// Gives each word its classes in English, and makes one word of each phrase. The word at `apart`
/// is left as it is. Returns its new index, and whether any word belongs to other languages only.
#[inline]
pub(super) fn classify(words: &mut Words, apart: usize, table: &Table) -> (usize, bool) {
    let (mut read, mut written, mut moved, mut foreign) = (0, 0, 0, false);
    let all = words.as_mut_slice();
    while read < all.len() {
        let mut word = all[read];
        let mut last = read;
        if read == apart {
            moved = written;
        } else {
            let mut entry = table.get(word.key);
            let end = if read < apart { apart.min(all.len()) } else { all.len() };
            let (mut key, mut longer) = (word.key, entry);
            for next in read + 1..end {
                if !longer.starts_phrase || all[next].link > Link::Space {
                    break;
                }
                key = key.then(all[next].key);
                longer = table.get(key);
                // "If I can" is no phrase in "if I can't".
                if longer.languages != 0 && !is_linked(all, next + 1, Link::Apostrophe) {
                    (word.key, entry, last) = (key, longer, next);
                }
            }
            word.length = (all[last].span().end - word.start) as u32;
            word.class = if entry.class == 0 { word.class } else { entry.class };
            foreign |= entry.languages != 0 && entry.class == 0;
            // The parts of "no-frills" or "drop-off" do not mean what they mean alone.
            let joined =
                |at: usize| is_linked(all, at, Link::Hyphen) && at != apart && at != apart + 1;
            if word.is(!NOUN) && (joined(read) || joined(last + 1)) {
                (word.key, word.class) = (Key(0), 0);
            }
        }
        all[written] = word;
        (read, written) = (last + 1, written + 1);
    }
    words.truncate(written);
    (moved, foreign)
}

#[inline]
fn is_linked(words: &[Word], at: usize, link: Link) -> bool {
    words.get(at).is_some_and(|word| word.link == link)
}

/// Gives each word its classes in the language that knows most of them, so that Portuguese "no"
/// and English "no" stay apart. Returns whether that language is English.
#[cold]
pub(super) fn translate(words: &mut [Word], table: &Table) -> bool {
    let mut votes = [0u8; Languages::BITS as usize];
    let index = |language: Languages| language.trailing_zeros() as usize;
    for word in &*words {
        each(table.get(word.key).languages & !HOST)
            .for_each(|language| votes[index(language)] += 1);
    }
    let most = votes.into_iter().max().unwrap_or_default();
    let english = votes[index(ENGLISH)] == most;
    let leaders = each(!HOST).filter(|language| votes[index(*language)] == most);
    let leading = if english { ENGLISH } else { leaders.sum() };
    for word in words {
        let entry = table.get(word.key);
        // A word from another language counts if it is too long to be a coincidence.
        let borrowed = if word.length >= 5 || word.key.0 & 0x80 != 0 { !0 } else { ENGLISH };
        let languages = if entry.languages & leading != 0 { leading } else { borrowed };
        word.class = table.class_in(entry, languages | HOST);
    }
    english
}
