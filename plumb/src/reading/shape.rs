//! What kind of clause holds a mention, and so whether it can be a choice at all.

use super::class::*;
use super::window::Window;
use super::word::{Link, Word, classes};

/// How a clause presents a mention, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// A command, a question or a labelled value: "put it in Oslo", "region: Oslo".
    Ordered,
    /// "We'd like Oslo".
    Wished,
    /// Alone or approved: "Oslo, two nodes", "Oslo is fine".
    Named,
    /// A plain fact that may be meant as a choice: "we are in Oslo".
    Stated,
    /// Something is said about it: "Oslo keeps failing", "they use Oslo", "we tried Oslo".
    Told,
}

pub(super) fn shape(window: &Window<'_>) -> Shape {
    let left = lead(window.left());
    if let Some(predicate) = predicate(window) {
        return if approves(predicate) { Shape::Named } else { Shape::Told };
    }
    let all = classes(left);
    let dated = (all | classes(window.right())) & FORMER != 0;
    match left.iter().rposition(|word| word.is(WISH | DECIDED) || likes(left, word)) {
        Some(wish) if narrates(window, &left[wish + 1..], true) => Shape::Told,
        Some(wish)
            if left[wish].is(DECIDED | PARTICIPLE) || narrates(window, &left[..wish], false) =>
        {
            if dated || all & (PAST | REPORTING) != 0 {
                Shape::Told
            } else {
                Shape::Stated
            }
        }
        Some(_) if all & (SUBJECT | FINITE) != 0 => Shape::Wished,
        Some(_) => Shape::Ordered,
        None if is_command(left) || is_question(window, left) => {
            if narrates(window, &left[1..], true) && dated { Shape::Told } else { Shape::Ordered }
        }
        None if dated || narrates(window, left, false) => Shape::Told,
        None if all & (SUBJECT | TENSED) != 0 || has_verb(window, left) => statement(window, left),
        None if window.opening() == Link::Colon => Shape::Ordered,
        None if classes(window.left()) & WISH != 0 => Shape::Ordered,
        None if classes(window.right()) & WISH != 0 => Shape::Ordered,
        None => Shape::Named,
    }
}

/// A clause without the words that only lead into it.
pub(super) fn lead(words: &[Word]) -> &[Word] {
    let idle = |word: &&Word| word.is(FILLER | CONJUNCTION | HESITATION | MAYBE) && !word.is(WISH);
    &words[words.iter().take_while(idle).count()..]
}

/// Whether `words` hold no verb.
pub(super) fn is_fragment(words: &[Word]) -> bool {
    classes(words) & (SUBJECT | TENSED | VERB | WISH) == 0
}

pub(super) fn is_command(words: &[Word]) -> bool {
    match words {
        [first, ..] if first.is(VERB) => !first.is(PARTICIPLE),
        [first, second, ..] => first.is_content() && second.is(DETERMINER | OBJECT),
        _ => false,
    }
}

pub(super) fn is_question(window: &Window<'_>, words: &[Word]) -> bool {
    words.first().is_some_and(|first| {
        first.is(ASKING)
            || first.is(BE | AUXILIARY | MODAL | PAST) && !first.is(SUBJECT)
            || window.closing() == Link::Question && !first.is(SUBJECT)
    })
}

/// Whether `word` is a verb of liking, which "like" is only after a subject.
fn likes(words: &[Word], word: &Word) -> bool {
    let previous = words.iter().rfind(|other| other.start < word.start && !other.is(FILLER));
    (word.is(LIKING) || word.is(LIKE)) && previous.is_some_and(|other| other.is(SPEAKER | MODAL))
        || word.is(LIKE)
            && previous.is_some_and(|other| other.is(SUBJECT) && !other.is(OBJECT | TENSED))
}

/// Whether `words` tell of the past or of what someone said. Inside a request that takes a
/// subject of its own: "fix what we ran in Oslo".
fn narrates(window: &Window<'_>, words: &[Word], needs_subject: bool) -> bool {
    words.iter().enumerate().any(|(index, word)| {
        let previous =
            words[..index].iter().rfind(|word| !word.is(FILLER | AUXILIARY) || word.is(SUBJECT));
        let after_subject = previous.is_some_and(|word| word.is(SUBJECT) && !word.is(BE | OBJECT));
        let is_past = word.is(PARTICIPLE) || window.ends_in(word, "ed");
        if needs_subject {
            return after_subject && (is_past || word.is(PAST | REPORTING));
        }
        // "Legal vetoed the…" has a verb, and "a server located in…" has not.
        let next = words.get(index + 1);
        let after_noun = previous.is_some_and(Word::is_content);
        let has_object = next.is_none_or(|next| next.is(DETERMINER | OBJECT));
        word.is(PAST | REPORTING)
            || is_past && (after_subject || has_object && (after_noun || previous.is_none()))
    })
}

