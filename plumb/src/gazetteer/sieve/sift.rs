//! Takes a text through the sieve, each stretch in the quickest way that it allows.

use std::ops::Range;

use super::ascii::{self, Rewritten};
use super::block::{Block, OWN, STRIDE, Window};
use super::candidates::Passed;
use super::filter::pair;
use super::{Sieve, chars};
use crate::text::positions;

impl Sieve {
    /// The next places from `base` on that pass.
    pub(super) fn next_passing(&self, text: &str, mut base: usize) -> Option<Passed> {
        let bytes = text.as_bytes();
        while base < text.len() {
            base = text.ceil_char_boundary(base);
            let rest = &bytes[base..];
            let mut passed = match rest {
                [0x80..=0xff, ..] if ascii::starts_complex(rest) => {
                    chars::passing(self, text, base)
                }
                _ if rest.len() < size_of::<Window>() => self.sift_tail(bytes, base),
                _ => self.sift(bytes, base, text.len()),
            };
            if passed.end == base && !rest.is_empty() {
                passed = self.sift_rewritten(text, base);
            }
            if !passed.is_empty() {
                return Some(passed);
            }
            base = passed.end;
        }
        None
    }

    /// Sifts `bytes` from `base` to `end`, or until something passes, a block is not ASCII or too
    /// few bytes are left to fill a window.
    #[inline(never)]
    fn sift(&self, bytes: &[u8], mut base: usize, end: usize) -> Passed {
        let bytes = &bytes[..bytes.len().min(end + size_of::<Window>() - 1)];
        let mut next = Block::at(bytes, base);
        while let Some(block) = next.filter(Block::is_ascii) {
            // Its mask takes long to arrive, so each block is begun one turn early.
            next = block.next(&bytes[base..]);
            let mut left = block.word_starts() & block.long_runs(self.shortest) & OWN;
            let (starts, mut anchors) = (left, 0);
            for _ in 0..self.shortest.usual_pairs {
                self.test_first(block, &mut left, &mut anchors);
                self.test_first(block, &mut left, &mut anchors);
            }
            while left != 0 {
                self.test_first(block, &mut left, &mut anchors);
            }
            if (anchors != 0) | (self.non_letters != 0) {
                let passed = self.look_closer(block, anchors & starts, bytes, base..end);
                if !passed.is_empty() {
                    return passed;
                }
            }
            base += STRIDE;
        }
        Passed::nothing_before(base)
    }

    /// Sifts the last bytes of a text, from a padded copy.
    #[inline]
    fn sift_tail(&self, bytes: &[u8], base: usize) -> Passed {
        let origin = base.saturating_sub(1);
        let (rest, mut padded) = (&bytes[origin..], [0; 2 * size_of::<Window>()]);
        padded[..rest.len()].copy_from_slice(rest);
        self.sift(&padded, base - origin, rest.len()).moved(origin)
    }

    /// Takes the first word out of `left`, and puts it in `anchors` if it may be one.
    #[inline(always)]
    fn test_first(&self, block: Block<'_>, left: &mut u64, anchors: &mut u64) {
        let at = (*left | 1 << 63).trailing_zeros();
        *left &= left.wrapping_sub(1);
        if self.anchors.may_hold_rare(block.head(at)) {
            *anchors |= 1 << at;
        }
    }

    /// Tests each of `anchors` with the words beside it. One that is out of sight may be any word.
    /// `block` starts `rest`, which is what is left to sift of `bytes`.
    #[inline(never)]
    fn look_closer(
        &self,
        block: Block<'_>,
        anchors: u64,
        bytes: &[u8],
        rest: Range<usize>,
    ) -> Passed {
        let mut passed = Passed::nothing_before(STRIDE).moved(rest.start);
        let own = |base: usize| OWN >> STRIDE.saturating_sub(rest.end.saturating_sub(base));
        let beside = |base| Block::at(bytes, base).filter(Block::is_ascii);
        let (base, next) = (rest.start, rest.start + STRIDE);
        let (words, anchors) = (block.word_starts() & own(base), anchors & own(base));
        // What starts at the first byte may be only the end of a word in another alphabet.
        let before = |at: usize| (words & !(u64::MAX << at) & !1).checked_ilog2();
        let mut firsts = anchors;
        for at in positions(anchors) {
            if let Some(first) = before(at) {
                firsts |= 1 << first;
                continue;
            }
            let earlier = base.checked_sub(STRIDE).filter(|_| at == 0 || words & 1 == 0);
            let first = earlier.and_then(beside).and_then(|block| block.last_head(OWN));
            let is_pair = |first| self.openings.may_hold(pair(first, block.head(at as u32)));
            passed.seconds |= u64::from(first.is_none_or(is_pair)) << at;
        }
        for at in positions(firsts) {
            let after = block
                .first_head(own(base) & !1 << at)
                .or_else(|| beside(next)?.first_head(own(next)));
            passed.firsts |= u64::from(self.may_start(block.head(at as u32), after)) << at;
        }
        if self.non_letters != 0 {
            let others = positions(block.non_letters() & own(base));
            let starts = others.filter(|at| self.non_letters >> block.window[*at] & 1 != 0);
            passed.firsts = starts.fold(passed.firsts, |firsts, at| firsts | 1 << at);
        }
        passed
    }

    /// Sifts some of `text` from `base` on, where it is not ASCII.
    #[inline(never)]
    fn sift_rewritten(&self, text: &str, base: usize) -> Passed {
        let mut rewritten = Rewritten::new();
        let own = rewritten.fill(text, base);
        if own == 0 {
            return chars::passing(self, text, base);
        }
        match self.sift(&rewritten.ascii, 0, own).first() {
            Some((place, passed)) => passed.moved(base + rewritten.origin(place)),
            None => Passed::nothing_before(base + rewritten.origin(own)),
        }
    }
}
