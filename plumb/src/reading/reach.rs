//! How much text is read around a mention.

use std::ops::Range;

use super::progress::Limit;
use super::punctuation::{ends_sentence, may_end_sentence};
use super::splitter::Splitter;
use super::table::Table;
use super::word::{MAX_WORDS, Words};
use crate::text::{Key, Kind, Tokens, find, rfind, tokens_in};

/// The most bytes that are read before a mention, and after it.
const BEFORE: usize = 240;
const AFTER: usize = 200;
/// After this many bytes of other nouns in later sentences, a request has moved on.
const MOVED_ON: usize = 10;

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
    let before = end_of_word_before(text, span.start);
    let floor = text.ceil_char_boundary(before.saturating_sub(BEFORE));
    let after = start_of_word_after(text, span.end);
    let ceiling = text.floor_char_boundary(after + AFTER);
    let (mut start, content) = match reach {
        Reach::Near => (sentence_start(text, floor..span.start), MOVED_ON),
        Reach::Far => (floor, usize::MAX),
    };
    let is_whole = start == floor;

    let mut splitter = Splitter::new(text, table, words);
    while let Some(stop) = splitter.split(start..before.max(start), Limit::words(MAX_WORDS / 2)) {
        // Too many words: try a stretch a little shorter than the one that held them.
        start = text.ceil_char_boundary(span.start - (stop - start) * 7 / 8);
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

#[inline]
fn end_of_word_before(text: &str, at: usize) -> usize {
    match text.as_bytes()[..at] {
        [.., b'!'..=b'~', b' '] => at - 1,
        _ => text[..at].trim_end().len(),
    }
}

#[inline]
fn start_of_word_after(text: &str, at: usize) -> usize {
    match text.as_bytes()[at..] {
        [b'!'..=b'~', ..] => at,
        _ => text.len() - text[at..].trim_start().len(),
    }
}

/// Where the last sentence of `text[range]` starts, or the start of the range.
#[inline]
fn sentence_start(text: &str, range: Range<usize>) -> usize {
    let (bytes, mut end) = (text.as_bytes(), range.end);
    while let Some(mark) = rfind(bytes, range.start..end, may_end_sentence) {
        if ends_sentence(bytes, mark) {
            return mark + 1;
        }
        end = mark;
    }
    range.start
}

/// Whether a sentence in `text[range]` opens with words such as "actually" or "scratch that".
fn has_second_thoughts(text: &str, range: Range<usize>, table: &Table) -> bool {
    let (bytes, mut start) = (text.as_bytes(), range.start);
    while let Some(mark) = find(bytes, start..range.end, may_end_sentence) {
        start = mark + 1;
        let is_mark = bytes[mark].is_ascii() || ends_sentence(bytes, mark);
        if is_mark && opens_with_second_thoughts(tokens_in(text, start..range.end), table) {
            return true;
        }
    }
    false
}

#[inline]
fn opens_with_second_thoughts(words: Tokens<'_>, table: &Table) -> bool {
    words.clone().next_if_plain().is_none_or(|first| table.get(first.key).may_retract())
        && is_retraction(words, table)
}

#[inline(never)]
fn is_retraction(words: Tokens<'_>, table: &Table) -> bool {
    let mut phrase: Option<Key> = None;
    for word in words.filter(|word| !matches!(word.kind, Kind::Symbol(_))).take(4) {
        let key = phrase.map_or(word.key, |start| start.then(word.key));
        let entry = table.get(key);
        if !entry.may_retract() || entry.retracts() {
            return entry.retracts();
        }
        phrase = Some(key);
    }
    false
}
