//! "Oslo if it has room", "if we used Oslo…".

use crate::reading::class::*;

use crate::reading::clause::lead;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn is_conditional(window: &Window<'_>) -> bool {
    if !window.holds(CONDITION) {
        return false;
    }
    let is_condition = |clause: &[Word]| {
        clause.iter().find(|word| !word.is(CONJUNCTION)).is_some_and(|word| word.is(CONDITION))
    };
    (classes(window.left()) | classes(window.right())) & CONDITION != 0
        || window.earlier().any(is_condition)
        || window.later().next().is_some_and(|next| {
            next[0].link <= Link::Pause
                && !next[0].is(AND)
                && lead(next).first().is_some_and(|word| word.is(CONDITION))
        })
}
