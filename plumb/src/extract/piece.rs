//! Steps through the tokens around a number, in either direction, and gives each as folded text.

use arrayvec::ArrayString;

use crate::text::{self, Gap, Token, digit, fold, run_after, run_before};

/// The longest folded piece, in bytes, that can be compared.
pub(crate) const MAX_WORD: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Letters,
    Digits,
    /// A symbol, or one letter of a script whose words run together.
    Single,
    /// The end of the text, or of a passage such as a paragraph or an item of a list.
    Edge,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) text: &'a str,
    pub(crate) raw: &'a str,
    pub(crate) start: usize,
    pub(crate) kind: Kind,
    /// Whether white space lies between this piece and the place that the step came from.
    pub(crate) spaced: bool,
    /// `None` where folding changes nothing.
    folded: Option<ArrayString<MAX_WORD>>,
}

impl<'a> Piece<'a> {
    /// The first piece from byte `at` on.
    pub(crate) fn after(text: &'a str, at: usize) -> Self {
        // A new line goes on with a plain word: a bullet, a figure or a label starts afresh.
        let goes_on = |token: &Token| match token.gap {
            Gap::Line => token.kind == text::Kind::Word && !text[token.end..].starts_with(':'),
            gap => gap < Gap::Line,
        };
        Self::new(text, at, run_after(text, at).filter(goes_on))
    }

    /// The last piece before byte `at`.
    pub(crate) fn before(text: &'a str, at: usize) -> Self {
        let goes_on = |token: &Token| match token.gap {
            Gap::Line => token.kind != text::Kind::Number,
            gap => gap < Gap::Line,
        };
        Self::new(text, at, run_before(text, at).filter(goes_on))
    }

    #[inline]
    fn new(text: &'a str, at: usize, token: Option<Token>) -> Self {
        let Some(token) = token else {
            return Self { text, raw: "", start: at, kind: Kind::Edge, spaced: true, folded: None };
        };
        let kind = match token.kind {
            text::Kind::Word => Kind::Letters,
            text::Kind::Number => Kind::Digits,
            text::Kind::Unspaced | text::Kind::Symbol(_) => Kind::Single,
        };
        let raw = &text[token.span()];
        let folded = needs_folding(raw).then(|| folded(raw));
        Self { text, raw, start: token.start, kind, spaced: token.gap != Gap::None, folded }
    }

    /// The piece without case, width or accents. Empty if that is longer than [`MAX_WORD`].
    #[inline]
    pub(crate) fn word(&self) -> &str {
        self.folded.as_deref().unwrap_or(self.raw)
    }

    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.start + self.raw.len()
    }

    pub(crate) fn next(&self) -> Self {
        Self::after(self.text, self.end())
    }

    pub(crate) fn previous(&self) -> Self {
        Self::before(self.text, self.start)
    }

    /// The first piece of the same text from byte `at` on.
    pub(crate) fn at(&self, at: usize) -> Self {
        Self::after(self.text, at)
    }

    /// The next piece if this is one of `words`, or else this one.
    pub(crate) fn skipping(self, words: &[&str]) -> Self {
        if self.is_any(words) { self.next() } else { self }
    }

    /// The previous piece if this is one of `words`, or else this one.
    pub(crate) fn skipping_back(self, words: &[&str]) -> Self {
        if self.is_any(words) { self.previous() } else { self }
    }

    #[inline]
    pub(crate) fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&self.word())
    }

    #[inline]
    pub(crate) fn is_glued(&self, word: &str) -> bool {
        !self.spaced && self.word() == word
    }

    #[inline]
    pub(crate) fn is_glued_kind(&self, kind: Kind) -> bool {
        !self.spaced && self.kind == kind
    }

    #[inline]
    pub(crate) fn is_alphanumeric(&self) -> bool {
        matches!(self.kind, Kind::Letters | Kind::Digits)
    }

    pub(crate) fn digits(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.raw.chars().filter_map(digit)
    }
}

fn needs_folding(raw: &str) -> bool {
    raw.bytes().any(|byte| !byte.is_ascii() || byte.is_ascii_uppercase())
}

/// Empty if it is too long.
#[inline]
fn folded(raw: &str) -> ArrayString<MAX_WORD> {
    if !raw.is_ascii() {
        let push = |mut word: ArrayString<MAX_WORD>, c| word.try_push(c).ok().map(|()| word);
        return fold(raw).try_fold(ArrayString::new(), push).unwrap_or_default();
    }
    let mut word = ArrayString::from(raw).unwrap_or_default();
    word.make_ascii_lowercase();
    word
}
