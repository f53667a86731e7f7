//! "Oslo is a disaster", "Oslo? No thanks", "I'd love Oslo, but we can't".
//!
//! The weaker the shape of the mention's clause, the more that follows counts against it.

use crate::reading::class::*;
use crate::reading::clause::{is_command, is_fragment, is_praise, lead, without_determiners};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

const AGAINST: Class = REFUSAL | COMPLAINT;

pub(super) fn is_rejected(window: &Window<'_>, shape: Shape) -> bool {
    let needed = if shape == Shape::Ordered { AGAINST | OFF } else { AGAINST | OFF | BUT | ELSE };
    if shape < Shape::Stated && !window.holds(needed) {
        return false;
    }
    let own = classes(window.left()) | classes(window.right());
    match shape {
        Shape::Told => own & AGAINST != 0,
        Shape::Stated if own & AGAINST != 0 => true,
        Shape::Named if own & COMPLAINT != 0 && !is_praise(window.right()) => true,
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
    classes(after) & (NEGATION | REJECTION) != 0
        && !is_praise(after)
        && !after.iter().any(Word::is_content)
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

/// Whether a later clause has nothing of its own to speak of, and so speaks of the mention.
fn is_about_mention(window: &Window<'_>, clause: &[Word]) -> bool {
    let is_other_value = window.is_other_value(clause);
    let is_own =
        |word: &Word| word.is(VERB | APPROVAL) && !word.is(TENSED | REFUSAL | WISH | SOURCING);
    let is_instruction = matches!(lead(clause), [not, verb, ..] if not.is(AUXILIARY) && verb.is(VERB) && is_own(verb));
    let has_subject = clause.windows(2).any(|pair| {
        pair[0].is(VERB) && !pair[0].is(TENSED) && pair[1].is(TENSED)
            || pair[0].is(NO) && pair[1].is(VERB)
    });
    let is_purpose = matches!(clause, [so, subject, ..] if so.is(JOINER) && so.is(FILLER) && subject.is(PRONOUN));
    !is_other_value
        && !has_subject
        && !is_purpose
        && !clause.iter().any(Word::is_content)
        && !is_instruction
        && (classes(clause) & (SUBJECT | REFERENCE) != SPEAKER || !clause.iter().any(is_own))
}

fn counts_against(window: &Window<'_>, clause: &[Word], shape: Shape) -> bool {
    let all = classes(clause);
    if shape < Shape::Stated && all & (AGAINST | BUT | ELSE) == 0 {
        return false;
    }
    let body = lead(clause);
    let is_about = is_about_mention(window, clause);
    let forbids = |word: &Word| word.is(WISH | WITHOUT | NEGATION) && !word.is(SUBJECT | MODAL);
    let is_order = is_command(body) || body.first().is_some_and(forbids);
    let between = window.rest().iter().take_while(|word| word.start < clause[0].start);
    let is_contrast =
        clause[0].is(BUT) && !is_order && between.filter(|word| word.is_content()).count() < 2;
    let is_objection = is_contrast
        && !is_fragment(body)
        && (all & WISH == 0 || all & (AGAINST | OTHER | ELSE) != 0);
    // "They've never failed" is praise.
    let is_mild =
        all & NEGATION != 0 && all & (COMPLAINT | ANY | PAST) != 0 && all & HESITATION == 0;

    // "Oslo: not for this team".
    let is_verdict = clause[0].link == Link::Colon
        && clause[0].start == window.rest()[0].start
        && clause[0].is(AGAINST)
        && !clause[0].is(NO | VERB | AUXILIARY);
    let ordered = is_verdict || is_about && all & (NEGATION | REJECTION) != 0 && !is_mild;
    let wished = ordered || is_objection;
    let named = wished
        || all & AGAINST != 0 && (is_about || is_contrast || all & REFERENCE != 0 && !is_order)
        || !is_order && clause.iter().any(|word| word.is(ELSE | REJECTION) && !word.is(BE))
        || all & COMPLAINT != 0 && clause.len() <= 2 && !is_order;
    match shape {
        // A condition or a threat is about something else: "…or it won't arrive".
        _ if is_praise(clause) || all & CONDITION != 0 && !is_contrast || clause[0].is(OR) => false,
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
