//! "Ask Sydney", "the Black Cat Bar", "pro-life".

use crate::reading::Casing;
use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::Key;

/// Whether a term that the table writes in `casing` is a person, or part of a name or compound.
pub(in crate::reading) fn is_name_part(window: &Window<'_>, casing: Casing) -> bool {
    let previous = window.left().last().map_or(0, |word| word.class);
    let is_in_capitals =
        || (previous & ADDRESSING != 0 || is_in_name(window, casing)) && is_capitalised(window);
    previous & NAMING != 0
        || window.is_english
            && (is_in_compound(window)
                || is_addressed(window)
                || is_street(window)
                || is_in_capitals())
}

/// "Dear Sydney" and "Dr Paris" name people in any case.
fn is_addressed(window: &Window<'_>) -> bool {
    let is_title =
        |word: &Word| ["dear", "mr", "mrs", "dr", "prof"].map(Key::ascii).contains(&word.key);
    window.left().last().is_some_and(|word| word.is(ADDRESSING) && is_title(word))
}

/// "14 Maple Close", "12 coal wharf road".
fn is_street(window: &Window<'_>) -> bool {
    const STREETS: [&str; 10] =
        ["street", "road", "rd", "lane", "avenue", "ave", "close", "crescent", "boulevard", "blvd"];
    let is_street = |word: &Word| STREETS.map(Key::ascii).contains(&word.key);
    window.left().last().is_some_and(|word| word.class == 0 && window.is_number(word))
        && window
            .right()
            .iter()
            .take_while(|word| word.is_content())
            .take(3)
            .last()
            .is_some_and(is_street)
}

/// "TV series" is not, and quotes set a term apart from the names beside it.
fn is_capitalised(window: &Window<'_>) -> bool {
    let last = window.written(window.mention()).rsplit(' ').next().unwrap_or_default();

    Casing::of(last) == Casing::Title && !window.is_quoted()
}

fn is_in_compound(window: &Window<'_>) -> bool {
    let changes = |word: &Word| !word.is(NOUN | PREPOSITION | FILLER);
    window.mention().link == Link::Hyphen && window.left().last().is_some_and(changes)
        || window.right().first().is_some_and(|next| next.link == Link::Hyphen && changes(next))
}

fn is_in_name(window: &Window<'_>, casing: Casing) -> bool {
    let (left, right) = (window.left(), window.right());
    if right.is_empty() && left.last().is_none_or(|word| word.is(PLACE)) {
        return false;
    }
    let is_name = |word: &Word| word.link == Link::Space && window.may_be_name(word);
    let is_own_name =
        |word: &Word| is_name(word) && !word.is(NOUN) && !word.is(SPEAKER | PREPOSITION);
    let is_beside = left.last().is_some_and(is_own_name) || right.first().is_some_and(is_own_name);
    if casing == Casing::Lower && continues_title(window) {
        return true;
    }
    // No name follows "a": "a Rock Concert".
    if left.iter().rev().take(2).any(|word| word.is_indefinite() && !window.is_name(word))
        && !left.iter().any(|word| word.is(NAMING))
    {
        return false;
    }
    if casing == Casing::Lower {
        // A common noun has a capital for a reason: "Women of Jazz".
        let is_linked = matches!(left, [.., name, link] if link.is(OF | AND) && is_own_name(name))
            || matches!(right, [link, name, ..] if link.is(OF) && (is_own_name(name) || name.is(ARTICLE)));
        let is_numbered = right.first().is_some_and(|next| {
            next.link == Link::Space && window.is_number(next) && next.length > 2
        }) && right.len() == 1;
        return is_beside || (is_linked || is_numbered) && window.is_name(window.mention());
    }
    // A place is often written with the one that holds it: "in Paris France".
    let is_place = classes(&left[left.len().saturating_sub(4)..]) & PREPOSITION != 0;
    let has_article = left.iter().rev().take(2).any(|word| word.is(ARTICLE));
    is_beside && !is_place && !has_article
        || matches!(right, [one, two, ..] if is_own_name(one) && is_name(two))
}

/// "Harry's Bar", "The World Is a Game", "Cold Spring Tavern", "Song For Adam".
fn continues_title(window: &Window<'_>) -> bool {
    let is_name = |word: &Word| word.link == Link::Space && window.may_be_name(word);
    let is_after = match window.left() {
        [.., name, s] if s.link == Link::Apostrophe => {
            is_name(name) && window.right().iter().all(|word| !word.is(NOUN))
        }
        [.., first, last, a] if a.is(ARTICLE) => {
            is_name(first) && is_name(last) && last.is(GRAMMAR)
        }
        [.., first, last] => is_name(first) && is_name(last),
        _ => false,
    };
    let is_before = matches!(window.right(), [link, name, ..]
        if link.is(PREPOSITION) && is_name(link) && is_name(name));
    (is_after || is_before)
        && window.before().iter().any(|word| window.written(word).starts_with(char::is_lowercase))
}
