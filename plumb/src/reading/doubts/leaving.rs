//! "Move off Oslo", "we're dropping Oslo", "stop hosting in Oslo".

use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Word, classes};

pub(super) fn is_being_left(window: &Window<'_>) -> bool {
    let (left, right) = (window.left(), window.right());
    let previous = left.iter().rfind(|word| !word.is(DETERMINER | FORMER));
    let goes_on = right.iter().take(3).any(|word| word.is(TO));
    if previous.is_some_and(|word| word.is(FROM)) {
        let is_plain_from =
            previous.is_some_and(|word| window.written(word).eq_ignore_ascii_case("from"));
        let moves = classes(left) & (MOVING | LEAVING | OTHER) != 0
            || classes(left) & OBJECT != 0 && !is_plain_from;
        if moves
            || goes_on
            || previous.is_some_and(|word| {
                !is_plain_from
                    && word.link > crate::reading::word::Link::Hyphen
                    && left.len() > 1
                    && !left[left.len() - 2].is(VERB)
            })
        {
            return true;
        }
    }
    if right
        .first()
        .is_some_and(|next| next.is(TO) && !window.written(next).starts_with(char::is_alphabetic))
    {
        return true;
    }
    let Some(verb) = left.iter().rposition(|word| word.is(LEAVING | MOVING)) else {
        return !window.is_english && classes(right) & LEAVING != 0;
    };
    let between = &left[verb + 1..];
    let is_object = between.len() <= 3 && classes(between) & (PREPOSITION | OBJECT | AND) == 0;
    let stops = |first: &Word| window.is_gerund(first) && left[verb].is(LEAVING);
    is_object || between.first().is_some_and(stops) || !window.is_english
}
