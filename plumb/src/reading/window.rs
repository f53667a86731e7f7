//! The words around one mention, in clauses.

use std::ops::Range;

use super::casing::capitals_tell;
use super::class::*;
use super::clause::lead;
use super::reach::{Reach, gather};
use super::table::Table;
use super::word::{Link, Word, Words};
use super::{Casing, boundary, language};
use crate::text::is_numeric;

/// A mention among its words. It stands there as one word without a class.
pub(super) struct Window<'a> {
    pub(super) text: &'a str,
    pub(super) table: &'a Table,
    /// The last word is empty, and holds the closing punctuation.
    words: &'a mut [Word],
    at: usize,
    clause: Range<usize>,
    /// Every class that a word has, or had before it was cleared.
    classes: Class,
    /// The same for the mention's clause.
    in_clause: Class,
    pub(super) reach: Reach,
    pub(super) is_english: bool,
    /// Whether a field's cue introduces the mention.
    pub(super) is_cued: bool,
    /// Whether the mention spells a term, which unlike a number may describe the next noun.
    pub(super) is_term: bool,
}

impl<'a> Window<'a> {
    /// Reads around `span`, keeping the words in `words`.
    pub(super) fn new(
        text: &'a str,
        span: Range<usize>,
        reach: Reach,
        table: &'a Table,
        words: &'a mut Words,
    ) -> Self {
        let (at, reach) = gather(text, span, reach, table, words);
        let words = words.as_mut_slice();
        let is_english = language::settle(text, words, table);
        let (clause, all) = boundary::mark(text, words, at, is_english);
        let mut window = Self {
            text,
            table,
            classes: all,
            in_clause: clause.classes,
            words,
            at,
            reach,
            clause: clause.words,
            is_english,
            is_cued: false,
            is_term: false,
        };
        if window.holds(EXCLUSION) {
            window.cancel_double_negation();
        }
        window
    }

    /// "Don't use anything but Oslo" asks for Oslo.
    fn cancel_double_negation(&mut self) {
        let left = &mut self.words[self.clause.start..self.at];
        let Some(exclusion) = left.iter().rposition(|word| word.is(EXCLUSION) && word.is(ANY))
        else {
            return;
        };
        if let Some(negation) =
            left[..exclusion].iter_mut().rev().take(3).find(|word| word.is(NEGATION))
        {
            negation.class &= !NEGATION;
            left[exclusion].class = WISH;
            (self.classes, self.in_clause) = (self.classes | WISH, self.in_clause | WISH);
        }
    }

    /// Whether any word may have one of `class`. Most windows lack most classes.
    #[inline]
    pub(super) fn holds(&self, class: Class) -> bool {
        self.classes & class != 0
    }

    /// Whether any word of the mention's clause may have one of `class`.
    #[inline]
    pub(super) fn clause_holds(&self, class: Class) -> bool {
        self.in_clause & class != 0
    }

    pub(super) fn mention(&self) -> &Word {
        &self.words[self.at]
    }

    /// The words of the mention's clause that come before it.
    #[inline]
    pub(super) fn left(&self) -> &[Word] {
        &self.words[self.clause.start..self.at]
    }

    /// The words of the mention's clause that come after it.
    #[inline]
    pub(super) fn right(&self) -> &[Word] {
        &self.words[self.at + 1..self.clause.end]
    }

    /// What parts the mention's clause from the one before.
    #[inline]
    pub(super) fn opening(&self) -> Link {
        self.words[self.clause.start].link
    }

    /// What parts the mention's clause from the next.
    #[inline]
    pub(super) fn closing(&self) -> Link {
        self.words[self.clause.end].link
    }

    /// The words of the mention's sentence that come before it.
    pub(super) fn before(&self) -> &[Word] {
        let start = self.words[..=self.at].iter().rposition(|word| word.link >= Link::Line);
        &self.words[start.unwrap_or_default()..self.at]
    }

    /// The clauses of the sentence before the mention's own, nearest first.
    pub(super) fn earlier(&self) -> impl Iterator<Item = &[Word]> {
        let before = self.before();
        before[..before.len() - self.left().len()].chunk_by(|_, word| !word.opens_clause).rev()
    }

    /// The words after the mention's clause.
    #[inline]
    pub(super) fn rest(&self) -> &[Word] {
        &self.words[self.clause.end..self.words.len() - 1]
    }

    /// The clauses after the mention's own.
    #[inline]
    pub(super) fn later(&self) -> impl Iterator<Item = &[Word]> {
        self.rest().chunk_by(|_, word| !word.opens_clause)
    }

    /// The clauses other than the mention's own.
    pub(super) fn others(&self) -> impl Iterator<Item = &[Word]> {
        self.words[..self.clause.start].chunk_by(|_, word| !word.opens_clause).chain(self.later())
    }

    /// Whether a later clause is the value of some other label, as in a form: "insured? no".
    pub(super) fn is_other_value(&self, clause: &[Word]) -> bool {
        let first = &clause[0];
        let is_cell = || self.text[..first.start].trim_end_matches(' ').ends_with(['|', '-', '–']);
        first.start != self.rest()[0].start
            && (matches!(first.link, Link::Colon | Link::Question)
                || clause.len() == 1 && first.is(NO) && is_cell())
    }

