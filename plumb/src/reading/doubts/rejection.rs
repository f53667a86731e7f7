//! "Oslo is a disaster", "Oslo never again", "keep Oslo out of it".

use super::afterthought;
use crate::reading::class::*;
use crate::reading::clause::{is_praise, lead, without_determiners};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Word, classes};

pub(super) fn is_rejected(window: &Window<'_>, shape: Shape) -> bool {
    window.clause_holds(AGAINST | OFF) && is_rejected_in_clause(window, shape)
        || shape != Shape::Told && afterthought::counts_against(window, shape)
}

fn is_rejected_in_clause(window: &Window<'_>, shape: Shape) -> bool {
    let all = classes(window.left()) | classes(unconditional(window));
    match shape {
        Shape::Action => false,
        Shape::Stated | Shape::Told if all & AGAINST != 0 => true,
        Shape::Named if all & COMPLAINT != 0 && !is_praise(window.right()) => true,
        _ => is_refused_at_once(window) || is_put_aside(window),
    }
}

/// The words after the mention, up to any "if".
fn unconditional<'a>(window: &'a Window<'_>) -> &'a [Word] {
    window.right().split(|word| word.is(CONDITION)).next().unwrap_or_default()
}

/// "Oslo never again", "Oslo we can't use".
fn is_refused_at_once(window: &Window<'_>) -> bool {
    let right = unconditional(window);
    let after = &right[right.iter().take_while(|word| word.is(NOUN)).count()..];
    let is_bare = !after.iter().any(Word::is_content) && !is_praise(after);
    let is_answer = after.first().is_some_and(|word| word.is(REJECTION) && !window.is_name(word));
    is_answer || is_bare && classes(after) & (NEGATION | REJECTION) != 0
}

/// "Keep Oslo out of it", "take Oslo off the list".
fn is_put_aside(window: &Window<'_>) -> bool {
    let (left, right) = (lead(window.left()), window.right());
    let Some(off) = right.iter().take(2).position(|word| word.is(OFF)) else { return false };
    let is_object = match without_determiners(left) {
        [verb] => verb.is(VERB) || verb.class == 0,
        words => words.last().is_some_and(|verb| verb.is(VERB)),
    };
    // "Make a ticket out of this" makes one, and "rate it two out of six" counts.
    let is_new = left.last().is_some_and(Word::is_indefinite);
    let counts = right.get(off + 1).is_some_and(|next| window.is_number(next))
        || off == 1 && right.len() > 2;
    is_object && !is_new && !counts && classes(left) & SOURCING == 0
}
