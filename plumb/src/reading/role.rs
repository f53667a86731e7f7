//! Which field a mention is for, when fields have words that introduce them.

use std::ops::Range;

use smallvec::SmallVec;

use super::Cues;
use super::class::*;
use super::clause::without_determiners;
use super::table::{Table, keys};
use super::window::Window;
use super::word::{Link, Word, classes};
use crate::text::{Key, Kind, Token, is_unspaced, tokens_in};

/// A set of roles, one bit each.
pub(super) type Roles = u64;

/// How many words may lie between a cue such as "leaving" and its mention.
const REACH: usize = 6;
/// What a field's own cue would otherwise be read as.
const CUE_DOUBTS: Class = FROM
    | LEAVING
    | MOVING
    | REFUSAL
    | WITHOUT
    | COMPARISON
    | FORMER
    | HEDGE
    | ELSE
    | NAMING
    | ADDRESSING;

pub(super) enum Introduced {
    No,
    For(Roles),
    /// By different fields' cues, before and after.
    Twice,
}

/// A place where the cue of some roles is written.
struct Cue {
    span: Range<usize>,
    roles: Roles,
}

/// Finds the cue that introduces the window's mention, and stops cues from casting doubt.
/// A cue before `floor` belongs to an earlier mention.
pub(super) fn introduce(
    window: &mut Window<'_>,
    roles: &[Cues<'_>],
    floor: usize,
    is_bare: bool,
) -> Introduced {
    let span = window.mention().span();
    let before = window.before();
    let start =
        before.get(before.len().saturating_sub(2 * REACH)).map_or(span.start, |word| word.start);
    let end = window.right().iter().take(4).next_back().map_or(span.end, |word| word.span().end);
    let cues = find(window.text, start..end, roles, window.table);

    let before = cues.iter().filter(|cue| floor <= cue.span.start && cue.span.end <= span.start);
    let leading = before
        .filter(|cue| leads(window, cue, is_bare))
        .max_by_key(|cue| (cue.span.end, cue.span.len()));
    let trailing =
        cues.iter().find(|cue| cue.span.start >= span.end).filter(|cue| trails(window, cue));
    let within = cues
        .iter()
        .find(|cue| span.start <= cue.span.start && cue.span.end <= span.end && cue.span != span);
    let introduced = match (within, leading, trailing) {
        (None, Some(one), Some(other)) if one.roles != other.roles => Introduced::Twice,
        _ => {
            let cued = within
                .or(leading)
                .or(trailing)
                .map(|cue| cue.roles)
                .or_else(|| synonym(window, roles).filter(|_| !is_bare));
            let implied = || {
                range_start(window, &cues, roles)
                    .filter(|_| !is_bare && !roles.iter().any(|cues| cues.is_empty()))
            };
            cued.or_else(implied).map_or(Introduced::No, Introduced::For)
        }
    };
    if let Introduced::For(owners) = introduced {
        for cue in &cues {
            // "Leaving to Oslo" does not leave Oslo, whoever's cue "leaving" is.
            let is_whole = window
                .before()
                .iter()
                .all(|word| word.start >= cue.span.start || word.span().end <= cue.span.start);
            let own = cue.roles & owners != 0 && is_whole;
            window.clear(cue.span.clone(), if own { CUE_DOUBTS } else { FROM | LEAVING | MOVING });
        }
    }
    introduced
}

/// "Oslo to Bergen" and "Monday until Friday" leave out the first of two fields' cues.
fn range_start(window: &Window<'_>, cues: &[Cue], roles: &[Cues<'_>]) -> Option<Roles> {
    let mut right = window.right().iter().skip_while(|word| word.is(FILLER));
    let (link, next) = (right.next()?, right.next()?);
    let cue = cues.iter().find(|cue| cue.span == link.span())?;
    let is_placed =
        without_determiners(window.left()).last().is_some_and(|word| word.is(PREPOSITION));
    let ends_range = if link.is(TO) {
        window.is_name(next) && !is_placed
    } else {
        link.is(PREPOSITION) && !link.is(FROM | PLACE | FOR | OF)
    };

    introduced_like(window, roles, FROM).filter(|start| ends_range && cue.roles & start == 0)
}

/// "Towards" and "bound for" do for "to".
fn synonym(window: &Window<'_>, roles: &[Cues<'_>]) -> Option<Roles> {
    without_determiners(window.left())
        .last()
        .filter(|word| word.is(TO))
        .and_then(|_| introduced_like(window, roles, TO))
}

/// The role that has a cue of this class.
fn introduced_like(window: &Window<'_>, roles: &[Cues<'_>], class: Class) -> Option<Roles> {
    let has_class = |cue: &str| window.table.phrase(cue).class & class != 0;
    roles.iter().position(|cues| cues.iter().any(has_class)).map(|role| 1 << role)
}

