//! How the digits of a number reach a visitor, and what they can stand for without loss.

use std::fmt::LowerExp;
use std::str::FromStr;

use serde::de::{Deserializer, Visitor};

use super::mismatch::{Cause, Mismatch};

/// An `f64` holds any decimal of this many digits.
const F64_DIGITS: usize = 15;

#[inline]
pub(super) fn is_integer(number: &str) -> bool {
    !number.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E')) && number != "-0"
}

#[inline]
fn has_exponent(number: &str) -> bool {
    number.bytes().any(|byte| matches!(byte, b'e' | b'E'))
}

/// Hands a number over in the first of `u64`, `i64` and `f64` that holds it.
pub(super) fn visit<'de, V: Visitor<'de>>(number: &str, visitor: V) -> Result<V::Value, Mismatch> {
    if let Ok(unsigned) = number.parse() {
        visitor.visit_u64(unsigned)
    } else if let Ok(negative @ ..0) = number.parse() {
        visitor.visit_i64(negative)
    } else {
        match number.parse::<f64>() {
            Ok(float) if float.is_finite() => visitor.visit_f64(float),
            _ => Err(Cause::WrongValue.into()),
        }
    }
}

/// As [`visit`], for a visitor that asked for an `f32` and would round up to infinity.
pub(super) fn visit_f32<'de, V: Visitor<'de>>(
    number: &str,
    visitor: V,
) -> Result<V::Value, Mismatch> {
    if overflows_f32(number) { Err(Cause::WrongValue.into()) } else { visit(number, visitor) }
}

/// As [`visit`], for a visitor that asked for 128 bits.
pub(super) fn visit_128<'de, V: Visitor<'de>>(
    number: &str,
    visitor: V,
) -> Result<V::Value, Mismatch> {
    if let Ok(unsigned) = number.parse() {
        visitor.visit_u128(unsigned)
    } else if let Ok(signed) = number.parse() {
        visitor.visit_i128(signed)
    } else {
        visit(number, visitor)
    }
}

/// As [`visit`], for a visitor that takes any value, such as a decimal type's.
///
/// A number with digits that an `f64` would lose goes through `serde_json`, which keeps them if the
/// build has switched on its `arbitrary_precision`. serde's buffer can then no longer read it as a
/// float, so trailing zeros count only outside the buffer.
pub(super) fn visit_any<'de, V: Visitor<'de>>(
    number: &str,
    is_buffered: bool,
    visitor: V,
) -> Result<V::Value, Mismatch> {
    let is_plain = !has_exponent(number);
    let has_trailing_zero = is_plain && number.contains('.') && number.ends_with('0');
    let is_kept = is_plain && number.len() <= F64_DIGITS
        || number.parse::<u64>().is_ok()
        || number.parse::<i64>().is_ok()
        || survives::<f64>(number);
    if is_kept && (is_buffered || !has_trailing_zero) {
        return visit(number, visitor);
    }
    // Without `arbitrary_precision`, serde_json may round to a neighbour of the nearest `f64`. Then
    // it keeps no digits either, and Rust's own parsing is the better one.
    let rounded = number.parse::<serde_json::Number>().ok().and_then(|it| it.as_f64());
    if rounded != number.parse().ok() {
        return visit(number, visitor);
    }
    let mut json = serde_json::Deserializer::from_reader(number.as_bytes());
    json.deserialize_any(visitor).map_err(|_| Cause::WrongValue.into())
}

pub(super) fn overflows_f32(number: &str) -> bool {
    let is_small = number.len() <= F64_DIGITS && !has_exponent(number);
    !is_small && number.parse::<f32>().is_ok_and(f32::is_infinite)
}

/// The integer that a number such as `3.0` or `1e3` is. From 2^53 on, floats skip integers, so
/// whatever wrote it as one may have rounded it.
pub(super) fn whole(number: &str) -> Option<String> {
    if is_integer(number) {
        return Some(number.to_owned());
    }
    let float: f64 = number.parse().ok()?;
    let is_exact = float.fract() == 0.0 && float.abs() < 2_f64.powi(53) && survives::<f64>(number);
    is_exact.then(|| (float as i64).to_string())
}

/// Whether the nearest `F` prints with the same significant digits.
pub(super) fn survives<F: FromStr + LowerExp>(number: &str) -> bool {
    fn significant(number: &str) -> String {
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    }
    number.parse::<F>().is_ok_and(|float| significant(&format!("{float:e}")) == significant(number))
}
