//! "Cheaper than Oslo", "like the Oslo one", "Oslo-style".

use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Link, classes};

pub(super) fn is_compared(window: &Window<'_>) -> bool {
    let left = window.left();
    let follows = window.right().first().is_some_and(|next| {
        next.is(LIKENESS) && (next.link == Link::Hyphen || !next.is(LIKE))
            || !window.is_english && next.is(COMPARISON)
    });
    follows
        || left.iter().enumerate().any(|(index, word)| {
            let between = &left[index + 1..];
            let previous = left[..index].iter().rfind(|word| !word.is(FILLER));
            if word.is(COMPARISON) {
                // "More than 8 GB in Oslo" compares the number.
                !between
                    .first()
                    .is_some_and(|next| window.written(next).starts_with(char::is_numeric))
            } else if word.is(LIKE) {
                // Not in "I like Oslo" or "what is it like in Oslo".
                let is_verb = previous
                    .is_some_and(|word| word.is(SUBJECT | MODAL | AUXILIARY) && !word.is(OBJECT));
                !is_verb
                    && classes(left) & ASKING == 0
                    && between.first().is_none_or(|next| !next.is(TO))
            } else {
                let is_second = word.is(AS)
                    && index >= 2
                    && classes(&left[index.saturating_sub(3)..index]) & AS != 0;
                is_second
                    || word.is(AS)
                        && left[..index]
                            .iter()
                            .any(|word| window.written(word).eq_ignore_ascii_case("same"))
            }
        })
}
