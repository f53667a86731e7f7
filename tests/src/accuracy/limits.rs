//! Scores the row limits that the sqlplan example reads.

use std::path::Path;

use plumb::{Extractor, Resolution};
use plumb_examples::row_limit::RowLimit;
use serde::Deserialize;

use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    request: String,
    gold: Option<u64>,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let (cases, extractor) = (lines::<Case>(path)?, RowLimit::default());
    let (mut found, mut false_limits, mut needless_flags) = (0, 0, 0);
    for Case { request, gold } in &cases {
        match (extractor.resolve(request), gold) {
            (Resolution::Resolved(limit), Some(gold)) if limit.value() == (*gold).into() => {
                found += 1;
            }
            (Resolution::Resolved(limit), _) => {
                false_limits += 1;
                sheet.miss("limit false", format_args!("{} in {request}", limit.value()));
            }
            (read, Some(_)) => sheet.miss("limit missed", format_args!("{read:?}: {request}")),
            (Resolution::Ambiguous, None) => {
                needless_flags += 1;
                sheet.miss("limit flagged", request);
            }
            (Resolution::Unresolved, None) => {}
        }
    }
    sheet.count("limits_cases", cases.len());
    sheet.count("limits_stated", cases.iter().filter(|case| case.gold.is_some()).count());
    sheet.count("limits_found", found);
    sheet.count("limits_false", false_limits);
    sheet.count("limits_flagged_unstated", needless_flags);
    Ok(())
}
