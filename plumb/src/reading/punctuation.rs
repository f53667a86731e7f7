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
pub(super) fn ends_with_abbreviation(bytes: &[u8]) -> bool {
    const LONGEST: usize = 4;
    let length = bytes
        .iter()
        .rev()
        .take(LONGEST + 1)
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count();
    let (before, word) = bytes.split_at(bytes.len() - length);
    match word {
        // "e.g.", "a.m."
        [_] => before.ends_with(b"."),
        [first, rest @ ..] => matches!(
            (first.to_ascii_lowercase(), rest),
            (b's' | b'm', b"t")
                | (b'm' | b'd', b"r")
                | (b'm', b"rs")
                | (b'v', b"s")
                | (b'i', b"ncl")
                | (b'e', b"xcl")
        ),
        [] => false,
    }
}

/// Whether a byte may end a sentence. It is the last byte of "。" too.
#[inline]
pub(super) fn may_end_sentence(byte: u8) -> bool {
    (byte == b'.') | (byte == b'!') | (byte == b'?') | (byte == b'\n') | (byte == 0x82)
}
