//! "Move off Oslo", "we're dropping Oslo", "stop hosting in Oslo".

use crate::reading::Doubt;
use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Word, classes};
use crate::text::Key;

pub(super) fn doubt(window: &Window<'_>) -> Option<Doubt> {
    if !window.clause_holds(FROM | OFF | LEAVING | MOVING) && !points_on(window) {
        return None;
    }
    let is_left = is_starting_point(window) || is_given_up(window);
    // "Switch from basic to pro" leaves no doubt which of the two is meant.
    let is_replaced = classes(window.left()) & SWITCHING != 0 && goes_on(window);
    is_left.then_some(if is_replaced { Doubt::Replaced } else { Doubt::Leaving })
}

/// "Oslo → Bergen".
fn points_on(window: &Window<'_>) -> bool {
    window.right().first().is_some_and(|next| next.is(TO) && !next.is(PREPOSITION))
}

fn goes_on(window: &Window<'_>) -> bool {
    window.right().iter().take(3).any(|word| word.is(TO))
}

fn is_starting_point(window: &Window<'_>) -> bool {
    let left = window.left();
    let all = classes(left);

    match left.iter().rfind(|word| !word.is(DETERMINER | FORMER)) {
        _ if points_on(window) => true,
        // "Take me off the Tuesday Zumba list".
        Some(word) if word.is(NOUN) => {
            matches!(left, [.., me, off, the, _] if me.is(OBJECT) && off.is(OFF) && the.is(DETERMINER))
        }
        // "Turn off SMS", but not "turn off the hall light".
        Some(word) if !word.is(FROM) => {
            word.is(OFF) && word.is(VERB) && !left[left.len() - 1].is(ARTICLE)
        }
        Some(word) if word.is(OFF) => all & SOURCING == 0 || all & (MOVING | LEAVING) != 0,
        Some(_) if all & (MOVING | LEAVING | OTHER) != 0 => true,
        // "From my card to Ana" names what pays.
        Some(_) => goes_on(window) && !left[left.len() - 1].is(POSSESSIVE),
        None => false,
    }
}

fn is_given_up(window: &Window<'_>) -> bool {
    let left = window.left();
    if !window.is_english {
        return (classes(left) | classes(window.right())) & LEAVING != 0;
    }
    left.iter().rposition(|word| word.is(LEAVING | MOVING)).is_some_and(|verb| {
        let between = &left[verb + 1..];
        // "Leaving next Monday" says when.
        let is_time = between.last().is_some_and(|word| {
            word.is(ARTICLE) && word.is(NOUN | REFERENCE) || window.is_adverb()
        }) || is_departure_day(window, &left[verb]);
        let is_object =
            !is_time && between.len() <= 3 && classes(between) & (PREPOSITION | OBJECT | AND) == 0;
        is_object
            || left[verb].is(LEAVING) && between.first().is_some_and(|word| window.is_gerund(word))
    })
}

/// "We want to leave Friday next week".
fn is_departure_day(window: &Window<'_>, verb: &Word) -> bool {
    [Key::ascii("leave"), Key::ascii("leaving")].contains(&verb.key)
        && window.has_ending(window.mention(), "day")
        && window.before().iter().any(|word| word.is(SPEAKER))
        && window.right().iter().all(|word| word.class != 0 && !word.is(OFF | CONJUNCTION))
}
