use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::document::{Document, Kind, Part};

/// How every correction of a tool call begins. A result that begins so has failed.
pub(crate) const NOT_RUN: &str = "This call was not run:";

/// Who wrote a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The person. Only their words can ask for a value.
    User,
    /// The model. What it names is a proposal, which the user's next message may accept.
    Assistant,
    /// A tool's result, which is never read as a wish.
    Tool,
    /// Your own instructions to the model.
    System,
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u8);

impl Roles {
    #[inline]
    pub(crate) fn of(roles: &[Role]) -> Self {
        Self(roles.iter().fold(0, |bits, role| bits | 1 << *role as u8))
    }

    pub(crate) fn with(self, role: Role) -> Self {
        Self(self.0 | Self::of(&[role]).0)
    }

    #[inline]
    pub(crate) fn contains(self, role: Role) -> bool {
        self.intersects(Self::of(&[role]))
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// One message of a [conversation](super::Request::conversation).
#[derive(Clone)]
pub struct Message<'a> {
    role: Role,
    text: Cow<'a, str>,
    /// What the caller knows better than the words do: that a turn is a yes, or a result has failed.
    pub(super) mark: Option<bool>,
    /// The name of the tool that returned a result.
    pub(crate) tool: Option<Arc<str>>,
    /// The values of a result, which are read when they are first needed.
    document: OnceLock<Box<Document>>,
    /// Whether the words of a turn say yes, which is read when it is first needed.
    pub(super) says_yes: OnceLock<bool>,
}

impl<'a> Message<'a> {
    /// A message in any role. Its text is a `&str` or a `String`.
    #[inline]
    pub fn new(role: Role, text: impl Turn<'a>) -> Self {
        let (document, says_yes) = (OnceLock::new(), OnceLock::new());
        Self { role, text: text.into_text(), mark: None, tool: None, document, says_yes }
    }

    /// What the user wrote.
    #[inline]
    pub fn user(text: impl Turn<'a>) -> Self {
        Self::new(Role::User, text)
    }

    /// What the model said to the user, without its tool calls and its reasoning.
    pub fn assistant(text: impl Turn<'a>) -> Self {
        Self::new(Role::Assistant, text)
    }

    /// What a tool returned, as text or JSON.
    pub fn tool(text: impl Turn<'a>) -> Self {
        Self::new(Role::Tool, text)
    }

    /// The system prompt.
    pub fn system(text: impl Turn<'a>) -> Self {
        Self::new(Role::System, text)
    }

    /// Says whether this turn of the user's is a yes, as a button or a classifier has decided.
    /// Plumb then does not read its words for one.
    #[must_use]
    pub fn agrees(self, is_yes: bool) -> Self {
        Self { mark: Some(is_yes).filter(|_| self.role == Role::User), ..self }
    }

    /// Marks this result of a tool as a failure, whatever it says.
    #[must_use]
    pub fn failed(self) -> Self {
        Self { mark: Some(true).filter(|_| self.role == Role::Tool), ..self }
    }

    /// Who wrote it.
    #[inline]
    pub fn role(&self) -> Role {
        self.role
    }

    /// What they wrote.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether this is a tool's result that has failed: it is marked so, it begins with the word
    /// "error" or is one of Plumb's corrections, or it is an object with an `error` that is not
    /// empty or false. Such a result vouches for no value, and its call did not happen.
    pub fn has_failed(&self) -> bool {
        let Some(root) = self.document().map(|document| document.roots().next()) else {
            return false;
        };
        let is_error = |(key, value): (Part<'_>, Part<'_>)| {
            let is_set = !matches!(value.text(), "" | "false" | "null" | "0");
            is_set && ["error", "isError"].iter().any(|name| key.text().eq_ignore_ascii_case(name))
        };
        self.mark.is_some()
            || root.is_some_and(|root| match root.kind() {
                Kind::Object => root.members().any(is_error),
                Kind::Text => opens_with_error(root.text().trim_start()),
                _ => false,
            })
    }

    /// The values of a tool's result. Other messages have none.
    pub(crate) fn document(&self) -> Option<&Document> {
        let read = || Box::new(Document::read(&self.text));
        (self.role == Role::Tool).then(|| &**self.document.get_or_init(read))
    }

    /// The text in which values are looked for. For a result that has failed it is empty.
    pub(crate) fn values(&self) -> &str {
        match self.document() {
            Some(_) if self.has_failed() => "",
            Some(document) => document.text(),
            None => &self.text,
        }
    }
}

fn opens_with_error(text: &str) -> bool {
    let word = text.split([' ', ':', '\n', '\r', ',', '!']).next().unwrap_or_default();
    word.trim_end_matches('.').eq_ignore_ascii_case("error") || text.starts_with(NOT_RUN)
}

/// Borrows the text, so that a history can be checked without a copy.
impl<'a> From<&'a Message<'_>> for Message<'a> {
    fn from(message: &'a Message<'_>) -> Self {
        let Message { role, mark, tool, .. } = message;
        Self { mark: *mark, tool: tool.clone(), ..Self::new(*role, message.text()) }
    }
}

impl PartialEq for Message<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.role, self.text(), self.mark, &self.tool)
            == (other.role, other.text(), other.mark, &other.tool)
    }
}

impl Eq for Message<'_> {}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Message").field("role", &self.role).field("text", &self.text).finish()
    }
}

/// The text of a message, borrowed or owned.
pub trait Turn<'a> {
    /// Gives up the text.
    fn into_text(self) -> Cow<'a, str>;
}

impl<'a, S: AsRef<str> + ?Sized> Turn<'a> for &'a S {
    #[inline]
    fn into_text(self) -> Cow<'a, str> {
        Cow::Borrowed(self.as_ref())
    }
}

impl<'a> Turn<'a> for String {
    fn into_text(self) -> Cow<'a, str> {
        Cow::Owned(self)
    }
}
