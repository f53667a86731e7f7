//! Picks out the few places in a text where an entry may start.
//!
//! Most words start no entry, and this is where a search spends its time. The sieve may pass a
//! place where nothing starts, but never drops one where something does.
//!
//! Each entry has an *anchor*: the longer of its first two words, which is the rarer. The text is
//! taken a [`Block`] at a time, as bit masks. The [`head`] of each word that is long enough to be
//! an anchor is looked up in a [`Filter`]. Text in another alphabet is first rewritten as
//! [`ascii`]; only what cannot be is read as [`chars`].

mod ascii;
mod block;
mod candidates;
mod chars;
mod filter;
mod head;

use ascii::{OTHER_SYMBOL, Rewritten};
use block::{Block, OWN, STRIDE, Window};
pub(super) use candidates::Candidates;
use candidates::Passed;
use filter::{Filter, pair};
use head::LETTERS;

use crate::text::{Class, Kind, Token, class, fold, positions};

#[derive(Clone)]
pub(super) struct Sieve {
    /// Asked of every word, and so sparse.
    anchors: Filter<0x9e37_79b9_7f4a_7c15>,
    /// Each entry's first word or pair of words, and its anchor again, inverted.
    openings: Filter<0xc2b2_ae3d_27d4_eb4f>,
    shortest: Shortest,
    /// Whether an entry is just one letter of a script without spaces.
    has_lone_letters: bool,
    /// The ASCII digits and symbols that entries start with, one bit each.
    non_letters: u128,
}

/// What follows from the length of the shortest anchor.
#[derive(Clone, Copy)]
struct Shortest {
    letters: usize,
    /// Shifts that take a mask of letters to one of runs of that length.
    doublings: [u8; 3],
    /// How many pairs of words are tested in a block, whether it has that many or not. A loop over
    /// just the words would mispredict its end in every block, which costs more than idle tests.
    usual_pairs: usize,
}

impl Shortest {
    fn new(letters: usize) -> Self {
        let doublings = [1, 2, 4].map(|run| letters.saturating_sub(run).min(run) as u8);
        Self { letters, doublings, usual_pairs: [6, 6, 6, 5, 4, 3, 3, 2, 2][letters] }
    }
}

impl Sieve {
    pub(super) fn for_entries(entries: usize) -> Self {
        Self {
            // As sparse as fits the inner caches, and then a cell for each entry.
            anchors: Filter::with_bits((entries * 512).min(1 << 22).max(entries * 64)),
            openings: Filter::with_bits((entries * 64).min(1 << 21).max(entries * 16)),
            shortest: Shortest::new(LETTERS),
            has_lone_letters: false,
            non_letters: 0,
        }
    }

    /// Admits an entry by the first two tokens of it that count.
    pub(super) fn admit(
        &mut self,
        entry: &str,
        (first, second): (Token, Option<Token>),
        has_punctuation: bool,
    ) {
        let written = |token: Token| &entry[token.span()];
        let has_digit = |word| written(word).chars().any(|c| class(c) == Class::Digit);
        match (first.kind, second) {
            // After a digit, the next run of letters need not be the next word.
            (Kind::Word, Some(second)) if second.kind == Kind::Word && !has_digit(first) => {
                let [first, second] = [first, second].map(|word| head::of_word(written(word)));
                // The dot of "VB .NET" may start an entry too, and would come up before "VB" did.
                let anchor = if has_punctuation { first } else { first.max(second) };
                self.admit_words(pair(first, second), anchor);
            }
            (Kind::Word, _) => {
                let head = head::of_word(written(first));
                self.admit_words(head, head);
            }
            (Kind::Unspaced, _) => {
                let key = second.map_or(first.key.0, |second| pair(first.key.0, second.key.0));
                self.openings.insert(key);
                self.anchors.insert(key);
                self.anchors.insert(first.key.0);
                self.has_lone_letters |= second.is_none();
            }
            (Kind::Number | Kind::Symbol(_), _) => {
                let folded = fold(written(first)).next();
                self.non_letters |= 1 << OTHER_SYMBOL;
                self.non_letters |= folded.filter(char::is_ascii).map_or(0, |c| 1 << u32::from(c));
            }
        }
    }

    fn admit_words(&mut self, key: u64, anchor: u64) {
        self.anchors.insert(anchor);
        self.openings.insert(!anchor);
        self.openings.insert(key);
        self.shortest = Shortest::new(self.shortest.letters.min(head::length(anchor)));
    }

    /// Whether an entry may start with `key`, and then `next` if that is known.
    #[inline(always)]
    fn may_start(&self, key: u64, next: Option<u64>) -> bool {
        self.openings.may_hold(key)
            || next.is_none_or(|next| self.openings.may_hold(pair(key, next)))
    }

    /// The next places from `base` on that pass.
    fn next_passing(&self, text: &str, mut base: usize) -> Option<Passed> {
        let bytes = text.as_bytes();
        while base < text.len() {
            let rest = &bytes[base..];
            let mut passed = match rest {
                [0x80..=0xff, ..] if ascii::starts_complex(rest) => {
                    chars::passing(self, text, base)
                }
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
                let passed = self.look_closer(block, anchors & starts, end - base).moved(base);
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
        if self.anchors.may_hold(block.head(at)) {
            std::hint::cold_path();
            *anchors |= 1 << at;
        }
    }

    /// Tests each of `anchors` with the words beside it. One that the block lacks may be any word.
    #[inline(never)]
    fn look_closer(&self, block: Block<'_>, anchors: u64, length: usize) -> Passed {
        let mut passed = Passed::nothing_before(STRIDE);
        let own = OWN >> STRIDE.saturating_sub(length);
        // What starts at the first byte may be the end of a word in another alphabet.
        let words = block.word_starts() & own & !1;
        for at in positions(anchors & own) {
            let head = block.head(at as u32);
            if !self.openings.may_hold(!head) {
                continue;
            }
            let after = positions(words & !1 << at).next().map(|next| block.head(next as u32));
            let before = (words & !(u64::MAX << at)).checked_ilog2().map(|last| block.head(last));
            let is_second = before.is_none_or(|before| self.openings.may_hold(pair(before, head)));
            passed.firsts |= u64::from(self.may_start(head, after)) << at;
            passed.seconds |= u64::from(is_second) << at;
        }
        if self.non_letters != 0 {
            let others = positions(block.non_letters() & own);
            let starts = others.filter(|at| self.non_letters >> block.window[*at] & 1 != 0);
            passed.firsts = starts.fold(passed.firsts, |firsts, at| firsts | 1 << at);
        }
        passed
    }

    /// Sifts some of `text` from `base` on, where it is not ASCII.
    #[inline(never)]
    fn sift_rewritten(&self, text: &str, base: usize) -> Passed {
        let mut rewritten = Rewritten::new();
        let own = rewritten.fill(&text.as_bytes()[base..]);
        if own == 0 {
            return chars::passing(self, text, base);
        }
        match self.sift(&rewritten.ascii, 0, own).first() {
            Some((place, passed)) => passed.moved(base + rewritten.origin(place)),
            None => Passed::nothing_before(base + rewritten.origin(own)),
        }
    }
}
