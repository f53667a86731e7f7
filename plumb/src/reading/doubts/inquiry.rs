//! "Why is Oslo slow?", "does Oslo have GPUs?", "is that Oslo?", "Oslo? Really?".

use crate::reading::class::*;
use crate::reading::shape::lead;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn is_asked_about(window: &Window<'_>) -> bool {
    let (left, right) = (lead(window.left()), window.right());
    let phrase = left.iter().rev().take_while(|word| word.is(DETERMINER)).count();
    let has_determiner = phrase > 0;
    let is_asked = match &left[..left.len() - phrase] {
        // An echo, which the speaker goes on to answer.
        [] => {
            window.closing() == Link::Question
                && right.iter().all(|word| word.is(NOUN | FILLER))
                && !window.rest().is_empty()
        }
        // The subject of a question.
        [verb] => {
            verb.is(BE | AUXILIARY | MODAL | PAST)
                && !verb.is(SUBJECT | WISH)
                && opens_question(window, verb)
        }
        [asking, verb] if asking.is(ASKING) && verb.is(BE | AUXILIARY | MODAL | PAST) => {
            !has_determiner || !verb.is(BE)
        }
        // What something is.
        [be, it] => {
            be.is(BE)
                && !be.is(SUBJECT)
                && it.is(REFERENCE)
                && has_determiner
                && !window.written(it).eq_ignore_ascii_case("there")
        }
        _ => false,
    };
    is_asked || classes(left) & INQUIRY != 0
}

/// Whether `verb` starts a question, and not a command such as "do Oslo".
fn opens_question(window: &Window<'_>, verb: &Word) -> bool {
    window.is_english
        && (!verb.is(VERB) || window.closing() == Link::Question)
        && !window.right().is_empty()
}
