//! A hash table from words and phrases to their classes in each language.

use std::collections::BTreeMap;

use super::class::*;
use crate::text::{Key, Kind, mix, tokens};

/// A set of languages, one bit each.
pub(super) type Languages = u16;

pub(super) const ENGLISH: Languages = 1;
/// Stands for the host's words, which count in every language.
pub(super) const HOST: Languages = 1 << 15;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: Key,
    /// Its classes in English text.
    pub(super) class: Class,
    /// The [`follower`] bit of each word that can come next in a phrase.
    pub(super) followers: u64,
    /// Where its class in each of `languages` starts in [`Table::senses`].
    first_sense: u32,
    /// Empty if it is only a part of longer entries.
    pub(super) languages: Languages,
    /// Whether it is a noun that starts no phrase, or is no part of any entry.
    pub(super) is_content: bool,
    traits: u8,
}

const IN_IDIOM: u8 = 1;
const RETRACTS: u8 = 2;
const STARTS_RETRACTION: u8 = 4;

impl Entry {
    pub(super) const UNKNOWN: &Self = &Self {
        key: Key(0),
        class: 0,
        followers: 0,
        first_sense: 0,
        languages: 0,
        is_content: true,
        traits: 0,
    };

    /// Whether it is an entry or a part of one.
    #[inline]
    pub(super) fn is_known(&self) -> bool {
        self.key != Key(0)
    }

    #[inline]
    pub(super) fn is_in_idiom(&self) -> bool {
        self.traits & IN_IDIOM != 0
    }

    /// Whether in any language it takes back what came before.
    #[inline]
    pub(super) fn retracts(&self) -> bool {
        self.traits & RETRACTS != 0
    }

    /// Whether it retracts, or would with more words.
    #[inline]
    pub(super) fn may_retract(&self) -> bool {
        self.traits & (RETRACTS | STARTS_RETRACTION) != 0
    }
}

pub(super) struct Table {
    /// Open addressing, at most a quarter full, so that most look-ups take one probe.
    slots: Box<[Entry]>,
    senses: Vec<Class>,
}

impl Table {
    /// The entry of `key`, which is empty if there is none.
    #[inline]
    pub(super) fn get(&self, key: Key) -> &Entry {
        self.find(key).1
    }

    /// The entry of a whole word or phrase.
    #[inline(never)]
    pub(super) fn phrase(&self, text: &str) -> &Entry {
        self.get(keys(text).reduce(Key::then).unwrap_or_default())
    }

    #[inline]
    fn find(&self, key: Key) -> (usize, &Entry) {
        assert!(!self.slots.is_empty());
        let mask = self.slots.len() - 1;
        let mut slot = mix(key.0) as usize;
        loop {
            let entry = &self.slots[slot & mask];
            // One branch for both endings, since whether a word is known cannot be predicted.
            if entry.key.0.min(entry.key.0 ^ key.0) == 0 {
                return (slot & mask, entry);
            }
            slot += 1;
        }
    }

    /// The classes that `entry` has in any of `languages`.
    pub(super) fn class_in(&self, entry: &Entry, languages: Languages) -> Class {
        let sense = |language: Languages| {
            let before = (entry.languages & (language - 1)).count_ones();
            self.senses[(entry.first_sense + before) as usize]
        };
        each(entry.languages & languages).fold(0, |all, language| all | sense(language))
    }
}

/// Which of 64 bits stands for a word, so that most pairs of words need no look-up to be no phrase.
#[inline]
pub(super) fn follower(word: Key) -> u64 {
    mix(word.0) >> 58
}

