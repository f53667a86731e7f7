//! Amounts that a request names without asking for them: "my $300 order", "import a 40 GB dump".

use std::iter::successors;
use std::ops::Range;

use super::Quantity;
use super::neighbour::is_plural;
use super::words::*;
use crate::extract::numbers::{Kind, Measure, Piece, measure};
use crate::reading::Doubt;

/// How many pieces away a word still bears on an amount.
const REACH: usize = 8;

/// The doubt that the phrase around it casts on the mention at `span`.
pub(super) fn doubt(quantity: &Quantity, text: &str, span: &Range<usize>) -> Option<Doubt> {
    let (before, next) = (Piece::before(text, span.start), Piece::after(text, span.end));
    if is_added(before, next) || is_step(before) {
        return Some(Doubt::Change);
    }
    let is_introduced = || {
        let inside = successors(Some(before.at(span.start)), |word| Some(word.next())).take(REACH);
        inside.take_while(|word| word.end() < span.end).any(|word| quantity.is_introducer(word))
    };
    if is_reported_before(before) || is_reported_after(next) || is_part_or_converted(next) {
        Some(Doubt::Background)
    } else if is_introduced() {
        None
    } else if is_one_of_many(before, next) {
        Some(Doubt::Multiple)
    } else {
        let is_aside = describes_another(quantity, before, next)
            || is_circumstance(before, next)
            || has_another_verb(before)
            || is_stated(before)
            || is_quoted(before, next);
        is_aside.then_some(Doubt::Background)
    }
}

/// "Release 2 seats" and "push it back 30 minutes", but not "pay me back $30".
fn is_step(before: Piece<'_>) -> bool {
    let is_returned = || before.word() == "back" && is_asking(before.previous());
    before.is_any(SHIFTING) || (before.is_any(DIRECTIONS) && !is_returned())
}

/// "25 kg sacks", "orders of $50", "300 GB a team".
fn is_one_of_many(before: Piece<'_>, next: Piece<'_>) -> bool {
    let are_many = |noun: Piece<'_>| {
        let is_name = ["is", "ss", "gres"].iter().any(|ending| noun.raw.ends_with(ending));
        is_plural(noun) && !is_name && !noun.raw.starts_with(char::is_uppercase)
    };
    (is_noun(next) && are_many(next) && !before.is_any(&["a", "an", "one"]))
        || (before.word() == "of" && are_many(before.previous()))
        || (next.is_any(&["a", "an"]) && !next.next().next().is_alphanumeric())
}

/// "In 20 minutes", "10 minutes before", "room for 180 GB of photos".
fn is_circumstance(before: Piece<'_>, next: Piece<'_>) -> bool {
    let is_purpose = before.word() == "for"
        && !before.previous().is_any(ASKING)
        && (next.word() == "of" || before.previous().is_any(&["enough", "room", "space", "calls"]));
    let is_distance = next.word() == "from"
        && measure(next.previous())
            .is_some_and(|unit| matches!(unit, Measure::Time | Measure::Length))
        && next.next().is_any(&["the", "my", "our", "here", "now", "home"]);
    is_purpose
        || is_distance
        || before.is_any(PLACING)
        || next.is_any(RELATING)
        || (next.is_any(RELATING_LAST) && !next.next().is_alphanumeric())
}

/// Whether the amount is the object of a verb that is not the request's: a second command's ("and
/// bid $2"), one in the past ("we raised $3M"), or other people's ("rivals spend $5").
fn has_another_verb(before: Piece<'_>) -> bool {
    let verb = before.skipping_back(&["me", "us", "them"]);
    if !is_noun(verb) || verb.is_any(ASKING) || verb.is_any(OBJECTS) || verb.word() == "have" {
        return false;
    }
    let subject = verb.previous();
    let is_second =
        subject.is_any(&["and", "but", "then", "so"]) && subject.previous().kind != Kind::Edge;
    let is_others = is_plural(subject) && !subject.previous().is_alphanumeric();
    // "Households earning $80,000"
    let is_describing = verb.word().ends_with("ing") && is_plural(subject);
    is_second
        || is_describing
        || is_others
        || (verb.word().ends_with("ed") && subject.is_any(&["i", "we", "you", "they"]))
}

