//! Requests in which the only term is often not the right value.

use std::path::Path;

use serde::Deserialize;

use super::field::Outcome;
use super::scores::Scores;
use super::vocabulary::{Vocabularies, WRONG};
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    /// `plain`, `trap`, `both` or `refused`.
    kind: String,
    vocabulary: String,
    request: String,
    right: String,
    /// A model's quote of the user's words for the field.
    quote: String,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let (vocabularies, cases) = (Vocabularies::beside(path)?, lines::<Case>(path)?);
    for (name, has_quote) in [("terms", false), ("terms_quoted", true)] {
        let mut scores = Scores::new(name);
        for case @ Case { request, right, .. } in &cases {
            let vocabulary = vocabularies.get(&case.vocabulary)?;
            let run = |value| vocabulary.run(request, value, has_quote.then_some(&case.quote));
            if case.kind == "plain" {
                let mut codes = vocabulary.terms.terms().map(|(_, code)| code.as_str());
                let wrong = codes.find(|code| code != right).unwrap_or(WRONG);
                scores.plain(sheet, (request, right), &run(right), &run(wrong));
            } else {
                scores.misleading(sheet, request, &run(right));
            }
        }
        scores.record(sheet);
    }

    let (mut refusals, mut raised) = (0, 0);
    for Case { vocabulary, request, .. } in cases.iter().filter(|case| case.kind == "refused") {
        let vocabulary = vocabularies.get(vocabulary)?;
        let refused = vocabulary.terms.mentions(request).next();
        refusals += 1;
        match refused.map(|refused| vocabulary.run(request, refused.code(), None)) {
            Some(Outcome::Flagged(_)) => raised += 1,
            _ => sheet.miss("terms refusal passed", request),
        }
    }
    sheet.count("terms_refusals", refusals);
    sheet.count("terms_refusals_raised", raised);
    Ok(())
}
