//! "Oslo. Scratch that", "Oslo, no wait", "~~Oslo~~".

use crate::reading::class::*;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::{Key, find};

pub(super) fn is_retracted(window: &Window<'_>) -> bool {
    let wavers = |clause: &[Word]| {
        (hesitates(clause) && !window.is_other_value(clause) || turns_away(clause))
            && !is_tag(window, clause)
            && !is_parting_apology(window, clause)
    };
    let is_taken_back =
        || classes(window.right()) & RETRACTION != 0 || window.later().any(takes_back);
    window.holds(RETRACTION) && is_taken_back()
        || window.holds(HESITATION | ELSE | OTHER) && window.later().any(wavers)
        || is_struck_out(window)
        || is_struck_through(window)
        || is_starred_over(window)
}

/// "Sorry, typo", but not "the footer has a typo".
fn takes_back(clause: &[Word]) -> bool {
    clause.iter().position(|word| word.is(RETRACTION)).is_some_and(|at| {
        let before = &clause[..at];
        !(before.iter().any(Word::is_content) && before[at - 1].is(DETERMINER | BE | TO))
    })
}

/// The "actually" or "instead" that only ends a sentence: "in Oslo, actually."
fn is_tag(window: &Window<'_>, clause: &[Word]) -> bool {
    matches!(clause, [tag] if tag.link == Link::Pause && tag.is(FILLER | ELSE))
        && window
            .rest()
            .iter()
            .find(|word| word.start > clause[0].start)
            .is_none_or(|next| next.link >= Link::Stop)
}

/// A "sorry" that nothing follows corrects nothing.
fn is_parting_apology(window: &Window<'_>, clause: &[Word]) -> bool {
    matches!(clause, [sorry] if sorry.key == Key::ascii("sorry")
        && window.text[sorry.span().end..].trim_start_matches(['.', '!', ' ']).is_empty())
}

/// A clause that is only "wait" or "no", or that starts again with "actually".
fn hesitates(clause: &[Word]) -> bool {
    let is_idle = |word: &Word| word.is(HESITATION | FILLER | CONJUNCTION);
    classes(clause) & HESITATION != 0
        && (clause.iter().all(is_idle) || clause[0].is(HESITATION) && clause[0].is(FILLER))
}

/// "…use Bergen instead", "…take a cheaper one".
fn turns_away(clause: &[Word]) -> bool {
    let is_another = matches!(clause, [.., other, one] if other.class == OTHER && one.is(ARTICLE));
    let last = clause.iter().rfind(|word| word.is(ELSE) || !word.is(FILLER | APPROVAL));
    (is_another || last.is_some_and(|last| last.is(ELSE)))
        && classes(clause) & (REFUSAL | COMPLAINT) == 0
}

fn is_struck_out(window: &Window<'_>) -> bool {
    const REACH: usize = 48;
    let start = window.mention().start;
    let before = &window.text.as_bytes()[start.saturating_sub(REACH)..start];
    // An opening mark touches the word after it, and a closing one the word before.
    find(window.text.as_bytes(), start - before.len()..start, |byte| byte == b'~').is_some()
        && before.windows(2).rposition(|pair| pair == b"~~").is_some_and(|mark| {
            before[..mark].last().is_none_or(|byte| !byte.is_ascii_alphanumeric())
                && before.get(mark + 2).is_none_or(|byte| !byte.is_ascii_whitespace())
        })
}

/// Whether the mention's letters carry combining strokes.
fn is_struck_through(window: &Window<'_>) -> bool {
    // Each of them starts with this byte.
    find(window.text.as_bytes(), window.mention().span(), |byte| byte == 0xcc).is_some()
        && window.written(window.mention()).contains(|c| matches!(c, '\u{335}'..='\u{338}'))
}

/// A correction as it is typed in a chat: "*Bergen", on a line of its own.
fn is_starred_over(window: &Window<'_>) -> bool {
    window.closing() == Link::Line
        && window.later().next().is_some_and(|clause| {
            let after = &window.text[clause[clause.len() - 1].span().end..];
            clause.len() <= 2
                && window.text[..clause[0].start]
                    .strip_suffix('*')
                    .is_some_and(|above| above.ends_with(['\n', '\r']))
                && !after.starts_with(['*', ':'])
        })
}
