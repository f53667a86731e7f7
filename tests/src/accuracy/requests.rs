//! Requests that people wrote, each with the right value of one field.

use std::path::Path;

use serde::Deserialize;

use super::vocabulary::{Outcome, Vocabularies};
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
    let [mut repairs, mut false_repairs, mut overwrites, mut repaired, mut flagged] = [0; 5];
    for case in &cases {
        let outcome = vocabularies.run(&case.vocabulary, &case.request)?;
        repairs += usize::from(matches!(outcome, Outcome::Repaired(_)));
        let miss = match (&outcome, &case.gold) {
            (Outcome::Repaired(code), Some(gold)) if code == gold => {
                repaired += usize::from(case.stated);
                continue;
            }
            (Outcome::Repaired(_), gold) => {
                false_repairs += 1;
                overwrites += usize::from(gold.is_some());
                if gold.is_some() { "overwrite" } else { "false repair" }
            }
            _ if !case.stated => continue,
            (Outcome::Flagged(_), _) => {
                flagged += 1;
                "flagged"
            }
            (Outcome::Silent, _) => "unrepaired",
        };
        let gold = case.gold.as_deref().unwrap_or("null");
        sheet.miss(miss, format!("{}\t{gold}\t{outcome}\t{}", case.vocabulary, case.request));
    }

    let stated = cases.iter().filter(|case| case.stated).count();
    sheet.count("requests_cases", cases.len());
    sheet.count("requests_repairs", repairs);
    sheet.percent("requests_false_repairs_percent", false_repairs, repairs);
    sheet.percent("requests_overwrites_percent", overwrites, repairs);
    sheet.percent("requests_repaired_percent", repaired, stated);
    sheet.percent("requests_flagged_percent", flagged, stated);
    Ok(())
}
