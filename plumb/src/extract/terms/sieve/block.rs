//! 64 bytes of text as bit masks, with the first byte in the lowest bit.

use super::Shortest;
use super::head::{ASCII_BITS, LETTERS};
use crate::text::{is_ascii_letter, mask};

/// How many bytes of a block a word may start in. The rest hold the head of the last word.
pub(super) const STRIDE: usize = 64 - LETTERS;
pub(super) const OWN: u64 = (1 << STRIDE) - 1;

/// A block, and room to load eight bytes from any place in it.
pub(super) type Window = [u8; 72];

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) window: &'a Window,
    ascii_letters: u64,
    follows_letter: bool,
}

impl<'a> Block<'a> {
    /// The block at `base`, unless the text ends too soon to fill its window.
    #[inline]
    pub(super) fn at(text: &'a [u8], base: usize) -> Option<Self> {
        let (earlier, rest) = text.split_at_checked(base)?;
        Self::new(rest, is_ascii_letter(earlier.last().copied().unwrap_or_default()))
    }

    /// The block after this one, with which `text` starts.
    #[inline]
    pub(super) fn next(&self, text: &'a [u8]) -> Option<Self> {
        Self::new(text.get(STRIDE..)?, self.ascii_letters >> (STRIDE - 1) & 1 != 0)
    }

    #[inline]
    fn new(text: &'a [u8], follows_letter: bool) -> Option<Self> {
        let window = text.first_chunk()?;
        Some(Self {
            window,
            ascii_letters: mask(first_64(window), is_ascii_letter),
            follows_letter,
        })
    }

    #[inline]
    pub(super) fn is_ascii(&self) -> bool {
        first_64(self.window).is_ascii()
    }

    /// Where runs of ASCII letters start.
    #[inline]
    pub(super) fn word_starts(&self) -> u64 {
        self.ascii_letters & !(self.ascii_letters << 1 | u64::from(self.follows_letter))
    }

    /// Where at least `shortest` letters start.
    #[inline]
    pub(super) fn long_runs(&self, shortest: Shortest) -> u64 {
        shortest.doublings.iter().fold(self.ascii_letters, |runs, by| runs & runs >> by)
    }

    /// The head of the run of ASCII letters at `at`, and zero at the block's last byte.
    #[inline]
    pub(super) fn head(&self, at: u32) -> u64 {
        const KEPT: [u64; 65] = {
            let (mut kept, mut letters) = ([0; 65], 1);
            while letters < kept.len() {
                kept[letters] = kept[letters - 1] << 8 | ASCII_BITS as u64;
                letters += 1;
            }
            kept
        };
        let letters = ((!self.ascii_letters | 1 << 63) >> at).trailing_zeros();
        let bytes = self.window[at as usize..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) & KEPT[letters as usize]
    }

    #[inline]
    pub(super) fn non_letters(&self) -> u64 {
        mask(first_64(self.window), |byte| byte.is_ascii_graphic()) & !self.ascii_letters
    }
}

#[inline]
fn first_64(window: &Window) -> &[u8; 64] {
    let [block @ .., _, _, _, _, _, _, _, _] = window;
    block
}
