//! What kind of clause holds a mention, and so whether it can be a choice at all.
//!
//! People refuse things in more words than any list holds, but they choose in few shapes. So a
//! mention is doubted unless its clause has one of those shapes.

use super::Casing;
use super::class::*;
use super::clause::{is_command, is_fragment, is_request, lead, without_determiners};
use super::subject::{approves, predicate};
use super::window::Window;
use super::word::{Link, Word, classes};
use crate::text::Key;

/// How a clause presents a mention, from the firmest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    /// The mention is the verb of a request: "cancel my order".
    Action,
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
        return match approves(window, predicate) {
            true => Shape::Named,
            false if window.is_pointed_at() => Shape::Stated,
            false => Shape::Told,
        };
    }
    if follows_unknown_verb(window, left) {
        return Shape::Told;
    }
    let wish = (0..left.len()).rfind(|at| left[*at].is(WISH) || is_liking(&left[..=*at]));
    if let Some(at) = wish {
        wish_shape(window, left, at)
    } else if is_command(left) || window.is_question() {
        if tells_within(window, &left[1..]) { Shape::Stated } else { Shape::Ordered }
    } else if is_dated(window) || tells(window, left) {
        if is_minuted(window, left) || says_how(window, left) { Shape::Wished } else { Shape::Told }
    } else if classes(left) & (SUBJECT | TENSED) != 0 || has_unknown_verb(window, left) {
        statement_shape(window, left)
    } else if has_hidden_verb(window, left) {
        Shape::Told
    } else {
        fragment_shape(window)
    }
}

/// The shape of a clause whose verb is the mention.
pub(super) fn shape_of_action(window: &Window<'_>) -> Shape {
    match shape(window) {
        _ if lead(window.left()).is_empty() => Shape::Action,
        // "Did you cancel it?"
        _ if lead(window.left())[0].is(PAST) => Shape::Told,
        Shape::Wished if window.holds(BUT) => Shape::Wished,
        Shape::Ordered | Shape::Wished => Shape::Action,
        weaker => weaker,
    }
}

/// "We'd like 40 seats, invoiced quarterly".
fn says_how(window: &Window<'_>, left: &[Word]) -> bool {
    matches!(left, [verb] if is_past(window, verb) && verb.link == Link::Pause)
        && !is_dated(window)
        && window
            .earlier()
            .any(|clause| classes(clause) & (SPEAKER | WISH | LEAVING) == SPEAKER | WISH)
}

/// "Staff to be paid monthly", as minutes put an order.
fn is_minuted(window: &Window<'_>, left: &[Word]) -> bool {
    let be = left.iter().position(|word| window.written(word).eq_ignore_ascii_case("to be"));
    be.is_some_and(|be| {
        classes(&left[..be]) & (TENSED | SUBJECT | PARTICIPLE | REPORTING | FORMER) == 0
    })
}

/// The shape of a clause whose last word of wishing is `left[at]`.
fn wish_shape(window: &Window<'_>, left: &[Word], at: usize) -> Shape {
    let all = classes(left);
    if tells_within(window, &left[at + 1..]) {
        Shape::Told
    } else if left[at].is(PARTICIPLE) || tells(window, &left[..at]) {
        if is_dated(window) || all & (PAST | REPORTING) != 0 {
            Shape::Told
        } else if left[at].is(PARTICIPLE) {
            // "The client asked for Oslo".
            Shape::Named
        } else {
            Shape::Stated
        }
    } else if all & (SUBJECT | FINITE) != 0 {
        Shape::Wished
    } else {
        Shape::Ordered
    }
}

/// The shape of a statement in the present or the future.
fn statement_shape(window: &Window<'_>, left: &[Word]) -> Shape {
    let all = classes(left);
    let previous = without_determiners(left).last().map_or(0, |word| word.class);
    let is_of_others = all & SPEAKER == 0 && all & (ADDRESSING | PARTY) != 0
        || left.iter().any(|word| word.is(PRONOUN) && !word.is(REFERENCE));
    let is_plan = all & SPEAKER != 0 && previous & TO != 0;
    // Only a modal, however it is spelt, takes a bare "be": "it shoud be".
    let has_bare_be =
        matches!(left, [.., modal, be] if modal.class == 0 && be.key == Key::ascii("be"));
    // "Our choice is".
    let is_choice = matches!(without_determiners(left), [our, choice, be]
        if our.is(POSSESSIVE) && choice.is(APPROVAL) && be.is(BE));
    if all & MODAL != 0 && has_doubtful_future(window, left) {
        Shape::Told
    } else if all & MODAL != 0
        || has_bare_be
        || is_choice
        || is_plan && left.iter().any(|word| window.is_gerund(word))
    {
        Shape::Wished
    } else if window.is_cued || matches!(left, [this, be, ..] if this.is(ARTICLE) && be.is(BE)) {
        Shape::Named
    } else if all & (SPEAKER | VERB | BE) != 0 && !(is_of_others && previous & PREPOSITION != 0) {
        Shape::Stated
    } else {
        Shape::Told
    }
}

/// "It would be a mistake to use…", "we'll be parting ways with…".
fn has_doubtful_future(window: &Window<'_>, left: &[Word]) -> bool {
    let modal = left.iter().rposition(|word| word.is(MODAL)).unwrap_or_default();
    let verb = left[modal + 1..].iter().find(|word| !word.is(FILLER));
    let is_unknown =
        verb.is_some_and(|verb| verb.class == 0 && !window.is_name(verb)) && left.len() > modal + 3;
    classes(&left[modal..]) & COMPLAINT != 0 || is_unknown && window.is_english && !window.is_cued
}

