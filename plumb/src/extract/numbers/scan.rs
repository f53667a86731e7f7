//! Finds the places where a numeral may start, passing quickly over ordinary words.

use super::vocabulary::WORDS;
use crate::text::{first_word, is_ascii_letter, mask_of_range, positions};

const BLOCK: usize = 64;
const FILTER_BITS: u32 = 16;

/// A bit for the first four letters of each number word.
static NUMBER_WORDS: [u64; 1 << (FILTER_BITS - 6)] = {
    let (mut filter, mut words) = ([0; _], WORDS);
    while let [word, rest @ ..] = words {
        let slot = slot(four_bytes(word.as_bytes(), 0));
        filter[slot / 64] |= 1 << (slot % 64);
        words = rest;
    }
    filter
};

/// The offsets of digits, of what may be number words, and of non-ASCII characters other than
/// ideographs.
#[derive(Clone, Debug)]
pub(super) struct Starts<'a> {
    bytes: &'a [u8],
    /// Where the next block starts.
    scanned: usize,
    /// What is left to give of the last block.
    pending: u64,
}

impl<'a> Starts<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), scanned: 0, pending: 0 }
    }

    fn scan_block(&self, at: usize) -> u64 {
        let (bytes, block) = (self.bytes, at..self.bytes.len());
        let letters = mask_of_range(bytes, block.clone(), is_ascii_letter);
        let others = mask_of_range(bytes, block, |byte| matches!(byte, b'0'..=b'9' | 0xc0..));
        let in_word = at > 0 && is_ascii_letter(bytes[at - 1]);
        let passes = |slot: usize| NUMBER_WORDS[slot / 64] >> (slot % 64) & 1;
        let words = positions(letters & !(letters << 1 | u64::from(in_word)))
            .fold(0, |words, offset| {
                words | passes(word_slot(four_bytes(bytes, at + offset))) << offset
            });
        positions(others).fold(words, |starts, offset| {
            let four = four_bytes(bytes, at + offset);
            starts | if starts_ideograph(four as u8) { passes(slot(four)) } else { 1 } << offset
        })
    }
}

impl Iterator for Starts<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            if self.scanned >= self.bytes.len() {
                return None;
            }
            self.pending = self.scan_block(self.scanned);
            self.scanned += BLOCK;
        }
        let offset = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.scanned - BLOCK + offset)
    }
}

#[inline]
const fn four_bytes(bytes: &[u8], at: usize) -> u32 {
    let rest = bytes.split_at(at).1;
    if let Some(four) = rest.first_chunk() {
        return u32::from_le_bytes(*four);
    }
    match *rest {
        [a, b, c, ..] => u32::from_le_bytes([a, b, c, 0]),
        [a, b] => u32::from_le_bytes([a, b, 0, 0]),
        [a] => a as u32,
        [] => 0,
    }
}

#[inline]
const fn starts_ideograph(byte: u8) -> bool {
    matches!(byte, 0xe4..=0xe9)
}

/// Hashes the ideograph that `bytes` starts with, or the letters in either case.
#[inline]
const fn slot(bytes: u32) -> usize {
    if starts_ideograph(bytes as u8) { hash(bytes & 0xff_ffff) } else { word_slot(bytes) }
}

#[inline]
const fn word_slot(bytes: u32) -> usize {
    hash(first_word((bytes as u64).to_le_bytes()).1.0 as u32)
}

#[inline]
const fn hash(key: u32) -> usize {
    (key.wrapping_mul(0x9e37_79b1) >> (32 - FILTER_BITS)) as usize
}
