//! Matches that are no mention: the term is there, and means something else.

use std::ops::Range;

use super::casing::capitals_tell;
use super::class::*;
use super::clause::{lead, without_determiners};
use super::table::{Entry, Table};
use super::window::Window;
use super::word::{Link, Word};
use super::{Casing, Listing, Theme};
use crate::text::{Gap, Kind, is_numeric, tokens_in};

/// What the extractor's table and the lexicon know of a term.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    /// How the table writes it.
    pub(super) casing: Casing,
    theme: Theme,
    /// How the request writes it, or `Lower` if all its words have capitals.
    written: Casing,
    /// Whether it is a code that spells an everyday word, in a request that is all capitals.
    is_shouted_word: bool,
    /// Its classes as an English word.
    class: Class,
    is_foreign_word: bool,
    in_idiom: bool,
}

impl Term {
    /// None if it is a code in capitals, written as the everyday word that it spells: "in" for `IN`.
    #[inline]
    pub(super) fn new(
        text: &str,
        span: Range<usize>,
        Listing { casing, is_word }: Listing,
        theme: Theme,
        table: &Table,
    ) -> Option<Self> {
        let entry = if is_word { table.phrase(&text[span.clone()]) } else { Entry::UNKNOWN };
        let written = Casing::of(&text[span.clone()]);
        let tells = written == Casing::Lower || capitals_tell(text, span);
        let is_foreign_word = entry.class == 0 && entry.languages != 0;
        let term = Self {
            casing,
            theme,
            written: if tells { written } else { Casing::Lower },
            is_shouted_word: !tells && casing == Casing::Upper && entry.class != 0,
            class: entry.class,
            is_foreign_word,
            in_idiom: entry.is_in_idiom(),
        };
        (casing != Casing::Upper || written == Casing::Upper || entry.class == 0).then_some(term)
    }

    /// Whether it is written as a plain word of grammar, which forms no list: "on and on".
    pub(super) fn is_grammar(self) -> bool {
        self.is(GRAMMAR) && self.written == Casing::Lower
    }

    fn is(self, class: Class) -> bool {
        self.class & class != 0
    }
}

/// Whether a term is only a number, such as "3" or "2.5".
#[inline]
pub(super) fn is_bare_number(term: &str) -> bool {
    term.starts_with(is_numeric)
        && term.chars().all(|c| c.is_numeric() || matches!(c, '.' | ',' | '．' | '，'))
}

/// How a term is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Value,
    /// As a verb, which names the value: "cancel my order".
    Action,
    /// Perhaps as the value, and perhaps not.
    Unsure,
    /// As the everyday word that it also is.
    Other,
}

pub(super) fn sense(window: &Window<'_>, term: Term) -> Sense {
    let next = window.right().first();
    let is_foreign_code = term.casing == Casing::Upper && term.is_foreign_word;
    if has_telling_capitals(window, term) {
        // The "La" of "La Mesa" is not `LA`.
        let starts_name = is_foreign_code
            && term.written == Casing::Title
            && next.is_some_and(|next| window.is_name(next));
        return if starts_name { Sense::Other } else { sense_in_theme(window, term.theme) };
    }
    // "The team plan".
    if next.is_some_and(|next| next.is(NOUN)) && !term.is(GRAMMAR | VERB) && !term.is_shouted_word {
        return sense_in_theme(window, term.theme);
    }
    let is_grammar = window.is_english && term.is(GRAMMAR | NEGATION) || is_foreign_code;
    if is_grammar && !stands_alone(window, term)
        || is_courtesy(window)
        || is_acknowledgement(window, term)
        || describes_topic(window, term)
        || term.in_idiom && is_in_idiom(window)
    {
        Sense::Other
    } else if follows_subject(window) || is_verb_with_object(window, term) {
        sense_of_verb(window, term)
    } else if term.is_shouted_word {
        Sense::Unsure
    } else {
        sense_in_theme(window, term.theme)
    }
}

