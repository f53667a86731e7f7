//! What a real model wrote, with its quote of the user, and what becomes of it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::field::Outcome;
use super::vocabulary::Vocabularies;
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Answer {
    model: String,
    vocabulary: String,
    request: String,
    right: String,
    /// Null if the reply was cut off.
    value: Option<String>,
    words: Option<String>,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let (vocabularies, mut counts) = (Vocabularies::beside(path)?, BTreeMap::new());
    for Answer { model, vocabulary, request, right, value, words } in lines(path)? {
        let Some(value) = value else { continue };
        let vocabulary = vocabularies.get(&vocabulary)?;
        let outcomes = [
            ("alone", Outcome::Silent),
            ("checked", vocabulary.run(&request, &value, None)),
            ("quoted", vocabulary.run(&request, &value, words.as_deref())),
        ];
        for (setting, outcome) in outcomes {
            let result = match outcome {
                Outcome::Flagged(_) => "flagged",
                Outcome::Repaired(now) if now == right => "right",
                Outcome::Repaired(_) if value == right => "overwritten",
                Outcome::Silent if value == right => "right",
                _ => "wrong",
            };
            *counts.entry(format!("answers_{model}_{setting}_{result}")).or_default() += 1;
        }
    }
    counts.iter().for_each(|(name, count)| sheet.count(name, *count));
    Ok(())
}
