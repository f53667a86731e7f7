//! Requests that people wrote, each with the right value of one field.

use std::path::Path;

use serde::Deserialize;

use super::field::Outcome;
use super::scores::Scores;
use super::vocabulary::{Vocabularies, WRONG};
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    vocabulary: String,
    request: String,
    gold: Option<String>,
    /// Whether this turn gives the value.
    stated: bool,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let vocabularies = Vocabularies::beside(path)?;
    let cases: Vec<Case> = lines(path)?;
    let (mut scores, mut repairs, mut false_repairs) = (Scores::new("requests"), 0, 0);
    for Case { vocabulary, request, gold, stated } in &cases {
        let vocabulary = vocabularies.get(vocabulary)?;
        let run = |value| vocabulary.run(request, value, None);
        let from_wrong = run(WRONG);
        if let Outcome::Repaired(code) = &from_wrong {
            repairs += 1;
            if Some(code) != gold.as_ref() {
                false_repairs += 1;
                sheet.miss("requests false repair", format_args!("{from_wrong}\t{request}"));
            }
        }
        match gold {
            Some(gold) if *stated => scores.plain(sheet, (request, gold), &run(gold), &from_wrong),
            Some(gold) => scores.misleading(sheet, request, &run(gold)),
            None => {}
        }
    }
    scores.record(sheet);
    sheet.count("requests_repairs", repairs);
    sheet.percent("requests_false_repairs_percent", false_repairs, repairs);
    Ok(())
}
