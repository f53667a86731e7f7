//! "We're a small firm and need shirts", "for the Oslo team", "Oslo's prices".

use crate::reading::Casing;
use crate::reading::class::*;
use crate::reading::clause::{is_request, lead, without_determiners};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Link, classes};
use crate::text::Key;

/// Words by which a request turns away from what was said.
const TURNING: Class = REFUSAL | LEAVING | MOVING | OTHER | ELSE | BUT | COMPARISON | LIKE | OFF;

pub(super) fn is_background(window: &Window<'_>, shape: Shape) -> bool {
    let is_aside = match shape {
        Shape::Action => return false,
        Shape::Told => true,
        Shape::Stated => {
            !is_particular(window) && (is_quality(window) || window.others().any(is_request))
        }
        _ => false,
    };
    is_aside && !is_taken_up(window) || describes_people(window) || is_owner(window)
}

/// A fact that fills in a request: "I'm in Oslo", "our carrier is Posten", "it's a Rust project".
fn is_particular(window: &Window<'_>) -> bool {
    let is_proper =
        Casing::of(window.written(window.mention())) != Casing::Lower && window.capitals_tell();
    let is_last = window.right().iter().all(|word| word.is(FILLER | NOUN));
    let left = lead(window.left());
    match without_determiners(left) {
        _ if window.is_pointed_at() || classes(left) & WISH != 0 => true,
        [.., be] if be.is(BE) && is_proper => true,
        [.., be] if be.is(BE) && be.is(SUBJECT) => is_last,
        [.., subject, be] if be.is(BE) => subject.is(NOUN | REFERENCE) && is_last,
        [] => false,
        [.., verb] if verb.is(SOURCING) && !verb.is(GERUND) => classes(left) & SPEAKER != 0,
        [.., place] => place.is(PLACE) && classes(left) & (SPEAKER | NOUN | REFERENCE) != 0,
    }
}

/// "Disk space is low".
fn is_quality(window: &Window<'_>) -> bool {
    matches!(window.left(), [.., subject, be] if be.is(BE) && subject.is_content())
}

/// "…, so use that".
fn is_taken_up(window: &Window<'_>) -> bool {
    let next =
        window.later().next().filter(|next| is_request(next) && classes(next) & TURNING == 0);
    let body = lead(next.unwrap_or_default());
    // After praise "it" and "them" are the value too: "UPS was great, use them again".
    let is_praised = classes(window.right()) & (APPROVAL | AGAINST | SUBJECT) == APPROVAL;
    let Some(that) =
        body.iter().position(|word| word.is(REFERENCE) && (is_praised || !word.is(OBJECT)))
    else {
        return false;
    };
    let (before, after) = (&body[..that], &body[that + 1..]);
    let is_object = before.last().is_some_and(|word| word.is(FOR | PLACE))
        || !before.iter().any(|word| word.is_content() && !word.is(VERB));
    let after = after.split(|word| word.is(PREPOSITION) && classes(before) & SPEAKER != 0).next();
    is_object
        && after.unwrap_or_default().iter().all(|word| word.is(FILLER | NOUN | APPROVAL | ARTICLE))
}

/// "Never tried yoga before, sign me up": what has not been had yet is then wished for.
pub(super) fn is_new_and_wanted(window: &Window<'_>) -> bool {
    const TRYING: [Key; 3] = [Key::ascii("go"), Key::ascii("do"), Key::ascii("try")];
    if !window.clause_holds(NEGATION) || !window.is_english {
        return false;
    }
    let (left, right) = (classes(window.left()), classes(window.right()));
    let is_untried = window
        .left()
        .iter()
        .any(|word| word.is(PAST | PARTICIPLE | FINITE) || window.ends_in(word, "ed"))
        && window.left().iter().any(|word| word.is(NEGATION) && !word.is(PAST | MODAL | NO))
        && window.left().last().is_some_and(|word| !word.is(DETERMINER) || word.is_indefinite())
        && (left | right) & (WISH | LIKING | REJECTION | COMPLAINT | EXCLUSION | APPROVAL) == 0;
    is_untried
        && window.later().next().is_some_and(|next| {
            let wishes = next.iter().any(|word| word.is(WISH) && !word.is(APPROVAL))
                && next
                    .iter()
                    .all(|word| !word.is(VERB) || word.is(NOUN) || TRYING.contains(&word.key));
            // "Order me some".
            let orders_one = is_request(next) && next[next.len() - 1].is(ARTICLE);
            (wishes || orders_one)
                && classes(next) & ADDRESSING == 0
                && next.iter().all(|word| word.class != 0)
        })
        && classes(&window.rest()[1..]) & TURNING == 0
}

/// "For the Oslo team" says who it is for.
fn describes_people(window: &Window<'_>) -> bool {
    window.right().first().is_some_and(|next| next.is(PARTY))
        && window.is_term
        && without_determiners(window.left())
            .last()
            .is_none_or(|word| !word.is(PREPOSITION | VERB) || word.is(FOR))
}

/// "Beat Oslo's price".
fn is_owner(window: &Window<'_>) -> bool {
    matches!(window.right(), [s, owned, ..] if s.link == Link::Apostrophe && !owned.is(NOUN) && owned.is_content())
        && window.is_english
        && Casing::of(window.written(window.mention())) != Casing::Lower
        && window.left().last().is_some_and(|word| !word.is(PREPOSITION | WISH | OBJECT))
}
