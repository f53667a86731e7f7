use std::ops::Range;

use super::phrases::Phrases;
use crate::extract::numbers::Ratio;
use crate::extract::piece::Piece;

/// One spelling of one of the caller's units.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub(super) spelling: String,
    pub(super) factors: Factors,
}

/// How many of the field's unit make one of this, and a second answer that is right too.
pub(super) type Factors = (Ratio, Option<Ratio>);

/// A unit as a text has it.
#[derive(Clone, Debug)]
pub(super) struct WrittenUnit {
    pub(super) span: Range<usize>,
    /// `None` where its case suggests another unit, as "Gb" does beside "GB".
    pub(super) factors: Option<Factors>,
}

impl Phrases<Unit> {
    pub(super) fn unit_at(&self, near: Piece<'_>) -> Option<WrittenUnit> {
        let (far, units) = self.longest(near)?;
        let span = near.start.min(far.start)..near.end().max(far.end());
        let written = &near.text[span.clone()];
        let exact = units.clone().find(|unit| unit.spelling == written);
        let factors = exact.map(|unit| unit.factors).or_else(|| {
            let mut likely = units.filter(|unit| !differs_in_meaning(&unit.spelling, written));
            let factors = likely.next()?.factors;
            likely.all(|unit| unit.factors == factors).then_some(factors)
        });
        Some(WrittenUnit { span, factors })
    }
}

/// Whether `written` has the case of another symbol: bits for bytes, or milli for mega. Text with
/// no capital at all says nothing by its case.
fn differs_in_meaning(spelling: &str, written: &str) -> bool {
    let is_symbol = spelling.len() == 1 || spelling.chars().skip(1).any(char::is_uppercase);
    let is_bits = spelling.len() <= 4 && spelling.starts_with(char::is_uppercase);
    let mut pairs = spelling.chars().zip(written.chars()).enumerate();
    written.chars().any(char::is_uppercase)
        && pairs.any(|(index, pair)| match pair {
            ('m', 'M') | ('M', 'm') => index == 0 && is_symbol,
            ('B', 'b') => (1..=2).contains(&index) && is_symbol,
            ('b', 'B') => (1..=2).contains(&index) && is_bits,
            _ => false,
        })
}
