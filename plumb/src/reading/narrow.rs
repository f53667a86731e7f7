//! Full-width text is read as a copy in ASCII, so that no rule need know of it.

use std::ops::Range;

use smallvec::SmallVec;

use crate::text::{find, is_unspaced};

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
    !is_ascii(&text.as_bytes()[near.clone()]) && has_wide_form(text, near)
}

/// As `[u8]::is_ascii`, which takes up to 31 last bytes one at a time.
#[inline]
fn is_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk::<16>() else { return bytes.is_ascii() };
    let merge = |all: [u8; 16], chunk: &[u8; 16]| std::array::from_fn(|at| all[at] | chunk[at]);
    let all = bytes.as_chunks().0.iter().fold(*last, merge);
    u128::from_ne_bytes(all) & u128::from_ne_bytes([0x80; 16]) == 0
}

#[inline(never)]
fn has_wide_form(text: &str, range: Range<usize>) -> bool {
    let next = |from| find(text.as_bytes(), from..range.end, |byte| byte == 0xef);
    let starts = std::iter::successors(next(range.start), |at| next(at + 1));
    starts.map(|at| text.split_at(at)).any(|(before, rest)| {
        let is_native = rest.starts_with(['，', '：', '；', '！', '？', '（', '）'])
            && before.ends_with(is_unspaced);
        !is_native && rest.starts_with(|c| narrow(c) != c)
    })
}

fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        _ => c,
    }
}
