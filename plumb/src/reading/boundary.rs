//! Where one clause ends and the next begins, with or without punctuation.

use std::ops::Range;

use super::class::*;
use super::word::{Link, Word};

/// A line of this many bytes was broken because it was full.
const FULL_LINE: usize = 60;

/// What the words of a clause have been so far.
#[derive(Clone, Copy, Default)]
struct Seen {
    classes: Class,
    /// Whether a "can't", "don't" or "to" has yet to meet its verb.
    awaits_verb: bool,
}

/// The clause that holds the mention.
pub(super) struct Clause {
    pub(super) words: Range<usize>,
    pub(super) classes: Class,
}

/// Marks each word that opens a clause, as the last does. Returns the clause of the word `mention`,
/// and every class that the words have.
#[inline]
pub(super) fn mark(
    text: &str,
    words: &mut [Word],
    mention: usize,
    is_english: bool,
) -> (Clause, Class) {
    let (mut seen, mut all, mut start) = (Seen::default(), 0, 0);
    let mut own = Clause { words: 0..0, classes: 0 };
    (words[0].link, words[0].opens_clause) = (Link::Stop, true);
    for at in 1..words.len() {
        let (previous, word) = (words[at - 1].class, &words[at]);
        seen.classes |= previous;
        let follows_objection = seen.classes & NEGATION | previous & COMPLAINT != 0;
        let may_open = word.is(CONJUNCTION | AS | SPEAKER | MODAL | NEGATION);
        if !(follows_objection | may_open | (word.link >= Link::Pause)) {
            continue;
        }
        let mut opens = word.link >= Link::Pause;
        if follows_objection || !opens || word.link == Link::Line {
            (opens, seen.awaits_verb) = opens_clause(text, &mut words[at - 1..], seen, is_english);
        }
        if opens {
            words[at].opens_clause = true;
            if start <= mention {
                own = Clause { words: start..at, classes: seen.classes };
            }
            (all, seen, start) = (all | seen.classes, Seen::default(), at);
        }
    }
    (own, all)
}

/// Whether the second of `words` opens a clause, and whether a verb is awaited there.
#[inline(never)]
fn opens_clause(text: &str, words: &mut [Word], mut seen: Seen, is_english: bool) -> (bool, bool) {
    let Some((previous, words)) = words.split_first_mut() else { return (false, false) };
    seen.awaits_verb = previous.is(NEGATION | TO) && !previous.is(BE | NO)
        || seen.awaits_verb && !previous.is(VERB | WISH | PAST | GERUND);
    if words[0].link == Link::Line && is_wrapped(text, previous, words) {
        words[0].link = Link::Space;
    }
    let opens = words[0].link >= Link::Pause
        || words[0].is(CONJUNCTION | AS) && is_joined_on(seen, previous, words)
        || is_english && previous.is(NO) && follows_answer(words)
        || is_english && runs_on(seen, previous, words);
    // "Too" complains only before another word.
    if previous.is(COMPLAINT) && previous.is(FILLER) {
        previous.class = if opens { FILLER } else { COMPLAINT };
    }
    (opens, seen.awaits_verb)
}

fn class_at(words: &[Word], at: usize) -> Class {
    words.get(at).map_or(0, |word| word.class)
}

/// Whether the line break before `words` is only there because the line was full.
fn is_wrapped(text: &str, previous: &Word, words: &[Word]) -> bool {
    let line = text.as_bytes()[..previous.start].iter().rev().take(FULL_LINE);
    let is_full = line.take_while(|byte| !matches!(byte, b'\n'..=b'\r')).count() == FULL_LINE;
    let is_open = previous.is(PREPOSITION | DETERMINER | REFUSAL | WISH | VERB | TENSED | OR)
        && !previous.is(NO | PARTICIPLE)
        && previous.link != Link::Colon;
    let is_label = words[1..].iter().take(3).any(|word| word.link == Link::Colon);
    (is_full || is_open) && !is_label && text[previous.span().end..words[0].start].trim().is_empty()
}

/// Whether the conjunction that starts `words` joins clauses, and not just words.
fn is_joined_on(seen: Seen, previous: &Word, words: &[Word]) -> bool {
    let (word, next) = (&words[0], class_at(words, 1));
    if word.is(BUT | JOINER) {
        // Not in "not so big" or "I just want".
        let ends_phrase = previous.is_content() || previous.is(COMPLAINT | OBJECT | APPROVAL | ANY);
        !word.is(FILLER) || ends_phrase || next & SUBJECT != 0
    } else if word.is(AND) {
        let commands = next & VERB != 0 && next & (GERUND | PARTICIPLE) == 0;
        // "For Ana and I at noon".
        let is_object = next == SPEAKER && class_at(words, 2) & PREPOSITION != 0;
        commands && (seen.classes & NEGATION == 0 || seen.classes & NO != 0)
            || next & (SUBJECT | NEGATION | WISH | ASKING | MODAL | CONDITION) != 0 && !is_object
    } else {
        next & SUBJECT != 0
    }
}

/// Whether the "no" before `words` is an answer, which negates nothing: "no make it Oslo".
fn follows_answer(words: &[Word]) -> bool {
    let word = &words[0];
    word.is(SUBJECT | CONJUNCTION | HESITATION | ASKING)
        || word.is(WISH) && word.is(APPROVAL)
        || starts_command(words)
}

fn starts_command(words: &[Word]) -> bool {
    words[0].is(VERB)
        && !words[0].is(GERUND | PARTICIPLE)
        && class_at(words, 1) & (DETERMINER | OBJECT) != 0
}

/// Whether `words` start a new request in text without punctuation, as in dictation.
#[inline]
fn runs_on(seen: Seen, previous: &Word, words: &[Word]) -> bool {
    let word = &words[0];
    if !word.is(SPEAKER | MODAL | AUXILIARY | VERB | WISH)
        || previous.is(GRAMMAR | WISH | VERB) && !previous.is(OBJECT)
    {
        return false;
    }
    let next = class_at(words, 1);
    let is_complete = seen.classes & (TENSED | VERB | WISH) != 0
        && seen.classes & RELATIVE == 0
        && !seen.awaits_verb;
    let is_statement = seen.classes & NEGATION != 0 && seen.classes & (SUBJECT | BE | NO) != 0;
    if word.is(SPEAKER) {
        // "Budget doesn't matter I want Oslo".
        (word.class | next) & (WISH | MODAL) != 0 && previous.is_content()
    } else if word.is(NEGATION) {
        // "Put it in Oslo don't add backups".
        is_complete && word.is(AUXILIARY) && !previous.is(FILLER) && next & (VERB | WISH) != 0
    } else if word.is(MODAL) {
        // "It isn't working can you use Oslo".
        is_complete && !word.is(PRONOUN) && next & SUBJECT != 0
    } else {
        // "I can't come put me down as sick".
        is_complete
            && is_statement
            && (starts_command(words) || word.is(WISH) && !word.is(GERUND) && next & TO != 0)
    }
}
