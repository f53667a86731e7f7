use std::collections::BTreeMap;
use std::fmt::Display;

use super::phrases::{Direction, Phrases, split};
use super::unit::{Factors, Unit};
use super::{Quantity, QuantityError};
use crate::extract::numbers::{Measure, Notation, Ratio, is_currency, measure};
use crate::extract::piece::{Kind, MAX_WORD, Piece};
use crate::request::Lexicon;

/// A float with more significant digits than this has been rounded.
const FLOAT_DIGITS: usize = 15;

/// Units so small that a person who names none means a larger one.
const MINOR_UNITS: &[&str] =
    &["cent", "cents", "¢", "penny", "pence", "ms", "millisecond", "milliseconds", "byte", "bytes"];

/// Collects the units and words of a [`Quantity`].
///
/// A factor says how many of the field's unit make one of the named unit. It is an integer, a
/// decimal, or text such as `"1/60"`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct QuantityBuilder {
    units: Vec<Listed>,
    introducers: Vec<String>,
    accepted: Vec<String>,
    blockers: Vec<String>,
    notation: Option<Notation>,
    lexicon: Lexicon,
}

#[derive(Clone, Debug)]
struct Listed {
    name: String,
    factor: String,
    alternative: Option<String>,
    may_lead: bool,
}

impl QuantityBuilder {
    /// Adds a unit that follows its number. Regular English plurals come with it, and a currency's
    /// sign or common code may also lead.
    pub fn unit(self, factor: impl Display, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.list(&factor, None, names, false)
    }

    /// Adds a unit that may stand before its number as well as after it, as in "kr 500".
    pub fn leading_unit(
        self,
        factor: impl Display,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.list(&factor, None, names, true)
    }

    /// Adds a unit with two right factors, such as `[1000, 1024]`. A repair uses the first.
    pub fn unit_either(
        self,
        [factor, alternative]: [impl Display; 2],
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        self.list(&factor, Some(&alternative), names, false)
    }

    /// Adds words, such as "top", after which a number needs no unit.
    pub fn introduced_by(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.introducers.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Adds words that would hedge an amount, but name this field's value: "at most" for a limit, "per
    /// night" for a rate, "by" for a step.
    pub fn accepting(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.accepted.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Adds other things that the same units measure. With "RAM", neither "16 GB of RAM" nor
    /// "RAM: 16 GB" is a mention.
    pub fn blocking(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.blockers.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Declares how users separate thousands and decimals.
    pub fn notation(mut self, notation: Notation) -> Self {
        self.notation = Some(notation);
        self
    }

    /// Sets the words by which the text around a mention is read.
    pub fn lexicon(mut self, lexicon: Lexicon) -> Self {
        self.lexicon = lexicon;
        self
    }

    /// Checks the factors and words, and builds the extractor.
    pub fn build(self) -> Result<Quantity, QuantityError> {
        let mut listed = BTreeMap::new();
        let (mut trailing, mut leading) = (Vec::new(), Vec::new());
        for unit in &self.units {
            let alternative = unit.alternative.as_deref().map(factor).transpose()?;
            let factors = (factor(&unit.factor)?, alternative);
            if *listed.entry(unit.name.as_str()).or_insert(factors) != factors {
                return Err(QuantityError::Conflict(unit.name.clone()));
            }
            trailing.push(entry(&unit.name, factors)?);
            if unit.may_lead || is_currency(Piece::before(&unit.name, unit.name.len())) {
                leading.push(entry(&unit.name, factors)?);
            }
        }
        for (name, &factors) in &listed {
            let unlisted = plural(name).filter(|plural| !listed.contains_key(plural.as_str()));
            trailing.extend(unlisted.and_then(|plural| entry(&plural, factors).ok()));
        }
        let mut factors = Vec::new();
        for factor in listed.values().flat_map(|&(first, second)| [Some(first), second]).flatten() {
            if !factors.contains(&factor) {
                factors.push(factor);
            }
        }
        Ok(Quantity {
            factors,
            is_minor: listed.iter().any(|(name, factors)| is_minor(name, factors.0)),
            trailing_units: Phrases::new(trailing, Direction::Forward),
            leading_units: Phrases::new(leading, Direction::Backward),
            introducers: phrases(&self.introducers, Direction::Backward)?,
            accepted_before: phrases(&self.accepted, Direction::Backward)?,
            accepted_after: phrases(&self.accepted, Direction::Forward)?,
            blockers_before: phrases(&self.blockers, Direction::Backward)?,
            blockers_after: phrases(&self.blockers, Direction::Forward)?,
            notation: self.notation,
            lexicon: self.lexicon,
        })
    }

    fn list(
        mut self,
        factor: &dyn Display,
        alternative: Option<&dyn Display>,
        names: impl IntoIterator<Item: AsRef<str>>,
        may_lead: bool,
    ) -> Self {
        self.units.extend(names.into_iter().map(|name| Listed {
            name: name.as_ref().trim().to_owned(),
            factor: factor.to_string(),
            alternative: alternative.map(ToString::to_string),
            may_lead,
        }));
        self
    }
}

fn factor(text: &str) -> Result<Ratio, QuantityError> {
    let exact = |part: &str| {
        let significant = part.trim_matches(['0', '.', ' ']).bytes().filter(u8::is_ascii_digit);
        let is_rounded = part.contains('.') && significant.count() > FLOAT_DIGITS;
        Ratio::parse(part.trim()).filter(|number| number.is_positive() && !is_rounded)
    };
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    exact(above)
        .and_then(|above| above.over(exact(below)?))
        .ok_or_else(|| QuantityError::Factor(text.to_owned()))
}

/// Whether a unit's factor shows that the field is in cents, or in something as small.
fn is_minor(name: &str, factor: Ratio) -> bool {
    let unit = Piece::after(name, 0);
    let is_money = measure(unit) == Some(Measure::Money);
    if factor == Ratio::ONE {
        unit.is_any(MINOR_UNITS)
    } else {
        is_money && factor == Ratio::whole(100)
    }
}

fn plural(name: &str) -> Option<String> {
    let last = Piece::before(name, name.len());
    let is_english = last.kind == Kind::Letters && last.raw.is_ascii() && last.raw.len() > 1;
    let hisses = ["ch", "sh", "x", "ss"].iter().any(|ending| name.ends_with(ending));
    is_english.then(|| format!("{name}{}", if hisses { "es" } else { "s" }))
}

fn entry(spelling: &str, factors: Factors) -> Result<(Vec<String>, Unit), QuantityError> {
    Ok((words(spelling)?, Unit { spelling: spelling.to_owned(), factors }))
}

fn phrases(listed: &[String], direction: Direction) -> Result<Phrases<()>, QuantityError> {
    let entries = listed.iter().map(|phrase| Ok((words(phrase)?, ())));
    Ok(Phrases::new(entries.collect::<Result<_, _>>()?, direction))
}

fn words(phrase: &str) -> Result<Vec<String>, QuantityError> {
    let words = split(phrase.trim());
    let is_matchable = |word: &String| (1..=MAX_WORD).contains(&word.len());
    match words.first() {
        Some(first)
            if words.iter().all(is_matchable)
                && !first.starts_with(|c: char| c.is_ascii_digit()) =>
        {
            Ok(words)
        }
        _ => Err(QuantityError::Unmatchable(phrase.to_owned())),
    }
}
