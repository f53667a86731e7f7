//! From what passes the sieve to the offsets at which an entry may start.

use super::Sieve;
use crate::text::{Class, class};

/// What passes in a stretch of text, as masks.
#[derive(Clone, Copy)]
pub(super) struct Passed {
    /// The offset of the masks' lowest bits.
    pub(super) base: usize,
    /// Where an entry may start.
    pub(super) firsts: u64,
    /// Where the second word of an entry may start.
    pub(super) seconds: u64,
    /// Where the text that is not yet sifted starts.
    pub(super) end: usize,
}

impl Passed {
    #[inline]
    pub(super) fn nothing_before(end: usize) -> Self {
        Self { base: 0, firsts: 0, seconds: 0, end }
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.firsts | self.seconds == 0
    }

    #[inline]
    pub(super) fn moved(self, by: usize) -> Self {
        Self { base: self.base + by, end: self.end + by, ..self }
    }

    /// The first offset that passes, and what passes in a stretch of that one byte.
    #[inline]
    pub(super) fn first(self) -> Option<(usize, Self)> {
        let at = (self.firsts | self.seconds).trailing_zeros();
        let [firsts, seconds] = [self.firsts, self.seconds].map(|mask| mask.unbounded_shr(at) & 1);
        (!self.is_empty())
            .then_some((self.base + at as usize, Self { base: 0, firsts, seconds, end: 1 }))
    }
}

/// The offsets that pass the sieve, each on a character boundary. Those at which an entry does start
/// first come up in order, and may come up again.
pub(in crate::extract::terms) struct Candidates<'a, 't> {
    sieve: &'a Sieve,
    text: &'t str,
    left: Passed,
}

impl<'a, 't> Candidates<'a, 't> {
    #[inline]
    pub(in crate::extract::terms) fn new(sieve: &'a Sieve, text: &'t str) -> Self {
        Self { sieve, text, left: Passed::nothing_before(0) }
    }
}

impl Iterator for Candidates<'_, '_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        loop {
            if self.left.is_empty() {
                let from = std::mem::replace(&mut self.left.end, self.text.len());
                self.left = self.sieve.next_passing(self.text, from)?;
            }
            let Passed { base, firsts, seconds, .. } = &mut self.left;
            let place = (*firsts | *seconds).trailing_zeros();
            let (at, bit) = (*base + place as usize, 1 << place);
            if *seconds & bit == 0 {
                *firsts ^= bit;
                return Some(at);
            }
            *seconds ^= bit;
            if let Some(first) = word_before(&self.text[..at]) {
                return Some(first);
            }
        }
    }
}

/// Where the last run of letters starts, unless it goes on to the end of `text`.
fn word_before(text: &str) -> Option<usize> {
    let visible = text.char_indices().rev().map(|(at, c)| (at, class(c)));
    let mut letters = visible
        .filter(|(_, class)| !class.is_attached())
        .map(|(at, class)| (class == Class::Letter).then_some(at));
    letters.next().filter(Option::is_none)?;
    letters.skip_while(Option::is_none).map_while(|at| at).last()
}
