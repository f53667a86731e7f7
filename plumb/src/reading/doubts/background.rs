//! "We're a small firm and need shirts", "for the Oslo team", "Oslo's prices".

use crate::reading::Casing;
use crate::reading::class::*;
use crate::reading::clause::{is_request, lead, without_determiners};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn is_background(window: &Window<'_>, shape: Shape) -> bool {
    let is_aside = match shape {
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
    let is_proper = Casing::of(window.written(window.mention())) != Casing::Lower;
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
    const TURNING: Class =
        REFUSAL | LEAVING | MOVING | OTHER | ELSE | BUT | COMPARISON | LIKE | OFF;
    let next =
        window.later().next().filter(|next| is_request(next) && classes(next) & TURNING == 0);
    let body = lead(next.unwrap_or_default());
    let Some(that) = body.iter().position(|word| word.is(REFERENCE) && !word.is(OBJECT)) else {
        return false;
    };
    let (before, after) = (&body[..that], &body[that + 1..]);
    let is_object = before.last().is_some_and(|word| word.is(FOR | PLACE))
        || !before.iter().any(Word::is_content);
    is_object && after.iter().all(|word| word.is(FILLER | NOUN | APPROVAL | ARTICLE))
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
