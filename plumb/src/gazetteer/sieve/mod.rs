//! Picks out the few places in a text where an entry may start.
//!
//! Most words start no entry, and this is where a search spends its time. The sieve may pass a
//! place where nothing starts, but never drops one where something does.
//!
//! The text is taken a [`Block`] at a time, as bit masks. The head of each word is hashed and
//! looked up in a [`Filter`] of the heads of the entries. A block in another alphabet is first
//! rewritten as [`ascii`]; only what cannot be is read as [`chars`].

mod ascii;
mod block;
mod chars;
mod filter;
mod head;

use ascii::OTHER_SYMBOL;
use block::{Block, OWN, STRIDE, Window};
use filter::Filter;

use crate::text::{Class, Kind, Token, class, fold, positions};

/// The words of a block that are tested whether it has that many or not. A loop over just the
/// words would mispredict its end in every block, which costs more than the idle tests.
const USUAL_WORDS: usize = 12;

#[derive(Clone)]
pub(super) struct Sieve {
    filter: Filter,
    /// The ASCII digits and symbols that entries start with, one bit each.
    non_letters: u128,
}

impl Sieve {
    pub(super) fn for_entries(entries: usize) -> Self {
        Self { filter: Filter::for_keys(entries), non_letters: 0 }
    }

    /// Admits an entry by the first two tokens of it that count.
    pub(super) fn admit(&mut self, entry: &str, first: Token, second: Option<Token>) {
        let written = |token: Token| &entry[token.span()];
        let has_digit = |word| written(word).chars().any(|c| class(c) == Class::Digit);
        match (first.kind, second) {
            // After a digit, the next run of letters need not be the next word.
            (Kind::Word, Some(second)) if second.kind == Kind::Word && !has_digit(first) => {
                self.filter
                    .insert_pair(head::of_word(written(first)), head::of_word(written(second)));
            }
            (Kind::Word, _) => self.filter.insert(head::of_word(written(first))),
            (Kind::Unspaced, Some(second)) => self.filter.insert_pair(first.key.0, second.key.0),
            (Kind::Unspaced, None) => self.filter.insert(first.key.0),
            (Kind::Number | Kind::Symbol(_), _) => {
                let folded = fold(written(first)).next();
                self.non_letters |= 1 << OTHER_SYMBOL;
                self.non_letters |= folded.filter(char::is_ascii).map_or(0, |c| 1 << u32::from(c));
            }
        }
    }

    #[inline]
    pub(super) fn candidates<'t>(&self, text: &'t str) -> Candidates<'_, 't> {
        Candidates { sieve: self, text, next_block: 0, passed: 0 }
    }

    /// The next block from `base` on in which anything passes.
    fn next_passing(&self, text: &str, base: usize) -> Option<Passed> {
        let tail = match self.sift(text, base, text.as_bytes(), 0) {
            Ok(passed) => return Some(passed),
            Err(tail) if tail >= text.len() => return None,
            Err(tail) => tail,
        };
        // The last blocks are read from a padded copy.
        let origin = tail.saturating_sub(1);
        let rest = &text.as_bytes()[origin..];
        let mut padded = [0; 2 * size_of::<Window>()];
        padded[..rest.len()].copy_from_slice(rest);
        self.sift(text, tail, &padded[..rest.len() + size_of::<Window>() - 1], origin).ok()
    }

    /// Goes through the blocks from `base` on, reading them from `bytes`, which hold `text` from
    /// `origin` on. If nothing passes, the error is where the whole windows end.
    #[inline(never)]
    fn sift(
        &self,
        text: &str,
        mut base: usize,
        bytes: &[u8],
        origin: usize,
    ) -> Result<Passed, usize> {
        let mut next = Block::at(bytes, base - origin);
        while let Some(block) = next {
            // Its mask takes long to arrive, so each block is begun one turn early.
            next = Block::at(bytes, base - origin + STRIDE);
            let places = if block.is_ascii() {
                self.ascii_block(block, OWN)
            } else {
                self.other_block(block.window, text, base)
            };
            if places != 0 {
                return Ok(Passed { base, places });
            }
            base += STRIDE;
        }
        Err(base)
    }

    /// The places that pass among those in the mask `own`.
    #[inline(always)]
    fn ascii_block(&self, block: Block<'_>, own: u64) -> u64 {
        let starts = block.word_starts() & own;
        let (mut left, mut passed) = (starts, 0);
        for _ in 0..USUAL_WORDS / 4 {
            for _ in 0..4 {
                self.test_first(block, &mut left, &mut passed);
            }
        }
        while left != 0 {
            self.test_first(block, &mut left, &mut passed);
            self.test_first(block, &mut left, &mut passed);
        }
        passed &= starts;
        if self.non_letters != 0 {
            passed |= self.digits_and_symbols(block) & own;
        }
        passed
    }

    /// Takes the first word out of `left`, and puts it in `passed` if it passes.
    #[inline(always)]
    fn test_first(&self, block: Block<'_>, left: &mut u64, passed: &mut u64) {
        let at = (*left | 1 << 63).trailing_zeros();
        *left &= left.wrapping_sub(1);
        let next = || (*left != 0).then(|| block.head(left.trailing_zeros()));
        if self.filter.may_hold(block.head(at), next) {
            *passed |= 1 << at;
        }
    }

    #[inline(never)]
    fn digits_and_symbols(&self, block: Block<'_>) -> u64 {
        positions(block.non_letters())
            .filter(|at| self.non_letters >> block.window[*at] & 1 != 0)
            .fold(0, |passed, at| passed | 1 << at)
    }

    #[inline(never)]
    fn other_block(&self, window: &Window, text: &str, base: usize) -> u64 {
        let mut rewritten = [0; _];
        let Some(own) = ascii::rewrite(window, &mut rewritten) else {
            return chars::passing(self, text, base);
        };
        match Block::at(&rewritten, 0).map_or(0, |block| self.ascii_block(block, own)) {
            0 => 0,
            places => ascii::places_in(window, places),
        }
    }
}

/// The places that pass in the block at `base`, as a mask.
struct Passed {
    base: usize,
    places: u64,
}

/// The offsets that pass the sieve, in order. Each is on a character boundary.
pub(super) struct Candidates<'a, 't> {
    sieve: &'a Sieve,
    text: &'t str,
    next_block: usize,
    /// What is left of the block before `next_block`.
    passed: u64,
}

impl Iterator for Candidates<'_, '_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.passed == 0 {
            let from = std::mem::replace(&mut self.next_block, self.text.len());
            let Passed { base, places } = self.sieve.next_passing(self.text, from)?;
            (self.next_block, self.passed) = (base + STRIDE, places);
        }
        let at = self.passed.trailing_zeros() as usize;
        self.passed &= self.passed - 1;
        Some(self.next_block - STRIDE + at)
    }
}
