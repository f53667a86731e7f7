//! From the entries that start at each word to the matches that stand.

use super::table::Table;
use crate::reading::Casing;
use crate::text::{Tokens, tokens};

/// An entry of the table, written at `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) entry: usize,
    /// How the table writes it.
    pub(super) casing: Casing,
    pub(super) clear: bool,
}

/// The terms in a text, from left to right, less those that lie inside a longer match.
pub(super) struct Search<'a, 't> {
    table: &'a Table,
    text: &'t str,
    starts: Tokens<'t>,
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
        Self { table, text, starts: tokens(text), covered: 0, blocked: 0, held: None }
    }
}

impl Iterator for Search<'_, '_> {
    type Item = Hit;

    fn next(&mut self) -> Option<Hit> {
        for token in self.starts.by_ref() {
            let Some(mut hit) = self.table.longest_at(self.text, token.start) else { continue };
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
