//! Scores the reading of labelled numbers.

use std::path::Path;

use plumb::{Decimal, Notation, Number, Quantity};
use serde::Deserialize;

use super::{Error, Sheet, lines, units};

#[derive(Deserialize)]
struct Case {
    family: String,
    text: String,
    numbers: Vec<Label>,
}

#[derive(Deserialize)]
struct Label {
    value: String,
    unit: Option<String>,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let cases = lines::<Case>(path)?;
    let (mut exact, mut with_units) = (0, 0);
    for case in &cases {
        let matched = matches(case).map_err(|cause| Error::new(path, cause))?;
        match matched {
            None => sheet.miss("number missed", &case.text),
            Some(numbers) => {
                exact += 1;
                if case.family == "number"
                    || numbers.iter().all(|number| number.mention().is_some())
                {
                    with_units += 1;
                } else {
                    sheet.miss("unit missed", &case.text);
                }
            }
        }
    }
    sheet.count("numbers_cases", cases.len());
    sheet.percent("numbers_exact_percent", exact, cases.len());
    sheet.percent("numbers_exact_with_unit_percent", with_units, cases.len());
    Ok(())
}

/// A number of the text for each label, if the case is exact: every labelled value is read and,
/// in the family of plain numbers, no other is.
fn matches(case: &Case) -> Result<Option<Vec<Number>>, Box<dyn std::error::Error>> {
    let mut matched: Vec<Number> = Vec::new();
    for label in &case.numbers {
        let value = decimal(&label.value);
        let quantity = quantity(&case.family, label.unit.as_deref())?;
        let unmatched = quantity.numbers(&case.text).filter(|number| {
            number.amount().is_some_and(|amount| Some(amount.value()) == value)
                && matched.iter().all(|other| other.span() != number.span())
        });
        match unmatched.min_by_key(|number| number.mention().is_none()) {
            Some(number) => matched.push(number),
            None => return Ok(None),
        }
    }
    let plain = quantity("number", None)?;
    let read = plain.numbers(&case.text).filter(|number| number.amount().is_some());
    Ok((case.family != "number" || read.count() == matched.len()).then_some(matched))
}

/// The extractor of a host whose field is in `unit`, and whose users write English.
fn quantity(family: &str, unit: Option<&str>) -> Result<Quantity, plumb::QuantityError> {
    units::of(family, unit.unwrap_or_default()).notation(Notation::DecimalPoint).build()
}

fn decimal(text: &str) -> Option<Decimal> {
    Decimal::from_str_exact(text).or_else(|_| Decimal::from_scientific(text)).ok()
}
