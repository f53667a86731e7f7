use std::ops::Range;

use super::expression::{Expression, UnitOwner};
use super::labels::Blocking;
use super::{Amount, Quantity};
use crate::extract::piece::Piece;
use crate::request::{Doubt, Form};

/// A number in a text, as [`Quantity::numbers`] lists it.
#[derive(Clone, Debug)]
pub struct Number {
    pub(super) span: Range<usize>,
    pub(super) amount: Result<Amount, Doubt>,
    pub(super) form: Form,
    owner: UnitOwner,
    mention: Option<Range<usize>>,
}

impl Number {
    /// Reads the quantity's own words and the hedges around `expression`.
    pub(super) fn new(quantity: &Quantity, text: &str, expression: &Expression) -> Self {
        let span = expression.span.clone();
        let (before, next) = (Piece::before(text, span.start), Piece::after(text, span.end));
        let before = if before.is_glued("-") { before.previous() } else { before };
        // An introducing word may itself be a hedge, as "up to" is in "limit up to".
        let direct = quantity.introduction(before);
        let leading = quantity
            .hedge_before(before)
            .filter(|(first, _)| direct.is_none_or(|start| first.start < start));
        let introduction = direct.or_else(|| quantity.introduction(leading?.0.previous()));
        let trailing = quantity.hedge_after(next);

        let start = introduction.or(leading.map(|(first, _)| first.start)).unwrap_or(span.start);
        let end = trailing.map_or(span.end, |(last, _)| last.end());
        let is_listed = match expression.owner {
            UnitOwner::Listed => true,
            UnitOwner::Other => false,
            UnitOwner::Nobody => introduction.is_some(),
        };
        let blocking = if is_listed {
            quantity.blocking(Piece::before(text, start), next)
        } else {
            Blocking::Yes
        };
        let hedges = [leading, trailing].into_iter().flatten().map(|(_, form)| form);
        let form = if blocking == Blocking::Perhaps { Form::Relative } else { expression.form };
        Self {
            span,
            amount: expression.amount(),
            form: hedges.fold(form, Form::max),
            owner: expression.owner,
            mention: (blocking != Blocking::Yes).then_some(start..end),
        }
    }

    /// The bytes of the number, with its sign and its unit.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Its value, in the field's unit if it has one of the quantity's units. `None` if it cannot
    /// be read in exactly one way.
    pub fn amount(&self) -> Option<Amount> {
        self.amount.ok()
    }

    /// Its span with the words that introduce or hedge it, if it is a mention: it has one of the
    /// quantity's units or introducing words, and no blocking word.
    pub fn mention(&self) -> Option<Range<usize>> {
        self.mention.clone()
    }

    /// Whether it has an everyday unit that is not the quantity's, such as days or per cent.
    pub fn has_other_unit(&self) -> bool {
        self.owner == UnitOwner::Other
    }

    /// Whether it is a bound, an approximation, a change, a rate or part of a range.
    pub fn is_hedged(&self) -> bool {
        self.form != Form::Amount
    }
}
