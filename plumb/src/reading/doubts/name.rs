//! "Ask Sydney", "the Black Cat Bar", "pro-life", "our Oslo team".

use crate::reading::Casing;
use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

/// Whether a term that the table writes in `casing` is a person, or part of a name or compound.
pub(in crate::reading) fn is_name_part(window: &Window<'_>, casing: Casing) -> bool {
    let mention = window.mention();
    let (previous, next) = (window.left().last(), window.right().first());
    let in_compound = window.is_english
        && (mention.link == Link::Hyphen && previous.is_some_and(|word| !word.is(NOUN))
            || next.is_some_and(|word| word.link == Link::Hyphen && !word.is(NOUN)));
    in_compound
        || previous.is_some_and(|word| word.is(NAMING))
        || Casing::of(window.written(mention)) == Casing::Title
            && window.is_english
            && (is_person(window) || is_in_name(window, casing))
}

fn is_person(window: &Window<'_>) -> bool {
    window.left().last().is_some_and(|word| word.is(ADDRESSING))
}

fn is_in_name(window: &Window<'_>, casing: Casing) -> bool {
    let is_name = |word: &Word| {
        word.link == Link::Space && word.is_content() && !word.is(NOUN) && window.is_name(word)
    };
    let (left, right) = (window.left(), window.right());
    let follows = left.last().is_some_and(is_name);
    let leads = right.first().is_some_and(is_name);
    if casing == Casing::Lower {
        follows || leads
    } else {
        // A place is often written with the one that holds it: "in Paris France".
        let is_place = classes(&left[left.len().saturating_sub(4)..]) & PREPOSITION != 0;
        (follows || leads) && !is_place
    }
}

/// "For the Oslo team" says who it is for.
pub(super) fn describes_people(window: &Window<'_>) -> bool {
    let preposition = window.left().iter().rfind(|word| !word.is(DETERMINER));
    window.right().first().is_some_and(|next| {
        next.is(PARTY)
            && preposition.is_none_or(|word| !word.is(PREPOSITION | VERB) || word.is(FOR))
    })
}
