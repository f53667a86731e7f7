//! "Oslo or Bergen", "Oslo/Bergen", "we're considering Oslo".

use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn is_one_of_several(window: &Window<'_>) -> bool {
    let (left, right) = (window.left(), window.right());
    if window.mention().link == Link::Slash
        || right.first().is_some_and(|next| next.link == Link::Slash)
    {
        return true;
    }
    if !window.holds(OR | HEDGE | MAYBE | ELSE) {
        return false;
    }
    let before = left.iter().rfind(|word| !word.is(DETERMINER | PREPOSITION | FILLER | MAYBE));
    let after = right.iter().take(3).find(|word| !word.is(NOUN | FILLER));
    before.is_some_and(|word| word.is(OR))
        || after.is_some_and(|word| word.is(OR))
        || (classes(left) | classes(right)) & HEDGE != 0
        || window.later().take(2).any(|clause| offers_another(window, clause))
}

/// "…, or maybe Bergen", "…, otherwise Bergen", "…, not sure yet".
fn offers_another(window: &Window<'_>, clause: &[Word]) -> bool {
    // Not the state in "Portland, OR".
    let is_code = window.written(&clause[0]) == "OR"
        && (clause.len() == 1 || window.capitals_tell())
        && clause.get(1).is_none_or(|next| !window.is_name(next));
    let or = matches!(clause, [or, next, ..] if or.is(OR) && (or.link > Link::Space || !next.is(SUBJECT)));
    // "…, otherwise they won't pay".
    let warns = classes(clause) & TENSED != 0 && classes(clause) & (NEGATION | COMPLAINT) != 0;
    let hedges = classes(clause) & (HEDGE | MAYBE) != 0
        && !clause.iter().any(Word::is_content)
        && !window.is_other_value(clause);
    or && !is_code
        || hedges
        || clause[0].is(ELSE) && !warns
        || clause[0].is(MAYBE) && clause.len() <= 3
}
