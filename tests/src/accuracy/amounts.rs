//! Requests in which the only amount is often not the right value.

use std::path::Path;

use plumb::{Decimal, Quantity, Rules};
use serde::Deserialize;

use super::field::{Outcome, Output, fidelity};
use super::scores::Scores;
use super::{Error, Sheet, lines, units};

#[derive(Deserialize)]
struct Case {
    kind: String,
    /// Its last word is its unit.
    field: String,
    request: String,
    right: serde_json::Number,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let fail = |cause: &dyn std::fmt::Display| Error::new(path, cause);
    let (mut scores, mut slips, mut slips_repaired) = (Scores::new("amounts"), 0, 0);
    let unitless = Quantity::builder().build().map_err(|cause| fail(&cause))?;
    for Case { kind, field, request, right } in &lines::<Case>(path)? {
        let units = units::of_field(field)
            .ok_or_else(|| fail(&format_args!("{field} has no known unit")))?;
        let quantity = units.build().map_err(|cause| fail(&cause))?;
        let right: Decimal = right.to_string().parse().map_err(|cause| fail(&cause))?;
        let rules = Rules::<_, Quantity>::new().with(fidelity!(field));
        let run = |value: Decimal| {
            let mut output = Output::new(field, value, "");
            let report = rules.plumb(&mut output, request, &quantity);
            output.outcome(field, &report)
        };
        if kind != "plain" {
            scores.misleading(sheet, request, &run(right));
            continue;
        }
        scores.plain(
            sheet,
            (request, &right),
            &run(right),
            &run(right * Decimal::from(7) + Decimal::ONE),
        );

        let mention = quantity.numbers(request).find(|number| number.mention().is_some());
        let written = mention.and_then(|number| written_number(&unitless, &request[number.span()]));
        if let Some(written) = written.filter(|written| *written != right) {
            slips += 1;
            match run(written) {
                Outcome::Repaired(value) if value == right => slips_repaired += 1,
                outcome => sheet.miss("amounts slip left", format_args!("{outcome}\t{request}")),
            }
        }
    }
    scores.record(sheet);
    sheet.count("amounts_unit_slips", slips);
    sheet.percent("amounts_unit_slips_repaired_percent", slips_repaired, slips);
    Ok(())
}

/// The number of an amount such as "1.5TB" or "two hours", unconverted.
fn written_number(unitless: &Quantity, amount: &str) -> Option<Decimal> {
    let in_digits = amount.trim_matches(|c: char| !c.is_ascii_digit());
    let number = if in_digits.is_empty() { amount } else { in_digits };
    Some(unitless.numbers(number).next()?.amount()?.value())
}
