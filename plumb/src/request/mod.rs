//! A request's messages, and the stance that they take on each value that they name.
//!
//! An [`Extractor`] tells [`Found`] where values are written. For each mention, `refusal` looks
//! for a refusing word and `cues` for the field that it is for. A [`Reading`] compares a field with
//! the mentions. Only where they differ does `shape` decide whether the value is asked for, or
//! merely named.

mod answer;
#[cfg(feature = "dates")]
pub(crate) mod calendar;
#[cfg(not(feature = "dates"))]
mod calendar {
    #[derive(Clone, Default)]
    pub(super) struct Whereabouts {}
}
#[cfg(feature = "json")]
mod call;
mod class;
mod cues;
pub(crate) mod document;
mod evidence;
mod extractor;
mod found;
mod lexicon;
mod mention;
mod message;
mod origin;
mod passage;
mod reading;
mod refusal;
mod said;
mod shape;
mod siblings;
mod tally;
mod wanted;
mod wish;

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;

#[cfg(feature = "json")]
pub(crate) use answer::asks;
use calendar::Whereabouts;
#[cfg(feature = "json")]
pub use call::Call;
#[cfg(feature = "json")]
pub(crate) use call::{Extent, read_arguments};
pub use cues::Cues;
pub(crate) use cues::Owner;
pub use extractor::{Extractor, Resolution};
pub use found::Found;
pub use lexicon::{Lexicon, WordKind};
pub use mention::Place;
pub(crate) use mention::{Code, Doubt, Form, Mention};
pub use message::{Message, Role, Turn};
pub(crate) use message::{NOT_RUN, Roles};
pub use origin::Origin;
#[cfg(feature = "json")]
pub(crate) use origin::{is_same_tool, letters, without_namespace};
pub(crate) use reading::{Reader, Reading, Standing};
pub(crate) use refusal::{is_negated, may_negate};
pub(crate) use tally::Tally;
pub(crate) use wanted::Wanted;
pub(crate) use wish::{Topic, Wish};

const DEFAULT_MAX_BYTES: usize = 16 << 20;

/// What the user asked for: one turn, or a whole conversation.
///
/// A `&str` or a `&String` converts into a request of one turn. Only the user's latest turn can
/// cause a repair.
///
/// ```
/// use plumb::{Message, Request};
///
/// let request = Request::new("make it 500 GB").earlier(["a database in Mumbai"]);
/// assert_eq!(request.turns().count(), 2);
///
/// let request = Request::conversation([
///     Message::user("cancel my flight"),
///     Message::tool(r#"{"reservation": "ABC123"}"#),
///     Message::assistant("Shall I cancel ABC123?"),
///     Message::user("yes"),
/// ]);
/// assert_eq!(request.latest(), "yes");
/// ```
#[derive(Clone)]
pub struct Request<'a> {
    messages: Messages<'a>,
    #[cfg(feature = "json")]
    calls: &'a [Call],
    /// The name and the arguments of the call that a guard is checking, as the model wrote them.
    #[cfg(feature = "json")]
    pub(crate) checked_call: Option<(&'a str, &'a serde_json::Value)>,
    /// All the messages of a `Conversation`, of which these may be the first few, with what
    /// searches have learnt of them.
    pub(crate) whole: Option<(&'a [Message<'a>], &'a Cache)>,
    /// The model's quotes of the user, each under the path of its field.
    pub(crate) quotes: &'a [Quoted],
    /// The size of all the messages and calls.
    pub(crate) bytes: usize,
    max_bytes: usize,
    /// Whether rules may write to the output. A guard can forbid it.
    pub(crate) allows_repairs: bool,
    whereabouts: Whereabouts,
}

/// The path of a field, and the words of the user's that the model says it read for it.
pub(crate) type Quoted = (String, String);

/// The key under which a model gives its quotes.
#[cfg(feature = "json")]
pub(crate) const QUOTES_KEY: &str = "plumb_quotes";

/// State of a layer above this one, which is why its type is erased.
pub(crate) type Cache = dyn Any + Send + Sync + RefUnwindSafe;

