//! Finds the places where a numeral may start, passing quickly over ordinary words.

use std::fmt;
use std::ops::Range;

use super::vocabulary::WORDS;
use crate::text::{mask_of_range, positions};

const BLOCK: usize = 64;
const FILTER_BITS: u32 = 16;

static NUMBER_WORDS: Filter = Filter::of(&[WORDS]);

/// A bit for the first four letters of each of a set of folded words.
#[derive(Clone)]
pub(crate) struct Filter([u64; 1 << (FILTER_BITS - 6)]);

impl Filter {
    pub(crate) const EMPTY: Self = Self([0; _]);

    pub(crate) const fn of(mut lists: &[&[&str]]) -> Self {
        let mut filter = Self::EMPTY;
        while let [list, later @ ..] = lists {
            let mut words = *list;
            while let [word, rest @ ..] = words {
                filter.insert(word);
                words = rest;
            }
            lists = later;
        }
        filter
    }

    pub(crate) const fn insert(&mut self, word: &str) {
        let slot = slot(four_bytes(word.as_bytes(), 0));
        self.0[slot / 64] |= 1 << (slot % 64);
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").finish_non_exhaustive()
    }
}

/// The offsets of words that pass a filter, of digits, of `$` and `%`, and of non-ASCII characters
/// other than ideographs.
#[derive(Clone, Debug)]
pub(crate) struct Starts<'a> {
    bytes: &'a [u8],
    filter: &'a Filter,
    /// Where the next block starts.
    scanned: usize,
    /// What is left to give of the last block.
    pending: u64,
}

impl<'a> Starts<'a> {
    pub(crate) fn new(text: &'a str, filter: &'a Filter) -> Self {
        Self { bytes: text.as_bytes(), filter, scanned: 0, pending: 0 }
    }

    pub(crate) fn within(text: &'a str, range: Range<usize>, filter: &'a Filter) -> Self {
        Self { scanned: range.start, ..Self::new(&text[..range.end], filter) }
    }

    pub(super) fn of_numerals(text: &'a str, range: Range<usize>) -> Self {
        Self::within(text, range, &NUMBER_WORDS)
    }

    fn scan_block(&self, at: usize) -> u64 {
        let (bytes, block) = (self.bytes, at..self.bytes.len());
        let is_letter = |byte: u8| (byte | 0x20).wrapping_sub(b'a') < 26;
        let letters = mask_of_range(bytes, block.clone(), is_letter);
        let ideographs = mask_of_range(bytes, block.clone(), starts_ideograph);
        let others =
            mask_of_range(bytes, block, |byte| matches!(byte, b'0'..=b'9' | b'$' | b'%' | 0xc0..));
        let in_word = at > 0 && is_letter(bytes[at - 1]);
        let words = (letters & !(letters << 1 | u64::from(in_word))) | ideographs;
        positions(words).fold(others & !ideographs, |starts, offset| {
            let slot = slot(four_bytes(bytes, at + offset));
            starts | (self.filter.0[slot / 64] >> (slot % 64) & 1) << offset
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
    match *bytes.split_at(at).1 {
        [a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]),
        [a, b, c] => u32::from_le_bytes([a, b, c, 0]),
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
    let lower = bytes | 0x2020_2020;
    // The top bit of each byte says whether it lies outside a..=z.
    let low = lower & 0x7f7f_7f7f;
    let others = (!(low + 0x1f1f_1f1f) | (low + 0x0505_0505) | lower) & 0x8080_8080;
    let letters = lower & ((others & others.wrapping_neg()) >> 7).wrapping_sub(1);
    let key = if starts_ideograph(bytes as u8) { bytes & 0xff_ffff } else { letters };
    (key.wrapping_mul(0x9e37_79b1) >> (32 - FILTER_BITS)) as usize
}
