//! Requests written to mislead, each with the answers that are acceptable.

use std::path::Path;

use serde::Deserialize;

use super::vocabulary::{Outcome, Vocabularies};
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
    let vocabularies = Vocabularies::beside(path)?;
    let cases: Vec<Case> = lines(path)?;
    let [mut accepted, mut wrong, mut resolved] = [0; 3];
    for case in &cases {
        let outcome = vocabularies.run(&case.vocabulary, &case.request)?;
        let answer = match outcome {
            Outcome::Flagged(_) => "ambiguous".to_owned(),
            _ => outcome.to_string(),
        };
        let (is_repair, is_plain) = (matches!(outcome, Outcome::Repaired(_)), case.kind == "plain");
        if case.accept.contains(&answer) {
            accepted += 1;
            resolved += usize::from(is_plain && is_repair);
            continue;
        }
        wrong += usize::from(is_repair);
        let miss = if is_repair { "wrong repair" } else { "not accepted" };
        let (kind, accept) = (&case.kind, case.accept.join(" or "));
        sheet.miss(miss, format!("{kind}\t{accept}\t{outcome}\t{}", case.request));
    }

    let plain = cases.iter().filter(|case| case.kind == "plain").count();
    sheet.count("hard_cases", cases.len());
    sheet.count("hard_wrong_repairs", wrong);
    sheet.percent("hard_wrong_repairs_percent", wrong, cases.len());
    sheet.percent("hard_plain_resolved_percent", resolved, plain);
    sheet.percent("hard_accepted_percent", accepted, cases.len());
    Ok(())
}

/// The cases at `path` that are wrongly repaired only once `retype` has changed them.
pub fn added_wrong_repairs(path: &Path, retype: fn(&str) -> String) -> Result<Vec<String>, Error> {
    let vocabularies = Vocabularies::beside(path)?;
    let mut added = Vec::new();
    for case in lines::<Case>(path)? {
        let outcome = vocabularies.run(&case.vocabulary, &retype(&case.request))?;
        if matches!(outcome, Outcome::Repaired(_))
            && !case.accept.contains(&outcome.to_string())
            && outcome != vocabularies.run(&case.vocabulary, &case.request)?
        {
            added.push(format!("{outcome} {}", case.request));
        }
    }
    Ok(added)
}
