//! Matches that are no mention: the term is there, and means something else.

use std::ops::Range;

use super::Casing;
use super::class::*;
use super::clause::{lead, without_determiners};
use super::table::{Entry, Table, keys};
use super::window::Window;
use super::word::{Link, Word};
use crate::text::{Gap, Key, Kind, tokens_in};

/// How many bytes of an address or identifier are looked at on each side of a term.
const REACH: usize = 64;

/// Whether `span` lies in a URL, an email address, a path, a file name, a tag or an identifier.
pub(super) fn is_in_identifier(text: &str, span: Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"@#_-./\\:~%+=?&".contains(byte);
    let before = bytes[..span.start].iter().rev().take(REACH).take_while(is_part).count();
    let after = bytes[span.end..].iter().take(REACH).take_while(is_part).count();
    let (before, after) =
        (&bytes[span.start - before..span.start], &bytes[span.end..span.end + after]);
    let after =
        &after[..after.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1)];
    if before.is_empty() && after.is_empty() {
        return false;
    }
    let count = |byte: u8| before.iter().chain(after).filter(|other| **other == byte).count();
    let has_digit = before.iter().chain(after).any(u8::is_ascii_digit);
    let joined_by = |byte: u8| {
        matches!(before, [.., other, last] if *last == byte && other.is_ascii_alphanumeric())
            || matches!(after, [first, other, ..] if *first == byte && other.is_ascii_alphanumeric())
    };
    // People leave out the space after a sentence: "in Oslo.Thanks".
    let is_dotted = matches!(after, [b'.', other, ..] if other.is_ascii_lowercase() || other.is_ascii_digit())
        || matches!(before, [.., other, b'.'] if other.is_ascii_alphanumeric())
            && !bytes[span.start].is_ascii_uppercase();
    let is_path = count(b'/') > 0
        && (matches!(before, [b'/' | b'~' | b'.', ..])
            || count(b'.') > 0
            || before.contains(&b':') && count(b'/') > 1
            || before.contains(&b'='));
    count(b'@') + count(b'\\') > 0
        || before.ends_with(b"#")
        || is_dotted
        || is_path
        || joined_by(b'_')
        || joined_by(b'-') && (has_digit || count(b'-') > 1 && !before.starts_with(b"--"))
}

/// Whether a term is only a number, such as "3" or "2.5".
pub(super) fn is_bare_number(term: &str) -> bool {
    term.starts_with(char::is_numeric)
        && term.chars().all(|c| c.is_numeric() || c == '.' || c == ',')
}

/// What the lexicon knows of a term as a word.
pub(super) fn entry<'a>(term: &str, table: &'a Table) -> &'a Entry {
    table.get(keys(term).reduce(Key::then).unwrap_or_default())
}

/// Whether a code in capitals is written as the everyday word that it spells: "in" for `IN`.
pub(super) fn lacks_its_capitals(term: &str, entry: &Entry, casing: Casing) -> bool {
    casing == Casing::Upper && entry.class != 0 && Casing::of(term) != Casing::Upper
}

/// Whether the window's term is used as the everyday word that it also is.
pub(super) fn has_another_sense(window: &Window<'_>, entry: &Entry, casing: Casing) -> bool {
    let mention = window.mention();
    let written = Casing::of(window.written(mention));
    let (previous, next) = (window.left().last(), window.right().first());
    if written == Casing::Upper {
        let shouts =
            |word: &Word| Casing::of(window.written(word)) == Casing::Upper && word.length > 1;
        let is_shouted = previous.into_iter().chain(next).any(shouts)
            && previous.into_iter().chain(next).all(shouts);
        let is_capital_anyway =
            mention.length == 1 && (entry.class & SPEAKER != 0 || mention.link >= Link::Line);
        if !is_shouted && !is_capital_anyway {
            return false;
        }
    } else if window.is_name(mention) && window.is_english {
        // The "La" of "La Mesa" is not `LA`.
        return casing == Casing::Upper
            && entry.languages != 0
            && next.is_some_and(|next| window.is_name(next));
    }
    if next.is_some_and(|next| next.is(NOUN))
        && entry.class & GRAMMAR == 0
        && entry.class & VERB == 0
    {
        return false;
    }
    let is_grammar = window.is_english && entry.class & (GRAMMAR | NEGATION) != 0;
    let is_foreign_word = casing == Casing::Upper && entry.languages != 0 && entry.class == 0;
    (is_grammar || is_foreign_word) && !stands_alone(window, entry)
        || is_courtesy(window)
        || is_acknowledgement(window, entry)
        || is_verb(window, entry)
        || entry.in_idiom && is_in_idiom(window)
        || casing != Casing::Upper
            && next.is_some_and(|next| {
                next.is(TOPIC) && next.link == Link::Space && !window.is_name(next)
            })
            && written == Casing::Lower
}

