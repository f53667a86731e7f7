use std::borrow::Cow;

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

    #[inline]
    pub(crate) fn contains(self, role: Role) -> bool {
        self.intersects(Self::of(&[role]))
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn insert(&mut self, role: Role) {
        self.0 |= Self::of(&[role]).0;
    }
}

/// One message of a [conversation](super::Request::conversation).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    role: Role,
    text: Cow<'a, str>,
}

impl<'a> Message<'a> {
    /// A message in any role. Its text is a `&str` or a `String`.
    #[inline]
    pub fn new(role: Role, text: impl Turn<'a>) -> Self {
        Self { role, text: text.into_text() }
    }

    /// What the user wrote.
    #[inline]
    pub fn user(text: impl Turn<'a>) -> Self {
        Self::new(Role::User, text)
    }

    /// What the model said to the user. Leave out its tool calls.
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
}

/// Borrows the text, so that a history can be checked without a copy.
impl<'a> From<&'a Message<'_>> for Message<'a> {
    fn from(message: &'a Message<'_>) -> Self {
        Self::new(message.role, message.text())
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
