//! Whether a cue near a mention is about that mention.

use super::search::Cue;
use crate::reading::class::*;
use crate::reading::clause::without_determiners;
use crate::reading::table::keys;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::is_unspaced;

/// How many words may lie between a cue such as "leaving" and its mention.
const REACH: usize = 6;

/// Whether `cue`, which comes before the mention, introduces it.
pub(super) fn leads(window: &Window<'_>, cue: &Cue, is_bare: bool) -> bool {
    let before = window.before();
    let (upto, between) = before.split_at(before.partition_point(|word| word.start < cue.span.end));
    let Some(holder) = upto.last() else { return false };
    let written = &window.text[cue.span.clone()];
    let has_link = |link| between.iter().chain([window.mention()]).any(|word| word.link == link);
    // The "leave" of "leave for" introduces nothing.
    let is_part = holder.is(TO) && holder.span().end > cue.span.end;
    if is_part || has_link(Link::Pause) || is_particle(written) && !has_link(Link::Colon) {
        return false;
    }

    let first = window.table.get(keys(written).next().unwrap_or_default()).class;
    let is_preposition = first & VERB == 0 && (first | holder.class) & PREPOSITION != 0;
    if is_bare {
        between.len() <= 2
            && between.iter().all(|word| word.is(BE | TO | OF | FILLER | MODAL | WISH))
    } else if is_preposition && !written.starts_with(is_unspaced) {
        starts_noun_phrase(between)
    } else {
        stays_with_cue(window, holder, between)
    }
}

/// "To Ana's savings" and "to the city of Oslo", but not "to fly on Monday".
fn starts_noun_phrase(words: &[Word]) -> bool {
    let Some((first, last)) = words.first().zip(words.last()) else { return true };
    let may_be_verb =
        first.is(VERB) || first.is_content() && !first.is(DETERMINER | FILLER) && words.len() > 2;
    let is_unbroken = classes(words) & (PREPOSITION | CONJUNCTION | SUBJECT | TENSED) == 0;
    !may_be_verb && (is_unbroken && words.len() <= 4 || last.is(OF) && words.len() <= 3)
}

/// "Leaving from Oslo on Monday" leaves on Monday, and "leaving today for Oslo" goes to Oslo.
fn stays_with_cue(window: &Window<'_>, cue: &Word, between: &[Word]) -> bool {
    let turns = cue.is(VERB)
        && without_determiners(between).last().is_some_and(|word| word.is(FOR | TO | FROM));
    let moves_on = |word: &Word| word.is(CONJUNCTION | SPEAKER) || word.is(VERB) && !word.is(NOUN);
    !turns
        && !between.iter().any(moves_on)
        && between.iter().filter(|word| !window.is_number(word)).count() <= REACH
}

/// Whether `cue`, which comes after the mention, marks it: "Oslo as the source", "3 nights", "東京から".
pub(super) fn trails(window: &Window<'_>, cue: &Cue) -> bool {
    let right = window.right();
    let (between, from) =
        right.split_at(right.partition_point(|word| word.span().end <= cue.span.start));
    if is_particle(&window.text[cue.span.clone()]) {
        return between.is_empty();
    }
    let is_attached =
        matches!(without_determiners(between), [link] if link.is(AS | BE)) || between.is_empty();
    // In "Oslo target: Bergen" the cue is about what follows it.
    let leads_on = match from.iter().find(|word| word.start >= cue.span.end) {
        Some(next) => next.is(BE) || next.class == 0 && !between.is_empty(),
        None => window.closing() == Link::Colon,
    };
    window.is_english && is_attached && !leads_on && from.first().is_some_and(Word::is_content)
}

/// Japanese and Korean particles, and Hindi postpositions, follow what they mark.
fn is_particle(cue: &str) -> bool {
    cue.starts_with(|c| matches!(c, 'ぁ'..='ゖ' | '가'..='힣' | '\u{900}'..='\u{97f}'))
}
