//! Requests written to mislead, each with the answers that are acceptable.

use std::path::Path;

use serde::Deserialize;

use super::field::Outcome;
use super::scores::Scores;
use super::vocabulary::{Vocabularies, WRONG};
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    kind: String,
    vocabulary: String,
    request: String,
    /// `=CODE`, `ambiguous` or `unresolved`.
    accept: Vec<String>,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let (vocabularies, cases) = (Vocabularies::beside(path)?, lines::<Case>(path)?);
    let mut scores = Scores::new("hard");
    for Case { kind, vocabulary, request, accept } in &cases {
        let vocabulary = vocabularies.get(vocabulary)?;
        let run = |value| vocabulary.run(request, value, None);
        let Some(right) = accept.iter().find_map(|answer| answer.strip_prefix('=')) else {
            continue;
        };
        match kind.as_str() {
            "plain" => scores.plain(sheet, (request, &right.to_owned()), &run(right), &run(WRONG)),
            _ => scores.misleading(sheet, request, &run(right)),
        }
    }
    scores.record(sheet);

    let wrong = wrong_repairs(path, str::to_owned)?;
    wrong.iter().for_each(|request| sheet.miss("hard wrong repair", request));
    sheet.count("hard_wrong_repairs", wrong.len());
    sheet.percent("hard_wrong_repairs_percent", wrong.len(), cases.len());
    Ok(())
}

/// The requests at `path` that repair a field to a code which is not acceptable, once `retype` has
/// changed them.
///
/// # Errors
///
/// If the cases or their vocabularies cannot be read.
pub fn wrong_repairs(path: &Path, retype: fn(&str) -> String) -> Result<Vec<String>, Error> {
    let vocabularies = Vocabularies::beside(path)?;
    let mut wrong = Vec::new();
    for case in lines::<Case>(path)? {
        let outcome = vocabularies.get(&case.vocabulary)?.run(&retype(&case.request), WRONG, None);
        if matches!(outcome, Outcome::Repaired(_)) && !case.accept.contains(&outcome.to_string()) {
            wrong.push(case.request);
        }
    }
    Ok(wrong)
}