/// Every cue in `text[range]`, from left to right.
fn find(text: &str, range: Range<usize>, roles: &[Cues<'_>], table: &Table) -> SmallVec<[Cue; 8]> {
    let is_word = |token: &Token| !matches!(token.kind, Kind::Symbol('-' | '\'' | '_'));
    let words: SmallVec<[Token; 64]> = tokens_in(text, range).filter(is_word).collect();
    let mut found = SmallVec::<[Cue; 8]>::new();
    for (role, cue) in
        roles.iter().enumerate().flat_map(|(role, cues)| cues.iter().map(move |cue| (role, cue)))
    {
        let mut rest = keys(cue);
        let Some(first) =
            rest.next().or_else(|| tokens_in(cue, 0..cue.len()).last().map(|sign| sign.key))
        else {
            continue;
        };
        let is_separable = table.get(first).class & VERB != 0 && rest.clone().count() == 1;
        for (index, word) in words
            .iter()
            .enumerate()
            .filter(|(_, word)| word.key == first || is_form_of(&text[word.span()], cue))
        {
            let Some(last) = phrase_end(&words[index..], rest.clone(), is_separable) else {
                continue;
            };
            let span = word.start..last.end;
            match found.iter_mut().find(|cue| cue.span == span) {
                Some(cue) => cue.roles |= 1 << role,
                None => found.push(Cue { span, roles: 1 << role }),
            }
        }
    }
    found.sort_unstable_by_key(|cue| (cue.span.start, usize::MAX - cue.span.end));
    found
}

/// The last word of a cue that starts `words` and goes on with `rest`. An object may part a verb
/// from its particle: "pick the car up".
fn phrase_end(
    words: &[Token],
    rest: impl Iterator<Item = Key> + Clone,
    is_separable: bool,
) -> Option<&Token> {
    let length = rest.clone().count();
    let is_next = |skipped: &usize| {
        words
            .get(1 + skipped..=skipped + length)
            .is_some_and(|next| rest.clone().eq(next.iter().map(|word| word.key)))
    };
    (0..=if is_separable { 2 } else { 0 }).find(is_next).map(|skipped| &words[skipped + length])
}

/// Whether `word` is an English form of the first word of `cue`, as "checking" is of "check in".
fn is_form_of(word: &str, cue: &str) -> bool {
    let Some(stem) = word.strip_suffix("ing").or_else(|| word.strip_suffix('s')) else {
        return false;
    };
    let Some((start, rest)) = cue.split_at_checked(stem.len()) else { return false };
    let rest = rest.strip_prefix('e').unwrap_or(rest);
    stem.len() >= 4
        && start.eq_ignore_ascii_case(stem)
        && (rest.is_empty() || rest.starts_with(' '))
}

/// Japanese and Korean particles, and Hindi postpositions, follow what they mark.
fn is_particle(cue: &str) -> bool {
    cue.starts_with(|c| matches!(c, 'ぁ'..='ゖ' | '가'..='힣' | '\u{900}'..='\u{97f}'))
}

fn leads(window: &Window<'_>, cue: &Cue, is_bare: bool) -> bool {
    let before = window.before();
    let (upto, between) = before.split_at(before.partition_point(|word| word.start < cue.span.end));
    let written = &window.text[cue.span.clone()];
    let mut links = between.iter().chain([window.mention()]).map(|word| word.link);
    let is_label = links.clone().any(|link| link == Link::Colon);
    if links.any(|link| link == Link::Pause) || is_particle(written) && !is_label {
        return false;
    }
    // The "leave" of "leave for" introduces nothing.
    if upto.last().is_some_and(|phrase| phrase.is(TO) && phrase.span().end > cue.span.end) {
        return false;
    }
    let all = classes(between);
    let first = window.table.get(keys(written).next().unwrap_or_default());
    let is_preposition = first.class & VERB == 0
        && (first.class & PREPOSITION != 0 || upto.last().is_some_and(|word| word.is(PREPOSITION)));
    if is_bare {
        between.len() <= 2
            && between.iter().all(|word| word.is(BE | TO | FILLER | MODAL | WISH) || word.is(OF))
    } else if is_preposition && !written.starts_with(is_unspaced) {
        // "To Amir's savings" and "to the main Oslo site", but not "to fly on Monday".
        let is_noun_phrase = between.first().is_none_or(|first| {
            !first.is(VERB)
                && (first.is(DETERMINER | FILLER) || !first.is_content() || between.len() <= 2)
        });
        let has_of = between.last().is_some_and(|word| word.is(OF));
        is_noun_phrase
            && between.len() <= 4
            && (all & (PREPOSITION | CONJUNCTION | SUBJECT | TENSED) == 0
                || has_of && between.len() <= 3)
    } else {
        // "Leaving for Oslo" goes there.
        let turns = between
            .iter()
            .rfind(|word| !word.is(DETERMINER))
            .is_some_and(|word| word.is(FOR | TO | FROM))
            && upto.last().is_some_and(|word| word.is(VERB));
        between.iter().filter(|word| !window.is_number(word)).count() <= REACH
            && !turns
            && all & (CONJUNCTION | SPEAKER) == 0
            && !between.iter().any(|word| word.is(VERB) && !word.is(NOUN))
    }
}

/// "Oslo as the source", "3 nights", "東京から".
fn trails(window: &Window<'_>, cue: &Cue) -> bool {
    let right = window.right();
    let (between, from) =
        right.split_at(right.partition_point(|word| word.span().end <= cue.span.start));
    if is_particle(&window.text[cue.span.clone()]) {
        return between.is_empty();
    }
    let after = from.iter().find(|word| word.start >= cue.span.end);
    let is_noun = from.first().is_some_and(Word::is_content);
    let leads_on = match after {
        Some(next) => next.is(BE) || next.class == 0 && !between.is_empty(),
        None => window.closing() == Link::Colon,
    };
    is_noun
        && !leads_on
        && window.is_english
        && (between.is_empty()
            || between[0].is(AS | BE) && between[1..].iter().all(|word| word.is(DETERMINER)))
}
