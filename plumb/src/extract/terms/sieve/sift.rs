//! Takes a text through the sieve, each stretch in the quickest way that it allows.

use super::ascii::Rewritten;
use super::block::{Block, OWN, STRIDE, Window};
use super::candidates::Passed;
use super::{Sieve, as_second, chars};
use crate::text::positions;

impl Sieve {
    /// The next places from `base` on that pass.
    pub(super) fn next_passing(&self, text: &str, mut base: usize) -> Option<Passed> {
        let bytes = text.as_bytes();
        loop {
            base = text.ceil_char_boundary(base);
            let rest = &bytes[base..];
            let mut passed = match rest {
                [] => return None,
                // Scripts whose letters take three bytes gain nothing from being rewritten.
                [0xe0..=0xff, ..] | [_, 0xe0..=0xff, ..] => chars::passing(self, text, base),
                _ if rest.len() < size_of::<Window>() => self.sift_tail(bytes, base),
                _ => self.sift(bytes, base, text.len()),
            };
            if passed.end == base {
                passed = self.sift_rewritten(text, base);
            }
            if !passed.is_empty() {
                return Some(passed);
            }
            base = passed.end;
        }
    }

    /// Sifts `bytes` from `base` to `end`, or until something passes, a block is not ASCII or too
    /// few bytes are left to fill a window.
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
                let own = OWN >> STRIDE.saturating_sub(end - base);
                let passed = self.look_closer(block, anchors & starts, own).moved(base);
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
    #[inline]
    fn test_first(&self, block: Block<'_>, left: &mut u64, anchors: &mut u64) {
        let at = (*left | 1 << 63).trailing_zeros();
        *left &= left.wrapping_sub(1);
        if self.anchors.may_hold_rare(block.head(at)) {
            *anchors |= 1 << at;
        }
    }

    /// What passes among the `own` places of a block, in which `anchors` may be anchors.
    fn look_closer(&self, block: Block<'_>, anchors: u64, own: u64) -> Passed {
        let mut passed = Passed::nothing_before(STRIDE);
        for at in positions(anchors & own) {
            let head = block.head(at as u32);
            passed.firsts |= u64::from(self.openings.may_hold(head)) << at;
            passed.seconds |= u64::from(self.openings.may_hold(as_second(head))) << at;
        }
        if self.non_letters != 0 {
            let others = positions(block.non_letters() & own);
            let starts = others.filter(|at| self.non_letters >> block.window[*at] & 1 != 0);
            passed.firsts = starts.fold(passed.firsts, |firsts, at| firsts | 1 << at);
        }
        passed
    }

    /// Sifts some of `text` from `base` on, where it is not ASCII.
    fn sift_rewritten(&self, text: &str, base: usize) -> Passed {
        let mut rewritten = Rewritten::new(&text[base..]);
        let (read, written) = rewritten.fill();
        if written == 0 {
            return chars::passing(self, text, base);
        }
        let first_from = |place| self.sift(&rewritten.ascii, place, written).first();
        let Some((place, passed)) = first_from(0) else {
            return Passed::nothing_before(base + read);
        };
        // The rest is sifted too, so that it is not rewritten again unless something passes there.
        let next = first_from(place + 1).map_or(read, |(next, _)| rewritten.origin(next));
        let passed = passed.moved(base + rewritten.origin(place));
        Passed { end: passed.end.max(base + next), ..passed }
    }
}
