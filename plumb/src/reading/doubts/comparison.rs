//! "Cheaper than Oslo", "like the Oslo one", "Oslo-style".

use crate::reading::class::*;
use crate::reading::clause::is_request;
use crate::reading::shape::is_liking;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::Key;

pub(super) fn is_compared(window: &Window<'_>) -> bool {
    if !window.clause_holds(COMPARISON | LIKENESS | LIKE | AS) {
        return false;
    }
    let is_weighed = classes(window.right()) & COMPARISON != 0
        && window.closing() == Link::Question
        && !window.left().iter().any(|word| word.is(VERB | WISH));
    is_weighed || is_model(window) || (0..window.left().len()).any(|at| compares(window, at))
}

/// "Oslo-style", "an Oslo alternative", "東京より".
fn is_model(window: &Window<'_>) -> bool {
    let Some(next) = window.right().first() else { return false };
    // "Cook it Indian style" asks for the style itself.
    let is_manner = next.is(NOUN) && window.right().get(1).is_none_or(|word| word.is(NOUN));
    next.is(LIKENESS) && (next.link == Link::Hyphen || !next.is(LIKE) && !is_manner)
        || next.is(COMPARISON) && !window.is_english
}

/// Whether word `at` of the clause compares something with the mention.
fn compares(window: &Window<'_>, at: usize) -> bool {
    let left = window.left();
    let (before, word, between) = (&left[..at], &left[at], &left[at + 1..]);
    if gives_example(window, at) {
        false
    } else if word.is(COMPARISON) {
        // "More than 8 GB in Oslo" compares the number.
        !between.first().is_some_and(|next| window.is_number(next))
            && !goes_elsewhere(between)
            && (classes(between) & SUBJECT == 0 || between[0].is(SUBJECT | ASKING))
    } else if word.is(LIKE) {
        // "Events like jazz" names a kind, and "what is it like in Oslo" a place.
        let is_plural = |word| window.has_ending(word, "s") && word.is_content();
        let names_kind = before.last().is_some_and(is_plural)
            && classes(between) & DETERMINER == 0
            && classes(window.rest()) & BUT == 0;
        let is_other = between.first().is_some_and(|next| next.is(PREPOSITION))
            || between.len() > 5
            || goes_elsewhere(between);
        let asks_how = classes(before) & ASKING != 0 && classes(window.rest()) & BUT == 0;
        !is_liking(&left[..=at]) && !names_kind && !is_other && !asks_how
    } else {
        // "As fast as", "the same price as".
        word.is(AS) && classes(&before[at.saturating_sub(4)..]) & AS != 0
    }
}

/// "Something to do, like a concert" and "places such as a museum" ask for one of that kind.
fn gives_example(window: &Window<'_>, at: usize) -> bool {
    let left = window.left();
    let is_example = left[at].is(LIKE) || window.written(&left[at]).eq_ignore_ascii_case("such as");
    let is_vague = |word: &Word| {
        word.key == Key::of("something") || word.is_content() && window.has_ending(word, "s")
    };
    is_example
        && matches!(&left[at + 1..], [a] if a.is_indefinite())
        && (at == 0 || left[..at].iter().any(is_vague) && classes(&left[..at]) & RELATIVE == 0)
        && window.others().chain([&left[..at]]).any(is_request)
        && (classes(window.right()) | classes(window.rest())) & (BUT | REFUSAL | WITHOUT | OTHER)
            == 0
}

/// "Events similar to Glastonbury in Oslo" has its yardstick before the mention, and "like the one
/// in Oslo" has not.
fn goes_elsewhere(between: &[Word]) -> bool {
    matches!(between, [first, .., place] if first.class == 0 && place.is(PLACE) && classes(between) & (GRAMMAR & !PREPOSITION) == 0)
}
