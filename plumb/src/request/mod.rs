use std::borrow::Cow;
use std::fmt;

/// What the user asked for: the latest turn, and the turns that led to it.
///
/// A `&str` or a `&String` converts into a request of one turn. Only the latest turn can cause
/// a repair.
///
/// ```
/// use plumb::Request;
///
/// let request = Request::new("make it 500 GB").earlier(["a database in Mumbai"]);
/// assert_eq!(request.turns().count(), 2);
/// ```
#[derive(Clone)]
pub struct Request<'a> {
    latest: &'a str,
    earlier: Earlier<'a>,
    max_bytes: usize,
}

/// Like `Cow<[_]>`, which would make a request invariant in its lifetime.
#[derive(Clone)]
enum Earlier<'a> {
    /// Cheaper to build than an empty slice.
    None,
    Borrowed(&'a [Cow<'a, str>]),
    Owned(Vec<Cow<'a, str>>),
}

impl<'a> Request<'a> {
    /// A request of one turn.
    #[inline]
    pub fn new(latest: &'a str) -> Self {
        Self { latest, earlier: Earlier::None, max_bytes: 16 << 20 }
    }

    /// Sets the user's earlier turns, oldest first. Leave out what the model said.
    #[must_use]
    pub fn earlier(mut self, turns: impl IntoIterator<Item: Turn<'a>>) -> Self {
        self.earlier = Earlier::Owned(turns.into_iter().map(Turn::into_text).collect());
        self
    }

    /// Sets the size, over all turns, past which the request is blocked unread: 16 MiB unless set.
    #[must_use]
    pub fn max_bytes(mut self, limit: usize) -> Self {
        self.max_bytes = limit;
        self
    }

    /// The latest turn, into which a finding's evidence points.
    #[inline]
    pub fn latest(&self) -> &'a str {
        self.latest
    }

    /// Every turn, oldest first.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.earlier_turns().iter().map(AsRef::as_ref).chain([self.latest])
    }

    #[inline]
    pub(crate) fn earlier_turns(&self) -> &[Cow<'a, str>] {
        match &self.earlier {
            Earlier::None => &[],
            Earlier::Borrowed(turns) => turns,
            Earlier::Owned(turns) => turns,
        }
    }

    #[inline]
    pub(crate) fn is_too_large(&self) -> bool {
        let earlier: usize = self.earlier_turns().iter().map(|turn| turn.len()).sum();
        earlier + self.latest.len() > self.max_bytes
    }
}

impl fmt::Debug for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("latest", &self.latest)
            .field("earlier", &self.earlier_turns())
            .finish_non_exhaustive()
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
        Self { earlier: Earlier::Borrowed(request.earlier_turns()), ..*request }
    }
}

/// The text of an earlier turn, borrowed or owned.
pub trait Turn<'a> {
    /// Gives up the text.
    fn into_text(self) -> Cow<'a, str>;
}

impl<'a, S: AsRef<str> + ?Sized> Turn<'a> for &'a S {
    fn into_text(self) -> Cow<'a, str> {
        Cow::Borrowed(self.as_ref())
    }
}

impl<'a> Turn<'a> for String {
    fn into_text(self) -> Cow<'a, str> {
        Cow::Owned(self)
    }
}
