//! `plumb::parse`, from raw text to a value or an error.

mod budgets;
mod buffered;
mod errors;
mod like_serde_json;
mod not_answers;
mod providers;
mod readings;
mod same_when_buffered;
mod schema;
mod shapes;
mod slips;
mod syntax;
mod wrapping;

use std::fmt::Debug;

use plumb::{ParseError, ParseErrorKind, Parsed};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Debug, Default, Deserialize, PartialEq)]
struct Disk {
    gb: u32,
}

/// Parses `text` as text and as a `Value`, which must agree. Findings read `check path`.
#[track_caller]
fn read<T: DeserializeOwned + Debug + PartialEq>(text: &str) -> (T, Vec<String>) {
    let Parsed { value, report } =
        plumb::parse::<T>(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    if let Ok(json) = serde_json::from_str(text) {
        let other = plumb::parse_value::<T>(&json).unwrap_or_else(|e| panic!("{json}: {e}"));
        assert_eq!(other.value, value, "{text}");
        assert_eq!(other.report.findings().len(), report.findings().len(), "{text}");
    }
    let line = |finding: &plumb::Finding| {
        format!("{} {}", finding.check().trim_start_matches("parse."), finding.path())
    };
    (value, report.findings().map(line).collect())
}

#[track_caller]
fn findings<T: DeserializeOwned + Debug + PartialEq>(text: &str) -> Vec<String> {
    read::<T>(text).1
}

#[track_caller]
fn error<T: DeserializeOwned + Debug>(text: &str) -> ParseError {
    plumb::parse::<T>(text).expect_err(text)
}

#[track_caller]
fn kind<T: DeserializeOwned + Debug>(text: &str) -> ParseErrorKind {
    error::<T>(text).kind()
}

/// Checks rows of an answer and the error that it prints.
#[track_caller]
fn assert_errors<T: DeserializeOwned + Debug>(rows: &[(&str, &str)]) {
    let printed: Vec<_> = rows.iter().map(|(text, _)| error::<T>(text).to_string()).collect();
    let wrong: Vec<_> = rows.iter().zip(printed).filter(|((_, want), got)| want != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