fn sense_of_verb(window: &Window<'_>, term: Term) -> Sense {
    if term.theme == Theme::Actions {
        // "Express my thanks" is none of the table's actions.
        return if term.is(NOUN) && !term.is(VERB) { Sense::Unsure } else { Sense::Action };
    }
    // A verb that the lexicon lacks is too rare to be there by chance: "please snooze it".
    let is_rare = term.class == 0 && !window.written(window.mention()).contains(' ');
    let has_object = window.right().first().is_some_and(|next| next.is(DETERMINER | OBJECT));
    match governor(window) {
        _ if !is_rare || !has_object => Sense::Other,
        Some(please) if please.is(APPROVAL) => Sense::Action,
        _ => Sense::Unsure,
    }
}

#[inline]
fn sense_in_theme(window: &Window<'_>, theme: Theme) -> Sense {
    match theme {
        Theme::Actions if heads_clause(window) => Sense::Action,
        Theme::Actions if is_already_there(window) => Sense::Unsure,
        Theme::Currencies if describes_goods(window) => Sense::Unsure,
        _ => Sense::Value,
    }
}

/// "Snooze it", "please cancel".
fn heads_clause(window: &Window<'_>) -> bool {
    let next = window.right().first();
    match governor(window) {
        None => next.is_some_and(|next| next.is(DETERMINER | OBJECT)),
        Some(please) => please.is(WISH) && please.is(APPROVAL),
    }
}

/// "The replacement you sent" and "where is my refund" ask for no new one.
fn is_already_there(window: &Window<'_>) -> bool {
    let left = window.left();
    left.last().is_some_and(|word| word.is(DETERMINER) && !word.is_indefinite())
        && (window.right().first().is_some_and(|next| next.is(SUBJECT | RELATIVE))
            || left.iter().any(|word| word.is(ASKING) && !word.is(WISH)))
}

/// "The Euro pillow".
fn describes_goods(window: &Window<'_>) -> bool {
    let is_goods =
        |next: &Word| next.class == 0 && next.link == Link::Space && !window.is_number(next);
    window.is_english
        && window.left().last().is_some_and(|word| word.is(DETERMINER))
        && window.right().first().is_some_and(is_goods)
}

/// Whether the term has capitals that neither its place nor the text around it explains.
fn has_telling_capitals(window: &Window<'_>, term: Term) -> bool {
    let mention = window.mention();
    match term.written {
        Casing::Lower => false,
        Casing::Title => window.is_english && mention.link < Link::Colon,
        Casing::Upper => {
            let shouts =
                |word: &Word| word.length > 1 && Casing::of(window.written(word)) == Casing::Upper;
            let mut neighbours =
                window.left().last().into_iter().chain(window.right().first()).peekable();
            let is_shouted = neighbours.peek().is_some() && neighbours.all(shouts);
            let is_initial =
                mention.length == 1 && (term.is(SPEAKER) || mention.link >= Link::Line);
            !is_shouted && !is_initial
        }
    }
}

/// Whether a word of grammar is used as a value: "set it to off", "scope: all", "in may".
fn stands_alone(window: &Window<'_>, term: Term) -> bool {
    let is_last = window.right().iter().all(|word| word.is(FILLER | WISH));
    let can_be_noun = !term.is(GRAMMAR & !MODAL | NEGATION);
    window.is_quoted()
        || match lead(window.left()).last() {
            None => is_last && (window.opening() == Link::Colon || window.rest().is_empty()),
            Some(word) if can_be_noun => word.is(PREPOSITION | POSSESSIVE) || word.is_indefinite(),
            Some(word) => is_last && word.is(TO) && !term.is(OBJECT),
        }
}

/// "Thanks for your support", "sorry for the late reply".
fn is_courtesy(window: &Window<'_>) -> bool {
    without_determiners(window.left()).last().is_some_and(|word| word.is(REPORTING) && word.is(FOR))
}

