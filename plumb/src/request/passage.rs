//! The words around one mention, each with its class and the punctuation before it.

use std::ops::Range;

use smallvec::SmallVec;

use super::class::Class;
use super::cues::FieldSet;
use super::lexicon::{CALLER, ENGLISH, Entry, Languages, Table};
use crate::text::{Gap, Key, Kind, Token, Tokens, run_before, tokens_in};

/// A word of this many bytes is no coincidence, whatever language surrounds it.
const DISTINCTIVE_BYTES: usize = 5;

pub(super) const QUESTION_MARKS: [char; 3] = ['?', '？', '؟'];

/// What parts a word from the one before it, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// A hyphen, an apostrophe or nothing.
    Joined,
    Space,
    /// A comma, a dash or a bracket.
    Comma,
    /// A colon or an equals sign.
    Colon,
    Line,
    /// The end of a sentence or a paragraph.
    Stop,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) span: Range<usize>,
    pub(super) key: Key,
    pub(super) kind: Kind,
    pub(super) after: Break,
    /// Every word of a phrase has the phrase's class.
    pub(super) class: Class,
    /// The fields whose `introduced_by` lists it.
    pub(super) introduces: FieldSet,
    /// The fields whose name holds it.
    pub(super) names: FieldSet,
}

impl Word {
    pub(super) fn is(&self, class: Class) -> bool {
        self.class.intersects(class)
    }

    pub(super) fn starts_clause(&self) -> bool {
        self.after >= Break::Comma
    }

    pub(super) fn starts_sentence(&self) -> bool {
        self.after >= Break::Line
    }

    /// Whether it is a word that the lexicon gives no part, as most nouns and names are.
    pub(super) fn is_content(&self) -> bool {
        !matches!(self.kind, Kind::Symbol(_))
            && (self.class - Class::COMMON - Class::INDIFFERENT).is_empty()
    }

    /// Whether it is such a word and is made of letters, so that it could be a value which Plumb lacks.
    pub(super) fn is_unknown(&self) -> bool {
        self.is_content() && self.kind == Kind::Word
    }

    /// Whether it is a cue or a word of a field's name.
    pub(super) fn is_own(&self) -> bool {
        self.introduces | self.names != 0
    }

    pub(super) fn is_quotation_mark(&self) -> bool {
        matches!(self.kind, Kind::Symbol('"' | '\''))
    }
}

#[derive(Debug)]
pub(super) struct Passage<'a> {
    pub(super) text: &'a str,
    pub(super) words: SmallVec<[Word; 32]>,
    /// The index of the mention, which counts as one word of no class.
    pub(super) mention: usize,
    /// Whether quotation marks enclose just the mention. They are not among the words.
    pub(super) is_quoted: bool,
    pub(super) is_english: bool,
}

impl<'a> Passage<'a> {
    /// Reads `text[range]`, inside which `mention` lies.
    pub(super) fn new(
        text: &'a str,
        range: Range<usize>,
        mention: Range<usize>,
        table: &Table,
    ) -> Self {
        let words = SmallVec::new();
        let mut passage = Self { text, words, mention: 0, is_quoted: false, is_english: false };
        let after = passage.split(range.start..mention.start, Break::Stop, table);
        let gap = run_before(text, mention.start).map_or(Gap::None, |token| token.gap);
        passage.mention = passage.words.len();
        passage.push(mention.clone(), Key::default(), Kind::Word, after.max(gap.into()));
        passage.split(mention.end..range.end, Break::Joined, table);
        passage.drop_quotation_marks();
        passage.classify(table);
        passage
    }

    /// Reads the whole of a text that has no mention.
    pub(super) fn whole(text: &'a str, table: &Table) -> Self {
        Self::new(text, 0..text.len(), text.len()..text.len(), table)
    }

    pub(super) fn before(&self) -> &[Word] {
        &self.words[..self.mention]
    }

    pub(super) fn after(&self) -> &[Word] {
        &self.words[self.mention + 1..]
    }

