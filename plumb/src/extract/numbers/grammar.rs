//! How digits and words combine into one number: "two and a half million", "3 hundred and 21".

use super::digits::{self, Notation, Read};
use super::ratio::append_digits;
use super::vocabulary::{Word, meaning};
use super::{Numeral, Ratio, Value, measure};
use crate::extract::piece::{Kind, Piece};
use crate::request::Doubt;

/// Reads the unsigned numeral that starts at `first`.
pub(super) fn read(first: Piece<'_>, notation: Option<Notation>) -> Option<Numeral> {
    let numeral = |(value, end): Read, needs_unit| {
        let in_words = first.kind == Kind::Letters;
        Some(Numeral { span: first.start..end, value, needs_unit, in_words })
    };
    let grammar = Grammar { origin: first, notation };
    let lead = match word(first) {
        None if first.kind == Kind::Digits => match digits::read(first, notation) {
            Ok(lead) => lead,
            Err(end) => return numeral((Value::UNKNOWN, end), true),
        },
        None if first.word() == "." && first.next().is_glued_kind(Kind::Digits) => {
            let digits = first.next();
            (Value::checked(digits::decimals(digits)), digits.end())
        }
        None => certain(digits::fraction(first)?),
        Some(Word::Small(_)) => certain(small(first)?),
        Some(Word::Article) => {
            let next = first.next();
            if word(next).is_none() && measure(next).is_none() {
                return None;
            }
            (Value::Certain(Ratio::ONE), first.end())
        }
        Some(Word::Scale(_)) => (Value::Certain(Ratio::ONE), first.start),
        Some(Word::Part(2)) => certain((Ratio::new(1, 2), first.end())),
        Some(Word::Part(4)) if first.word() == "quarter" => {
            certain((Ratio::new(1, 4), first.end()))
        }
        Some(Word::Part(_) | Word::Parts(_)) => return None,
        Some(Word::ShortScale(_) | Word::Unknown | Word::UnknownScale) => {
            return numeral((Value::UNKNOWN, first.end()), true);
        }
    };
    let (value, end) = grammar.scaled(grammar.refined(first, lead), first.kind, i128::MAX);
    let after = first.at(end);
    if word(after) == Some(Word::UnknownScale) {
        return numeral((Value::UNKNOWN, after.end()), false);
    }
    if first.kind == Kind::Letters && is_ordinal_ending(Piece::before(first.text, end), after) {
        return None;
    }
    let is_other_word = match first.word() {
        "a" | "an" | "quarter" => true,
        "one" => is_pronoun(first),
        "half" => first.previous().is_any(&["first", "second", "last", "top", "bottom", "other"]),
        _ => false,
    };
    // "point five" is a half, and "at this point five" is not.
    let is_decimals = first.kind == Kind::Letters && first.previous().word() == "point";
    let value = if is_decimals { value.doubted(Doubt::Unclear) } else { value };
    numeral((value, end), is_other_word && end == first.end())
}

/// Reads "and a half" or "and three quarters" at `and`.
pub(crate) fn added_fraction(and: Piece<'_>) -> Option<(Ratio, usize)> {
    if past_hyphen(and).word() != "and" {
        return None;
    }
    let first = past_hyphen(past_hyphen(and).next());
    let (count, end) = match word(first) {
        Some(Word::Part(2)) => return Some((Ratio::new(1, 2), first.end())),
        Some(Word::Article) => (Ratio::ONE, first.end()),
        _ => match small(first) {
            Some(count) => count,
            None => return digits::fraction(first),
        },
    };
    parts(count, first.at(end))
}

struct Grammar<'a> {
    origin: Piece<'a>,
    notation: Option<Notation>,
}

