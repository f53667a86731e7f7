//! Amounts that a request names without asking for them: "my $300 order", "import a 40 GB dump".

use std::iter::successors;
use std::ops::Range;

use super::Quantity;
use super::neighbour::is_plural;
use super::words::*;
use crate::numeral::{Kind, Piece};
use crate::reading::Doubt;

/// How many pieces away a word still bears on an amount.
const REACH: usize = 8;

/// The doubt that the phrase around it casts on the mention at `span`.
pub(super) fn doubt(quantity: &Quantity, text: &str, span: &Range<usize>) -> Option<Doubt> {
    let (before, next) = (Piece::before(text, span.start), Piece::after(text, span.end));
    if is_added(before, next) {
        return Some(Doubt::Change);
    }
    let is_introduced = || {
        let inside = successors(Some(before.at(span.start)), |word| Some(word.next())).take(REACH);
        inside.take_while(|word| word.end() < span.end).any(|word| quantity.is_introducer(word))
    };
    let is_aside = is_reported_before(before)
        || is_reported_after(next)
        || (describes_another(quantity, before, next) && !is_introduced());
    is_aside.then_some(Doubt::Background)
}

/// Whether `word`, after an amount, may be a noun that the amount describes or counts.
pub(super) fn is_noun(word: Piece<'_>) -> bool {
    word.kind == Kind::Letters && !word.is_any(NON_NOUNS)
}

/// "Our 500 GB volume" exists, and "a 40 GB dump" does unless it is asked for.
fn describes_another(quantity: &Quantity, before: Piece<'_>, next: Piece<'_>) -> bool {
    if before.is_any(&["of", "de", "von", "di", "da"]) {
        return is_possessive(before.previous().previous());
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

fn is_reported_before(before: Piece<'_>) -> bool {
    let last = before.skipping_back(&[":", "="]);
    let words = successors(Some(last), |word| Some(word.previous())).take(REACH);
    for word in words.take_while(is_in_clause) {
        let head = &word.text[..word.end()];
        if word.is_any(REPORTING)
            || word.is_any(HANDLING)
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
