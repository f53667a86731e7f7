use std::ops::Range;

use super::expression::Owner;
use crate::Amount;
use crate::reading::Doubt;

/// A number in a text, as [`Quantity::numbers`](crate::Quantity::numbers) lists it.
#[derive(Clone, Debug)]
pub struct Number {
    pub(super) span: Range<usize>,
    pub(super) amount: Result<Amount, Doubt>,
    pub(super) doubt: Option<Doubt>,
    pub(super) owner: Owner,
    pub(super) mention: Option<Range<usize>>,
}

impl Number {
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
        self.owner == Owner::Other
    }

    /// Whether it is a bound, an approximation, a change, a rate or part of a range.
    pub fn is_hedged(&self) -> bool {
        self.doubt.is_some()
    }

    pub(super) fn reading(&self) -> Result<Amount, Doubt> {
        self.doubt.map_or(self.amount, Err)
    }
}
