//! Where a mention's phrase and clause lie in its message.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::request::class::Class;
use crate::request::cues::{self, Cues};
use crate::request::lexicon::Table;
use crate::request::passage::{Break, Passage, Word};
use crate::text::Kind;

/// A longer message has no plain shape.
const MAX_BYTES: usize = 1000;
/// How many words a letter's sign-off and signature may have.
const MAX_SIGNATURE: usize = 8;
/// A request of more words than this is English only if two of them are known to be.
const MAX_UNKNOWN: usize = 5;

pub(super) struct Frame<'a> {
    pub(super) passage: Passage<'a>,
    pub(super) cues: Cues<'a>,
    pub(super) table: &'a Table,
    /// The indexes of the mention with its article and the field's noun: "the gold plan".
    pub(super) phrase: Range<usize>,
    pub(super) clause: Range<usize>,
}

impl<'a> Frame<'a> {
    /// Leaves out the phrases of the mentions at `settled`, and a letter's signature.
    pub(super) fn new(
        text: &'a str,
        span: Range<usize>,
        settled: impl IntoIterator<Item = Range<usize>>,
        cues: Cues<'a>,
        table: &'a Table,
    ) -> Option<Self> {
        if text.len() > MAX_BYTES {
            return None;
        }
        let mut passage = Passage::new(text, 0..text.len(), span, table);
        cues::mark(&mut passage, &[cues]);
        settled.into_iter().for_each(|span| remove_phrase(&mut passage, &span));
        remove_signature(&mut passage);

        let (at, clause) = (passage.mention, clause_of_mention(&passage));
        let is_article = |word: &&Word| word.is(Class::ARTICLE);
        let is_noun = |word: &&Word| word.is_own() && !word.is(Class::GRAMMAR);
        let articles = passage.words[clause.start..at].iter().rev().take_while(is_article).count();
        let nouns = passage.words[at + 1..clause.end].iter().take_while(is_noun).count();
        Some(Self { passage, cues, table, phrase: at - articles..at + 1 + nouns, clause })
    }

    pub(super) fn words(&self) -> &[Word] {
        &self.passage.words
    }

    /// The words at `indexes`, less the mention's phrase.
    pub(super) fn others(&self, indexes: Range<usize>) -> impl Iterator<Item = &Word> {
        indexes.filter(|at| !self.phrase.contains(at)).map(|at| &self.words()[at])
    }

    /// The words of the clause before the phrase, from the first that is no courtesy.
    pub(super) fn lead(&self) -> &[Word] {
        let lead = &self.words()[self.clause.start..self.phrase.start];
        &lead[lead.iter().take_while(|word| word.is(Class::COURTESY)).count()..]
    }

    /// The words of the clause after the phrase.
    pub(super) fn tail(&self) -> &[Word] {
        &self.words()[self.phrase.end..self.clause.end]
    }

    pub(super) fn ends_clause(&self) -> bool {
        content(self.tail()) == 0
    }

    /// Whether the mention's clause is all there is, which leaves little room for another value.
    pub(super) fn is_whole_request(&self) -> bool {
        let earlier = &self.words()[..self.clause.start];
        (content(earlier) == 0 || matches!(earlier, [answer] if answer.is(Class::NO)))
            && content(&self.words()[self.clause.end..]) == 0
    }

    fn mention(&self) -> &'a str {
        self.passage.written(&self.words()[self.passage.mention])
    }

    /// Whether the phrase ends in a word of the field's name.
    pub(super) fn has_own_noun(&self) -> bool {
        let is_own = |last: &str| self.cues.name_words().any(|name| cues::is_form_of(last, name));
        self.phrase.end > self.passage.mention + 1
            || self.mention().rsplit_once(' ').is_some_and(|(_, last)| is_own(last))
    }

    /// Whether `word` has a capital that its place does not explain.
    pub(super) fn is_name(&self, word: &Word) -> bool {
        let written = self.passage.written(word);
        let is_capitalised =
            written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase);
        is_capitalised && word.is_content() && !word.starts_sentence()
    }

    pub(super) fn is_english(&self) -> bool {
        let others = || self.others(0..self.words().len());
        let is_foreign = |word: &Word| {
            let written = self.passage.written(word);
            !(written.is_ascii()
                || matches!(word.kind, Kind::Symbol(_))
                || written.nfkc().all(|c| c.is_ascii()))
        };
        let known = others().filter(|word| !word.class.is_empty()).count();
        self.passage.is_english
            && !others().any(is_foreign)
            && (known > 1 || others().count() <= MAX_UNKNOWN)
    }
}

/// How many of `words` are no courtesy.
pub(super) fn content(words: &[Word]) -> usize {
    words.iter().filter(|word| !word.is(Class::COURTESY)).count()
}

/// A clause ends at punctuation, and at a joining word that a new subject or wish follows. After
/// the mention it also ends at "that", and at an "and" that starts a command.
fn clause_of_mention(passage: &Passage<'_>) -> Range<usize> {
    let (words, mention) = (&passage.words, passage.mention);
    let is = |at: usize, class| words.get(at).is_some_and(|word: &Word| word.is(class));
    let is_joint = |at: &usize| {
        is(*at, Class::JOINING) && is(at + 1, Class::OPENING | Class::CLAUSAL | Class::COURTESY)
    };
    let starts_command = |at: &usize| {
        is(*at, Class::AND)
            && (is(at + 1, Class::VERB) || is(at + 2, Class::OBJECT | Class::ARTICLE))
    };
    let Range { start, end } = passage.around(mention, Break::Comma);
    let start = (start..mention).rfind(is_joint).map_or(start, |joint| joint + 1);
    let ends = |at: &usize| is_joint(at) || starts_command(at) || is(*at, Class::RELATIVE);
    start..(mention..end).find(ends).unwrap_or(end)
}

/// Takes the mention at `span` out of the passage, with the words that lead and refuse it.
fn remove_phrase(passage: &mut Passage<'_>, span: &Range<usize>) {
    let words = &passage.words;
    let start = words.partition_point(|word| word.span.end <= span.start);
    let end = words.partition_point(|word| word.span.start < span.end);
    if start >= end || (start..end).contains(&passage.mention) {
        return;
    }
    let leading = Class::PREPOSITION | Class::ARTICLE | Class::REFUSING | Class::BUT | Class::AND;
    let leaders = words[..start].iter().rev().take_while(|word| word.is(leading)).count();
    let particles = words[end..].iter().take_while(|word| cues::is_postposition(passage, word));
    passage.remove(start - leaders..end + particles.count());
}

/// Takes out a line of courtesies that closes a letter, and the lines below it.
fn remove_signature(passage: &mut Passage<'_>) {
    let words = &passage.words;
    let is_sign_off = |at: &usize| {
        let line = passage.around(*at, Break::Line);
        let is_above_line = words.get(line.end).is_some_and(|next| next.after == Break::Line);
        line.start == *at && is_above_line && content(&words[line]) == 0
    };
    let first = (passage.mention + 1).max(words.len().saturating_sub(MAX_SIGNATURE));
    if let Some(sign_off) = (first..words.len()).find(is_sign_off) {
        passage.remove(sign_off..words.len());
    }
}
