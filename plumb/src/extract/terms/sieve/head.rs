//! The head of a word: its first eight folded letters, before any digit, at one byte each.
//!
//! The same words have the same head. Other words may share it.

use crate::text::{class, fold, tokens_in};

pub(super) const LETTERS: usize = 8;

/// Keeps of an ASCII letter what its capital shares with it.
pub(super) const ASCII_BITS: u8 = 0x1f;

/// An ASCII letter for each folded letter of `word`, up to its first digit.
#[inline]
pub(super) fn stand_ins(word: &str) -> impl Iterator<Item = u8> {
    let letters =
        fold(word).take_while(|c| !c.is_ascii_digit()).filter(|c| !class(*c).is_attached());
    letters.map(|c| if c.is_ascii_lowercase() { c as u8 } else { b'a' + (c as u32 % 26) as u8 })
}

#[inline]
pub(super) fn of_word(word: &str) -> u64 {
    if word.is_ascii() {
        pack(word.bytes().take_while(u8::is_ascii_alphabetic))
    } else {
        pack(stand_ins(word))
    }
}

#[inline]
fn pack(letters: impl Iterator<Item = u8>) -> u64 {
    let bytes = letters.take(LETTERS).map(|letter| u64::from(letter & ASCII_BITS));
    bytes.enumerate().fold(0, |head, (index, byte)| head | byte << (8 * index))
}

/// The head of the word that starts at `start`.
pub(super) fn at(text: &str, start: usize) -> u64 {
    // Only as much of the word as holds its head: a word may be endless.
    let mut letters = text[start..].char_indices().filter(|(_, c)| !class(*c).is_attached());
    let end = letters.nth(LETTERS).map_or(text.len(), |(at, _)| start + at);
    tokens_in(text, start..end).next().map_or(0, |word| of_word(&text[word.span()]))
}

pub(super) fn length(head: u64) -> usize {
    LETTERS - head.leading_zeros() as usize / 8
}
