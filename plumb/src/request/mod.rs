//! A request's messages, and the stance that they take on each value that they name.
//!
//! An [`Extractor`] tells [`Found`] where values are written. For each mention, `refusal` looks
//! for a refusing word and `cues` for the field that it is for. A [`Reading`] compares a field with
//! the mentions. Only where they differ does `shape` decide whether the value is asked for, or
//! merely named.

#[cfg(feature = "dates")]
pub(crate) mod calendar;
#[cfg(not(feature = "dates"))]
mod calendar {
    #[derive(Clone, Default)]
    pub(super) struct Whereabouts {}
}
mod class;
mod cues;
mod evidence;
mod extractor;
mod found;
mod lexicon;
mod mention;
mod message;
mod passage;
mod reading;
mod refusal;
mod said;
mod shape;
mod siblings;
mod wanted;
mod wish;

use std::fmt;

use calendar::Whereabouts;
pub use cues::Cues;
pub(crate) use cues::Owner;
pub use extractor::{Extractor, Resolution};
pub use found::Found;
pub(crate) use found::{MAX_MENTIONS, Setting};
pub use lexicon::{Lexicon, WordKind};
pub use mention::Place;
pub(crate) use mention::{Code, Doubt, Form, Mention};
pub(crate) use message::Roles;
pub use message::{Message, Role, Turn};
pub(crate) use reading::{Reader, Reading, Standing};
pub(crate) use wanted::Wanted;
pub(crate) use wish::Wish;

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
    max_bytes: usize,
    /// Whether rules may write to the output. A guard can forbid it.
    pub(crate) allows_repairs: bool,
    whereabouts: Whereabouts,
}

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
            max_bytes: DEFAULT_MAX_BYTES,
            allows_repairs: true,
            whereabouts: Whereabouts::default(),
        }
    }

    /// A whole conversation, oldest message first. It takes [`Message`]s or references to them.
    pub fn conversation(messages: impl IntoIterator<Item: Into<Message<'a>>>) -> Self {
        let messages = Messages::Owned(messages.into_iter().map(Into::into).collect());
        Self { messages, ..Self::new("") }
    }

    /// Sets the user's earlier turns, oldest first, in place of all that precedes the latest.
    #[must_use]
    pub fn earlier(mut self, turns: impl IntoIterator<Item: Turn<'a>>) -> Self {
        let latest = self.messages()[self.latest_index().unwrap_or(0)..].iter().cloned();
        self.messages =
            Messages::Owned(turns.into_iter().map(Message::user).chain(latest).collect());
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
    pub(crate) fn with_text<'b>(&self, text: &'b str) -> Request<'b> {
        let whereabouts = self.whereabouts.clone();
        Request { messages: Messages::One(Message::user(text)), whereabouts, ..*self }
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
        self.messages().iter().map(|message| message.text().len()).sum::<usize>() > self.max_bytes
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