/// Whether a noun is followed by an unknown verb in the present: "our policy bars…".
fn has_verb(window: &Window<'_>, words: &[Word]) -> bool {
    let object = words.iter().rev().take_while(|word| word.is(DETERMINER)).count();
    matches!(&words[..words.len() - object], [.., noun, verb]
        if noun.is_content() && window.ends_in(verb, "s"))
}

/// The shape of a statement in the present or the future.
fn statement(window: &Window<'_>, left: &[Word]) -> Shape {
    let all = classes(left);
    let of_place =
        left.iter().rfind(|word| !word.is(DETERMINER)).is_some_and(|word| word.is(PREPOSITION));
    let of_others = all & SUBJECT == 0 && all & (ADDRESSING | PARTY) != 0
        || left.iter().any(|word| word.is(PRONOUN) && !word.is(REFERENCE));
    if all & MODAL != 0 {
        Shape::Wished
    } else if all & SPEAKER != 0 && all & BE != 0 && left.iter().any(|word| window.is_gerund(word))
    {
        Shape::Stated
    } else if all & (BE | SPEAKER) != 0 && !(of_others && of_place) {
        Shape::Stated
    } else {
        Shape::Told
    }
}

/// What is said about the mention, if it is the subject of its clause or a part of it.
pub(super) fn predicate<'a>(window: &'a Window<'_>) -> Option<&'a [Word]> {
    let left = lead(window.left());
    let right = window.right();
    let is_leading = classes(left) & (SUBJECT | TENSED | WISH | ASKING) == 0
        && left.first().is_none_or(|first| !is_command(left) || window.is_gerund(first));
    // A clause inside another: "I think Oslo is full".
    let previous = left.iter().rfind(|word| !word.is(DETERMINER));
    let is_inner = previous.is_some_and(|word| !word.is(PREPOSITION)) && !is_question(window, left);
    let reach = match (is_leading, is_inner) {
        (true, _) => right.len(),
        (_, true) => {
            right.iter().take(2).take_while(|word| word.is_content() || word.is(FILLER)).count() + 1
        }
        _ => 0,
    };
    for (index, word) in right.iter().enumerate().take(reach) {
        if word.is(RELATIVE | SUBJECT | TO | CONDITION)
            && !(index == 0 && word.is(TENSED) && !word.is(RELATIVE))
        {
            return None;
        }
        let next = right.get(index + 1);
        let takes_object = next.is_some_and(|next| next.is(DETERMINER | OBJECT | COMPLAINT));
        let is_verb = word.is(TENSED) && !word.is(WISH)
            || word.is(TENSED) && word.is(MODAL | FINITE)
            || word.link == Link::Apostrophe
                && index == 0
                && next.is_some_and(|next| !next.is_content())
            || is_leading
                && index < 3
                && (takes_object && (word.is_content() && !word.is(NOUN) || word.is(VERB))
                    || (word.is(PARTICIPLE) || window.ends_in(word, "ed"))
                        && !word.is(WISH | APPROVAL));
        if is_verb {
            return Some(&right[index..]);
        }
    }
    // "Oslo, sadly, is full".
    let mut resumed = window.later().take(2).take_while(|clause| clause[0].link == Link::Pause);
    let has_no_subject = |clause: &&[Word]| {
        clause[0].is(BE | FINITE | PAST)
            && !clause[0].is(SUBJECT | AUXILIARY | WISH)
            && clause.get(1).is_some_and(|next| !next.is(SUBJECT | REFERENCE))
    };
    resumed.find(has_no_subject).filter(|_| is_leading)
}

fn approves(predicate: &[Word]) -> bool {
    let end = predicate.iter().position(|word| word.is(FOR | WITHOUT)).unwrap_or(predicate.len());
    let all = classes(&predicate[..end]);
    let against = REFUSAL | COMPLAINT | PAST | FORMER | LEAVING | HEDGE;
    all & (APPROVAL | DECIDED) != 0 && all & against == 0
        || all & (WISH | LIKE) != 0 && all & SPEAKER != 0 && all & against == 0
}
