use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::messages::Logged;
use crate::json::{CallError, ParseError, Parsed, Parser, Raw};
use crate::request::{Message, Request};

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
    #[error("`name` is none of the tools")]
    UnknownTool,
    #[error("`expected` has a key that the type does not declare")]
    UnknownLabel,
    #[error("the output cannot be serialised as JSON, to be compared with `expected`")]
    Unserialisable,
}

pub(super) struct Line<T> {
    pub(super) request: Request<'static>,
    pub(super) output: Parsed<T>,
    pub(super) expected: Option<T>,
}

/// Read in two steps, since serde's messages for the inner values would quote them.
#[derive(Deserialize)]
struct Record<'a> {
    #[serde(borrow)]
    request: Option<&'a RawValue>,
    earlier: Option<&'a RawValue>,
    messages: Option<&'a RawValue>,
    #[cfg(feature = "dates")]
    today: Option<&'a RawValue>,
    name: Option<&'a RawValue>,
    arguments: Option<&'a RawValue>,
    output: Option<&'a RawValue>,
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

        let request = record.request()?;
        let output = match (record.output, record.name) {
            (Some(output), _) => record.read(output, "output")?,
            (None, Some(_)) => {
                record.read(record.arguments.unwrap_or(RawValue::NULL), "arguments")?
            }
            (None, None) => return Err(Problem::Missing("output")),
        };
        let expected =
            record.expected.map(|right| record.read::<T>(right, "expected")).transpose()?;
        if expected.as_ref().is_some_and(|right| right.report.flags().next().is_some()) {
            return Err(Problem::UnknownLabel);
        }
        Ok(Some(Self { request, output, expected: expected.map(|right| right.value) }))
    }
}

impl Record<'_> {
    fn request(&self) -> Result<Request<'static>, Problem> {
        let mut messages = Vec::new();
        match (self.request, self.messages) {
            (Some(latest), _) => {
                let latest: String = plain(latest, "request", "a string")?;
                let earlier =
                    self.earlier.map(|turns| plain(turns, "earlier", "a list of strings"));
                let earlier: Vec<String> = earlier.transpose()?.unwrap_or_default();
                messages.extend(earlier.into_iter().chain([latest]).map(Message::user));
            }
            (None, Some(logged)) => {
                let kind = "a list of objects with a known `role` and text as `content`";
                let logged: Vec<Logged> = plain(logged, "messages", kind)?;
                logged.into_iter().for_each(|message| message.append_to(&mut messages));
            }
            (None, None) => return Err(Problem::Missing("request")),
        }
        let request = Request::conversation(messages);
        // Other keys are ignored, so a log may well have a `today` that means something else.
        #[cfg(feature = "dates")]
        if let Some(today) = self.today
            && let Ok(today) = today.get().trim_matches('"').parse::<jiff::civil::Date>()
        {
            return Ok(request.today(today));
        }
        Ok(request)
    }

    /// Reads the value of `key`: an output, or the arguments of the line's tool if it has one.
    fn read<T: DeserializeOwned>(
        &self,
        json: &RawValue,
        key: &'static str,
    ) -> Result<Parsed<T>, Problem> {
        let Some(name) = self.name.filter(|_| self.output.is_none()) else {
            return answer(json, key);
        };
        let name: String = plain(name, "name", "a string")?;
        let arguments: String =
            serde_json::from_str(json.get()).unwrap_or_else(|_| json.get().to_owned());
        Parser::new().parse_call(&name, Raw::Text(&arguments)).map_err(|error| match error {
            CallError::UnknownTool(_) => Problem::UnknownTool,
            CallError::Arguments(error) => Problem::Unparsed(key, error),
        })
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
    let parse = |text: &str| Parser::new().parse_quietly(Raw::Text(text));
    let parsed = match serde_json::from_str::<String>(json.get()) {
        // A string is the output itself only if the type is one, as a unit enum is.
        Ok(reply) => parse(&reply).or_else(|error| parse(json.get()).map_err(|_| error)),
        Err(_) => parse(json.get()),
    };
    parsed.map_err(|error| Problem::Unparsed(key, error))
}
