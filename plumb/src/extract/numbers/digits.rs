//! Numbers in digits: grouping, decimals, exponents and fractions.

use super::ratio::append_digits;
use super::{Ratio, Value};
use crate::extract::identifier::continues_before;
use crate::extract::piece::{Kind, Piece};
use crate::request::Doubt;

/// Which mark your users put before decimals. The other one groups thousands.
///
/// With none declared, `1,200` is twelve hundred, and `2.500` and `1,5` are ambiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `1,200.50`
    DecimalPoint,
    /// `1.200,50`
    DecimalComma,
}

/// More groups than this overflow.
const MAX_SPACED_GROUPS: usize = 13;

/// A value, and the byte at which its text ends.
pub(super) type Read = (Value, usize);

/// Reads the number that starts with the digits `first`. A version or an address is `Err`, with
/// its end.
pub(super) fn read(first: Piece<'_>, notation: Option<Notation>) -> Result<Read, usize> {
    if let Some((fraction, end)) = fraction(first) {
        return Ok((Value::Certain(fraction), end));
    }
    let (value, end) = separated(first, notation)?;
    let next = first.at(end);
    let is_whole = value.certain().is_ok_and(|number| number.to_whole().is_some());
    let mixed = fraction(if next.is_glued("-") { next.next() } else { next });
    if let Some((fraction, end)) = mixed.filter(|_| is_whole) {
        return Ok((value.map(|whole| whole.plus(fraction)), end));
    }
    Ok(exponent(next).map_or((value, end), |(power, end)| (value.map(|n| n.shifted(power)), end)))
}

/// Reads `digits` as what follows a decimal mark.
pub(super) fn decimals(digits: Piece<'_>) -> Option<Ratio> {
    let zeros = digits.digits().rev().take_while(|&digit| digit == 0).count();
    let places = digits.digits().count() - zeros;
    let number = append_digits(0, digits.digits().take(places))?;
    Ratio::whole(number).shifted(-i32::try_from(places).ok()?)
}

/// Reads `½` or `3/4`. Other pairs, as in `8/16 GB` and `24/7`, are seldom fractions.
pub(super) fn fraction(first: Piece<'_>) -> Option<(Ratio, usize)> {
    let (numerator, denominator) = match first.word() {
        "½" => (1, 2),
        "⅓" => (1, 3),
        "⅔" => (2, 3),
        "¼" => (1, 4),
        "¾" => (3, 4),
        "⅕" => (1, 5),
        "⅛" => (1, 8),
        "⅜" => (3, 8),
        "⅝" => (5, 8),
        "⅞" => (7, 8),
        _ if first.kind == Kind::Digits => {
            let below = digits_after(first, &["/"])?.1;
            let (numerator, denominator) = (whole(first)?, whole(below)?);
            let is_usual = matches!(denominator, 2..=5 | 8 | 16 | 32 | 64)
                && (1..denominator).contains(&numerator)
                && (numerator % 2 == 1 || denominator % 2 == 1);
            let goes_on = digits_after(below, &["/", ".", ","]).is_some();
            return (is_usual && !goes_on)
                .then(|| (Ratio::new(numerator, denominator), below.end()));
        }
        _ => return None,
    };
    Some((Ratio::new(numerator, denominator), first.end()))
}

fn exponent(letter: Piece<'_>) -> Option<(i32, usize)> {
    if !letter.is_glued("e") {
        return None;
    }
    let sign = letter.next();
    let digits = if sign.is_glued("-") || sign.is_glued("+") { sign.next() } else { sign };
    let power = i32::try_from(whole(digits).filter(|_| !digits.spaced)?).ok()?;
    Some((if sign.word() == "-" { -power } else { power }, digits.end()))
}

