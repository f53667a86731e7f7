//! Slips: right values in the wrong JSON type, which can be mended without losing anything.

use std::borrow::Cow;
use std::fmt::LowerExp;
use std::str::FromStr;

use super::Expected;
use super::scan::is_number;
use super::tree::Json;

/// The value that `written` stands for, if it could be a slip.
pub(super) fn meant(written: &Json<'_>, max_depth: usize) -> Option<Json<'static>> {
    match written {
        Json::Number(number) => whole(number).map(|integer| Json::Number(integer.into())),
        Json::Text(text) if is_number(text) => {
            // In text, "2.000" may well be two thousand.
            let may_be_grouped = text.split_once('.').is_some_and(|(_, rest)| rest.len() == 3);
            let integer = if may_be_grouped { None } else { whole(text) };
            Some(Json::Number(integer.unwrap_or_else(|| text.to_string()).into()))
        }
        Json::Text(text) if text.eq_ignore_ascii_case("true") => Some(Json::Bool(true)),
        Json::Text(text) if text.eq_ignore_ascii_case("false") => Some(Json::Bool(false)),
        Json::Text(text) if text.trim_start().starts_with(['{', '[']) => {
            Json::parse(text, max_depth, |piece| Cow::Owned(piece.into_owned())).ok()
        }
        _ => None,
    }
}

/// Whether a type that expects `expected` holds all of `meant`.
pub(super) fn fits(meant: &Json<'_>, expected: Expected) -> bool {
    match (meant, expected) {
        (Json::Number(number), Expected::Integer) => is_integer(number),
        (Json::Number(number), Expected::Number) => survives::<f64>(number),
        (Json::Number(number), Expected::ShortNumber) => survives::<f32>(number),
        _ => kind(meant) == Some(expected),
    }
}

pub(super) fn kind(json: &Json<'_>) -> Option<Expected> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(_) => Expected::Boolean,
        Json::Number(number) if is_integer(number) => Expected::Integer,
        Json::Number(_) => Expected::Number,
        Json::Text(_) => Expected::String,
        Json::Array(_) => Expected::Array,
        Json::Object(_) => Expected::Object,
    })
}

fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E']) && number != "-0"
}

/// The integer that a number such as `3.0` or `1e3` is. From 2^53 on, floats skip integers, so
/// whatever wrote it as one may have rounded it.
fn whole(number: &str) -> Option<String> {
    if is_integer(number) {
        return None;
    }
    let float: f64 = number.parse().ok()?;
    let is_exact = float.fract() == 0.0 && float.abs() < 2_f64.powi(53) && survives::<f64>(number);
    is_exact.then(|| (float as i64).to_string())
}

/// Whether the nearest `F` prints with the same significant digits.
fn survives<F: FromStr + LowerExp>(number: &str) -> bool {
    fn significant(number: &str) -> String {
        let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    }
    number.parse::<F>().is_ok_and(|float| significant(&format!("{float:e}")) == significant(number))
}
