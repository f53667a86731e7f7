//! Scores a folder of labelled requests through Plumb's public API.

mod agent;
mod amounts;
mod answers;
mod conversations;
mod dates;
mod field;
mod files;
mod form_rules;
mod forms;
mod hard;
mod identifiers;
mod limits;
mod logs;
mod numbers;
mod requests;
mod scores;
mod sheet;
mod terms;
mod tool_calls;
mod units;
mod vocabulary;

use std::path::Path;

pub use files::{Error, document, lines};
pub use hard::wrong_repairs;
pub use sheet::Sheet;

type Scorer = fn(&Path, &mut Sheet) -> Result<(), Error>;

/// Each file that a folder may hold, with what scores it.
const SCORERS: &[(&str, Scorer)] = &[
    ("requests/requests.jsonl", requests::score),
    ("misleading/terms/cases.jsonl", terms::score),
    ("misleading/amounts/cases.jsonl", amounts::score),
    ("misleading/dates/cases.jsonl", dates::score_misleading),
    ("misleading/terms/conversations.jsonl", conversations::score),
    ("dates.jsonl", dates::score_turns),
    ("forms/hotel.jsonl", forms::score_hotels),
    ("forms/bookings.jsonl", forms::score_bookings),
    ("hard/cases.jsonl", hard::score),
    ("cases.jsonl", hard::score),
    ("tool_calls.jsonl", tool_calls::score),
    ("tool_calls.jsonl", identifiers::score),
    ("answers.jsonl", answers::score),
    ("agent_calls.jsonl", agent::score),
    ("log.jsonl", logs::score),
    ("numbers.jsonl", numbers::score),
    ("row_limits.jsonl", limits::score),
];

/// Scores whichever of the known files `folder` holds.
///
/// # Errors
///
/// If it holds none of them, or one cannot be read.
pub fn score(folder: &Path) -> Result<Sheet, Error> {
    let mut sheet = Sheet::default();
    let mut present = SCORERS.iter().filter(|(name, _)| folder.join(name).is_file()).peekable();
    if present.peek().is_none() {
        let names: Vec<_> = SCORERS.iter().map(|(name, _)| *name).collect();
        return Err(Error::new(
            folder,
            format!("expected a folder with any of {}", names.join(", ")),
        ));
    }
    for (name, scorer) in present {
        scorer(&folder.join(name), &mut sheet)?;
    }
    Ok(sheet)
}
