//! Whether a turn refuses a value in favour of another of its form, as in "to new@a.example, not
//! old@a.example".

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::amounts::amounts;
use super::form::{others_of_form, sole_token, tokens};
use super::search::{AMOUNT_STEP, SMALL};
use super::{Search, Sought, occurrences};
use crate::extract::identifier::is_whole_word;
use crate::extract::numbers::Ratio;
use crate::request::{is_negated, may_negate};

/// How many values are searched for in long turns before those turns are indexed.
const MAX_QUICK_SEARCHES: usize = 32;
/// The work of reading one byte for refusals, in the units of [`Search::charge`].
const WORK_PER_BYTE: usize = 32;

pub(crate) enum Refusal {
    None,
    /// The bytes of the last place where the turn refuses the value.
    At(Range<usize>),
    /// The limit on work was reached.
    Unread,
}

/// What a pass has learnt of long turns, which are too slow to read again for each value.
#[derive(Debug, Default)]
pub(super) struct LongTurns {
    quick_searches: usize,
    /// By the index of its message, what each turn writes at least once without a negation.
    affirmed: BTreeMap<usize, HashSet<Written>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Written {
    Amount(Ratio),
    /// An id or an address, in small letters.
    Token(String),
}

impl Search {
    /// `text` is the message at `index`.
    pub(crate) fn refusal(&mut self, (index, text): (usize, &str), sought: Sought<'_>) -> Refusal {
        if text.len() > SMALL {
            if self.cannot_refuse((index, text), sought) {
                return Refusal::None;
            }
            if !self.charge(WORK_PER_BYTE * text.len()) {
                return Refusal::Unread;
            }
        }
        if !may_negate(text) {
            return Refusal::None;
        }
        let mut others = others_of_form(text, sought);
        if let Sought::Number(number) = sought {
            others.extend(others_of_form(text, Sought::Money(number)));
        }
        if others.iter().all(|other| is_negated(text, other)) {
            return Refusal::None;
        }
        let own: Vec<_> = occurrences(text, sought).collect();
        let last = own.last().filter(|_| own.iter().all(|own| is_negated(text, own)));
        last.cloned().map_or(Refusal::None, Refusal::At)
    }

    /// Whether the value has no form, or the turn writes it somewhere without a negation.
    fn cannot_refuse(&mut self, (index, text): (usize, &str), sought: Sought<'_>) -> bool {
        let value = sought.text();
        let Some(token) = sole_token(&value) else { return true };
        self.long_turns.quick_searches += 1;
        if self.long_turns.quick_searches <= MAX_QUICK_SEARCHES
            && let Some(start) = memchr::memmem::find(text.as_bytes(), value.as_bytes())
            && let span = (start..start + value.len())
            && is_whole_word(text, &span)
            && !is_negated(text, &span)
        {
            return true;
        }
        if !self.long_turns.affirmed.contains_key(&index) {
            let affirmed = self.affirmed_in(text);
            self.long_turns.affirmed.insert(index, affirmed);
        }
        let written = match sought.amount() {
            Some(amount) => Written::Amount(amount.value),
            None => Written::Token(token.to_ascii_lowercase()),
        };
        self.long_turns.affirmed[&index].contains(&written)
    }

    /// The set is incomplete if the limit on work is reached.
    fn affirmed_in(&mut self, text: &str) -> HashSet<Written> {
        let ids = tokens(text).map(|(start, token)| {
            (Written::Token(token.to_ascii_lowercase()), start..start + token.len())
        });
        let sums = amounts(text).map(|(amount, span)| (Written::Amount(amount), span));
        let mut affirmed = HashSet::new();
        for (written, span) in ids.chain(sums).take_while(|_| self.charge(AMOUNT_STEP / 2)) {
            if !affirmed.contains(&written) && !is_negated(text, &span) {
                affirmed.insert(written);
            }
        }
        affirmed
    }
}
