//! Conversations in which the user's last turn answers some other question than the field's.

use std::fmt::Display;
use std::path::Path;

use jiff::civil::{Date, Time, date};
use plumb::{Dates, Decimal, Message, Quantity, Request, Rules, Times};
use serde::Deserialize;

use super::field::{Outcome, Output, fidelity};
use super::vocabulary::Vocabularies;
use super::{Error, Sheet, lines, units};

const TODAY: Date = date(2027, 1, 4);

#[derive(Deserialize)]
struct Case {
    field: String,
    messages: Vec<Said>,
    #[serde(flatten)]
    right: Right,
}

#[derive(Deserialize)]
#[serde(tag = "role", content = "content", rename_all = "lowercase")]
enum Said {
    User(String),
    Assistant(String),
}

#[derive(Deserialize)]
#[serde(tag = "kind", content = "right", rename_all = "lowercase")]
enum Right {
    Term(String),
    Date(Date),
    Time(Time),
    Amount(i64),
}

/// Whether `fidelity` with this extractor changes a field that holds `$value`.
macro_rules! is_overwritten {
    ($field:expr, $value:expr, $request:expr, $extractor:expr => $kind:ty) => {{
        let mut output = Output::new($field, $value, "");
        let rules = Rules::<_, $kind>::new().with(fidelity!($field));
        let report = rules.plumb(&mut output, $request, $extractor);
        matches!(output.outcome($field, &report), Outcome::Repaired(_))
    }};
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let fail = |cause: &dyn Display| Error::new(path, cause);
    let (vocabularies, cases) = (Vocabularies::beside(path)?, lines::<Case>(path)?);
    let mut overwritten = 0;
    for Case { field, messages, right } in &cases {
        let messages = messages.iter().map(|said| match said {
            Said::User(text) => Message::user(text),
            Said::Assistant(text) => Message::assistant(text),
        });
        let request = &Request::conversation(messages).today(TODAY);
        let is_overwritten = match right {
            Right::Term(code) => {
                matches!(vocabularies.get(field)?.run(request, code, None), Outcome::Repaired(_))
            }
            Right::Date(date) => is_overwritten!(field, *date, request, &Dates::new() => Dates),
            Right::Time(time) => is_overwritten!(field, *time, request, &Times::new() => Times),
            Right::Amount(amount) => {
                let units = units::of_field(field).ok_or_else(|| fail(&"a field has no unit"))?;
                let units = units.build().map_err(|cause| fail(&cause))?;
                is_overwritten!(field, Decimal::from(*amount), request, &units => Quantity)
            }
        };
        if is_overwritten {
            overwritten += 1;
            sheet.miss("conversation overwritten", request.latest());
        }
    }
    sheet.count("conversations_cases", cases.len());
    sheet.count("conversations_overwritten", overwritten);
    Ok(())
}
