//! Picks out the few places in a text where an entry may start.
//!
//! Most words start no entry, and this is where a search spends its time. The sieve may pass a
//! place where nothing starts, but never drops one where something does.
//!
//! The text is taken a [`Block`] at a time, as bit masks. The head of each word is hashed and
//! looked up in a [`Filter`] of the heads of the entries.

mod block;
mod filter;
mod head;

use block::{Block, STRIDE, positions};
use filter::Filter;

use crate::text::{Class, Key, Kind, Token, class, fold, is_ideograph, tokens_in};

/// The words of a block that are tested whether it has that many or not. A loop over just the
/// words would mispredict its end in every block, which costs more than the idle tests.
const USUAL_WORDS: usize = 12;

#[derive(Clone)]
pub(super) struct Sieve {
    filter: Filter,
    /// The ASCII digits and symbols that entries start with, and bit 0 for any other.
    non_letters: u128,
}

impl Sieve {
    pub(super) fn for_entries(entries: usize) -> Self {
        Self { filter: Filter::for_keys(entries), non_letters: 0 }
    }

    /// Admits an entry by the first two tokens of it that count.
    pub(super) fn admit(&mut self, entry: &str, first: Token, second: Option<Token>) {
        match (first.kind, second) {
            (Kind::Word, _) => self.filter.insert(head::of_word(&entry[first.span()])),
            (Kind::Unspaced, None) => self.filter.insert(first.key.0),
            (Kind::Unspaced, Some(second)) => {
                self.filter.insert(first.key.then(ANY).0);
                self.filter.insert(first.key.then(second.key).0);
            }
            (Kind::Number | Kind::Symbol(_), _) => {
                let folded = fold(&entry[first.span()]).next();
                self.non_letters |= 1 << folded.filter(char::is_ascii).map_or(0, u32::from);
            }
        }
    }

    #[inline]
    pub(super) fn candidates<'t>(&self, text: &'t str) -> Candidates<'_, 't> {
        Candidates { sieve: self, text, next_block: 0, passed: 0 }
    }

    /// The next block from `base` on in which anything passes, and the places that do.
    fn next_passing(&self, text: &str, mut base: usize) -> Option<(usize, u64)> {
        let mut padded = None;
        while base < text.len() {
            let block = Block::at(text.as_bytes(), base, &mut padded);
            let mut passed = if block.is_ascii() {
                self.ascii_words(&block, block.word_starts())
            } else {
                self.mixed_words(&block, text, base)
            };
            if self.non_letters != 0 {
                passed |= self.ascii_non_letters(&block);
            }
            if passed != 0 {
                return Some((base, passed));
            }
            base += STRIDE;
        }
        None
    }

    /// Those of `starts` that pass, where each is that of a word with an ASCII head.
    #[inline(always)]
    fn ascii_words(&self, block: &Block<'_>, starts: u64) -> u64 {
        let (mut left, mut passed) = (starts, 0);
        let mut test = |left: &mut u64| {
            let at = (*left | 1 << 63).trailing_zeros();
            *left &= left.wrapping_sub(1);
            if self.filter.may_hold(block.ascii_head(at)) {
                passed |= 1 << at;
            }
        };
        for _ in 0..USUAL_WORDS / 4 {
            test(&mut left);
            test(&mut left);
            test(&mut left);
            test(&mut left);
        }
        while left != 0 {
            test(&mut left);
            test(&mut left);
        }
        passed & starts
    }

    /// The words that pass in a block that is not all ASCII.
    #[inline(never)]
    fn mixed_words(&self, block: &Block<'_>, text: &str, base: usize) -> u64 {
        let starts = block.mixed_starts();
        let mut passed = if starts.ascii == 0 { 0 } else { self.ascii_words(block, starts.ascii) };
        for at in positions(starts.accented) {
            passed |= u64::from(self.filter.may_hold(head::at(text, base + at))) << at;
        }
        for at in positions(starts.unknown) {
            passed |= u64::from(self.passes(text, base + at)) << at;
        }
        passed
    }

    #[inline(never)]
    fn ascii_non_letters(&self, block: &Block<'_>) -> u64 {
        positions(block.ascii_non_letters())
            .filter(|at| self.non_letters >> block.byte(*at) & 1 != 0)
            .fold(0, |passed, at| passed | 1 << at)
    }

    /// Whether an entry may start with the character at `at`, which is not ASCII.
    #[inline]
    fn passes(&self, text: &str, at: usize) -> bool {
        let mut chars = text[at..].chars();
        let Some(first) = chars.next() else { return false };
        match class(first) {
            Class::Letter => {
                text[..at].chars().next_back().is_none_or(|before| class(before) != Class::Letter)
                    && self.filter.may_hold(head::at(text, at))
            }
            Class::Unspaced => match chars.next() {
                Some(second) if is_ideograph(first) && is_ideograph(second) => {
                    let first = Key::of_folded(first);
                    self.filter.may_hold(first.0)
                        || self.filter.may_hold(first.then(Key::of_folded(second)).0)
                }
                _ => self.passes_unspaced(text, at),
            },
            Class::Digit | Class::Symbol => self.non_letters != 0,
            Class::Mark | Class::Invisible | Class::Space | Class::LineBreak => false,
        }
    }

    /// Single letters of unspaced scripts start too many entries, so the next one is asked too.
    fn passes_unspaced(&self, text: &str, at: usize) -> bool {
        let mut tokens = tokens_in(text, at..text.len());
        let Some(first) = tokens.next() else { return false };
        self.filter.may_hold(first.key.0)
            || self.filter.may_hold(first.key.then(ANY).0)
                && tokens.next().is_some_and(|second| {
                    matches!(second.kind, Kind::Symbol(_))
                        || self.filter.may_hold(first.key.then(second.key).0)
                })
    }
}

/// Stands for whatever token comes second.
const ANY: Key = Key(0);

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
            let (base, passed) = self.sieve.next_passing(self.text, from)?;
            (self.next_block, self.passed) = (base + STRIDE, passed);
        }
        let at = self.passed.trailing_zeros() as usize;
        self.passed &= self.passed - 1;
        Some(self.next_block - STRIDE + at)
    }
}
