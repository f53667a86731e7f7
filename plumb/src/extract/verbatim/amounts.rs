//! The amounts that a text holds as whole tokens, whatever they count.

use std::fmt::Write;
use std::ops::Range;

use arrayvec::ArrayString;
use rust_decimal::Decimal;

use crate::extract::identifier::groups;
use crate::extract::identifier::{continues_after, continues_before, is_minus};
use crate::extract::numbers::{Numeral, Numerals, Ratio, is_currency, magnitude, measure};
use crate::extract::piece::{Kind, Piece};

/// How many bytes on each side of a number can change how it reads.
const CONTEXT: usize = 96;

/// The ways in which an amount is written, as a set of bits. A bare number such as "3.10" may be a
/// version or an id, which text must copy digit for digit. So bit `n` is a bare number with `n`
/// decimals, and "3.1" does not match it.
pub(super) type Forms = u64;
/// Grouped, in words, or with a currency or a unit. That is a quantity, whatever its zeros.
const QUANTITY: Forms = 1 << 63;
/// With a currency.
pub(super) const MONEY: Forms = 1 << 62;

/// An amount to look for.
pub(super) struct SoughtAmount {
    pub(super) value: Ratio,
    pub(super) forms: Forms,
    pub(super) digits: ArrayString<48>,
}

impl SoughtAmount {
    pub(super) fn of_number(number: Decimal) -> Self {
        let mut digits = ArrayString::new();
        let _ = write!(digits, "{}", number.normalize());
        Self { value: number.into(), forms: Forms::MAX, digits }
    }

    pub(super) fn of_money(number: Decimal) -> Self {
        Self { forms: MONEY, ..Self::of_number(number) }
    }

    /// `None` unless the text is a plain decimal with no zero in front.
    pub(super) fn of_text(text: &str) -> Option<Self> {
        let is_padded = matches!(text.trim_start_matches('-').as_bytes(), [b'0', b'0'..=b'9', ..]);
        let value = Ratio::parse(text).filter(|_| !is_padded)?;
        let digits = ArrayString::from(text).ok()?;
        // A number of a tool's JSON that has three decimals is given a fourth.
        let padded = (bare_form(text) & 1 << 3) << 1;
        Some(Self { value, forms: QUANTITY | bare_form(text) | padded, digits })
    }

    pub(super) fn is_in(&self, text: &str) -> bool {
        amounts(text)
            .any(|(value, span)| value == self.value && form(text, value, &span) & self.forms != 0)
    }

    /// Whether the amount's own digits, which stand at byte `at`, are among further digits.
    pub(super) fn is_among_digits(&self, text: &str, at: usize) -> bool {
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        is_digit(at.wrapping_sub(1)) || is_digit(at + self.digits.len())
    }

    /// Whether the amount is written at byte `at`, where its own digits stand.
    pub(super) fn is_at(&self, text: &str, at: usize) -> bool {
        // No number runs across a blank line, and one parts the values of a tool's result.
        let start = text.floor_char_boundary(at.saturating_sub(CONTEXT));
        let start = text[start..at].rfind("\n\n").map_or(start, |gap| start + gap);
        let near = &text[start..text.ceil_char_boundary(at + CONTEXT)];
        let mut earlier = amounts(near).take_while(|(_, span)| span.start <= at - start);
        earlier.any(|(value, span)| {
            value == self.value
                && span.contains(&(at - start))
                && form(near, value, &span) & self.forms != 0
        })
    }
}

/// The spans at which `text` holds the amount, in any form.
pub(super) fn occurrences(text: &str, amount: &SoughtAmount) -> Vec<Range<usize>> {
    amounts(text).filter(|(value, _)| *value == amount.value).map(|(_, span)| span).collect()
}

pub(super) fn form(text: &str, value: Ratio, span: &Range<usize>) -> Forms {
    let (written, next) = (&text[span.clone()], Piece::after(text, span.end));
    if is_currency(Piece::before(text, span.start)) || is_currency(next) {
        QUANTITY | MONEY
    } else if measure(next).is_some() || Ratio::parse(written) != Some(value) {
        QUANTITY
    } else {
        bare_form(written)
    }
}

fn bare_form(number: &str) -> Forms {
    1 << number.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(61))
}

/// Each amount with its span. One that can be read in two ways, as "2.500" can, comes twice.
pub(super) fn amounts(text: &str) -> impl Iterator<Item = (Ratio, Range<usize>)> {
    Numerals::new(text, None).flat_map(move |numeral| {
        let readings = readings(text, &numeral).unwrap_or_default();
        readings.into_iter().flatten().map(move |amount| (amount, numeral.span.clone()))
    })
}

/// What a numeral may stand for: up to two readings of its separators, each with and without the
/// magnitude after it, as in "5m". `None` if it is part of a longer token, or is no number here.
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
    if continues_before(text, start)
        || continues_after(text, end)
        || groups::is_part(text, &(start..end))
    {
        return None;
    }
    // "5m" may be metres, and "5 k" may be two tokens, but "3k" and "$5m" are never 3 or 5.
    let is_only_scaled = scale.is_some() && !next.spaced && (is_money || next.word() == "k");
    let scale = scale.filter(|_| !continues_after(text, next.end()));
    let [a, b] = if is_only_scaled { [None; 2] } else { value.readings() };
    let [c, d] = scale.map_or([None; 2], |scale| value.map(|n| n.times(scale)).readings());
    Some([a, b, c, d])
}
