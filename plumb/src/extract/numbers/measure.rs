//! Everyday units, by which a number is known to measure something whether or not the caller
//! listed them.

use super::Ratio;
use crate::extract::piece::{Kind, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Time,
    Data,
    Money,
    Length,
    Mass,
    Share,
    Other,
}

/// What `unit` measures, when it follows a number.
pub(crate) fn measure(unit: Piece<'_>) -> Option<Measure> {
    let word = unit.word();
    let by_name = || named(word).or_else(|| named(word.strip_suffix('s')?));
    match word {
        _ if is_currency(unit) => Some(Measure::Money),
        "per" if unit.next().word() == "cent" => Some(Measure::Share),
        "business" | "working" | "calendar" | "full" | "consecutive" | "fiscal" => {
            named(unit.next().word().trim_end_matches('s')).filter(|&kind| kind == Measure::Time)
        }
        "may" | "march" => unit.raw.starts_with('M').then_some(Measure::Other),
        // Too short to be told from a word or an initial, unless joined to the number.
        "s" | "h" | "d" | "w" | "y" if !unit.spaced => Some(Measure::Time),
        "in" if !unit.spaced => Some(Measure::Length),
        "x" if !unit.spaced && unit.next().kind != Kind::Digits => Some(Measure::Other),
        "st" | "nd" | "rd" | "th" | "l" | "c" | "f" | "v" if !unit.spaced => Some(Measure::Other),
        _ => by_name(),
    }
}

fn named(word: &str) -> Option<Measure> {
    Some(match word {
        "ns" | "ms" | "millisecond" | "sec" | "second" | "min" | "minute" | "hr" | "hour"
        | "day" | "night" | "wk" | "week" | "weekend" | "fortnight" | "mo" | "month"
        | "quarter" | "yr" | "year" | "decade" | "century" | "centuries" => Measure::Time,
        "bit" | "byte" | "kb" | "mb" | "gb" | "tb" | "pb" | "kib" | "mib" | "gib" | "tib"
        | "ki" | "mi" | "gi" | "ti" | "kilobyte" | "megabyte" | "gigabyte" | "terabyte"
        | "petabyte" | "meg" | "gig" => Measure::Data,
        "dollar" | "buck" | "quid" | "cent" | "euro" | "pound" | "pence" | "yen" | "yuan"
        | "rupee" | "peso" | "franc" | "円" | "元" => Measure::Money,
        "mm" | "cm" | "km" | "meter" | "metre" | "kilometer" | "kilometre" | "centimeter"
        | "centimetre" | "inch" | "inches" | "ft" | "foot" | "feet" | "yard" | "mile" => {
            Measure::Length
        }
        "mg" | "kg" | "gram" | "kilo" | "kilogram" | "oz" | "ounce" | "lb" | "ton" | "tonne" => {
            Measure::Mass
        }
        "%" | "‰" | "percent" | "pct" | "percentile" => Measure::Share,
        "°" | "℃" | "℉" | "degree" | "ml" | "liter" | "litre" | "gallon" | "hz" | "khz" | "mhz"
        | "ghz" | "kbps" | "mbps" | "gbps" | "mph" | "kw" | "kwh" | "px" | "pt" | "cpu"
        | "vcpu" | "star" | "times" | "am" | "pm" | "january" | "february" | "april" | "june"
        | "july" | "august" | "september" | "october" | "november" | "december" | "jan" | "feb"
        | "mar" | "apr" | "jun" | "jul" | "aug" | "sep" | "sept" | "oct" | "nov" | "dec" => {
            Measure::Other
        }
        _ => return None,
    })
}

/// Whether `piece` is a currency's sign or code, which may stand on either side of a number.
pub(crate) fn is_currency(piece: Piece<'_>) -> bool {
    const CODES: &[&str] = &[
        "usd", "eur", "gbp", "jpy", "cny", "rmb", "inr", "aud", "cad", "nzd", "chf", "sek", "nok",
        "dkk", "pln", "czk", "brl", "mxn", "zar", "sgd", "hkd", "krw", "aed", "btc", "rs",
    ];
    match piece.kind {
        Kind::Letters => piece.word().len() <= 3 && CODES.contains(&piece.word()),
        _ => piece.word().starts_with(|c| matches!(c, '$' | '¢'..='¥' | '฿' | '₠'..='₿')),
    }
}

/// What `letter` multiplies the number before it by, if it is a magnitude as in "3k".
pub(crate) fn magnitude(letter: Piece<'_>) -> Option<Ratio> {
    let scale = match letter.word() {
        "k" | "grand" => 1_000,
        "m" => 1_000_000,
        "mm" if letter.raw == "MM" => 1_000_000,
        "b" | "g" => 1_000_000_000,
        "t" => 1_000_000_000_000,
        _ => return None,
    };
    Some(Ratio::whole(scale))
}
