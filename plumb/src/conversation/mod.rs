//! A whole conversation with its tool calls, as the providers' APIs write it.
//!
//! `read` finds the messages and gives each to the file of its provider, which says what its parts
//! are.

mod anthropic;
mod bedrock;
mod error;
mod gemini;
mod openai;
mod read;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

pub use self::error::ConversationError;
use self::error::Problem;
use self::read::Reader;
use crate::extract::verbatim::Corpora;
use crate::request::{Call, Extent, Message, Request, Role};

/// The messages, tool calls and results of one conversation. A reference to it is a [`Request`].
///
/// ```
/// use plumb::Conversation;
/// use serde_json::json;
///
/// let conversation = Conversation::from_json(&json!([
///     {"role": "user", "content": "Where is my order?"},
///     {"role": "assistant", "content": [
///         {"type": "tool_use", "id": "t1", "name": "list_orders", "input": {}},
///     ]},
///     {"role": "user", "content": [
///         {"type": "tool_result", "tool_use_id": "t1", "content": "ORD-1 has shipped"},
///     ]},
/// ]))?;
/// assert_eq!(conversation.calls()[0].name(), "list_orders");
/// assert_eq!(plumb::Request::from(&conversation).latest(), "Where is my order?");
/// # Ok::<(), plumb::ConversationError>(())
/// ```
#[derive(Clone, Default)]
pub struct Conversation {
    messages: Vec<Message<'static>>,
    calls: Vec<Call>,
    /// The index of the call with each id.
    ids: HashMap<Box<str>, usize>,
    bytes: usize,
    /// What searches have learnt of the messages. It is dropped whenever they change.
    corpora: OnceLock<Arc<Corpora>>,
}

impl Conversation {
    /// A conversation with no messages yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a request body, or its list of messages, as one of these APIs writes it: the Chat
    /// Completions and Responses APIs of OpenAI, Anthropic's Messages, Gemini, or Bedrock Converse.
    ///
    /// Images, files and the model's reasoning are skipped.
    ///
    /// # Errors
    ///
    /// A message or a part of one is in no known form, a result answers no call, or two calls have
    /// one id. The error names the place.
    pub fn from_json(history: &Value) -> Result<Self, ConversationError> {
        let mut conversation = Self::new();
        Reader::new(&mut conversation).history(history)?;
        Ok(conversation)
    }

    /// Reads as much as it can of a history whose calls may have been left out, and counts the
    /// parts that it skipped.
    pub(crate) fn from_partial_json(history: &Value) -> Result<(Self, u64), ConversationError> {
        let mut conversation = Self::new();
        let skipped = Reader::new(&mut conversation).partial_history(history)?;
        Ok((conversation, skipped))
    }

    /// Adds one message, in any form that [`from_json`](Self::from_json) reads.
    ///
    /// # Errors
    ///
    /// As for `from_json`. The conversation is then as it was.
    pub fn push_json(&mut self, message: &Value) -> Result<(), ConversationError> {
        let before = self.extent();
        Reader::new(self).message(message).inspect_err(|_| self.truncate(before))
    }

    /// Adds a message. For a tool's result, [`push_result`](Self::push_result) also says which
    /// call it answers.
    pub fn push(&mut self, message: Message<'static>) {
        self.bytes += message.text().len();
        self.messages.push(message);
        self.corpora.take();
    }

    /// Adds a call that the model made. Its arguments are JSON, or a string of it.
    ///
    /// # Errors
    ///
    /// An earlier call has this id.
    pub fn push_call(
        &mut self,
        id: &str,
        name: &str,
        arguments: impl Into<Value>,
    ) -> Result<(), ConversationError> {
        if self.ids.contains_key(id) {
            return Err(Problem::RepeatedId.into());
        }
        let (written, earlier) = (arguments.into(), self.extent());
        self.bytes += size(&written);
        self.ids.insert(id.into(), self.calls.len());
        let (id, name, (parsed, fingerprint)) = (id.into(), name.into(), Default::default());
        self.calls.push(Call { id, name, written, earlier, result: None, parsed, fingerprint });
        Ok(())
    }

    /// Adds what the call with this id returned.
    ///
    /// # Errors
    ///
    /// No call has this id, or it has a result already.
    pub fn push_result(
        &mut self,
        id: &str,
        text: impl Into<String>,
    ) -> Result<(), ConversationError> {
        self.answer(id, Message::tool(text.into()))
    }

    /// Marks the result of the call with this id as a failure, whatever it says.
    ///
    /// # Errors
    ///
    /// No call with this id has a result.
    pub fn mark_failed(&mut self, id: &str) -> Result<(), ConversationError> {
        let result = self.ids.get(id).and_then(|call| self.calls[*call].result);
        let message = &mut self.messages[result.ok_or(Problem::NoResult)?];
        *message = message.clone().failed();
        self.corpora.take();
        Ok(())
    }

    /// Says whether the user's latest turn is a yes, as a button or a classifier has decided.
    /// Plumb then does not read its words for one.
    pub fn mark_yes(&mut self, is_yes: bool) {
        if let Some(turn) = self.messages.iter_mut().rfind(|it| it.role() == Role::User) {
            *turn = turn.clone().agrees(is_yes);
        }
    }

    /// Every message and result, oldest first.
    pub fn messages(&self) -> &[Message<'static>] {
        &self.messages
    }

    /// Every tool call, oldest first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    fn answer(&mut self, id: &str, mut result: Message<'static>) -> Result<(), ConversationError> {
        let call = &mut self.calls[*self.ids.get(id).ok_or(Problem::NoCall)?];
        if call.result.is_some() {
            return Err(Problem::SecondResult.into());
        }
        (call.result, result.tool) = (Some(self.messages.len()), Some(call.name.clone()));
        self.push(result);
        Ok(())
    }

    fn extent(&self) -> Extent {
        Extent { messages: self.messages.len(), calls: self.calls.len(), bytes: self.bytes }
    }

    fn truncate(&mut self, Extent { messages, calls, bytes }: Extent) {
        self.messages.truncate(messages);
        self.calls.truncate(calls);
        self.ids.retain(|_, call| *call < calls);
        self.calls
            .iter_mut()
            .for_each(|call| call.result = call.result.filter(|it| *it < messages));
        self.bytes = bytes;
    }
}

/// Roughly how many bytes `value` takes as JSON.
fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| 1 + size(item)).sum(),
        Value::Object(members) => members.iter().map(|(key, item)| key.len() + size(item)).sum(),
        _ => 1,
    }
}

impl<'a> From<&'a Conversation> for Request<'a> {
    fn from(conversation: &'a Conversation) -> Self {
        let Conversation { messages, calls, bytes, corpora, .. } = conversation;
        Self::with_calls(messages, calls, *bytes, &**corpora.get_or_init(Arc::default))
    }
}

/// Leaves out what was written, since a call's arguments may be sensitive.
impl fmt::Debug for Conversation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conversation")
            .field("messages", &self.messages.len())
            .field("calls", &self.calls.len())
            .finish()
    }
}
