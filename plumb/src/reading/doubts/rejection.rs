//! "Oslo is a disaster", "Oslo? No thanks", "I'd love Oslo, but we can't".
//!
//! The weaker the shape of the mention's clause, the more that follows counts against it.

use crate::reading::class::*;
use crate::reading::clause::{is_command, is_fragment, lead, without_determiners};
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
                || is_put_aside(window)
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

/// "Keep Oslo out of it", "take Oslo off the list".
fn is_put_aside(window: &Window<'_>) -> bool {
    without_determiners(window.left()).last().is_some_and(|verb| verb.is(VERB))
        && window.right().iter().find(|word| !word.is(NOUN)).is_some_and(|next| next.is(OFF))
        && classes(window.left()) & SOURCING == 0
}

/// Whether a later clause has nothing of its own to speak of, and so speaks of the mention.
fn is_about_mention(window: &Window<'_>, clause: &[Word]) -> bool {
    let is_other_value = clause[0].link == Link::Colon && clause[0].start != window.rest()[0].start;
    let has_own_verb =
        clause.iter().any(|word| word.is(VERB | APPROVAL) && !word.is(TENSED | REFUSAL | WISH));
    !is_other_value
        && !clause.iter().any(Word::is_content)
        && (classes(clause) & REFERENCE != 0 || !has_own_verb || classes(clause) & SUBJECT == 0)
}

fn counts_against(window: &Window<'_>, clause: &[Word], shape: Shape) -> bool {
    let all = classes(clause);
    let body = lead(clause);
    let is_about = is_about_mention(window, clause);
    let forbids = |word: &Word| word.is(WISH | WITHOUT | NEGATION) && !word.is(SUBJECT | MODAL);
    let is_order = is_command(body) || body.first().is_some_and(forbids);
    let is_contrast = clause[0].is(BUT) && !is_order;
    let is_objection = is_contrast
        && !is_fragment(body)
        && (all & WISH == 0 || all & (AGAINST | OTHER | ELSE) != 0);
    // "They've never failed" is praise.
    let is_praise =
        all & NEGATION != 0 && all & (COMPLAINT | ANY | PAST) != 0 && all & HESITATION == 0;

    let ordered = is_about && all & (NEGATION | REJECTION) != 0 && !is_praise;
    let wished = ordered || is_objection;
    let named = wished
        || all & AGAINST != 0 && (is_about || is_contrast || all & REFERENCE != 0 && !is_order)
        || all & (ELSE | REJECTION) != 0 && !is_order;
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
    let own = without_determiners(window.left()).last().filter(|word| word.is(PREPOSITION));
    let is_alike = |word: &Word| word.is(TO) || own.is_some_and(|own| own.key == word.key);
    clause
        .windows(2)
        .any(|pair| is_alike(&pair[0]) && pair[1].class == 0 && window.is_name(&pair[1]))
}