/// Whether `word`, after an amount, may be a noun that the amount describes or counts.
pub(super) fn is_noun(word: Piece<'_>) -> bool {
    word.kind == Kind::Letters && !word.is_any(NON_NOUNS)
}

/// "Our 500 GB volume" exists, and "a 40 GB dump" does unless it is asked for.
fn describes_another(quantity: &Quantity, before: Piece<'_>, next: Piece<'_>) -> bool {
    if before.is_any(&["of", "de", "von", "di", "da"]) {
        let (noun, determiner) = (before.previous(), before.previous().previous());
        let governor = determiner.previous();
        // "For a cat of 4 kg" is about the cat.
        let is_nested = determiner.is_any(&["a", "an", "the"])
            && !noun.is_any(AMOUNTS)
            && (governor.word() == "with" || !is_asking(governor));
        return is_possessive(determiner) || is_nested;
    }
    if before.word() == "with" {
        let determiner = before.previous().previous();
        if determiner.is_any(DEFINITES) && determiner.previous().is_any(&["from", "of"]) {
            return true;
        }
    }
    if before.is_any(DEFINITES) && before.previous().is_any(&["of", "from"]) {
        return true;
    }
    if !is_noun(next) {
        let is_measured =
            next.word() == "of" && (before.is_any(DEFINITES) || is_possessive(before));
        let is_counted = is_plural(next.previous()) && next.word() != "back";
        return is_measured || (is_counted && is_possessive(before));
    }
    if quantity.is_introducer(next) {
        return false;
    }
    let is_determiner = |word: Piece<'_>| {
        word.is_any(DEFINITES) || word.is_any(&["a", "an"]) || is_possessive(word)
    };
    // One word may stand between, as in "the broken $15 mug".
    let is_apart = before.kind == Kind::Letters && !is_determiner(before);
    let determiner = if is_apart { before.previous() } else { before };
    match determiner.word() {
        _ if is_apart && (before.is_any(NON_NOUNS) || before.word() == "new") => false,
        "a" | "an" => !is_asking(determiner.previous()),
        "the" if next.is_any(CHOICES) => false,
        _ => is_determiner(determiner),
    }
}

fn is_possessive(word: Piece<'_>) -> bool {
    let is_genitive = || {
        let mark = word.previous();
        mark.is_glued("'") && !mark.previous().is_any(&["it", "that", "let", "there", "here"])
    };
    word.is_any(POSSESSIVES) || (word.word() == "s" && is_genitive())
}

/// Whether the words that end with `last` ask for what follows, or say nothing of it.
fn is_asking(last: Piece<'_>) -> bool {
    let last = last.skipping_back(&["me", "us", "him", "her", "them", "it", "for"]);
    let verb = last.skipping_back(&["up", "out", "off"]);
    !verb.is_alphanumeric()
        || verb.is_any(ASKING)
        || verb.is_any(TARGETS)
        || (verb.word() == "have" && !is_having(verb))
}

/// "We have", but not "can we have" or "it should have".
fn is_having(verb: Piece<'_>) -> bool {
    let subject = verb.previous().skipping_back(&["only", "still", "now"]);
    verb.is_any(&["have", "got"])
        && subject.is_any(&["i", "we", "they", "ve"])
        && !subject.previous().is_any(&["can", "could", "may"])
}

