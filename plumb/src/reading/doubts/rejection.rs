//! "Oslo is a disaster", "Oslo? No thanks", "I'd love Oslo, but we can't".
//!
//! The weaker the shape of the mention's clause, the more that follows counts against it.

use crate::reading::class::*;
use crate::reading::clause::{is_command, is_fragment, lead};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

const AGAINST: Class = REFUSAL | COMPLAINT;

pub(super) fn is_rejected(window: &Window<'_>, shape: Shape) -> bool {
    let own = classes(window.left()) | classes(window.right());
    match shape {
        Shape::Told => own & AGAINST != 0,
        Shape::Stated if own & AGAINST != 0 => true,
        Shape::Named if own & COMPLAINT != 0 => true,
        _ => {
            is_refused_at_once(window)
                || window.later().any(|clause| counts_against(window, clause, shape))
        }
    }
}

/// "Oslo never again", "Oslo we can't use".
fn is_refused_at_once(window: &Window<'_>) -> bool {
    let right = window.right();
    let after = &right[right.iter().take_while(|word| word.is(NOUN)).count()..];
    classes(after) & (NEGATION | REJECTION) != 0 && !after.iter().any(Word::is_content)
}

fn counts_against(window: &Window<'_>, clause: &[Word], shape: Shape) -> bool {
    let all = classes(clause);
    let body = lead(clause);
    // A clause without a noun of its own can only be about the mention.
    let is_bare = !clause.iter().any(Word::is_content) && clause[0].link != Link::Colon;
    let is_order = is_command(body)
        || body.first().is_some_and(|word| {
            word.is(WISH | NO | WITHOUT | NEGATION) && !word.is(SUBJECT | MODAL)
        });
    let objects = clause[0].is(BUT) && !is_order && !is_fragment(body);
    let ordered = is_bare && all & (NEGATION | REJECTION) != 0;
    let wished = ordered || objects && all & (AGAINST | OTHER | ELSE) != 0;
    let named = wished
        || all & AGAINST != 0
            && (is_bare || all & REFERENCE != 0 && !is_order || clause[0].is(BUT) && !is_order)
        || all & (ELSE | REJECTION) != 0 && !is_order
        || objects && all & WISH == 0;
    match shape {
        Shape::Ordered => ordered,
        Shape::Wished => wished,
        Shape::Named => named,
        Shape::Stated | Shape::Told => {
            named
                || clause[0].is(BUT)
                || all & (AGAINST | ELSE | OTHER | MOVING | LEAVING) != 0
                || names_a_rival(window, clause)
        }
    }
}

/// "We're in Oslo. Host it in Bergen", where Bergen is no term.
fn names_a_rival(window: &Window<'_>, clause: &[Word]) -> bool {
    clause
        .windows(2)
        .any(|pair| pair[0].is(PREPOSITION) && pair[1].class == 0 && window.is_name(&pair[1]))
}
