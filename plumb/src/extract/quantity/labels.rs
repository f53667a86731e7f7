//! The caller's words that say what a number is the amount of.

use super::Quantity;
use crate::extract::identifier::continues_before;
use crate::extract::piece::{Kind, Piece};

/// Words that may stand between a number and the word that names it: "limit of 10".
const LINKS: &[&str] =
    &[":", "=", "(", "of", "to", "at", "is", "be", "it", "just", "only", "exactly"];
const MAX_LINKS: usize = 3;

impl Quantity {
    /// Where the introducing words start that end with `last`, or that linking words lead to from
    /// it.
    pub(super) fn introduction(&self, last: Piece<'_>) -> Option<usize> {
        if self.introducers.is_empty() {
            return None;
        }
        through_links(last, Piece::previous).find_map(|near| {
            let first = self.introducers.longest(near)?.0;
            (!continues_before(last.text, first.start)).then_some(first.start)
        })
    }

    /// Whether a blocking word ends with `before` or starts with `next`.
    pub(super) fn blocking(&self, before: Piece<'_>, next: Piece<'_>) -> Blocking {
        let Quantity { blockers_before, blockers_after, .. } = self;
        if blockers_after.is_empty() {
            return Blocking::No;
        }
        let subject = next.skipping(&["of", "for", "in", "-", "de", "di"]).skipping(&["the"]);
        if let Some((last, _)) = blockers_after.longest(subject) {
            // "disk 500 GB RAM 16 GB" does not say which number is the RAM's.
            let is_shared = subject.start == next.start
                && through_links(last.next(), Piece::next).any(|piece| piece.kind == Kind::Digits);
            return if is_shared { Blocking::Perhaps } else { Blocking::Yes };
        }
        // In "16 GB of system memory" a word or two may describe the blocking word.
        let mut described =
            std::iter::successors(Some(subject), |word| Some(word.next())).take(3).take_while(
                |word| word.is_alphanumeric() && !word.is_any(&["and", "with", "or", "but"]),
            );
        if described.any(|word| blockers_after.longest(word).is_some()) {
            return Blocking::Perhaps;
        }
        // One word may stand between, as in "memory limit of 16 GB".
        let blocker = through_links(before, Piece::previous).find_map(|near| {
            let is_noun = near.is_any(&["size", "limit", "capacity", "amount", "should", "must"]);
            let near = if is_noun { near.previous() } else { near };
            Some(blockers_before.longest(near)?.0)
        });
        match blocker {
            Some(first) if first.previous().word() == "of" => Blocking::Perhaps,
            Some(_) => Blocking::Yes,
            None => Blocking::No,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocking {
    No,
    Perhaps,
    Yes,
}

/// `near`, and each piece that a run of linking words leads to from it.
fn through_links<'a>(
    near: Piece<'a>,
    step: fn(&Piece<'a>) -> Piece<'a>,
) -> impl Iterator<Item = Piece<'a>> {
    std::iter::successors(Some(near), move |piece| piece.is_any(LINKS).then(|| step(piece)))
        .take(MAX_LINKS + 1)
}