    pub(super) fn is_question(&self) -> bool {
        lead(self.left()).first().is_some_and(|first| {
            // "Did we pick…" asks, and "sold my…" tells.
            let has_subject = || lead(self.left()).get(1).is_some_and(|next| next.is(SUBJECT));
            let inverts = first.is(BE | AUXILIARY | MODAL) && !first.is(PREPOSITION)
                || first.is(PAST) && has_subject();
            let is_inverted = |pair: &[Word]| {
                pair[0].is(MODAL | BE)
                    && !pair[0].is(SUBJECT)
                    && pair[1].is(PRONOUN)
                    && !pair[1].is(ARTICLE)
            };
            first.is(PREPOSITION) && self.left().windows(2).any(is_inverted)
                || first.is(ASKING)
                || (inverts || self.closing() == Link::Question) && !first.is(SUBJECT)
        })
    }

    /// Whether the mention is the noun of "this book" or "the current album", which says what is
    /// meant, whatever is then said of it.
    pub(super) fn is_pointed_at(&self) -> bool {
        let points = |word: &Word| {
            word.is(FORMER) && !word.is(FILLER) || word.is(ARTICLE) && word.is(REFERENCE | NOUN)
        };
        let (previous, next) = (self.left().last(), self.right().first());
        let is_titled = previous.is_some_and(|word| word.is(ARTICLE))
            && next.is_some_and(|next| self.is_name(next));
        (previous.is_some_and(points) || is_titled)
            && next.is_none_or(|next| !next.is(NOUN) || next.is(ARTICLE))
            && Casing::of(self.written(self.mention())) == Casing::Lower
    }

    /// Whether the mention is a word such as "tomorrow", which says when and is no verb's object.
    pub(super) fn is_adverb(&self) -> bool {
        self.is_term && self.table.phrase(self.written(self.mention())).class == FILLER
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.text[..self.mention().start].ends_with(['"', '\'', '`', '“', '‘'])
    }

    pub(super) fn is_number(&self, word: &Word) -> bool {
        self.written(word).starts_with(is_numeric)
    }

    /// Whether every word of the sentence has a capital, so that none marks a name.
    fn capitalises_all(&self) -> bool {
        let mut spaced =
            self.before().iter().chain(self.right()).filter(|word| word.link == Link::Space);
        spaced.all(|word| !self.written(word).starts_with(char::is_lowercase))
    }

    /// Takes their classes from the words of titles, so that "play Stop the Rain" stops nothing.
    /// Returns whether there were any.
    pub(super) fn hide_titles(&mut self) -> bool {
        if !self.is_english || self.capitalises_all() {
            return false;
        }
        let mut is_hidden = false;
        for at in 1..self.words.len() - 1 {
            let is_title = |at: usize| {
                at != self.at && self.words[at].link <= Link::Space && self.is_name(&self.words[at])
            };
            if self.words[at].is(!NOUN)
                && !self.words[at].is(NEGATION)
                && is_title(at)
                && (is_title(at - 1) || is_title(at + 1))
            {
                self.words[at].class = 0;
                is_hidden = true;
            }
        }
        is_hidden
    }

    /// Takes `class` from the words that overlap `span`.
    pub(super) fn clear(&mut self, span: Range<usize>, class: Class) {
        let overlaps = |word: &&mut Word| word.start < span.end && span.start < word.span().end;
        self.words.iter_mut().filter(overlaps).for_each(|word| word.class &= !class);
    }

    #[inline]
    pub(super) fn written(&self, word: &Word) -> &'a str {
        &self.text[word.span()]
    }

    /// Whether `word` has the capital of a name, which it would not have for its place alone.
    pub(super) fn is_name(&self, word: &Word) -> bool {
        self.has_capital(word) && self.capitals_tell()
    }

    /// Whether `word` is a name, or could be one in a request whose every word has a capital.
    pub(super) fn may_be_name(&self, word: &Word) -> bool {
        self.has_capital(word) && (!word.is(GRAMMAR | VERB | WISH | FILLER) || self.capitals_tell())
    }

    pub(super) fn capitals_tell(&self) -> bool {
        capitals_tell(self.text, self.mention().span())
    }

    fn has_capital(&self, word: &Word) -> bool {
        let written = self.written(word);
        word.link < Link::Colon
            && Casing::of(written) == Casing::Title
            && !written.starts_with("I ")
            && !word.is(SPEAKER)
    }

    /// Whether `word` is an unknown English word with this ending, and so probably a verb.
    pub(super) fn ends_in(&self, word: &Word, ending: &str) -> bool {
        self.is_english
            && word.class == 0
            && word.link >= Link::Space
            && word.length as usize > ending.len() + 2
            && self.has_ending(word, ending)
            && !self.has_ending(word, "ss")
            && !self.is_name(word)
    }

    pub(super) fn is_gerund(&self, word: &Word) -> bool {
        word.is(GERUND) || (word.class == 0 || word.is(VERB)) && self.has_ending(word, "ing")
    }

    /// Capitals count only in shouted text, since elsewhere they spell codes.
    pub(super) fn has_ending(&self, word: &Word, ending: &str) -> bool {
        let written = self.written(word).as_bytes();
        let end = &written[written.len().saturating_sub(ending.len())..];
        end == ending.as_bytes()
            || end.eq_ignore_ascii_case(ending.as_bytes())
                && (Casing::of(self.written(self.mention())) == Casing::Upper
                    || !self.capitals_tell())
    }
}
