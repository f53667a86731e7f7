//! What white space and symbols do to the words on each side of them.

use super::word::{Link, Word};
use crate::text::{Gap, Key, Token};

#[inline]
pub(super) fn spacing(gap: Gap) -> Link {
    match gap {
        Gap::None => Link::Tight,
        Gap::Space => Link::Space,
        Gap::Line => Link::Line,
        Gap::BlankLine => Link::Stop,
    }
}

/// The key of the symbol that `->`, `=>` or `!=` spells, given the last character.
#[inline]
pub(super) fn sign(text: &str, token: &Token, symbol: char) -> Option<Key> {
    match (text.as_bytes()[..token.start].last()?, symbol) {
        (b'-' | b'=', '>') => Some(Key::of("→")),
        (b'!', '=') => Some(Key::of("≠")),
        _ => None,
    }
}

#[inline]
pub(super) fn punctuation(
    text: &str,
    token: &Token,
    symbol: char,
    previous: Option<&Word>,
) -> Link {
    let bytes = text.as_bytes();
    let before = bytes[..token.start].last().copied().unwrap_or(b' ');
    let after = bytes.get(token.end).copied().unwrap_or(b' ');
    let inside = token.gap == Gap::None && !after.is_ascii_whitespace();
    match symbol {
        '.' | ',' | ':' if before.is_ascii_digit() && after.is_ascii_digit() => Link::Tight,
        '.' if before == b'.' || after == b'.' => Link::Pause,
        '.' if before.is_ascii() && after.is_ascii_lowercase() => Link::Tight,
        '.' if previous.is_some_and(|word| is_abbreviation(text, word)) => Link::Space,
        '!' if after == b'=' => Link::Space,
        '.' | '!' | ';' => Link::Stop,
        '?' => Link::Question,
        ':' | '=' => Link::Colon,
        '\'' if inside => Link::Apostrophe,
        '-' if inside && after != b'-' => Link::Hyphen,
        '/' if inside => Link::Slash,
        ',' | '-' | '/' | '—' | '(' | ')' | '[' | ']' | '|' | '•' => Link::Pause,
        _ => Link::Tight,
    }
}

/// Whether a full stop after `word` leaves the sentence open.
fn is_abbreviation(text: &str, word: &Word) -> bool {
    const SHORT: [&str; 8] = ["st", "mt", "mr", "mrs", "dr", "vs", "incl", "excl"];
    let initial = word.length == 1 && text[..word.start].ends_with('.');
    initial || SHORT.iter().any(|short| Key::ascii(short) == word.key)
}
