//! Runs recorded answers through the same guard, and counts how they end.

use std::fmt;

use plumb::{CallbackError, Guard, Outcome, Reply};
use serde::Deserialize;

use super::{Database, Platform};
use crate::chat::finish;

/// One line of a recording: a request, the model's answer, and what would be right.
#[derive(Deserialize)]
struct Record {
    #[serde(default)]
    constrained: bool,
    request: String,
    answer: String,
    finish_reason: Option<String>,
    region: String,
    /// Every size that counts as right.
    storage_gb: Vec<u32>,
}

/// How a set of answers ended.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were right before any repair.
    pub right_as_written: usize,
    /// Ended right, with no Flag or Block.
    pub right: usize,
    /// Ended wrong, with no Flag or Block.
    pub wrong: usize,
    /// Went to review.
    pub flagged: usize,
    /// Ended in an error.
    pub refused: usize,
}

/// Tallies the answers in `recording` (JSON Lines) that were, or were not, `constrained` by a
/// schema. Nothing is asked again.
pub fn tally(
    recording: &str,
    constrained: bool,
    platform: &Platform,
) -> Result<Tally, CallbackError> {
    let guard = Guard::<Database, _>::new();
    let mut tally = Tally::default();
    let records = serde_json::Deserializer::from_str(recording.trim_start_matches('\u{feff}'));
    for record in records.into_iter::<Record>() {
        let record = record?;
        if record.constrained != constrained {
            continue;
        }
        let is_right = |it: &Database| {
            it.region == record.region && record.storage_gb.contains(&it.storage_gb)
        };
        let as_written = plumb::parse(&record.answer);
        tally.right_as_written += usize::from(as_written.is_ok_and(|it| is_right(&it.value)));
        let answer = Reply::new(record.answer.clone(), finish(record.finish_reason.as_deref()));
        match guard.check(answer, &record.request, platform) {
            Ok(Outcome::Proceed(database)) if is_right(&database) => tally.right += 1,
            Ok(Outcome::Proceed(_)) => tally.wrong += 1,
            Ok(Outcome::Review(_)) => tally.flagged += 1,
            Ok(Outcome::Abstained(_)) | Err(_) => tally.refused += 1,
        }
    }
    Ok(tally)
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { right_as_written, right, wrong, flagged, refused } = self;
        write!(
            f,
            "{} answers, {right_as_written} right as written; after the guard {right} right, \
             {wrong} wrong, {flagged} flagged, {refused} refused",
            right + wrong + flagged + refused,
        )
    }
}
