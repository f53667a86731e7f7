//! Answers that have yet to be parsed: text, JSON, and what a provider says of them.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::answer::{Content, Settings};
use super::{Answer, Failure};
use crate::json::{ParseErrorKind, Parsed, Raw};

/// How a provider says that an answer ended.
///
/// | Provider | `Complete` | `Refused` |
/// |---|---|---|
/// | OpenAI's chat completions: `finish_reason` | `stop`, `tool_calls` | `content_filter`, or a message with a `refusal` |
/// | OpenAI's Responses: `status` | `completed` | An `incomplete_details.reason` of `content_filter`, or a `refusal` part |
/// | Anthropic: `stop_reason` | `end_turn`, `stop_sequence`, `tool_use` | `refusal` |
/// | Gemini: `finishReason` | `STOP` | `SAFETY` and the other filters |
///
/// Every other ending is a `CutOff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// The model stopped of its own accord.
    Complete,
    /// The answer reached the limit on its length, or the server stopped it.
    CutOff,
    /// The model refused, or a content filter stepped in.
    Refused,
}

impl Finish {
    pub(super) fn require_complete(self) -> Result<(), Failure> {
        match self {
            Self::Complete => Ok(()),
            Self::CutOff => Err(Failure::CutOff),
            Self::Refused => Err(Failure::Refused),
        }
    }
}

/// A model's text, with how it ended.
#[derive(Clone, PartialEq, Eq)]
pub struct Reply {
    /// `None` if a stream outgrew its limit.
    text: Option<String>,
    finish: Finish,
}

impl Reply {
    /// A whole reply. For a refusal, `text` is the model's explanation.
    pub fn new(text: impl Into<String>, finish: Finish) -> Self {
        Self { text: Some(text.into()), finish }
    }

    /// The text, unchecked: empty if a stream outgrew its limit.
    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

/// A streamed answer so far. It is provisional: nothing can be read from it until it is finished.
#[must_use = "a stream is judged only once it is finished"]
pub struct Stream {
    text: Option<String>,
    max_bytes: usize,
}

impl Stream {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { text: Some(String::new()), max_bytes }
    }

    /// Adds a chunk. Past the guard's size limit nothing is kept, and the reply will be too large.
    pub fn push(&mut self, chunk: &str) {
        match &mut self.text {
            Some(text) if chunk.len() <= self.max_bytes - text.len() => text.push_str(chunk),
            _ => self.text = None,
        }
    }

    /// Ends the stream as the provider says it ended.
    pub fn finish(self, finish: Finish) -> Reply {
        Reply { text: self.text, finish }
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("finish", &self.finish).finish_non_exhaustive()
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

fn read<T: DeserializeOwned>(answer: Raw<'_>, settings: &Settings) -> Result<Content<T>, Failure> {
    if settings.allows_abstention
        && let Some(abstention) = settings.parser.abstention(answer)
    {
        return Ok(Content::Abstention(abstention));
    }
    let (Parsed { value, report }, quotes) =
        settings.parser.parse_quietly(answer).map_err(Failure::Parse)?;
    Ok(Content::Value(value, report, quotes))
}

impl<T: DeserializeOwned> Answer<T> for str {
    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        read(Raw::Text(self), settings)
    }

    fn payload(&self) -> Option<String> {
        Some(self.to_owned())
    }
}

impl<T: DeserializeOwned> Answer<T> for String {
    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        self.as_str().read(settings)
    }

    fn payload(&self) -> Option<String> {
        Some(self.clone())
    }
}

impl<T: DeserializeOwned> Answer<T> for Value {
    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        read(Raw::Value(self), settings)
    }

    fn payload(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl<T: DeserializeOwned> Answer<T> for Reply {
    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        self.finish.require_complete()?;
        match &self.text {
            Some(text) => text.read(settings),
            None => Err(Failure::Parse(ParseErrorKind::TooLarge.into())),
        }
    }

    fn payload(&self) -> Option<String> {
        self.text.clone()
    }
}