/// Each language of a set, lowest first.
fn each(mut languages: Languages) -> impl Iterator<Item = Languages> {
    std::iter::from_fn(move || {
        let lowest = languages & languages.wrapping_neg();
        languages ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[derive(Clone, Default)]
pub(super) struct TableBuilder {
    entries: BTreeMap<Key, Entry>,
    senses: BTreeMap<(Key, Languages), Class>,
}

impl TableBuilder {
    /// Adds a word table in the format that `words/en.txt` describes.
    pub(super) fn add_table(&mut self, language: Languages, table: &str) {
        let mut class = 0;
        for line in table.lines().filter(|line| !line.starts_with('#')) {
            if let Some(names) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                let bits = |name| named(name).expect("a section names a class");
                class = names.split(' ').map(bits).fold(0, |all, one| all | one);
                continue;
            }
            for entry in line.split(',') {
                match entry.strip_suffix('*') {
                    Some(verb) => self.add_verb(language, class, verb),
                    None => {
                        self.add(language, class, entry);
                        // People leave apostrophes out, but "we'll" alone would be "well".
                        if entry.trim().contains(' ') {
                            self.add(language, class, &entry.replace('\'', ""));
                        }
                    }
                }
            }
        }
    }

    /// Adds every spelling that an English verb's regular forms could have.
    fn add_verb(&mut self, language: Languages, class: Class, verb: &str) {
        let stem = verb.strip_suffix('e').unwrap_or(verb);
        let (start, last) = verb.split_at(verb.len() - 1);
        let can_double = start.ends_with(['a', 'e', 'i', 'o', 'u']) && !"aeiouwxy".contains(last);
        let doubled = can_double.then(|| format!("{verb}{last}"));
        let softened = stem.strip_suffix('y').map(|stem| format!("{stem}i"));
        self.add(language, class, verb);
        self.add(language, class, &format!("{verb}s"));
        for stem in [Some(stem), doubled.as_deref(), softened.as_deref()].into_iter().flatten() {
            self.add(language, class | PARTICIPLE, &format!("{stem}ed"));
            self.add(language, class | GERUND, &format!("{stem}ing"));
        }
    }

    pub(super) fn add(&mut self, language: Languages, class: Class, phrase: &str) {
        let traits = |trait_, classes| if class & classes != 0 { trait_ } else { 0 };
        let retracting = RETRACTION | HESITATION | ELSE;
        let mut whole: Option<Key> = None;
        for word in keys(phrase) {
            self.entries.entry(word).or_default().traits |= traits(IN_IDIOM, IDIOM);
            if let Some(start) = whole {
                let start = self.entries.entry(start).or_default();
                start.followers |= 1 << follower(word);
                start.traits |= traits(STARTS_RETRACTION, retracting);
            }
            whole = Some(whole.map_or(word, |start| start.then(word)));
        }
        if let Some(whole) = whole {
            self.entries.entry(whole).or_default().traits |= traits(RETRACTS, retracting);
            *self.senses.entry((whole, language)).or_default() |= class;
        }
    }

    pub(super) fn build(&self) -> Table {
        let slots = vec![*Entry::UNKNOWN; (4 * self.entries.len()).next_power_of_two()];
        let mut table = Table { slots: slots.into(), senses: Vec::new() };
        // English words come first, and so mostly get the first slot that they try.
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_cached_key(|(key, _)| !self.senses.contains_key(&(**key, ENGLISH)));
        for (&key, &entry) in entries {
            let mut entry = Entry { key, first_sense: table.senses.len() as u32, ..entry };
            for (&(_, language), &class) in self.senses.range((key, 0)..=(key, HOST)) {
                entry.languages |= language;
                table.senses.push(class);
            }
            entry.class = table.class_in(&entry, ENGLISH | HOST);
            entry.is_content = entry.class & NOUN != 0 && entry.followers == 0;
            table.slots[table.find(key).0] = entry;
        }
        table
    }
}

/// The keys of the words in a phrase, without its punctuation.
pub(super) fn keys(phrase: &str) -> impl Iterator<Item = Key> + Clone {
    let words = tokens(phrase).filter(|token| match token.kind {
        Kind::Symbol(symbol) => reads_as_word(symbol),
        _ => true,
    });
    words.map(|word| word.key)
}

/// Whether a symbol stands for a word, as `&`, arrows and emoji do.
#[inline]
pub(super) fn reads_as_word(symbol: char) -> bool {
    matches!(symbol, '&' | '\u{2190}'..='\u{24ff}' | '\u{2600}'..='\u{2bff}' | '\u{1f000}'..)
}