/// Like `Cow<[_]>`, which would make a request invariant in its lifetime.
#[derive(Clone)]
enum Messages<'a> {
    One(Message<'a>),
    Borrowed(&'a [Message<'a>]),
    Owned(Vec<Message<'a>>),
}

impl<'a> Request<'a> {
    /// A request of one turn.
    #[inline]
    pub fn new(latest: &'a str) -> Self {
        Self {
            messages: Messages::One(Message::user(latest)),
            #[cfg(feature = "json")]
            calls: &[],
            #[cfg(feature = "json")]
            checked_call: None,
            whole: None,
            quotes: &[],
            bytes: latest.len(),
            max_bytes: DEFAULT_MAX_BYTES,
            allows_repairs: true,
            whereabouts: Whereabouts::default(),
        }
    }

    /// A whole conversation, oldest message first. It takes [`Message`]s or references to them.
    pub fn conversation(messages: impl IntoIterator<Item: Into<Message<'a>>>) -> Self {
        Self::new("").with_messages(messages.into_iter().map(Into::into).collect())
    }

    /// Sets the user's earlier turns, oldest first, in place of all that precedes the latest.
    #[must_use]
    pub fn earlier(self, turns: impl IntoIterator<Item: Turn<'a>>) -> Self {
        let latest = self.messages()[self.latest_index().unwrap_or(0)..].iter().cloned();
        let messages = turns.into_iter().map(Message::user).chain(latest).collect();
        self.with_messages(messages)
    }

    fn with_messages(mut self, messages: Vec<Message<'a>>) -> Self {
        self.bytes = messages.iter().map(|message| message.text().len()).sum();
        (self.messages, self.whole) = (Messages::Owned(messages), None);
        #[cfg(feature = "json")]
        {
            self.calls = &[];
        }
        self
    }

    /// Sets the size, over all messages, past which the request is blocked unread: 16 MiB unless set.
    #[must_use]
    pub fn max_bytes(mut self, limit: usize) -> Self {
        self.max_bytes = limit;
        self
    }

    /// The user's latest turn, which is empty if they have written nothing.
    #[inline]
    pub fn latest(&self) -> &str {
        self.turns().next_back().unwrap_or_default()
    }

    /// Every turn of the user's, oldest first.
    #[inline]
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.messages().iter().filter(|message| message.role() == Role::User).map(Message::text)
    }

    /// Every message, oldest first.
    #[inline]
    pub fn messages(&self) -> &[Message<'a>] {
        match &self.messages {
            Messages::One(message) => std::slice::from_ref(message),
            Messages::Borrowed(messages) => messages,
            Messages::Owned(messages) => messages,
        }
    }

    /// A request of one turn, with this one's settings.
    pub(crate) fn with_text<'b>(&'b self, text: &'b str) -> Request<'b> {
        Request { messages: Messages::One(Message::user(text)), whole: None, ..self.into() }
    }

    /// The index of the user's latest turn among the messages.
    #[inline]
    pub(crate) fn latest_index(&self) -> Option<usize> {
        self.messages().iter().rposition(|message| message.role() == Role::User)
    }

    /// Whether there is more than one turn of the user's, or a message from the assistant or a tool.
    pub(crate) fn is_conversation(&self) -> bool {
        self.messages().iter().filter(|message| message.role() != Role::System).nth(1).is_some()
    }

    /// Whether the assistant or a tool has spoken since the user's latest turn.
    pub(crate) fn has_moved_on(&self) -> bool {
        let newest = self.messages().iter().rfind(|message| message.role() != Role::System);
        newest.is_some_and(|message| message.role() != Role::User)
    }

    #[inline]
    pub(crate) fn is_too_large(&self) -> bool {
        self.bytes > self.max_bytes
    }
}

impl fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request").field("messages", &self.messages()).finish_non_exhaustive()
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Request<'a> {
    #[inline]
    fn from(latest: &'a S) -> Self {
        Self::new(latest.as_ref())
    }
}

impl<'a> From<&'a Request<'_>> for Request<'a> {
    #[inline]
    fn from(request: &'a Request<'_>) -> Self {
        let whereabouts = request.whereabouts.clone();
        Self { messages: Messages::Borrowed(request.messages()), whereabouts, ..*request }
    }
}
