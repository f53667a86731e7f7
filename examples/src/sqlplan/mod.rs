//! Text to SQL against an embedded SQLite, in which only a verified plan executes.
//!
//! | Rule | Catches | Outcome |
//! |---|---|---|
//! | `fidelity.limit` | A row limit other than the one asked for | Correct |
//! | `sql.statement` | Anything but one `SELECT`, `INSERT`, `UPDATE` or `DELETE` | Block |
//! | `sql.table_exists` | A table that is not in the catalog | Block |
//! | `sql.compiles` | What SQLite cannot run, such as `TOP`, `ILIKE` or an unknown column | Block |
//! | `sql.bounded_mutation` | A change to every row; to an open-ended set of rows | Block; Flag |
//! | `sql.limit_applies` | A limit that would have no effect; that a subquery overrides | Block; Flag |

mod database;
mod limit;
mod query;
mod reach;
mod rules;

use plumb::Plumb;
use serde::Deserialize;

pub use self::database::{Catalog, Database, Outcome};
use self::query::Query;

/// A statement that a model proposes.
#[derive(Clone, Debug, PartialEq, Deserialize, Plumb)]
#[serde(from = "Answer")]
#[plumb(context = Catalog)]
#[plumb(check = rules::statement, name = "sql.statement")]
#[plumb(check = rules::table_exists, name = "sql.table_exists")]
#[plumb(check = rules::compiles, name = "sql.compiles")]
#[plumb(check = rules::bounded_mutation, name = "sql.bounded_mutation")]
#[plumb(check = rules::limit_applies, name = "sql.limit_applies")]
pub struct Plan {
    query: String,
    #[plumb(fidelity = "row_limit")]
    limit: Option<u32>,
}

/// What the model writes.
#[derive(Deserialize)]
struct Answer {
    query: String,
    limit: Option<u32>,
}

impl From<Answer> for Plan {
    fn from(answer: Answer) -> Self {
        Self::new(answer.query, answer.limit)
    }
}

impl Plan {
    /// A model may put its limit in the query, beside it, or both. The plan's limit is the tighter
    /// of the two, so that the rules judge the one that would take effect.
    pub fn new(query: impl Into<String>, limit: Option<u32>) -> Self {
        let query = query.into().trim_start_matches('\u{feff}').to_owned();
        let written = Query::parse(&query).ok().and_then(|query| query.limit());
        Self { query, limit: limit.into_iter().chain(written).min() }
    }

    /// The most rows that the plan returns.
    pub fn limit(&self) -> Option<u32> {
        self.limit
    }

    /// The text that is judged and executed: the query, with the plan's limit in place of its own.
    pub fn sql(&self) -> String {
        let is_needed =
            |rows: &u32| Query::parse(&self.query).is_ok_and(|it| it.needs_limit(*rows));
        let limited =
            self.limit.filter(is_needed).and_then(|it| limit::with_limit(&self.query, it));
        limited.unwrap_or_else(|| self.query.clone())
    }
}
