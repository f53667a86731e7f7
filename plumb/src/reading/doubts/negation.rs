//! "Not Oslo", "anywhere but Oslo", "without Oslo", "Oslo-free".

use crate::reading::Doubt;
use crate::reading::class::*;
use crate::reading::clause::{is_fragment, lead};
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};

pub(super) fn doubt(window: &Window<'_>) -> Option<Doubt> {
    is_negated(window).then(|| if is_unit(window) { Doubt::NegatedCount } else { Doubt::Negated })
}

/// Whether the term only goes with a number, which is what is negated: "$40, not $100".
fn is_unit(window: &Window<'_>) -> bool {
    let sign = window.right().first().filter(|next| next.link == Link::Tight);
    window.is_term
        && window.left().last().into_iter().chain(sign).any(|word| window.is_number(word))
}

fn is_negated(window: &Window<'_>) -> bool {
    // Many languages put the negation last.
    let after = if window.is_english { 0 } else { classes(window.right()) };
    window.holds(REFUSAL)
        && ((classes(window.left()) | after) & REFUSAL != 0
            || is_interrupted(window)
            || follows_aside(window))
        || window.holds(WITHOUT | LACKING) && is_done_without(window)
        || window.clause_holds(BUT) && is_excepted(window)
        || window.clause_holds(FROM) && is_refrained_from(window)
        || is_unticked(window)
        || follows_not_sign(window)
}

/// "Without" ends with its noun: "a VM without backups in Oslo" asks for Oslo.
fn is_done_without(window: &Window<'_>) -> bool {
    let left = window.left();
    let before = left.iter().rposition(|word| word.is(WITHOUT)).is_some_and(|without| {
        let between = &left[without + 1..];
        between.first().is_some_and(|first| window.is_gerund(first) || first.is(VERB | PREPOSITION))
            || classes(between) & (PREPOSITION | WISH | SUBJECT) == 0
    });
    before
        || window.right().first().is_some_and(|next| next.is(LACKING) && next.link == Link::Hyphen)
}

/// "Refrain from using Oslo".
fn is_refrained_from(window: &Window<'_>) -> bool {
    window
        .left()
        .windows(2)
        .any(|pair| pair[0].is(FROM) && pair[1].is(VERB) && window.is_gerund(&pair[1]))
}

/// "Any region but Oslo".
fn is_excepted(window: &Window<'_>) -> bool {
    matches!(window.left(), [but, rest @ ..] if but.is(BUT) && is_fragment(rest))
        && window.earlier().next().is_some_and(|clause| classes(clause) & ANY != 0)
}

/// "Do not, under any circumstances, use Oslo".
fn is_interrupted(window: &Window<'_>) -> bool {
    let resumes = window.left().first().is_none_or(|first| !first.is(CONJUNCTION))
        && classes(lead(window.left())) & SUBJECT == 0;
    resumes
        && window.earlier().any(|clause| {
            let last = clause.iter().rfind(|word| !word.is(FILLER | WISH));
            last.is_some_and(|word| word.is(NEGATION) && !word.is(NO) && word.link != Link::Colon)
        })
}

/// "Don't put logs, caches, etc., in Oslo", "don't put the files (logs etc.) in Oslo".
fn follows_aside(window: &Window<'_>) -> bool {
    let Some(first) = window.left().first().filter(|first| first.is(PREPOSITION)) else {
        return false;
    };
    let before = window.text[..first.start].trim_end();
    let forbids = |clause: &[Word]| classes(clause) & NEGATION != 0 && classes(clause) & VERB != 0;
    // A negation inside the brackets ends with them.
    (before.ends_with(".,") || before.ends_with(')'))
        && window.earlier().skip(usize::from(before.ends_with(')'))).any(forbids)
}

/// "Region: !Oslo", but not "Hello!Oslo please".
fn follows_not_sign(window: &Window<'_>) -> bool {
    match window.text.as_bytes()[..window.mention().start] {
        [b'!'] => true,
        [.., before, b'!'] => before.is_ascii_whitespace() || b":=,([{&|\"'`".contains(&before),
        _ => false,
    }
}

/// "- [ ] Oslo".
fn is_unticked(window: &Window<'_>) -> bool {
    let start = window.left().first().unwrap_or(window.mention()).start;
    let before = window.text.as_bytes()[..start].trim_ascii_end();
    before.ends_with(b"[ ]") || before.ends_with(b"( )") || before.ends_with("☐".as_bytes())
}
