//! The tool calls that a conversation has made, and what a `check` function can ask of them.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::document::{Document, Kind};
use super::{Cache, Message, Messages, Request, Role};

/// One tool call of a [`Conversation`](crate::Conversation).
#[derive(Clone)]
pub struct Call {
    pub(crate) id: Box<str>,
    pub(crate) name: Arc<str>,
    /// The arguments as the provider gave them: JSON, or a string of it.
    pub(crate) written: Value,
    /// What came before the call.
    pub(crate) earlier: Extent,
    /// The index of the message that answers it.
    pub(crate) result: Option<usize>,
    pub(crate) parsed: OnceLock<Value>,
    /// A hash of each argument's name and value, by which `once` compares calls.
    pub(crate) fingerprint: OnceLock<Vec<(u64, u64)>>,
}

/// How much of a conversation there is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) messages: usize,
    pub(crate) calls: usize,
    pub(crate) bytes: usize,
}

impl Call {
    /// The provider's id, or one that Plumb made if the provider gives none.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of the tool.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments as the model wrote them, unchecked. They are null if they are not JSON.
    pub fn arguments(&self) -> &Value {
        match self.written {
            Value::String(_) => self.parsed.get_or_init(|| read_arguments(&self.written)),
            _ => &self.written,
        }
    }
}

/// Leaves out what the model wrote.
impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("id", &self.id).finish_non_exhaustive()
    }
}

/// Arguments that may be a string of JSON. A broken stream can put `{}` before them.
pub(crate) fn read_arguments(written: &Value) -> Value {
    let Value::String(text) = written else { return written.clone() };
    let document = Document::read(text);
    let objects = document.roots().filter(|root| root.kind() == Kind::Object);
    objects.last().map_or(Value::Null, |object| object.to_value())
}

impl<'a> Request<'a> {
    pub(crate) fn with_calls(
        messages: &'a [Message<'a>],
        calls: &'a [Call],
        bytes: usize,
        cache: &'a Cache,
    ) -> Self {
        let whole = Some((messages, cache));
        Self { messages: Messages::Borrowed(messages), calls, bytes, whole, ..Self::new("") }
    }

    /// The tool calls that came before the one that is being checked, oldest first. Only a
    /// [`Conversation`](crate::Conversation) has any.
    pub fn calls(&self) -> &'a [Call] {
        self.calls
    }

    /// The result of one of the [`calls`](Self::calls), unless it has none yet.
    pub fn result_of(&self, call: &Call) -> Option<&Message<'a>> {
        self.messages().get(call.result?)
    }

    /// The results that have not failed, oldest first.
    pub fn results(&self) -> impl DoubleEndedIterator<Item = &Message<'a>> {
        self.messages().iter().filter(|it| it.role() == Role::Tool && !it.has_failed())
    }

    /// The newest record of `id` in any result that has not failed. A record is the JSON object
    /// that has the id as one of its own values, or that stands under the id as a key.
    ///
    /// ```
    /// use plumb::{Message, Request};
    ///
    /// let result = Message::tool(r#"{"orders": [{"id": "ORD-1", "status": "shipped"}]}"#);
    /// let request = Request::conversation([result]);
    /// assert_eq!(request.record("ORD-1").unwrap()["status"], "shipped");
    /// ```
    pub fn record(&self, id: &str) -> Option<Value> {
        let mut documents = self.results().rev().filter_map(Message::document);
        documents.find_map(|document| document.records(id).next()).map(|it| it.to_value())
    }

    /// This request as it stood just before `call`, which is one of its [`calls`](Self::calls).
    pub fn before(&self, call: &Call) -> Request<'_> {
        let Extent { messages, calls, bytes } = call.earlier;
        let messages = Messages::Borrowed(self.messages().get(..messages).unwrap_or_default());
        let calls = self.calls.get(..calls).unwrap_or_default();
        Request { messages, calls, bytes, ..Request::from(self) }
    }

    /// Checks each call since the user's latest turn that has no result yet, against what came
    /// before it. Each outcome comes with the id of its call.
    pub(crate) fn check_pending<R>(
        &self,
        check: impl Fn(&Call, Request<'_>) -> R,
    ) -> Vec<(String, R)> {
        let latest = self.latest_index();
        let first = self.calls.partition_point(|call| Some(call.earlier.messages) <= latest);
        let pending = self.calls[first..].iter().filter(|call| self.result_of(call).is_none());
        pending.map(|call| (call.id().to_owned(), check(call, self.before(call)))).collect()
    }
}
