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
mod sift;

use ascii::OTHER_SYMBOL;
pub(super) use candidates::Candidates;
use filter::{Filter, pair};
use head::LETTERS;

use crate::text::{Class, Kind, Token, class, fold};

#[derive(Clone)]
pub(super) struct Sieve {
    /// Asked of every word, and so sparse.
    anchors: Filter<0x9e37_79b9_7f4a_7c15>,
    /// The anchors again, with a second word told from a first. It errs on other words.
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
            // As sparse as fits the inner caches, and then one byte in eight while it can be.
            anchors: Filter::with_bits((entries * 2048).min(1 << 22).max(entries * 64)),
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
                if has_punctuation || head::length(first) >= head::length(second) {
                    self.admit_word(first, first);
                } else {
                    self.admit_word(second, as_second(second));
                }
            }
            (Kind::Word, _) => {
                let head = head::of_word(written(first));
                self.admit_word(head, head);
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

    fn admit_word(&mut self, anchor: u64, key: u64) {
        self.anchors.insert(anchor);
        self.openings.insert(key);
        self.shortest = Shortest::new(self.shortest.letters.min(head::length(anchor)));
    }

    /// Whether an entry may start with `key`, and then `next` if that is known.
    #[inline]
    fn may_start(&self, key: u64, next: Option<u64>) -> bool {
        self.openings.may_hold(key)
            | next.is_none_or(|next| self.openings.may_hold(pair(key, next)))
    }
}

/// The key under which `openings` holds an anchor that is its entry's second word.
#[inline]
fn as_second(head: u64) -> u64 {
    !head
}
