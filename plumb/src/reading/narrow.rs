//! Full-width text is read as a copy in ASCII, so that no rule need know of it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::text::is_unspaced;

/// How many bytes are searched for full-width forms on each side of a span.
const SEARCHED: usize = 240;
/// How many bytes are copied. At three to a character, they hold all that a rule reads.
const BEFORE: usize = 3 * 1024;
const AFTER: usize = 3 * 256;

/// The text around a span, with each full-width form as its ASCII character.
pub(super) struct Narrowed<'a> {
    original: &'a str,
    copied: Range<usize>,
    bytes: SmallVec<[u8; 4096]>,
}

impl<'a> Narrowed<'a> {
    pub(super) fn around(text: &'a str, span: Range<usize>) -> Self {
        let start = text[..span.start].trim_end().len().saturating_sub(BEFORE);
        let end = text.len() - text[span.end..].trim_start().len() + AFTER;
        let copied = text.ceil_char_boundary(start)..text.floor_char_boundary(end);
        let mut bytes = SmallVec::new();
        for c in text[copied.clone()].chars() {
            bytes.extend(narrow(c).encode_utf8(&mut [0; 4]).bytes());
        }
        Self { original: text, copied, bytes }
    }

    pub(super) fn text(&self) -> &str {
        str::from_utf8(&self.bytes).expect("whole characters were copied")
    }

    /// Where the original's byte `at` is in the copy.
    pub(super) fn offset(&self, at: usize) -> usize {
        let before = self.copied.start..at.clamp(self.copied.start, self.copied.end);
        self.original[before].chars().map(|c| narrow(c).len_utf8()).sum()
    }

    pub(super) fn span(&self, span: Range<usize>) -> Range<usize> {
        self.offset(span.start)..self.offset(span.end)
    }
}

/// Whether there are full-width forms near `span`, other than the punctuation of Chinese and
/// Japanese, which reads well as it is.
#[inline]
pub(super) fn is_wide(text: &str, span: Range<usize>) -> bool {
    let near = span.start.saturating_sub(SEARCHED)..text.len().min(span.end + SEARCHED);
    !text.as_bytes()[near.clone()].is_ascii() && has_wide_form(text, near)
}

#[inline(never)]
fn has_wide_form(text: &str, range: Range<usize>) -> bool {
    let starts = range.filter(|at| matches!(text.as_bytes()[*at..], [0xef, 0xbc | 0xbd, ..]));
    starts.map(|at| text.split_at(at)).any(|(before, rest)| {
        rest.starts_with(|c| narrow(c) != c) && !before.ends_with(is_unspaced)
    })
}

fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        _ => c,
    }
}
