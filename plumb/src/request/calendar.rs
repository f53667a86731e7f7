//! What reading dates needs of a request: today's date, the ends of a range, and some grammar.

use jiff::civil::Date;

use super::class::Class;
use super::cues::{Cues, Owner, bit};
use super::passage::Passage;
use super::{Lexicon, Request};

const START_CUES: &[&str] = &["from", "between", "since", "start", "starting", "begin"];
const END_CUES: &[&str] = &["to", "until", "till", "through", "end", "ending"];
/// How much of a text shows its language.
const SAMPLE_BYTES: usize = 1000;

/// A date of jiff's or of chrono's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a date that Plumb knows",
    note = "chrono's `NaiveDate` needs Plumb's feature `chrono`"
)]
pub trait CalendarDate {
    fn to_jiff(self) -> Option<Date>;
}

impl CalendarDate for Date {
    fn to_jiff(self) -> Option<Date> {
        Some(self)
    }
}

impl Request<'_> {
    /// Sets the date at the user's place, from which "tomorrow" and "March 3rd" are counted in
    /// every message. Plumb reads no clock. It takes jiff's `Date` or chrono's `NaiveDate`, and
    /// needs the feature `dates`.
    #[must_use]
    pub fn today(mut self, date: impl CalendarDate) -> Self {
        self.today = date.to_jiff();
        self
    }

    pub(crate) fn date(&self) -> Option<Date> {
        self.today
    }
}

/// The owners of a range's start and end, if the fields' cues or names say which is which. Of two
/// fields, it is enough that one does.
pub(super) fn range_owners(fields: &[Cues<'_>]) -> Option<[Owner; 2]> {
    let with = |words: &[&str]| {
        let is_listed = |cue: &str| words.iter().any(|word| word.eq_ignore_ascii_case(cue));
        let by_cue = fields.iter().position(|cues| cues.listed().any(is_listed));
        let is_named = |cues: &Cues<'_>| !cues.lists_none() && cues.name_words().any(is_listed);
        by_cue.or_else(|| fields.iter().position(is_named))
    };
    let (start, end) = (with(START_CUES), with(END_CUES));
    let owner = |own: Option<usize>, other: Option<usize>| {
        let left_over = other.filter(|_| fields.len() == 2).map(|other| 1 - other);
        Owner::Fields(own.or(left_over).map_or(0, bit))
    };
    (start != end).then(|| [owner(start, end), owner(end, start)])
}

fn class(word: &str) -> Class {
    Lexicon::STANDARD.table().english_class(word)
}

/// Whether the lexicon gives an English word any part.
pub(crate) fn is_function_word(word: &str) -> bool {
    !class(word).is_empty()
}

/// Whether a folded word after a number goes on with the sentence, and is no noun that the number
/// counts.
pub(crate) fn continues_sentence(word: &str) -> bool {
    const NOUNS: &[&str] = &[
        "one",
        "class",
        "morning",
        "evening",
        "building",
        "meeting",
        "wedding",
        "booking",
        "showing",
        "screening",
        "thing",
        "order",
        "book",
        "set",
        "show",
        "stop",
        "change",
    ];
    const OTHERS: &[&str] = &[
        "works",
        "suits",
        "sounds",
        "seems",
        "looks",
        "might",
        "may",
        "again",
        "sharp",
        "inclusive",
        "onwards",
        "onward",
        "there",
        "here",
        "today",
        "tomorrow",
        "tonight",
        "don",
        "doesn",
        "isn",
        "won",
        "let",
        "thank",
        "as",
        "itself",
        "anyway",
        "anytime",
        "any",
        "preferred",
    ];
    let is_grammar = !(class(word) - Class::TIME - Class::COMMON - Class::ABBREVIATION).is_empty();
    let is_inflected = word.len() > 4 && (word.ends_with("ing") || word.ends_with("ly"));
    OTHERS.contains(&word) || ((is_grammar || is_inflected) && !NOUNS.contains(&word))
}

pub(crate) fn is_english(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    Passage::whole(sample, Lexicon::STANDARD.table()).is_english
}
