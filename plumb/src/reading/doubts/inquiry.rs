//! "Why is Oslo slow?", "does Oslo have GPUs?", "is that Oslo?", "Oslo? Really?".

use crate::reading::class::*;
use crate::reading::clause::{lead, without_determiners};
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn is_asked_about(window: &Window<'_>) -> bool {
    if !window.clause_holds(INQUIRY | BE | AUXILIARY | MODAL | PAST)
        && window.closing() != Link::Question
    {
        return false;
    }
    let (left, right) = (lead(window.left()), window.right());
    let bare = without_determiners(left);
    let has_determiner = bare.len() < left.len();
    let is_alone = right.iter().all(|word| word.is(NOUN | FILLER));
    let is_question = window.closing() == Link::Question;
    let inverts = |verb: &Word| {
        verb.is(BE | AUXILIARY | MODAL | PAST) && !verb.is(SUBJECT | WISH | PREPOSITION)
    };
    // "Will the sun shine" asks for the sun, and "will the pro plan do" about the plan.
    let is_label = match right.first() {
        Some(next) if next.link == Link::Apostrophe => false,
        next => !has_determiner || next.is_some_and(|next| next.is(NOUN)),
    };
    let is_asked = match bare {
        // An echo, which the speaker goes on to answer.
        [] => is_question && is_alone && !window.rest().is_empty(),
        [verb] => {
            let is_this = right.is_empty() && left[left.len() - 1].is(REFERENCE);
            inverts(verb)
                && (is_this || is_label && !right.is_empty())
                && (is_question || !verb.is(VERB))
        }
        [asking, verb] if asking.is(ASKING) => {
            inverts(verb) && is_label && !(has_determiner && verb.is(BE))
        }
        // "Are the prices moderate?"
        [be, the, .., noun]
            if inverts(be)
                && be.is(BE)
                && !be.is(ASKING)
                && the.is(DETERMINER)
                && !the.is(REFERENCE) =>
        {
            right.is_empty()
                && !has_determiner
                && noun.is_content()
                && classes(bare) & PREPOSITION == 0
        }
        // What something is.
        [be, it] | [be, it, _] if inverts(be) && be.is(BE) && it.is(REFERENCE) => {
            is_alone
                && is_question
                && classes(right) & FILLER == 0
                && bare[bare.len() - 1].is(!NOUN)
        }
        _ => false,
    };
    (is_asked && window.is_english || classes(left) & INQUIRY != 0) && !window.is_adverb()
}
