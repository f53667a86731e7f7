//! The amounts that a text holds as whole tokens, whatever they count.

use std::ops::Range;

use crate::extract::numbers::{
    Kind, Numeral, Numerals, Piece, Ratio, continues_after, continues_before, is_currency,
    is_minus, magnitude, measure,
};

/// Each amount with its span. One that can be read in two ways, as "2.500" can, comes twice.
pub(super) fn amounts(text: &str) -> impl Iterator<Item = (Ratio, Range<usize>)> {
    Numerals::new(text, None).flat_map(move |numeral| {
        let readings = readings(text, &numeral).unwrap_or_default();
        readings.into_iter().flatten().map(move |amount| (amount, numeral.span.clone()))
    })
}

fn readings(text: &str, numeral: &Numeral) -> Option<[Option<Ratio>; 4]> {
    let Range { mut start, mut end } = numeral.span;
    let next = Piece::after(text, end);
    if numeral.needs_unit && (measure(next).is_none() || numeral.value.certain().is_err()) {
        return None;
    }
    let first = Piece::after(text, start).skipping(&["-"]);
    if first.kind == Kind::Digits && first.word().len() > 1 && first.word().starts_with('0') {
        return None;
    }
    let mut value = numeral.value;
    let before = Piece::before(text, start);
    let is_money = is_currency(before);
    if is_money {
        start = before.start;
        if is_minus(before.previous()) {
            value = value.map(Ratio::negated);
        }
    }
    let scale = magnitude(next).filter(|_| !numeral.in_words);
    let unit = if next.is_glued("-") { next.next() } else { next };
    // "5-star" and "2-bedroom" hold amounts, where "123-resource" is an identifier.
    let is_small_count = unit.start > next.start && first.word().len() <= 2 && unit.raw.len() > 2;
    let is_unit = measure(unit).is_some() || (is_small_count && unit.kind == Kind::Letters);
    if !next.spaced && (is_unit || scale.is_some()) {
        end = unit.end();
    }
    if continues_before(text, start) || continues_after(text, end) {
        return None;
    }
    // "5m" may be metres, and "5 k" may be two tokens, but "3k" and "$5m" are never 3 or 5.
    let is_only_scaled = scale.is_some() && !next.spaced && (is_money || next.word() == "k");
    let scale = scale.filter(|_| !continues_after(text, next.end()));
    let [a, b] = if is_only_scaled { [None; 2] } else { value.readings() };
    let [c, d] = scale.map_or([None; 2], |scale| value.map(|n| n.times(scale)).readings());
    Some([a, b, c, d])
}
