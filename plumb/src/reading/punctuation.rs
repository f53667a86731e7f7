//! What white space and symbols do to the words on each side of them.

use super::word::Link;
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
pub(super) fn punctuation(text: &str, token: &Token, symbol: char) -> Link {
    let bytes = text.as_bytes();
    let before = bytes[..token.start].last().copied().unwrap_or(b' ');
    let after = bytes.get(token.end).copied().unwrap_or(b' ');
    let inside = token.gap == Gap::None && !after.is_ascii_whitespace();
    match symbol {
        '.' | ',' | ':' if before.is_ascii_digit() && after.is_ascii_digit() => Link::Tight,
        '.' if before == b'.' || after == b'.' => Link::Pause,
        '.' if before.is_ascii() && after.is_ascii_lowercase() => Link::Tight,
        '.' if ends_with_abbreviation(&bytes[..token.start]) => Link::Space,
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

/// Whether a full stop after `bytes` leaves the sentence open.
#[inline]
fn ends_with_abbreviation(bytes: &[u8]) -> bool {
    let before = match bytes {
        // "e.g.", "a.m."
        [.., b'.', letter] => return letter.is_ascii_alphanumeric(),
        [before @ .., b's' | b'S' | b'm' | b'M', b't']
        | [before @ .., b'm' | b'M' | b'd' | b'D', b'r']
        | [before @ .., b'm' | b'M', b'r', b's']
        | [before @ .., b'v', b's']
        | [before @ .., b'i', b'n', b'c', b'l']
        | [before @ .., b'e', b'x', b'c', b'l'] => before,
        _ => return false,
    };
    before.last().is_none_or(|byte| !byte.is_ascii_alphanumeric())
}

/// Whether a sentence is sure to end with the byte `at`.
#[inline]
pub(super) fn ends_sentence(bytes: &[u8], at: usize) -> bool {
    match bytes.split_at(at) {
        // Neither an ellipsis nor the number of an item.
        (before @ [.., last], [b'.', b' ', ..]) => *last > b'9' && !ends_with_abbreviation(before),
        (_, [b'!' | b'?', next, ..]) => *next != b'=',
        // "。"
        ([.., 0xe3, 0x80], [0x82, ..]) => true,
        _ => false,
    }
}

/// Whether a byte may end a sentence. It is the last byte of "。" too.
#[inline]
pub(super) fn may_end_sentence(byte: u8) -> bool {
    (byte == b'.') | (byte == b'!') | (byte == b'?') | (byte == b'\n') | (byte == 0x82)
}
