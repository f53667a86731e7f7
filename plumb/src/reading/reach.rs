//! How much text is read around a mention.

use std::ops::Range;

use super::class::*;
use super::splitter::{Limit, Splitter};
use super::table::{Languages, Table};
use super::word::{MAX_WORDS, Words};
use crate::text::tokens_in;

/// The most bytes that are read before a mention, and after it.
const BEFORE: usize = 240;
const AFTER: usize = 200;
/// After this many bytes of other nouns in later sentences, a request has moved on.
const MOVED_ON: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// The mention's sentence, and on until the request moves on. That is enough for a command
    /// or a wish, unless a later sentence opens with second thoughts.
    Near,
    /// The sentences around it too.
    Far,
}

/// Fills `words` with the words around `span`. Returns the index of the mention, and the reach
/// that they cover.
#[inline]
pub(super) fn gather(
    text: &str,
    span: Range<usize>,
    reach: Reach,
    table: &Table,
    words: &mut Words,
) -> (usize, Reach) {
    // White space is free, so that padding cannot part a word from what it negates.
    let floor = text.ceil_char_boundary(text[..span.start].trim_end().len().saturating_sub(BEFORE));
    let after = text.len() - text[span.end..].trim_start().len();
    let ceiling = text.floor_char_boundary(after + AFTER);
    let (mut start, content) = match reach {
        Reach::Near => (floor + sentence_start(&text.as_bytes()[floor..span.start]), MOVED_ON),
        Reach::Far => (floor, usize::MAX),
    };
    let is_whole = start == floor;

    let mut splitter = Splitter::new(text, table, words);
    while let Some(stop) = splitter.split(start..span.start, Limit::words(MAX_WORDS / 2)) {
        start = text.ceil_char_boundary(start + (stop - start).div_ceil(4));
        splitter = Splitter::new(text, table, words);
    }
    splitter.mention(span.clone());
    let stop = splitter.split(span.end..ceiling, Limit { words: MAX_WORDS - 1, content });
    if stop.unwrap_or(ceiling) < text.len() {
        splitter.break_off();
    }
    let at = splitter.finish();
    match stop.filter(|_| reach == Reach::Near) {
        Some(stop) if has_second_thoughts(text, stop..ceiling, table) => {
            gather(text, span, Reach::Far, table, words)
        }
        None if is_whole => (at, Reach::Far),
        _ => (at, reach),
    }
}

/// Where the last sentence of `bytes` starts, or an earlier place.
#[inline]
fn sentence_start(bytes: &[u8]) -> usize {
    // After five small letters a full stop ends no abbreviation.
    let ends_sentence = |bytes: &[u8]| {
        matches!(bytes[5..], [b'.' | b'?' | b'!', b' ' | b'\n'])
            && bytes[..5].iter().all(u8::is_ascii_lowercase)
            || bytes.ends_with("。".as_bytes())
    };
    bytes.windows(7).rposition(ends_sentence).map_or(0, |end| end + 7)
}

/// Whether a clause in `text[range]` opens with a word such as "actually", "no" or "but".
fn has_second_thoughts(text: &str, range: Range<usize>, table: &Table) -> bool {
    const SECOND_THOUGHTS: Class = RETRACTION | HESITATION | ELSE;
    let bytes = &text.as_bytes()[range.clone()];
    // The last two bytes of "。" and "，" stand for them.
    let is_mark = |at: &usize| {
        matches!(bytes[*at], b'.' | b'!' | b'?' | b'\n' | b',' | b';' | b'(')
            || bytes[..=*at].ends_with(b"\x80\x82")
            || bytes[..=*at].ends_with(b"\xbc\x8c")
    };
    (0..bytes.len()).filter(is_mark).any(|mark| {
        let start = text.ceil_char_boundary(range.start + mark + 1);
        let mut words = tokens_in(text, start..range.end);
        let Some(first) = words.next() else { return false };
        let (mut key, mut entry) = (first.key, table.get(first.key));
        while table.class_in(entry, Languages::MAX) & SECOND_THOUGHTS == 0 {
            let Some(next) = words.next().filter(|_| entry.followers != 0) else { return false };
            key = key.then(next.key);
            entry = table.get(key);
        }
        true
    })
}
