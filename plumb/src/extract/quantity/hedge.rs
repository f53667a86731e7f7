//! The words beside an amount that make it a bound, an approximation, a change or a rate.

use super::Quantity;
use super::phrases::{Direction, Phrases, split};
use crate::extract::piece::Piece;
use crate::request::Form;

use std::sync::LazyLock;

const APPROXIMATE_BEFORE: &str = "about, around, approx, approx., approximately, roughly, nearly, \
    almost, circa, ~, ≈, <, >, <=, >=, ≤, ≥, over, under, above, below, within, up to, at least, \
    at most, max, min, maximum, minimum, maximum of, minimum of, more than, less than, fewer than, \
    no more than, no less than, etwa, mindestens, höchstens, bis zu, environ, au moins, al menos, \
    hasta, almeno, 約, 约, 至少, 最多";
const APPROXIMATE_AFTER: &str = "+, ish, max, maximum, minimum, tops, or so, or more, or less, \
    or fewer, at least, at most, 以上, 以下, 以内, 左右";
const RELATIVE_BEFORE: &str = "by, another, add, plus, remove, subtract, up, down, extra, \
    additional, further, +, twice, double, triple, half of, between, every, x, ×";
const RELATIVE_AFTER: &str = "more, less, fewer, extra, bigger, larger, smaller, longer, shorter, \
    higher, lower, earlier, later, off, each, apiece, per, a day, a week, a month, a year, /, ×, \
    mehr, weniger, et demi, y medio";

static BEFORE: LazyLock<Phrases<Form>> =
    LazyLock::new(|| hedges(APPROXIMATE_BEFORE, RELATIVE_BEFORE, Direction::Backward));
static AFTER: LazyLock<Phrases<Form>> =
    LazyLock::new(|| hedges(APPROXIMATE_AFTER, RELATIVE_AFTER, Direction::Forward));

fn hedges(approximate: &str, relative: &str, direction: Direction) -> Phrases<Form> {
    let lists = [(approximate, Form::Approximate), (relative, Form::Relative)];
    let entries = lists
        .into_iter()
        .flat_map(|(list, form)| list.split(", ").map(move |it| (split(it), form)));
    Phrases::new(entries.collect(), direction)
}

impl Quantity {
    /// The first piece of the hedge that ends with `last`, and the form that it gives an amount.
    pub(super) fn hedge_before<'a>(&self, last: Piece<'a>) -> Option<(Piece<'a>, Form)> {
        hedge(&self.accepted_before, &BEFORE, last)
    }

    /// The last piece of the hedge that starts with `first`, and the form that it gives an amount.
    pub(super) fn hedge_after<'a>(&self, first: Piece<'a>) -> Option<(Piece<'a>, Form)> {
        hedge(&self.accepted_after, &AFTER, first)
    }
}

/// A hedge that the caller accepts leaves the amount as it is.
fn hedge<'a>(
    accepted: &Phrases<()>,
    hedges: &Phrases<Form>,
    near: Piece<'a>,
) -> Option<(Piece<'a>, Form)> {
    let accepted = accepted.longest(near).map(|(far, _)| (far, Form::Amount));
    accepted
        .or_else(|| hedges.longest(near).and_then(|(far, mut forms)| Some((far, *forms.next()?))))
}

/// The form that a word between a number and its unit gives it: "100 more GB", "100+ GB".
pub(super) fn before_unit(word: Piece<'_>) -> Option<Form> {
    match word.word() {
        "more" | "extra" | "additional" | "fewer" | "less" => Some(Form::Relative),
        "+" | "ish" | "odd" => Some(Form::Approximate),
        _ => None,
    }
}
