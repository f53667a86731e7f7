use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::value::RawValue;

use crate::json::{ParseError, Parsed, Parser};

/// A line of the log that could not be replayed. It shows nothing of the line's content.
#[derive(Debug, thiserror::Error)]
#[error("line {number}: {problem}")]
pub struct BadLine {
    pub(super) number: u64,
    pub(super) problem: Problem,
}

impl BadLine {
    /// Its number in the log, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("it is longer than the limit")]
    TooLong,
    #[error("it is not UTF-8: save the log in that encoding")]
    NotUtf8,
    #[error("it is not one JSON object, as far as column {0}")]
    NotJson(usize),
    #[error(
        "it is not one JSON object but an array: write one record a line, as `jq -c '.[]'` does"
    )]
    Array,
    #[error("it stops before its JSON is complete: each record must be on one line")]
    Truncated,
    #[error("a key is given twice")]
    RepeatedKey,
    #[error("it has no `{0}`")]
    Missing(&'static str),
    #[error("`{0}` is not {1}")]
    WrongType(&'static str, &'static str),
    #[error("in `{0}`, {1}")]
    Unparsed(&'static str, ParseError),
    #[error("`expected` has a key that the type does not declare")]
    UnknownLabel,
    #[error("the output cannot be serialised as JSON, to be compared with `expected`")]
    Unserialisable,
}

pub(super) struct Line<T> {
    pub(super) latest: String,
    pub(super) earlier: Vec<String>,
    pub(super) output: Parsed<T>,
    pub(super) expected: Option<T>,
}

/// Read in two steps, since serde's messages for the inner values would quote them.
#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    request: Option<&'a RawValue>,
    #[serde(borrow)]
    earlier: Option<&'a RawValue>,
    #[serde(borrow)]
    output: Option<&'a RawValue>,
    #[serde(borrow)]
    expected: Option<&'a RawValue>,
}

impl<T: DeserializeOwned> Line<T> {
    /// `None` for a blank line.
    pub(super) fn read(bytes: &[u8]) -> Result<Option<Self>, Problem> {
        let text = str::from_utf8(bytes).map_err(|_| Problem::NotUtf8)?;
        // Logs get joined, so any line may start with a byte-order mark.
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(None);
        } else if text.contains('\0') {
            // UTF-16 of ASCII text is valid UTF-8.
            return Err(Problem::NotUtf8);
        } else if text.starts_with('[') {
            return Err(Problem::Array);
        } else if !text.starts_with('{') {
            return Err(Problem::NotJson(1));
        }
        let record: Record<'_> =
            serde_json::from_str(text).map_err(|error| match error.classify() {
                Category::Eof => Problem::Truncated,
                Category::Data => Problem::RepeatedKey,
                Category::Syntax | Category::Io => Problem::NotJson(error.column()),
            })?;

        let latest =
            plain(record.request.ok_or(Problem::Missing("request"))?, "request", "a string")?;
        let earlier = record.earlier.map(|turns| plain(turns, "earlier", "a list of strings"));
        let output = answer(record.output.ok_or(Problem::Missing("output"))?, "output")?;
        let expected = record.expected.map(|right| answer::<T>(right, "expected")).transpose()?;
        if expected.as_ref().is_some_and(|right| right.report.flags().next().is_some()) {
            return Err(Problem::UnknownLabel);
        }
        let (earlier, expected) =
            (earlier.transpose()?.unwrap_or_default(), expected.map(|right| right.value));
        Ok(Some(Self { latest, earlier, output, expected }))
    }
}

fn plain<V: DeserializeOwned>(
    json: &RawValue,
    key: &'static str,
    kind: &'static str,
) -> Result<V, Problem> {
    serde_json::from_str(json.get()).map_err(|_| Problem::WrongType(key, kind))
}

/// The output as JSON, or the model's whole reply as a string.
fn answer<T: DeserializeOwned>(json: &RawValue, key: &'static str) -> Result<Parsed<T>, Problem> {
    let parse = |text: &str| Parser::new().parse_quietly(text);
    let parsed = match serde_json::from_str::<String>(json.get()) {
        // A string is the output itself only if the type is one, as a unit enum is.
        Ok(reply) => parse(&reply).or_else(|error| parse(json.get()).map_err(|_| error)),
        Err(_) => parse(json.get()),
    };
    parsed.map_err(|error| Problem::Unparsed(key, error))
}
