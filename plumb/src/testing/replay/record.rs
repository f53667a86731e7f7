use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;
use serde_json::value::RawValue;

use crate::conversation::{Conversation, ConversationError};
use crate::json::{CallError, ParseError, Parsed, Parser, Raw};
use crate::request::{Message, Quoted};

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
    #[error(transparent)]
    Conversation(#[from] ConversationError),
    #[error("`name` is none of the tools")]
    UnknownTool,
    #[error("`expected` has a key that the type does not declare")]
    UnknownLabel,
    #[error("the output cannot be serialised as JSON, to be compared with `expected`")]
    Unserialisable,
}

pub(super) struct Line<T> {
    pub(super) conversation: Conversation,
    pub(super) skipped_parts: u64,
    #[cfg(feature = "dates")]
    pub(super) today: Option<jiff::civil::Date>,
    /// `None` for a plain conversation, whose own calls are replayed.
    pub(super) logged: Option<Logged<T>>,
}

/// The one output of a line.
pub(super) struct Logged<T> {
    pub(super) output: Parsed<T>,
    pub(super) quotes: Vec<Quoted>,
    pub(super) expected: Option<T>,
    /// The name and the arguments, if the output is a tool call.
    pub(super) call: Option<(String, Value)>,
}

/// Read in two steps, since serde's messages for the inner values would quote them.
#[derive(Default, Deserialize)]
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

/// A log may come from a guard that asked for quotes.
pub(super) fn parser() -> Parser {
    let mut parser = Parser::new();
    parser.takes_quotes = true;
    parser
}

/// The text of a line, which is empty if the line is blank.
pub(super) fn text(bytes: &[u8]) -> Result<&str, Problem> {
    // UTF-16 of ASCII text is valid UTF-8.
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    // Logs get joined, so any line may start with a byte-order mark.
    Ok(text.ok_or(Problem::NotUtf8)?.trim_start_matches('\u{feff}').trim())
}

pub(super) fn json<'a, V: Deserialize<'a>>(text: &'a str) -> Result<V, Problem> {
    serde_json::from_str(text).map_err(|error| match error.classify() {
        Category::Eof => Problem::Truncated,
        Category::Data => Problem::RepeatedKey,
        Category::Syntax | Category::Io => Problem::NotJson(error.column()),
    })
}

impl<T: DeserializeOwned> Line<T> {
    pub(super) fn read(text: &str) -> Result<Self, Problem> {
        let record = match text.as_bytes()[0] {
            b'{' => json(text)?,
            b'[' => Record::default(),
            _ => return Err(Problem::NotJson(1)),
        };
        let is_plain = record.request.or(record.output).or(record.name).is_none();
        let (conversation, skipped_parts) = match is_plain {
            true => (plain_conversation(text)?, 0),
            false => record.conversation()?,
        };
        Ok(Self {
            conversation,
            skipped_parts,
            // Other keys are ignored, so a log may well have a `today` that means something else.
            #[cfg(feature = "dates")]
            today: record.today.and_then(|today| today.get().trim_matches('"').parse().ok()),
            logged: (!is_plain).then(|| record.logged()).transpose()?,
        })
    }
}

fn plain_conversation(text: &str) -> Result<Conversation, Problem> {
    let is_message =
        |item: &Value| ["role", "type", "parts"].iter().any(|key| item.get(key).is_some());
    match json(text) {
        Ok(Value::Array(items)) if !items.iter().any(is_message) => Err(Problem::Array),
        Err(_) if text.starts_with('[') => Err(Problem::Array),
        history => Ok(Conversation::from_json(&history?)?),
    }
}

impl Record<'_> {
    fn conversation(&self) -> Result<(Conversation, u64), Problem> {
        let Some(latest) = self.request else {
            let messages: Value = json(self.messages.ok_or(Problem::Missing("request"))?.get())?;
            // Such a line may leave out the calls that its results answer.
            let body = Value::from_iter([("messages", messages)]);
            return Ok(Conversation::from_partial_json(&body)?);
        };
        let latest: String = plain(latest, "request", "a string")?;
        let earlier = self.earlier.map(|turns| plain(turns, "earlier", "a list of strings"));
        let earlier: Vec<String> = earlier.transpose()?.unwrap_or_default();
        let mut conversation = Conversation::new();
        earlier.into_iter().chain([latest]).for_each(|turn| conversation.push(Message::user(turn)));
        Ok((conversation, 0))
    }

    fn logged<T: DeserializeOwned>(&self) -> Result<Logged<T>, Problem> {
        let ((output, quotes), call) = match (self.output, self.name) {
            (Some(output), _) => (self.read(output, "output")?, None),
            (None, Some(name)) => {
                let arguments = self.arguments.unwrap_or(RawValue::NULL);
                let call = (plain(name, "name", "a string")?, json(arguments.get())?);
                (self.read(arguments, "arguments")?, Some(call))
            }
            (None, None) => return Err(Problem::Missing("output")),
        };
        let expected = self.expected.map(|right| self.read::<T>(right, "expected")).transpose()?;
        let expected = expected.map(|(right, _)| right);
        if expected.as_ref().is_some_and(|right| right.report.flags().next().is_some()) {
            return Err(Problem::UnknownLabel);
        }
        Ok(Logged { output, quotes, expected: expected.map(|right| right.value), call })
    }

    /// Reads the value of `key`: an output, or the arguments of the line's tool if it has one.
    fn read<T: DeserializeOwned>(
        &self,
        json: &RawValue,
        key: &'static str,
    ) -> Result<(Parsed<T>, Vec<Quoted>), Problem> {
        let Some(name) = self.name.filter(|_| self.output.is_none()) else {
            return answer(json, key);
        };
        let name: String = plain(name, "name", "a string")?;
        let arguments: String =
            serde_json::from_str(json.get()).unwrap_or_else(|_| json.get().to_owned());
        parser().parse_call(&name, Raw::Text(&arguments)).map_err(|error| match error {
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
fn answer<T: DeserializeOwned>(
    json: &RawValue,
    key: &'static str,
) -> Result<(Parsed<T>, Vec<Quoted>), Problem> {
    let parse = |text: &str| parser().parse_quietly(Raw::Text(text));
    let parsed = match serde_json::from_str::<String>(json.get()) {
        // A string is the output itself only if the type is one, as a unit enum is.
        Ok(reply) => parse(&reply).or_else(|error| parse(json.get()).map_err(|_| error)),
        Err(_) => parse(json.get()),
    };
    parsed.map_err(|error| Problem::Unparsed(key, error))
}
