//! Numbers that are tied to the one beside them: "40 to 80 GB", "3 x 100 GB", "1 day 3 hours".

use super::Quantity;
use super::expression::{Expression, Owner};
use crate::extract::numbers::{Kind, Measure, Numeral, Piece, continues_after, is_currency};
use crate::reading::Doubt;

const DASHES: &[&str] = &["-", "~", "〜", "/", "到", "至"];
const RANGE_WORDS: &[&str] = &["to", "through", "thru", "until", "till", "bis", "a"];
const ALTERNATIVES: &[&str] = &["or", "oder", "ou", "o", "或"];

/// The doubt that the number before casts on `this`.
pub(super) fn before(text: &str, earlier: &Expression, this: &Expression) -> Option<Doubt> {
    let last = Piece::before(text, this.span.start);
    let is_part = last.is_any(&["the", "my", "that", "this"]) && last.previous().word() == "of";
    let last = if is_part { last.previous() } else { last };
    // "one 500 GB disk" and "1 x 500 GB" multiply nothing.
    let is_single = earlier.owner == Owner::Nobody
        && earlier.is_one()
        && Piece::after(text, this.span.start).kind != Kind::Letters
        && (last.is_any(&["x", "×"]) || last.word() == "one");
    if last.kind == Kind::Edge || is_single {
        return None;
    }
    let is_bare = earlier.owner == Owner::Nobody;
    let is_lost_part = earlier.owner == Owner::Other && share_a_measure(earlier, this);
    if last.end() <= earlier.span.end {
        let is_dashed = text[this.span.clone()].starts_with(['-', '–', '−']);
        let is_factor = last.word() == "x";
        return (is_factor || is_bare || is_lost_part || is_dashed).then_some(Doubt::Unclear);
    }
    let first = match last.word() {
        "." => last.previous().skipping_back(&["."]).skipping_back(&["."]).next(),
        "and" | "or" if last.previous().word() == "," => last.previous(),
        // "3 disks of 100 GB"
        "of" | "at" | "sized" if is_bare && is_plural(last.previous()) => last.previous(),
        _ => last,
    };
    if first.previous().end() != earlier.span.end {
        return None;
    }
    match last.word() {
        "x" | "×" | "*" => Some(Doubt::Multiple),
        "at" | "sized" if first.start < last.start => Some(Doubt::Multiple),
        "of" if is_bare || earlier.measure == Some(Measure::Share) => Some(Doubt::Multiple),
        _ if is_lost_part && last.is_any(&["and", ",", "to", "or", "-"]) => Some(Doubt::Unclear),
        _ if earlier.owner == Owner::Other => None,
        "." if first.start < last.start => Some(Doubt::Range),
        _ if last.is_any(DASHES) => Some(Doubt::Range),
        // With a unit on each, both are mentions, and the words around them tell their roles.
        _ if !is_bare => None,
        // "order 1234 to $50" is no range.
        _ if last.is_any(RANGE_WORDS) && !this.has_fewer_than(earlier) => Some(Doubt::Range),
        _ if last.is_any(ALTERNATIVES) => Some(Doubt::Several),
        "and" | "," | "&" if !is_labelled(text, earlier) => Some(Doubt::Several),
        _ => None,
    }
}

/// The doubt that a number after `this` casts on it, where that number is no mention itself.
pub(super) fn after(quantity: &Quantity, text: &str, this: &Expression) -> Option<Doubt> {
    let link = Piece::after(text, this.span.end);
    let is_range = link.is_any(DASHES) || link.is_any(RANGE_WORDS);
    let is_alternative = link.is_any(ALTERNATIVES);
    let is_direct = !is_range && !is_alternative && link.word() != "and";
    let first = if is_direct { link } else { link.next() };
    let numeral = Numeral::starting_with(first, quantity.notation).filter(|n| !n.needs_unit)?;
    let later = Expression::read(quantity, text, &numeral, first.start);
    let next = Piece::after(text, later.span.end);
    match later.owner {
        Owner::Host => None,
        Owner::Other => share_a_measure(this, &later).then_some(Doubt::Unclear),
        Owner::Nobody if continues_after(text, later.span.end) => None,
        Owner::Nobody if is_alternative => Some(Doubt::Several),
        Owner::Nobody if is_range => {
            let is_open = !this.ends_in_unit && !later.has_fewer_than(this);
            (!link.spaced || is_open || !is_plural(next)).then_some(Doubt::Range)
        }
        // "1h30", "five foot ten" and "a dollar fifty" leave out the lesser unit.
        Owner::Nobody => {
            let has_parts = this.measure.is_some_and(|measure| measure != Measure::Data);
            let stands_alone =
                if is_direct { !is_plural(next) } else { next.kind != Kind::Letters };
            let is_part = !link.spaced || (has_parts && stands_alone);
            is_part.then_some(Doubt::Unclear)
        }
    }
}

/// Whether the number that ends at `end` runs into another, as in "5-10" and "1h30", and not into
/// the rest of a date or an identifier.
pub(super) fn runs_into_number(text: &str, end: usize) -> bool {
    let link = Piece::after(text, end);
    let first = link.skipping(&["-", "/", "x"]);
    let first = if is_currency(first) { first.next() } else { first };
    Numeral::starting_with(first, None).is_some_and(|numeral| {
        let next = first.at(numeral.span.end);
        let has_unit = next.is_glued_kind(Kind::Letters) && next.word().len() <= 3;
        !continues_after(text, if has_unit { next.end() } else { numeral.span.end })
    })
}

/// Whether `word` looks like the plural of something that is counted.
pub(super) fn is_plural(word: Piece<'_>) -> bool {
    let others = ["this", "thanks", "unless", "does", "always", "perhaps", "across", "less"];
    let name = word.word();
    word.is_any(&["people", "children"])
        || (name.len() > 3 && name.ends_with('s') && !name.ends_with("us") && !word.is_any(&others))
}

fn share_a_measure(a: &Expression, b: &Expression) -> bool {
    a.measure == b.measure && a.measure.is_some_and(|measure| measure != Measure::Other)
}

/// Whether a number is a label, as in "port 5432", and so no item of a list of amounts.
fn is_labelled(text: &str, number: &Expression) -> bool {
    const OPENERS: &[&str] = &[
        "of", "with", "between", "to", "at", "for", "in", "from", "both", "either", "are", "is",
        "be", "need", "want", "use", "try", "a", "the", "and", "or",
    ];
    let label = Piece::before(text, number.span.start).skipping_back(&[":", "="]);
    let is_noun = label.kind == Kind::Letters && !label.is_any(OPENERS);
    label.word() == "#"
        || (is_noun && (!is_plural(label) || label.raw.starts_with(char::is_uppercase)))
}
