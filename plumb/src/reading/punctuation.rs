//! What white space and symbols do to the words on each side of them.

use super::dot;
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

/// The key of the symbol that `->`, `=>`, `!=`, `<>` or `=/=` spells, given the last character.
#[inline]
pub(super) fn sign(text: &str, token: &Token, symbol: char) -> Option<Key> {
    // "≠" decomposes into "=" and a stroke.
    if token.end - token.start > 1 && text[token.span()].ends_with('\u{338}') {
        return Some(Key::of("≠"));
    }
    match (text.as_bytes()[..token.start].last()?, symbol) {
        (b'-' | b'=', '>') => Some(Key::of("→")),
        (b'!' | b'/' | b'~' | b'^', '=') | (b'<', '>') => Some(Key::of("≠")),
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
        '.' if bytes[token.start] == b'.' => dot::link(bytes, token.start),
        ',' | ':' if before.is_ascii_digit() && after.is_ascii_digit() => Link::Tight,
        '.' if before == b'.' || after == b'.' => Link::Pause,
        '.' if before.is_ascii() && after.is_ascii_lowercase() => Link::Tight,
        ';' | ',' if is_slip_for_apostrophe(before, &bytes[token.end..]) => Link::Apostrophe,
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

/// "Don;t", "can,t".
#[inline]
fn is_slip_for_apostrophe(before: u8, after: &[u8]) -> bool {
    matches!((before, after), (b'n' | b'N', [b't' | b'T', next, ..]) if next.is_ascii_whitespace())
}

/// Whether a sentence is sure to end with the byte `at`.
#[inline]
pub(super) fn ends_sentence(bytes: &[u8], at: usize) -> bool {
    match bytes.split_at(at) {
        // Neither an ellipsis nor the number of an item.
        ([.., last], [b'.', b' ', ..]) => *last > b'9' && dot::link(bytes, at) == Link::Stop,
        // Neither "!=" nor "!Oslo".
        (_, [b'!', next, ..]) => *next == b' ' || !next.is_ascii_graphic(),
        (_, [b'?', next, ..]) => *next != b'=',
        // "。"
        ([.., 0xe3, 0x80], [0x82, ..]) => true,
        _ => false,
    }
}

/// Whether a byte may end a sentence. It is the last byte of "。" too.
#[inline]
pub(super) fn may_end_sentence(byte: u8) -> bool {
    (byte == b'.')
        | (byte == b'!')
        | (byte == b'?')
        | (byte == b'\n')
        | (byte == b'\r')
        | (byte == 0x82)
}
