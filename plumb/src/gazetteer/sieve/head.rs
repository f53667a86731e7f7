//! The head of a word: its first eight folded letters, before any digit, at one byte each.
//!
//! The same words have the same head. Other words may share it.

use std::sync::LazyLock;

use crate::text::{Class, TABULATED, class, fold, simple_fold, tabulate, tokens_in};

pub(super) const LETTERS: usize = 8;

/// Keeps of an ASCII letter what its capital shares with it.
pub(super) const ASCII_BITS: u8 = 0x1f;

/// In the table of bytes: the character ends a head.
const END: u8 = 0;
/// In the table of bytes: the character does not fold to one letter.
const COMPLEX: u8 = u8::MAX;

fn byte(folded: char) -> u8 {
    match u8::try_from(folded) {
        Ok(ascii @ b'a'..=b'z') => ascii & ASCII_BITS,
        _ => 0x20 + (folded as u32 % 0xdf) as u8,
    }
}

pub(super) fn of_word(word: &str) -> u64 {
    let letters = fold(word).take_while(|c| !c.is_ascii_digit()).take(LETTERS);
    letters.enumerate().fold(0, |head, (index, c)| head | u64::from(byte(c)) << (8 * index))
}

/// The head of the word that starts at `start`. Characters of up to two bytes go through a table.
#[inline]
pub(super) fn at(text: &str, start: usize) -> u64 {
    static BYTES: LazyLock<[u8; TABULATED]> = LazyLock::new(|| {
        tabulate(|c| match class(c) {
            Class::Letter => simple_fold(c).map_or(COMPLEX, byte),
            Class::Mark | Class::Invisible => COMPLEX,
            _ => END,
        })
    });
    let table = &*BYTES;
    let Some(bytes) = text.as_bytes()[start..].first_chunk::<{ 2 * LETTERS }>() else {
        return by_folding(text, start);
    };
    let (mut head, mut at) = (0, 0);
    for index in 0..LETTERS {
        let (lead, next) = (usize::from(bytes[at]), usize::from(bytes[at + 1]));
        let code =
            std::hint::select_unpredictable(lead < 0x80, lead, (lead & 0x3f) << 6 | next & 0x3f);
        match table.get(code).copied().unwrap_or(COMPLEX) {
            END => break,
            COMPLEX => return by_folding(text, start),
            byte => head |= u64::from(byte) << (8 * index),
        }
        at += 1 + (lead >> 7);
    }
    head
}

#[inline(never)]
fn by_folding(text: &str, start: usize) -> u64 {
    // Only as much of the word as holds its head: a word may be endless.
    let mut letters = text[start..].char_indices().filter(|(_, c)| !class(*c).is_attached());
    let end = letters.nth(LETTERS).map_or(text.len(), |(at, _)| start + at);
    tokens_in(text, start..end).next().map_or(0, |word| of_word(&text[word.span()]))
}