/// "The garden's a blank slate", "tuna she only sniffs".
fn has_hidden_verb(window: &Window<'_>, left: &[Word]) -> bool {
    let right = window.right();
    let is_fronted = left.is_empty()
        && right.first().is_some_and(|next| next.class == PRONOUN)
        && classes(right) & (WISH | LIKE | LIKING | APPROVAL | MODAL) == 0;
    let is_contracted = |words: &[Word]| {
        words[0].class == 0 && words[1].link == Link::Apostrophe && words[2].is(ARTICLE)
    };
    window.is_english && (is_fronted || left.windows(3).any(is_contracted))
}

fn fragment_shape(window: &Window<'_>) -> Shape {
    // Such a clause has a verb, though the lexicon may not know it.
    let is_foreign_sentence = !window.is_english && window.left().len() >= 3;
    let is_labelled = window.opening() == Link::Colon
        || matches!(window.left(), [label] if label.is(NOUN) && !label.is(ARTICLE));
    if is_labelled || classes(window.right()) & WISH != 0 {
        Shape::Ordered
    } else if is_foreign_sentence
        || window.earlier().find(|clause| !is_fragment(clause)).is_some_and(is_request)
    {
        Shape::Wished
    } else {
        Shape::Named
    }
}

/// Whether the last of `words` is a verb of liking, which "like" is only after a subject.
pub(super) fn is_liking(words: &[Word]) -> bool {
    let Some((word, before)) = words.split_last().filter(|(word, _)| word.is(LIKE | LIKING)) else {
        return false;
    };
    match before
        .iter()
        .rfind(|other| !other.is(FILLER | HESITATION | AUXILIARY | ANY) || other.is(SUBJECT))
    {
        Some(other) if other.is(SPEAKER | MODAL | AND) => true,
        Some(other) => word.is(LIKE) && other.is(PRONOUN | AUXILIARY) && !other.is(OBJECT | BE),
        None => false,
    }
}

/// "We currently run in Oslo".
fn is_dated(window: &Window<'_>) -> bool {
    (classes(window.left()) | classes(window.right())) & FORMER != 0 && !window.is_pointed_at()
}

fn is_past(window: &Window<'_>, word: &Word) -> bool {
    word.is(PARTICIPLE) || window.ends_in(word, "ed")
}

fn ends_with_subject(words: &[Word]) -> bool {
    let last = words.iter().rfind(|word| !word.is(FILLER | AUXILIARY) || word.is(SUBJECT));
    last.is_some_and(|word| word.is(SUBJECT) && !word.is(BE | OBJECT))
}

/// Whether `words` tell of the past, or of what someone said.
fn tells(window: &Window<'_>, words: &[Word]) -> bool {
    classes(words) & (PAST | REPORTING) != 0
        || (0..words.len()).filter(|at| is_past(window, &words[*at])).any(|at| {
            // "Legal vetoed the…" has a verb, and "a server located in…" has not.
            let has_object = words.get(at + 1).is_none_or(|next| next.is(DETERMINER | OBJECT));
            ends_with_subject(&words[..at])
                || has_object && words[..at].last().is_none_or(Word::is_content)
        })
}

/// Whether a request goes on to tell of the past: "fix what we ran in Oslo".
fn tells_within(window: &Window<'_>, words: &[Word]) -> bool {
    window.clause_holds(SUBJECT)
        && (1..words.len()).any(|at| {
            ends_with_subject(&words[..at])
                && (words[at].is(PAST | REPORTING) || is_past(window, &words[at]))
        })
}

/// Whether a noun is followed by an unknown verb in the present: "our policy bars…".
fn has_unknown_verb(window: &Window<'_>, words: &[Word]) -> bool {
    let count = words.iter().rev().take_while(|word| window.is_number(word)).count();
    matches!(without_determiners(&words[..words.len() - count]), [.., noun, verb]
        if noun.is_content() && !window.is_number(noun) && window.ends_in(verb, "s"))
}

/// Whether the mention is the object of a verb that the lexicon does not know, and that may as
/// well refuse it: "let's shelve Oslo", "bin the Oslo plan", "I'm leery of Oslo".
fn follows_unknown_verb(window: &Window<'_>, left: &[Word]) -> bool {
    let bare = without_determiners(left);
    let has_determiner = bare.len() < left.len();
    let is_unknown =
        |word: &Word| word.class == 0 && word.link >= Link::Space && !window.is_number(word);
    let is_placed_as_verb = match bare {
        [.., be, adjective, of] if of.is(OF) => {
            be.is(BE) && be.is(SPEAKER) && is_unknown(adjective)
        }
        [.., verb] if !is_unknown(verb) || window.is_name(verb) => false,
        [_] => {
            has_determiner
                || window.holds(Class::MAX)
                    && Casing::of(window.written(window.mention())) != Casing::Lower
        }
        [.., that, verb] if that.is(RELATIVE) && window.ends_in(verb, "s") => true,
        [.., wish, to, _] if to.is(TO) => wish.is(WISH | LIKE),
        [.., be, verb] if be.is(BE) => be.is(SPEAKER) && window.is_gerund(verb),
        // After "let's" comes a verb, and after "I'd like" an adjective.
        [.., wish, _] if wish.is(WISH) && wish.is(SPEAKER) => !wish.is(MODAL),
        [.., wish, _] if wish.is(WISH) => has_determiner && wish.is(APPROVAL | MODAL),
        [.., subject, _] => subject.is(SUBJECT) && !subject.is(OBJECT | REFERENCE),
        [] => false,
    };
    // With more to say about it, the clause is hardly a refusal: "tint the bedroom lamps".
    let is_idle = |word: &Word| word.is(NOUN | FILLER | CONJUNCTION | PREPOSITION);
    is_placed_as_verb && window.is_english && window.right().iter().all(is_idle)
}
