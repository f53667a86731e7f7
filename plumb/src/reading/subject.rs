//! A mention as the subject of its clause: "Oslo keeps letting us down", "Oslo is fine".

use super::class::*;
use super::clause::{is_command, is_praise, lead, without_determiners};
use super::window::Window;
use super::word::{Link, Word, classes};

/// What is said about the mention, if it is the subject of its clause or a part of it.
#[inline]
pub(super) fn predicate<'a>(window: &'a Window<'_>) -> Option<&'a [Word]> {
    let (left, right) = (lead(window.left()), window.right());
    // "In Oslo will it rain".
    let is_fronted = left.first().is_some_and(|first| first.is(PREPOSITION) && !first.is(GERUND));
    let has_verb = classes(left) & (SUBJECT | TENSED | WISH | ASKING) != 0
        || is_command(left) && !window.is_gerund(&left[0]);
    if is_fronted && classes(right) & (AGAINST | PAST) == 0 {
        None
    } else if !window.is_english {
        let is_first = left.is_empty()
            || without_determiners(left).is_empty() && window.may_be_name(window.mention());
        (is_first && right.first().is_some_and(is_tensed)).then_some(right)
    } else if has_verb {
        of_inner_clause(window, left)
    } else {
        of_own_clause(window).or_else(|| resumed(window))
    }
}

fn is_tensed(word: &Word) -> bool {
    word.is(TENSED) && !word.is(SUBJECT | PREPOSITION)
}

/// "Anything in Oslo lags".
fn of_own_clause<'a>(window: &'a Window<'_>) -> Option<&'a [Word]> {
    let right = window.right();
    let end =
        right.iter().position(|word| word.is(RELATIVE | ASKING | SUBJECT | TO | CONDITION | AND));
    let is_verb = |at: &usize| {
        // The "half" of "Oslo with half a terabyte" is no verb.
        let may_be_verb = *at < 3 && classes(&right[..*at]) & (PREPOSITION | DETERMINER) == 0;
        is_tensed(&right[*at]) || may_be_verb && looks_like_verb(window, &right[*at..])
    };
    let predicate = &right[(0..end.unwrap_or(right.len())).find(is_verb)?..];
    // "Today will it rain?" has another subject.
    let is_inverted =
        matches!(predicate, [verb, subject, ..] if verb.is(TENSED) && subject.is(SUBJECT));
    (!is_inverted || window.closing() != Link::Question).then_some(predicate)
}

/// Whether the first of `words` is an English verb, going by its ending and by what follows.
fn looks_like_verb(window: &Window<'_>, words: &[Word]) -> bool {
    let word = &words[0];
    let is_past = (word.is(PARTICIPLE) || window.ends_in(word, "ed")) && !word.is(WISH | APPROVAL);
    let Some(next) = words.get(1) else { return is_past };
    let is_unknown = word.class == 0 && !window.is_number(word) && !window.is_name(word);
    let may_be_verb = is_unknown || word.is(VERB) || word.is(WISH) && !word.is(APPROVAL);
    let has_object = next.is(DETERMINER | OBJECT | COMPLAINT) && !next.is(RELATIVE);

    let ends_as_verb = is_past && (!next.is_content() || window.is_number(next));
    // "Oslo asked me".
    let has_person =
        next.is(OBJECT) && !next.is(REFERENCE) && !word.is(GRAMMAR | FILLER | APPROVAL);
    // "Oslo's too far".
    let is_contracted = word.link == Link::Apostrophe && !next.is_content();

    may_be_verb && has_object && !window.is_gerund(word)
        || ends_as_verb
        || has_person
        || is_contracted
}

/// "I think Oslo is full".
fn of_inner_clause<'a>(window: &'a Window<'_>, left: &[Word]) -> Option<&'a [Word]> {
    if !window.clause_holds(TENSED) {
        return None;
    }
    let right = window.right();
    let nouns =
        right.iter().take(2).take_while(|word| word.is_content() || word.is(FILLER)).count();
    let predicate = Some(&right[nouns..]).filter(|rest| rest.first().is_some_and(is_tensed))?;
    let previous = without_determiners(left).last()?;
    // "See what Oslo has" asks, and "note that Oslo is full" does not.
    let asks = classes(left) & (WISH | ASKING) != 0 || is_command(left) || window.is_question();
    let is_inner = !asks
        || classes(predicate) & (AGAINST) != 0
        || predicate[0].is(PAST) && previous.is(ASKING | RELATIVE) && !window.is_question();
    Some(predicate).filter(|_| is_inner && !previous.is(PREPOSITION))
}

/// "Oslo, sadly, is full".
fn resumed<'a>(window: &'a Window<'_>) -> Option<&'a [Word]> {
    window.later().take(2).take_while(|clause| clause[0].link == Link::Pause).find(|clause| {
        matches!(clause, [verb, next, ..] if verb.is(BE | FINITE | PAST)
            && !verb.is(SUBJECT | AUXILIARY | WISH)
            && !next.is(SUBJECT | REFERENCE))
    })
}

/// Whether `predicate` accepts the mention.
pub(super) fn approves(window: &Window<'_>, predicate: &[Word]) -> bool {
    let end = predicate.iter().position(|word| word.is(FOR | WITHOUT)).unwrap_or(predicate.len());
    let all = classes(&predicate[..end]);
    let is_liked = all & APPROVAL != 0
        || all & (WISH | LIKE | LIKING) != 0
            && all & (SPEAKER | ASKING) != 0
            && all & COMPARISON == 0;
    // "Oslo is the destination".
    let identifies = matches!(predicate, [be, the, .., noun] if be.is(BE) && the.is(DETERMINER) && noun.is(NOUN))
        && predicate.len() <= 4
        && all & FORMER == 0;
    let is_old = classes(window.left()) & FORMER != 0;
    is_praise(predicate)
        || (is_liked || identifies) && !is_old && all & (AGAINST | PAST | LEAVING | HEDGE) == 0
}
