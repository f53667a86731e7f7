//! Plain facts about a run of words.

use super::class::*;
use super::word::{Word, classes};

/// A clause without the words that only lead into it.
#[inline]
pub(super) fn lead(words: &[Word]) -> &[Word] {
    let is_idle =
        |word: &&Word| word.is(FILLER | CONJUNCTION | HESITATION | MAYBE) && !word.is(WISH);
    &words[words.iter().take_while(is_idle).count()..]
}

/// `words` without the "the" or "our" that ends them.
#[inline]
pub(super) fn without_determiners(words: &[Word]) -> &[Word] {
    &words[..words.iter().rposition(|word| !word.is(DETERMINER)).map_or(0, |last| last + 1)]
}

/// Whether `words` hold no verb.
#[inline]
pub(super) fn is_fragment(words: &[Word]) -> bool {
    classes(words) & (SUBJECT | TENSED | VERB | WISH) == 0
}

#[inline]
pub(super) fn is_command(words: &[Word]) -> bool {
    match words {
        [first, ..] if first.is(VERB) => !first.is(PARTICIPLE),
        [first, second, ..] => first.is_content() && second.is(DETERMINER | OBJECT),
        _ => false,
    }
}

/// Whether a clause asks for something.
pub(super) fn is_request(clause: &[Word]) -> bool {
    let body = lead(clause);
    let asks = |first: &Word| first.is(ASKING) || first.is(MODAL) && !first.is(SUBJECT);
    classes(body) & WISH != 0 || is_command(body) || body.first().is_some_and(asks)
}

/// "Never fails", "isn't bad".
pub(super) fn is_praise(words: &[Word]) -> bool {
    let mut against = words.iter().enumerate().filter(|(_, word)| word.is(REFUSAL | COMPLAINT));
    matches!((against.next(), against.next(), against.next()), (Some((at, not)), Some((next, bad)), None)
        if next == at + 1 && not.is(NEGATION) && (bad.is(COMPLAINT) || bad.is(REJECTION) && bad.is(VERB)))
}