/// "Cool, can you…".
fn is_acknowledgement(window: &Window<'_>, term: Term) -> bool {
    term.is(APPROVAL)
        && window.opening() >= Link::Stop
        && window.left().iter().chain(window.right()).all(|word| word.is(FILLER))
        && window.later().next().is_some_and(|next| next.len() > 2 && !next[0].is(AND))
}

/// "A basic question".
fn describes_topic(window: &Window<'_>, term: Term) -> bool {
    let is_topic =
        |next: &Word| next.is(TOPIC) && next.link == Link::Space && !window.is_name(next);
    term.casing != Casing::Upper
        && term.written == Casing::Lower
        && window.right().first().is_some_and(is_topic)
}

/// The word before the term, if adverbs and conjunctions are passed over.
fn governor<'a>(window: &'a Window<'_>) -> Option<&'a Word> {
    window.left().iter().rfind(|word| !word.is(FILLER | CONJUNCTION) || word.is(BE))
}

/// Whether the term stands where only a verb can: "I need to study", "let's circle back".
fn follows_subject(window: &Window<'_>) -> bool {
    let wishes = |word: &Word| word.is(WISH | LIKE) && !word.is(APPROVAL);
    let goes_on = window.right().first().is_some_and(|next| next.link == Link::Space);
    match (lead(window.left()), governor(window)) {
        ([.., wish, to], _) if to.is(TO) => wishes(wish),
        (_, Some(wish)) if is_infinitive(window.written(window.mention())) => {
            wishes(wish) && goes_on
        }
        ([modal, you], _) if modal.is(MODAL) && you.class == PRONOUN => goes_on,
        (_, Some(word)) if word.is(SPEAKER) => {
            let has_verb = word.is(BE | AUXILIARY) || word.is(MODAL) && word.is(WISH);
            goes_on && !has_verb
        }
        _ => false,
    }
}

fn is_infinitive(term: &str) -> bool {
    term.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("to "))
}

/// "Book a table", "please express my thanks".
fn is_verb_with_object(window: &Window<'_>, term: Term) -> bool {
    let right = window.right();
    let Some(next) = right.first().filter(|next| next.link == Link::Space) else { return false };
    let governor = governor(window);
    let is_placed = match governor {
        None => window.opening() != Link::Colon,
        Some(word) if word.is(SUBJECT) && word.is(BE) => window.has_ending(window.mention(), "ing"),
        Some(word) if word.is(WISH) => word.is(APPROVAL),
        Some(word) => word.is(SUBJECT | MODAL) && !word.is(OBJECT | BE),
    };
    let has_object = next.is(OBJECT | POSSESSIVE) || next.is(ARTICLE) && right.len() > 1;
    if term.is(VERB) && !term.is(PARTICIPLE | GERUND) {
        let is_noun = next.is(WISH | TENSED | FOR | FILLER) || next.is(NOUN) && right.len() == 1;
        is_placed && (has_object || !is_noun)
    } else {
        // "Overnight it" asks for overnight.
        is_placed && has_object && governor.is_some()
    }
}

fn is_in_idiom(window: &Window<'_>) -> bool {
    const LONGEST: usize = 4;
    let span = window.mention().span();
    let left = window.left();
    let start =
        left.get(left.len().saturating_sub(LONGEST - 1)).map_or(span.start, |word| word.start);
    let mut words = tokens_in(window.text, start..window.text.floor_char_boundary(span.end + 64));
    loop {
        let mut phrase =
            words.clone().filter(|token| !matches!(token.kind, Kind::Symbol('\'' | '-')));
        let Some(first) = phrase.next().filter(|first| first.start <= span.start) else {
            return false;
        };
        let mut key = first.key;
        for token in phrase.take(LONGEST).take_while(|token| token.gap <= Gap::Space) {
            key = key.then(token.key);
            let is_longer = first.start < span.start || token.end > span.end;
            if token.end >= span.end && is_longer && window.table.get(key).class & IDIOM != 0 {
                return true;
            }
        }
        words.next();
    }
}
