//! From the entries that start at each word to the matches that stand.

use super::sieve::Candidates;
use super::table::{Hit, Table};

/// The terms in a text, from left to right, less those that lie inside a longer match.
pub(super) struct Search<'a, 't> {
    table: &'a Table,
    text: &'t str,
    starts: Candidates<'a, 't>,
    /// Where the last match ends.
    covered: usize,
    /// Where the last blocking term ends.
    blocked: usize,
    /// A term that waits to learn whether a blocking term starts inside it.
    held: Option<Hit>,
}

impl<'a, 't> Search<'a, 't> {
    #[inline]
    pub(super) fn new(table: &'a Table, text: &'t str) -> Self {
        Self { table, text, starts: table.candidates(text), covered: 0, blocked: 0, held: None }
    }
}

impl Iterator for Search<'_, '_> {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        for start in self.starts.by_ref() {
            let Some(mut hit) = self.table.longest_at(self.text, start) else { continue };
            if hit.end <= self.covered {
                continue;
            }
            self.covered = hit.end;
            if self.table.is_blocking(hit.entry) {
                self.blocked = hit.end;
                if let Some(held) = &mut self.held {
                    held.clear &= held.end <= hit.start;
                }
            } else {
                hit.clear &= self.blocked <= hit.start;
                if let Some(held) = self.held.replace(hit) {
                    return Some(held);
                }
            }
        }
        self.held.take()
    }
}
