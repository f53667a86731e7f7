//! Steps through text in either direction from a number.
//!
//! Unlike a token, a piece never mixes letters with digits, since `USD115` and `1h30m` hold
//! numbers.

use std::ops::Range;

use arrayvec::ArrayString;

use crate::text::{Class, class, digit, fold, is_ascii_letter};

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
        let Some(Ascii { gap, len, kind, has_capital }) = Ascii::of(text.as_bytes()[at..].iter())
        else {
            return Self::any_after(text, at);
        };
        Self::new(text, at + gap..at + gap + len, kind, gap > 0, has_capital)
    }

    /// The last piece before byte `at`.
    pub(crate) fn before(text: &'a str, at: usize) -> Self {
        let Some(Ascii { gap, len, kind, has_capital }) =
            Ascii::of(text.as_bytes()[..at].iter().rev())
        else {
            return Self::any_before(text, at);
        };
        Self::new(text, at - gap - len..at - gap, kind, gap > 0, has_capital)
    }

    /// The piece that holds byte `at`, which may be an accented letter inside a word. It starts no
    /// earlier than byte `floor`.
    pub(crate) fn holding(text: &'a str, at: usize, floor: usize) -> Option<Self> {
        let first = text[at..].chars().next().filter(|_| at >= floor)?;
        let follows_letter = at > floor && text.as_bytes()[at - 1].is_ascii_alphabetic();
        let start = match class(first) {
            Class::Letter | Class::Mark | Class::Invisible if follows_letter => {
                Self::before(text, at).start
            }
            Class::Mark | Class::Invisible | Class::Space | Class::LineBreak => return None,
            _ => at,
        };
        Some(Self::after(text, start.max(floor)))
    }

    #[inline(never)]
    fn any_after(text: &'a str, at: usize) -> Self {
        let mut chars = text[at..].char_indices();
        let Some((offset, first, gap)) = Gap::cross(&mut chars, '\r', '\n') else {
            return Self::edge(text, at);
        };
        let (start, kind) = (at + offset, kind_of(first));
        let mut end = start + first.len_utf8();
        for (offset, c) in chars {
            match class(c) {
                Class::Invisible => continue,
                Class::Mark => {}
                _ if kind != Kind::Single && kind_of(c) == kind => {}
                _ => break,
            }
            end = at + offset + c.len_utf8();
        }
        // A new line goes on with a plain word: a bullet, a figure or a label starts afresh.
        if gap.lines > 0 && (kind != Kind::Letters || text[end..].starts_with(':')) {
            return Self::edge(text, at);
        }
        Self::new(text, start..end, kind, gap.spaced, needs_folding(&text[start..end]))
    }

    #[inline(never)]
    fn any_before(text: &'a str, at: usize) -> Self {
        let mut chars = text[..at].char_indices().rev();
        let Some((mut start, last, gap)) = Gap::cross(&mut chars, '\n', '\r') else {
            return Self::edge(text, at);
        };
        let kind = kind_of(last);
        let base_end = start + last.len_utf8();
        let marks = text[base_end..at].chars().take_while(|&c| class(c) == Class::Mark);
        let end = base_end + marks.map(char::len_utf8).sum::<usize>();
        for (offset, c) in chars {
            match class(c) {
                _ if kind == Kind::Single => break,
                Class::Invisible | Class::Mark => {}
                _ if kind_of(c) == kind => start = offset,
                _ => break,
            }
        }
        if gap.lines > 0 && kind == Kind::Digits {
            return Self::edge(text, at);
        }
        Self::new(text, start..end, kind, gap.spaced, needs_folding(&text[start..end]))
    }

    #[inline(always)]
    fn new(
        text: &'a str,
        span: Range<usize>,
        kind: Kind,
        spaced: bool,
        needs_folding: bool,
    ) -> Self {
        let (start, raw) = (span.start, &text[span]);
        // Written twice, so that a piece with no folded form is not copied with room for one.
        if needs_folding {
            Self { text, raw, start, kind, spaced, folded: Some(folded(raw)) }
        } else {
            Self { text, raw, start, kind, spaced, folded: None }
        }
    }

    fn edge(text: &'a str, at: usize) -> Self {
        Self { text, raw: "", start: at, kind: Kind::Edge, spaced: true, folded: None }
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

    pub(super) fn digits(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.raw.chars().filter_map(digit)
    }
}

/// The next piece in the usual case: ASCII, after one space at most.
struct Ascii {
    gap: usize,
    len: usize,
    kind: Kind,
    has_capital: bool,
}

impl Ascii {
    #[inline(always)]
    fn of<'a>(bytes: impl Iterator<Item = &'a u8>) -> Option<Self> {
        let mut bytes = bytes.copied();
        let (gap, first) = match bytes.next()? {
            b' ' => (1, bytes.next()?),
            first => (0, first),
        };
        let kind = match first {
            b'0'..=b'9' => Kind::Digits,
            _ if is_ascii_letter(first) => Kind::Letters,
            b'!'..=b'~' => Kind::Single,
            _ => return None,
        };
        let is_part = |byte: &u8| match kind {
            Kind::Letters => is_ascii_letter(*byte),
            _ => kind == Kind::Digits && byte.is_ascii_digit(),
        };
        let (mut len, mut has_capital, mut next) = (1, first.is_ascii_uppercase(), bytes.next());
        while let Some(byte) = next.filter(is_part) {
            (len, has_capital, next) =
                (len + 1, has_capital | byte.is_ascii_uppercase(), bytes.next());
        }
        next.is_none_or(|byte| byte.is_ascii()).then_some(Self { gap, len, kind, has_capital })
    }
}

#[derive(Default)]
struct Gap {
    spaced: bool,
    lines: u8,
}

impl Gap {
    /// Finds the next character that starts a piece, unless a blank line comes first. `pair` and
    /// `partner` are the two halves of a CRLF, in the order met.
    #[inline]
    fn cross(
        chars: &mut impl Iterator<Item = (usize, char)>,
        pair: char,
        partner: char,
    ) -> Option<(usize, char, Self)> {
        let (mut gap, mut last) = (Self::default(), ' ');
        for (offset, c) in chars {
            match class(c) {
                Class::Invisible | Class::Mark => {}
                Class::Space => gap.spaced = true,
                Class::LineBreak if (last, c) == (pair, partner) => {}
                Class::LineBreak if gap.lines > 0 => return None,
                Class::LineBreak => gap = Self { spaced: true, lines: 1 },
                _ => return Some((offset, c, gap)),
            }
            last = c;
        }
        None
    }
}

#[inline]
fn kind_of(c: char) -> Kind {
    match class(c) {
        Class::Letter => Kind::Letters,
        Class::Digit => Kind::Digits,
        _ => Kind::Single,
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