impl Grammar<'_> {
    /// Adds what may follow the first number: "point five", "quarters", "and a half".
    fn refined(&self, first: Piece<'_>, (value, end): Read) -> Read {
        let next = self.origin.at(end);
        if let (Kind::Letters, Ok(count)) = (first.kind, value.certain())
            && let Some(fraction) = parts(count, next)
        {
            return certain(fraction);
        }
        match spoken_decimals(next).or_else(|| added_fraction(next)) {
            Some((fraction, end)) if word(first) != Some(Word::Article) => {
                (value.map(|whole| whole.plus(fraction)), end)
            }
            _ => (value, end),
        }
    }

    /// Applies the rising scales below `ceiling` that follow, each with its remainder.
    fn scaled(&self, (mut value, mut end): Read, lead: Kind, ceiling: i128) -> Read {
        let mut floor = 1;
        while let Some((scale, scale_end)) = self.scale_after(value, end) {
            // A dozen is the one scale that can follow a greater: "three hundred dozen".
            if scale >= ceiling || (scale <= floor && (scale != 12 || floor == 12)) {
                break;
            }
            floor = if scale < floor { i128::MAX } else { scale };
            (value, end) = (value.map(|n| n.times(Ratio::whole(scale))), scale_end);
            if let Some((rest, rest_end)) = self.remainder(scale, end, lead) {
                (value, end) = (value.map(|n| n.plus(rest)), rest_end);
            }
            if floor == i128::MAX {
                break;
            }
        }
        (value, end)
    }

    fn scale_after(&self, value: Value, end: usize) -> Option<(i128, usize)> {
        let mut next = past_hyphen(self.origin.at(end));
        if value.certain().is_ok_and(|number| number.to_whole().is_none()) {
            next = next.skipping(&["of"]).skipping(&["a"]);
        }
        match word(next)? {
            Word::Scale(scale) | Word::ShortScale(scale) => Some((scale, next.end())),
            _ => None,
        }
    }

    /// The "and sixteen" of "one hundred and sixteen".
    fn remainder(&self, scale: i128, end: usize, lead: Kind) -> Option<(Ratio, usize)> {
        let next = self.origin.at(end);
        if let Some((fraction, end)) = added_fraction(next) {
            let unit = Ratio::whole(if scale == 100 { 1 } else { scale });
            return Some((fraction.times(unit)?, end));
        }
        if let Some(decimals) = spoken_decimals(next) {
            return Some(decimals);
        }
        let first = past_hyphen(next).skipping(&[","]).skipping(&["and"]);
        let count = match first.kind {
            Kind::Digits => digits::read(first, self.notation).ok()?,
            _ => certain(small(first)?),
        };
        count.0.certain().ok()?.to_whole()?;
        let (rest, end) = self.scaled(self.refined(first, count), first.kind, scale);
        let rest = rest.certain().ok()?;
        let is_scaled = self.scale_after(count.0, count.1).is_some_and(|(own, _)| own < scale);
        // "$5 million and 3 servers" is two numbers.
        let is_spelt_out = lead == Kind::Letters && first.kind == Kind::Letters;
        let belongs = is_scaled || (next.word() != "," && (is_spelt_out || scale == 100));
        let repeats = self.scale_after(Value::UNKNOWN, end).is_some_and(|(own, _)| own == scale);
        let fits = scale >= 100 && rest.is_positive() && rest.is_below(Ratio::whole(scale));
        (belongs && fits && !repeats).then_some((rest, end))
    }
}

fn word(piece: Piece<'_>) -> Option<Word> {
    (piece.kind != Kind::Digits).then(|| meaning(piece.word()))?
}

fn certain((number, end): (Ratio, usize)) -> Read {
    (Value::Certain(number), end)
}

fn past_hyphen(piece: Piece<'_>) -> Piece<'_> {
    if piece.is_glued("-") { piece.next() } else { piece }
}

/// Reads a number below a hundred, in words.
fn small(first: Piece<'_>) -> Option<(Ratio, usize)> {
    let Word::Small(number) = word(first)? else { return None };
    let second = first.next().skipping(&["-"]);
    Some(match word(second) {
        Some(Word::Small(ones @ 1..=9)) if number >= 20 => {
            (Ratio::whole(number + ones), second.end())
        }
        _ => (Ratio::whole(number), first.end()),
    })
}

/// Reads the denominator that follows `count`, if their numbers agree.
fn parts(count: Ratio, next: Piece<'_>) -> Option<(Ratio, usize)> {
    let name = next.skipping(&["-"]);
    let denominator = match word(name)? {
        Word::Part(denominator) if count == Ratio::ONE => denominator,
        Word::Part(4) if count == Ratio::whole(3) && name.word() == "quarter" => 4,
        Word::Parts(denominator) if count != Ratio::ONE => denominator,
        _ => return None,
    };
    Some((count.over(Ratio::whole(denominator))?, name.end()))
}

/// Reads "point zero three" or "point seventy-one".
fn spoken_decimals(point: Piece<'_>) -> Option<(Ratio, usize)> {
    if point.word() != "point" {
        return None;
    }
    let mut next = point.next();
    if next.kind == Kind::Digits {
        return Some((digits::decimals(next)?, next.end()));
    }
    let (mut number, mut places, mut end) = (0, 0, None);
    while let Some((group, group_end)) = small(next).filter(|_| places < 30) {
        let group = u8::try_from(group.to_whole()?).ok()?;
        let width = if group < 10 { 1 } else { 2 };
        number = append_digits(number, [group / 10, group % 10].into_iter().skip(2 - width))?;
        (places, end, next) = (places + width as i32, Some(group_end), point.at(group_end));
    }
    Some((Ratio::whole(number).shifted(-places)?, end?))
}

/// Whether `next` makes an ordinal of the word `last`, as in "twenty-first".
fn is_ordinal_ending(last: Piece<'_>, next: Piece<'_>) -> bool {
    let ending = next.skipping(&["-"]);
    let is_ordinal = matches!(word(ending), Some(Word::Part(3..=9))) && ending.word() != "quarter";
    matches!(word(last), Some(Word::Small(20..))) && (is_ordinal || ending.word() == "first")
}

/// Whether "one" stands for a thing, as in "the one you mentioned".
fn is_pronoun(one: Piece<'_>) -> bool {
    const DETERMINERS: &[&str] = &[
        "the", "this", "that", "which", "each", "every", "no", "any", "another", "other", "same",
        "first", "last", "next", "previous", "recent", "new", "old", "right", "wrong", "best",
    ];
    let before = one.previous();
    DETERMINERS.contains(&before.word())
        || (before.word().len() > 6 && before.word().ends_with("est"))
}