    pub(super) fn written(&self, word: &Word) -> &'a str {
        &self.text[word.span.clone()]
    }

    /// The indexes of the words around `at` that no break of `least` or more parts from it.
    pub(super) fn around(&self, at: usize, least: Break) -> Range<usize> {
        let starts = |word: &Word| word.after >= least;
        let start = self.words[..=at].iter().rposition(starts).unwrap_or(0);
        let length = self.words[at + 1..].iter().position(starts);
        start..length.map_or(self.words.len(), |length| at + 1 + length)
    }

    /// Takes out words that do not hold the mention. The next word keeps their strongest break.
    pub(super) fn remove(&mut self, words: Range<usize>) {
        if words.start < self.mention {
            self.mention -= words.len();
        }
        let strongest = self.words.drain(words.clone()).map(|word| word.after).max();
        if let Some((next, strongest)) = self.words.get_mut(words.start).zip(strongest) {
            next.after = next.after.max(strongest);
        }
    }

    /// Gives each phrase that `table` has its class there, in place of the one that it had.
    pub(super) fn reclassify(&mut self, table: &Table) {
        let mut at = 0;
        while at < self.words.len() {
            let Some((length, entry)) = longest_phrase(&self.words[at..], table) else {
                at += 1;
                continue;
            };
            let class = entry.class_in(Languages::MAX);
            self.words[at..at + length].iter_mut().for_each(|word| word.class = class);
            at += length;
        }
    }

    /// Whether the clause of the word at `at` opens as a question does, or ends in a question mark.
    pub(super) fn is_question(&self, at: usize) -> bool {
        let Range { start, end } = self.around(at, Break::Comma);
        let next = self.words.get(end).map_or(self.text.len(), |word| word.span.start);
        // A passage with no mention ends in an empty word, which lies past the last mark.
        let last = self.words[start..end].iter().rfind(|word| !word.span.is_empty());
        let marks = last.and_then(|last| self.text.get(last.span.end..next)).unwrap_or_default();
        let first =
            self.words[start..end].iter().find(|word| !word.is(Class::JOINING | Class::COURTESY));
        first.is_some_and(|word| word.is(Class::QUESTION)) || marks.contains(QUESTION_MARKS)
    }

    /// Appends the words of `range`, and returns the break that is pending after them.
    fn split(&mut self, range: Range<usize>, after: Break, table: &Table) -> Break {
        let mut words = Words::new(self.text, range, after, table);
        for (token, after) in &mut words {
            self.push(token.span(), token.key, token.kind, after);
        }
        words.pending
    }

    fn push(&mut self, span: Range<usize>, key: Key, kind: Kind, after: Break) {
        let class = Class::empty();
        self.words.push(Word { span, key, kind, after, class, introduces: 0, names: 0 });
    }

    fn drop_quotation_marks(&mut self) {
        let is_mark = |word: Option<&Word>| word.is_some_and(Word::is_quotation_mark);
        self.is_quoted = is_mark(self.before().last()) && is_mark(self.after().first());
        if self.is_quoted {
            self.remove(self.mention + 1..self.mention + 2);
            self.remove(self.mention - 1..self.mention);
        }
    }

    /// Gives each phrase its class in the language that knows most of the passage, so that
    /// Portuguese "no" and English "no" stay apart.
    fn classify(&mut self, table: &Table) {
        let mut phrases = SmallVec::<[(Range<usize>, &Entry); 32]>::new();
        let mut at = 0;
        while at < self.words.len() {
            match longest_phrase(&self.words[at..], table) {
                Some((length, entry)) => {
                    phrases.push((at..at + length, entry));
                    at += length;
                }
                None => at += 1,
            }
        }
        let leading = most_common(phrases.iter().map(|(_, entry)| entry.languages));
        self.is_english = leading & ENGLISH != 0;
        for (words, entry) in phrases {
            let words = &mut self.words[words];
            let written = &self.text[words[0].span.start..words[words.len() - 1].span.end];
            let is_distinctive = written.len() >= DISTINCTIVE_BYTES || !written.is_ascii();
            let languages = match entry.languages & leading {
                0 if is_distinctive => Languages::MAX,
                0 => ENGLISH,
                shared if shared & ENGLISH != 0 => ENGLISH,
                _ => leading,
            };
            let class = entry.class_in(languages | CALLER);
            words.iter_mut().for_each(|word| word.class = class);
        }
    }
}

/// The tokens of a text that count as words, each with the break before it.
pub(super) struct Words<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    table: &'a Table,
    pending: Break,
}

