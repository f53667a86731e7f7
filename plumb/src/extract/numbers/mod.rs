//! Numbers as people write them, in digits or in English words, read exactly.
//!
//! What a number counts, and whether it is part of an identifier, is for the caller to judge.

mod digits;
mod grammar;
mod measure;
mod ratio;
mod value;
mod vocabulary;

use std::ops::Range;

pub use digits::Notation;
pub(crate) use grammar::added_fraction;
pub(crate) use measure::{Measure, is_currency, magnitude, measure};
pub(crate) use ratio::Ratio;
pub(crate) use value::Value;
use vocabulary::may_start_number;

use crate::extract::identifier::is_minus;
use crate::extract::piece::{Kind, Piece};
use crate::text::run_after;

#[derive(Clone, Debug)]
pub(crate) struct Numeral {
    /// With its sign, if that stands directly before it.
    pub(crate) span: Range<usize>,
    pub(crate) value: Value,
    /// It is a number only before a unit, as "a" and "a few" are.
    pub(crate) needs_unit: bool,
    pub(crate) in_words: bool,
}

impl Numeral {
    /// Reads the unsigned numeral that starts with `first`, if one does.
    pub(crate) fn starting_with(first: Piece<'_>, notation: Option<Notation>) -> Option<Self> {
        grammar::read(first, notation)
    }
}

/// The numerals of a text, from left to right.
#[derive(Clone, Debug)]
pub(crate) struct Numerals<'a> {
    text: &'a str,
    notation: Option<Notation>,
    /// Everything before this byte has been read.
    read: usize,
    /// Where the last numeral ended.
    taken: usize,
}

impl<'a> Numerals<'a> {
    pub(crate) fn new(text: &'a str, notation: Option<Notation>) -> Self {
        Self { text, notation, read: 0, taken: 0 }
    }

    /// Passes over whatever starts before byte `end`.
    pub(crate) fn skip_to(&mut self, end: usize) {
        (self.read, self.taken) = (self.read.max(end), end);
    }

    fn read_from(&self, mut first: Piece<'a>) -> Option<Numeral> {
        if first.kind == Kind::Digits {
            first = leading_point(first).filter(|point| point.start >= self.taken).unwrap_or(first);
        }
        let mut numeral = grammar::read(first, self.notation)?;
        if numeral.needs_unit {
            return Some(numeral);
        }
        let sign = first.previous();
        if sign.start >= self.taken && is_minus(sign) {
            numeral.span.start = sign.start;
            numeral.value = numeral.value.map(Ratio::negated);
        }
        Some(numeral)
    }
}

impl Iterator for Numerals<'_> {
    type Item = Numeral;

    fn next(&mut self) -> Option<Numeral> {
        loop {
            let token = run_after(self.text, self.read)?;
            self.read = token.end;
            if may_start_number(&token)
                && let Some(numeral) = self.read_from(Piece::after(self.text, token.start))
            {
                self.skip_to(numeral.span.end);
                return Some(numeral);
            }
        }
    }
}

/// The point of ".5", which is neither a full stop nor part of an ellipsis.
fn leading_point(digits: Piece<'_>) -> Option<Piece<'_>> {
    let point = digits.previous();
    let opens = || {
        let before = point.previous();
        before.spaced
            || before.is_any(&["-", "(", "=", ":", "~"])
            || (before.kind == Kind::Single && is_currency(before))
    };
    (!point.spaced && matches!(point.raw, "." | "．") && opens()).then_some(point)
}
