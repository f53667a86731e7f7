//! The words on each side of a word in a block, which may lie in the blocks beside it.

use super::block::{Block, OWN, STRIDE};
use crate::text::positions;

/// A block, among the bytes that are being sifted.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) block: Block<'a>,
    pub(super) base: usize,
    pub(super) bytes: &'a [u8],
    /// No word that starts from here on can be read whole.
    pub(super) end: usize,
}

/// The word before another.
pub(super) enum Before {
    At(u32),
    /// With its head.
    InEarlierBlock(u64),
    OutOfSight,
}

impl Placed<'_> {
    /// The places that are this block's to sift.
    #[inline]
    pub(super) fn own(self) -> u64 {
        OWN >> STRIDE.saturating_sub(self.end.saturating_sub(self.base))
    }

    /// The head of the word after the one at `at`, unless it is out of sight.
    #[inline]
    pub(super) fn head_after(self, at: usize) -> Option<u64> {
        let later = u64::MAX << at << 1;
        self.first_head(later).or_else(|| self.moved_to(self.base + STRIDE)?.first_head(u64::MAX))
    }

    #[inline]
    pub(super) fn before(self, at: usize) -> Before {
        let earlier = self.words() & !(u64::MAX << at);
        let before = if earlier == 0 {
            let earlier = self.base.checked_sub(STRIDE).and_then(|base| self.moved_to(base));
            earlier.and_then(|it| Some(Before::InEarlierBlock(it.block.head(last(it.words())?))))
        } else {
            last(earlier).map(Before::At)
        };
        before.unwrap_or(Before::OutOfSight)
    }

    #[inline]
    fn words(self) -> u64 {
        self.block.word_starts() & self.own()
    }

    #[inline]
    fn first_head(self, places: u64) -> Option<u64> {
        positions(self.words() & places).next().map(|at| self.block.head(at as u32))
    }

    fn moved_to(self, base: usize) -> Option<Self> {
        let block = Block::at(self.bytes, base).filter(Block::is_ascii)?;
        Some(Self { block, base, ..self })
    }
}

/// The last of `words`. What starts at a block's first byte is not taken, since it may be only the
/// end of a word in another alphabet.
#[inline]
fn last(words: u64) -> Option<u32> {
    words.checked_ilog2().filter(|at| *at > 0)
}
