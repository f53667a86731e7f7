//! "Oslo if it has room", "if we used Oslo…".

use crate::reading::class::*;
use crate::reading::clause::lead;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::Key;

pub(super) fn is_conditional(window: &Window<'_>) -> bool {
    if !window.holds(CONDITION) {
        return false;
    }
    let is_condition = |clause: &[Word]| {
        clause.iter().find(|word| !word.is(CONJUNCTION)).is_some_and(|word| word.is(CONDITION))
    };
    let right = window.right();
    let own = right.iter().position(|word| word.is(CONDITION)).map(|at| &right[at..]);
    let next = window.later().next().filter(|next| next[0].link <= Link::Pause && !next[0].is(AND));
    let next = next.map(lead).filter(|next| next.first().is_some_and(|word| word.is(CONDITION)));
    classes(window.left()) & CONDITION != 0
        || window.earlier().any(is_condition)
        || own.into_iter().chain(next).any(|condition| !is_courtesy(window, condition))
}

/// Whether a condition names nothing to depend on, and only softens the request: "if you have
/// any left", "if that's not a hassle".
fn is_courtesy(window: &Window<'_>, condition: &[Word]) -> bool {
    const WEIGHING: Class = SPEAKER | WISH | OTHER | ELSE | COMPARISON | HEDGE | OR | PLACE;
    let all = classes(condition);
    let [word, subject, verb, ..] = condition else { return false };
    let is_polite = match (all & NEGATION != 0, all & (REJECTION | COMPLAINT) != 0) {
        (false, false) => {
            [Key::ascii("you"), Key::ascii("u")].contains(&subject.key) && !verb.is(PAST)
        }
        (is_negated, is_trouble) => is_negated && is_trouble,
    };
    word.key == Key::ascii("if")
        && is_polite
        && all & WEIGHING == 0
        && !condition.iter().any(Word::is_content)
        && classes(window.rest()) & (ELSE | CONDITION | OR) & !all == 0
}