/// "Thanks for your support", "sorry for the late reply".
fn is_courtesy(window: &Window<'_>) -> bool {
    without_determiners(window.left()).last().is_some_and(|word| word.is(REPORTING) && word.is(FOR))
}

/// "Cool, can you…".
fn is_acknowledgement(window: &Window<'_>, entry: &Entry) -> bool {
    entry.class & (APPROVAL | FILLER) == APPROVAL
        && window.opening() >= Link::Stop
        && window.left().iter().chain(window.right()).all(|word| word.is(FILLER))
        && window.later().next().is_some_and(|next| next.len() > 2 && !next[0].is(AND))
}

/// Whether a word of grammar is used as a value: "set it to off", "scope: all", "in may".
fn stands_alone(window: &Window<'_>, entry: &Entry) -> bool {
    let is_last = window.right().iter().all(|word| word.is(FILLER | WISH));

    let can_be_noun = entry.class & (GRAMMAR & !MODAL | NEGATION) == 0;
    window.is_quoted()
        || match lead(window.left()).last() {
            None => is_last && (window.opening() == Link::Colon || window.rest().is_empty()),
            Some(word) if can_be_noun => word.is(PREPOSITION),
            Some(word) => is_last && word.is(TO) && entry.class & OBJECT == 0,
        }
}

/// "Book a table", "can you express this in…".
fn is_verb(window: &Window<'_>, entry: &Entry) -> bool {
    // "I need to study", but not "please set it to study".
    if matches!(window.left(), [.., wish, to] if to.is(TO) && wish.is(WISH | LIKE) && !wish.is(APPROVAL))
    {
        return true;
    }
    let Some(next) = window.right().first().filter(|next| next.link == Link::Space) else {
        return false;
    };
    let left = window.left();
    let previous = left.iter().rfind(|word| !word.is(FILLER | CONJUNCTION) || word.is(BE));
    // A term that starts with "to": "I want to go".
    if window.written(window.mention()).starts_with("to ")
        && previous.is_some_and(|word| word.is(WISH | LIKE))
    {
        return true;
    }
    // "Could you double check".
    if matches!(lead(left), [modal, you] if modal.is(MODAL) && you.class == PRONOUN) {
        return true;
    }
    // "Let's circle back".
    if previous.is_some_and(|word| {
        word.is(SPEAKER) && !word.is(BE | AUXILIARY) && !(word.is(MODAL) && word.is(WISH))
    }) {
        return true;
    }
    let is_known = entry.class & VERB != 0 && entry.class & (PARTICIPLE | GERUND) == 0;
    let is_placed = match previous {
        None => window.opening() != Link::Colon,
        Some(word) if word.is(TO) => {
            left.iter().rev().nth(1).is_some_and(|word| word.is(WISH | LIKE))
        }
        Some(word) if word.is(SUBJECT) && word.is(BE) => {
            window.written(window.mention()).ends_with("ing")
        }
        Some(word) => {
            word.is(SUBJECT | MODAL) && !word.is(OBJECT | BE | WISH)
                || word.is(WISH) && word.is(APPROVAL)
        }
    };
    let has_object = next.is(OBJECT | POSSESSIVE)
        || next.is(ARTICLE) && window.right().len() > 1 && !window.is_name(window.mention());
    is_placed
        && (has_object && (is_known || previous.is_some())
            || is_known
                && !next.is(WISH | TENSED | FOR | FILLER)
                && (!next.is(NOUN) || window.right().len() > 1))
}

fn is_in_idiom(window: &Window<'_>) -> bool {
    const LONGEST: usize = 4;
    let span = window.mention().span();
    let left = window.left();
    let start =
        left.get(left.len().saturating_sub(LONGEST - 1)).map_or(span.start, |word| word.start);
    let mut words =
        tokens_in(window.text, start..window.text.floor_char_boundary(span.end + REACH));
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
