//! Where cues are written near a mention.

use std::ops::Range;

use smallvec::SmallVec;

use super::Roles;
use crate::reading::Cues;
use crate::reading::class::VERB;
use crate::reading::table::keys;
use crate::reading::window::Window;
use crate::text::{Key, Kind, Token, tokens, tokens_in};

/// How many words are searched before a mention, and after it.
const BEFORE: usize = 12;
const AFTER: usize = 4;

/// A place where the cue of some roles is written.
pub(super) struct Cue {
    pub(super) span: Range<usize>,
    pub(super) roles: Roles,
}

/// Every cue near the window's mention, from left to right and the longest first.
pub(super) fn around(window: &Window<'_>, roles: &[Cues<'_>]) -> SmallVec<[Cue; 8]> {
    let (before, mention) = (window.before(), window.mention());
    let first = before.get(before.len().saturating_sub(BEFORE)).unwrap_or(mention);
    let last = window.right().iter().take(AFTER).next_back().unwrap_or(mention);
    let is_word = |token: &Token| !matches!(token.kind, Kind::Symbol('-' | '\'' | '_'));
    let near = tokens_in(window.text, first.start..last.span().end).filter(is_word);
    let words: SmallVec<[Token; 64]> = near.take(64).collect();

    let mut found = SmallVec::<[Cue; 8]>::new();
    for (role, cues) in roles.iter().enumerate() {
        for span in cues.iter().flat_map(|cue| occurrences(window, &words, cue)) {
            match found.iter_mut().find(|cue| cue.span == span) {
                Some(cue) => cue.roles |= 1 << role,
                None => found.push(Cue { span, roles: 1 << role }),
            }
        }
    }
    found.sort_unstable_by_key(|cue| (cue.span.start, usize::MAX - cue.span.end));
    found
}

fn occurrences(
    window: &Window<'_>,
    words: &[Token],
    cue: &str,
) -> impl Iterator<Item = Range<usize>> {
    let mut rest = keys(cue);
    // A cue without words, such as "->", is known by its last symbol.
    let first = rest.next().or_else(|| Some(tokens(cue).last()?.key)).unwrap_or_default();
    (0..words.len()).filter_map(move |at| {
        if words[at].key != first && !is_form_of(&window.text[words[at].span()], cue) {
            return None;
        }
        // An object may part a verb from its particle: "pick the car up".
        let is_separable = window.table.get(first).class & VERB != 0 && rest.clone().count() == 1;
        let last = last_word(&words[at..], rest.clone(), if is_separable { 2 } else { 0 })?;
        Some(words[at].start..last.end)
    })
}

/// The last word of a cue that starts `words`, and goes on with `rest` after at most `gap` others.
fn last_word(
    words: &[Token],
    rest: impl Iterator<Item = Key> + Clone,
    gap: usize,
) -> Option<&Token> {
    let length = rest.clone().count();
    let is_rest = |next: &[Token]| rest.clone().eq(next.iter().map(|word| word.key));
    let skipped =
        (0..=gap).find(|skipped| words.get(skipped + 1..=skipped + length).is_some_and(is_rest))?;
    words.get(skipped + length)
}

/// Whether `word` is an English form of the first word of `cue`, as "checking" is of "check in".
fn is_form_of(word: &str, cue: &str) -> bool {
    let stem =
        word.strip_suffix("ing").or_else(|| word.strip_suffix('s')).filter(|stem| stem.len() >= 4);
    let Some((stem, (start, rest))) =
        stem.and_then(|stem| Some((stem, cue.split_at_checked(stem.len())?)))
    else {
        return false;
    };
    let rest = rest.strip_prefix('e').unwrap_or(rest);
    start.eq_ignore_ascii_case(stem) && (rest.is_empty() || rest.starts_with(' '))
}