impl<'a> Words<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, range: Range<usize>, after: Break, table: &'a Table) -> Self {
        Self { text, tokens: tokens_in(text, range), table, pending: after }
    }
}

impl Iterator for Words<'_> {
    type Item = (Token, Break);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let token = self.tokens.next()?;
            self.pending = self.pending.max(token.gap.into());
            if let Kind::Symbol(symbol) = token.kind
                && let Some(mark) = punctuation(self.text, token, symbol, self.table)
            {
                self.pending = self.pending.max(mark);
            } else {
                return Some((token, std::mem::replace(&mut self.pending, Break::Joined)));
            }
        }
    }
}

impl From<Gap> for Break {
    fn from(gap: Gap) -> Self {
        match gap {
            Gap::None => Self::Joined,
            Gap::Space => Self::Space,
            Gap::Line => Self::Line,
            Gap::BlankLine => Self::Stop,
        }
    }
}

/// The break that `token`, which is `symbol`, makes, unless it counts as a word.
fn punctuation(text: &str, token: Token, symbol: char, table: &Table) -> Option<Break> {
    let next = text[token.end..].chars().next();
    let touches_word = || next.is_some_and(char::is_alphanumeric);
    let is_inner = || token.gap == Gap::None && token.start > 0 && touches_word();
    Some(match symbol {
        '.' if ends_sentence(text, token.start, token.end, table) => Break::Stop,
        '.' => Break::Space,
        // "!=" and "!Oslo" refuse.
        '!' if matches!(next, Some('=' | '＝')) || (touches_word() && !is_inner()) => return None,
        '!' | '?' | ';' => Break::Stop,
        ':' | '=' => Break::Colon,
        '-' if token.gap != Gap::None && next.is_some_and(char::is_whitespace) => Break::Comma,
        ',' | '—' | '|' | '(' | ')' | '[' | ']' | '{' | '}' => Break::Comma,
        '\'' if is_inner() => Break::Joined,
        '-' | '_' | '*' | '`' | '•' | '¿' | '¡' => Break::Joined,
        _ => return None,
    })
}

/// Whether the dot at `start..end` is a full stop, and no part of "1.5", "Node.js" or "Dr. Lee".
pub(super) fn ends_sentence(text: &str, start: usize, end: usize, table: &Table) -> bool {
    if text[start..].starts_with('。') {
        return true;
    }
    let is_abbreviation = |word: Token| {
        let is_initial = word.kind == Kind::Word && text[word.span()].chars().nth(1).is_none();
        let class = table.get(word.key).map(|entry| entry.class_in(ENGLISH));
        is_initial || class.is_some_and(|class| class.contains(Class::ABBREVIATION))
    };
    !text[end..].starts_with(char::is_alphanumeric)
        && !run_before(text, start).is_some_and(is_abbreviation)
}

/// The longest phrase of the table that `words` start with, and how many words it has.
fn longest_phrase<'t>(words: &[Word], table: &'t Table) -> Option<(usize, &'t Entry)> {
    let (mut key, mut longest) = (words[0].key, None);
    for length in 1.. {
        let Some(entry) = table.get(key) else { break };
        if entry.languages != 0 {
            longest = Some((length, entry));
        }
        // A comma may lie inside a phrase: "no, wait".
        let may_go_on = |next: &&Word| match next.after {
            Break::Joined | Break::Space => true,
            Break::Comma => words.get(length + 1).is_none_or(Word::starts_clause),
            _ => false,
        };
        match words.get(length).filter(|next| entry.starts_phrase && may_go_on(next)) {
            Some(next) => key = key.then(next.key),
            None => break,
        }
    }
    longest
}

/// The languages that occur in most of `sets`.
fn most_common(sets: impl ExactSizeIterator<Item = Languages>) -> Languages {
    // All languages are counted at once, in binary: each digit has a bit for each language.
    let mut digits = [0; usize::BITS as usize];
    let digits = &mut digits[..(usize::BITS - sets.len().leading_zeros()) as usize];
    for mut carry in sets {
        for digit in digits.iter_mut() {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    digits.iter().rfold(!CALLER, |leaders, digit| match leaders & digit {
        0 => leaders,
        ahead => ahead,
    })
}