/// Whether the amount is in a statement beside the request ("Make a replica. The primary sits at
/// 140 GB") or in a relative clause ("the course, which sells for $199").
fn is_stated(before: Piece<'_>) -> bool {
    let words = successors(Some(before), |word| Some(word.previous())).take(2 * REACH);
    let mut first = before;
    for word in words.take_while(is_in_clause) {
        if word.is_any(WISHING) {
            return false;
        }
        let is_relative = word.is_any(RELATIVES)
            && word.start < before.start
            && !word.next().is_any(&["is", "has", "to"])
            && !word.previous().is_any(ASKING)
            && !word.previous().is_any(&["for", "to", "on"]);
        if is_relative {
            return true;
        }
        if word.is_any(&["and", "but", "so"]) {
            break;
        }
        first = word;
    }
    let has_subject =
        first.is_any(DEFINITES) || first.is_any(POSSESSIVES) || first.is_any(SUBJECTS);
    has_subject && first.start < before.start && first.previous().kind != Kind::Edge
}

/// "$250 of the budget", "€50 in my own currency".
fn is_part_or_converted(next: Piece<'_>) -> bool {
    match next.word() {
        "of" => {
            let determiner = next.next();
            (determiner.is_any(DEFINITES) || is_possessive(determiner))
                && determiner.next().is_any(AMOUNTS)
        }
        _ => clause_from(next).any(|word| word.word() == "currency" && word.next().word() != ":"),
    }
}

/// Whether the amount is a part of quoted words, such as a name or a slogan.
fn is_quoted(before: Piece<'_>, next: Piece<'_>) -> bool {
    let mut earlier = successors(Some(before), |word| Some(word.previous())).take(REACH);
    let opens = |mark: Piece<'_>| mark.previous().spaced && mark.previous().kind == Kind::Letters;
    before.is_alphanumeric()
        && earlier.find(|mark| mark.word() == "\"").is_some_and(opens)
        && clause_from(next).any(|mark| mark.word() == "\"")
}

fn is_reported_before(before: Piece<'_>) -> bool {
    let last = before.skipping_back(&[":", "="]);
    let words = successors(Some(last), |word| Some(word.previous())).take(REACH);
    for word in words.take_while(is_in_clause) {
        let head = &word.text[..word.end()];
        if word.is_any(REPORTING)
            || word.is_any(HANDLING)
            || word.is_any(SUBORDINATORS)
            || is_having(word)
            || (!word.raw.is_ascii() && REPORTING_BEFORE_UNSPACED.iter().any(|w| head.ends_with(w)))
        {
            return true;
        }
        if word.is_any(TARGETS) || (word.is_any(ASKING) && !word.is_any(LABELS)) {
            break;
        }
    }
    false
}

fn is_reported_after(next: Piece<'_>) -> bool {
    let mut words = clause_from(next);
    next.is_any(STATES)
        || words.any(|word| {
            let tail = &word.text[word.start..];
            word.is_any(REPORTING_LAST)
                || (!word.raw.is_ascii()
                    && REPORTING_AFTER_UNSPACED.iter().any(|w| tail.starts_with(w)))
        })
}

/// "Also refund $5", "and $5 for shipping too". "Also set it to $5" adds nothing.
fn is_added(before: Piece<'_>, next: Piece<'_>) -> bool {
    let opener = before.skipping_back(&["the", "a"]);
    let opens_turn = opener.word() == "and" && opener.previous().kind == Kind::Edge;
    let mut earlier = successors(Some(before), |word| Some(word.previous().skipping_back(&[","])))
        .take(REACH)
        .take_while(|word| is_in_clause(word) && !word.is_any(&["and", "with"]));
    let ends_in_too = |word: Piece<'_>| {
        (word.word() == "too" || (word.word() == "well" && word.previous().word() == "as"))
            && !word.next().is_alphanumeric()
    };
    !before.is_any(&["to", "it"])
        && (opens_turn
            || earlier.any(|word| word.is_any(ADDING))
            || clause_from(next).take_while(|word| word.word() != "and").any(ends_in_too))
}

fn clause_from(first: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    successors(Some(first), |word| Some(word.next())).take(REACH).take_while(is_in_clause)
}

fn is_in_clause(piece: &Piece<'_>) -> bool {
    piece.kind != Kind::Edge && !piece.is_any(&[".", ",", ";", ":", "!", "?", "—"])
}