/// Reads digits with marks or spaces between them, in whichever notation fits them all.
fn separated(first: Piece<'_>, notation: Option<Notation>) -> Result<Read, usize> {
    let before = first.previous();
    let in_list = before.is_glued(",") && before.previous().is_glued_kind(Kind::Digits);
    let marks: &[&str] = if in_list { &["."] } else { &[".", ",", "'", "_"] };
    let (mut last, mut points, mut commas) = (first, 0_usize, 0_usize);
    while let Some((mark, digits)) = digits_after(last, marks) {
        points += usize::from(mark == ".");
        commas += usize::from(mark == ",");
        last = digits;
    }
    if last.start == first.start {
        return Ok(spaced(first, notation).unwrap_or_else(|| plain(first)));
    }
    let read_with = |group: &[&str], point| {
        let (value, end) = grouped(first, group, point);
        (end == last.end()).then_some(value)
    };
    let english = read_with(&[",", "'", "_"], ".");
    let continental = read_with(&[".", "'", "_"], ",");
    let value = match (english, continental, notation) {
        (Some(value), _, Some(Notation::DecimalPoint))
        | (_, Some(value), Some(Notation::DecimalComma))
        | (Some(value), None, None) => value,
        // "5,00" is five in any notation.
        (None, Some(value), _) if points == 0 && last.word() == "00" => value,
        // "1,200" is twelve hundred.
        (Some(value), Some(_), None) if points == 0 => value,
        // "1.200,50" and "1.200.000" are no version or address.
        (None, Some(value), None) if points > 0 && (commas > 0 || last.word() == "000") => value,
        // "1.5,2.5" is a list, of which this reads the first item. "1.2.3" is no number.
        (None, None, _) => {
            return match grouped(first, &[], ".") {
                item if first.at(item.1).is_glued(",") => Ok(item),
                _ => Err(last.end()),
            };
        }
        _ => Value::Doubtful(
            Doubt::Separators,
            [english, continental].map(|value| value?.certain().ok()),
        ),
    };
    Ok((value, last.end()))
}

/// Reads as far as one notation allows: groups of three (or India's twos), then decimals.
fn grouped(first: Piece<'_>, marks: &[&str], point: &str) -> Read {
    let mut read = (whole(first), first);
    if can_lead_groups(first) {
        let (mut number, mut last) = read;
        let (mut group_mark, mut has_threes, mut has_twos) = (None, false, false);
        while let Some((mark, group)) = digits_after(last, marks) {
            match group.digits().count() {
                _ if *group_mark.get_or_insert(mark) != mark => break,
                2 if mark == "," && !has_threes && first.word().len() < 3 => has_twos = true,
                3 if !(has_twos && has_threes) => has_threes = true,
                _ => break,
            }
            (number, last) = (number.and_then(|n| append_digits(n, group.digits())), group);
            if has_threes {
                read = (number, last);
            }
        }
    }
    let (number, last) = (read.0.map(Ratio::whole), read.1);
    match digits_after(last, &[point]) {
        // A long run after a comma is the next item of a list.
        Some((_, digits)) if point == "." || first.word().len() < 4 || digits.word().len() < 3 => {
            (Value::checked(number.and_then(|n| n.plus(decimals(digits)?))), digits.end())
        }
        _ => (Value::checked(number), last.end()),
    }
}

/// Reads groups that spaces part. "2 500 GB disks" may be two disks, so an ordinary space joins
/// only where no other reading is likely.
fn spaced(first: Piece<'_>, notation: Option<Notation>) -> Option<Read> {
    if !can_lead_groups(first) {
        return None;
    }
    let (mut number, mut last, mut is_certain) = (whole(first), first, false);
    for count in 0..MAX_SPACED_GROUPS {
        let group = last.next();
        let gap = &first.text[last.end()..group.start];
        let is_space = matches!(gap, " " | "\u{a0}" | "\u{2009}" | "\u{202f}");
        if !is_space || group.kind != Kind::Digits || group.word().len() != 3 {
            break;
        }
        is_certain |=
            gap != " " || group.word().starts_with('0') || (count > 0 && first.word().len() == 1);
        (number, last) = (number.and_then(|n| append_digits(n, group.digits())), group);
    }
    if last.start == first.start || continues_before(first.text, first.start) {
        return None;
    }
    let (mut number, mut end) = (number.map(Ratio::whole), last.end());
    if let Some((mark, digits)) = digits_after(last, &[".", ","]) {
        is_certain &= digits.word().len() != 3 || (mark == "." && notation.is_some());
        (number, end) = (number.and_then(|n| n.plus(decimals(digits)?)), digits.end());
    }
    Some(if is_certain {
        (Value::checked(number), end)
    } else {
        (Value::Doubtful(Doubt::Separators, [whole(first).map(Ratio::whole), number]), first.end())
    })
}

fn plain(digits: Piece<'_>) -> Read {
    (Value::checked(whole(digits).map(Ratio::whole)), digits.end())
}

fn can_lead_groups(first: Piece<'_>) -> bool {
    (1..=3).contains(&first.word().len()) && !first.word().starts_with('0')
}

fn whole(digits: Piece<'_>) -> Option<i128> {
    (digits.kind == Kind::Digits).then(|| append_digits(0, digits.digits()))?
}

/// The mark, of `marks`, and the digits that follow `piece` with no space.
fn digits_after<'a, 'm>(piece: Piece<'a>, marks: &[&'m str]) -> Option<(&'m str, Piece<'a>)> {
    let next = piece.next();
    let mark = marks.iter().find(|mark| next.is_glued(mark))?;
    let digits = next.next();
    digits.is_glued_kind(Kind::Digits).then_some((mark, digits))
}
