//! Other ways in which a request names an amount: "refund half", "refund 30", "take 20% off".
//!
//! Beside one of these, the amount that has a unit may be only what they are worked out from.

use std::ops::Range;

use super::Quantity;
use super::aside::is_noun;
use super::expression::{Expression, Owner};
use super::words::*;
use crate::extract::numbers::{
    Filter, Kind, Measure, NUMBER_WORDS, Numeral, Piece, Starts, continues_after, continues_before,
    measure,
};

/// How many bytes from a mention a rival is looked for.
const REACH: usize = 240;

static WORDS: Filter = Filter::of(&[SHARES, SHARES_AFTER_ARTICLE, WHOLES, NUMBER_WORDS]);

/// Looks around each mention of a text in turn, and reads no byte twice.
#[derive(Debug)]
pub(super) struct Rivals<'a> {
    quantity: &'a Quantity,
    text: &'a str,
    read: usize,
    last: Option<usize>,
}

impl<'a> Rivals<'a> {
    pub(super) fn new(quantity: &'a Quantity, text: &'a str) -> Self {
        Self { quantity, text, read: 0, last: None }
    }

    pub(super) fn are_near(&mut self, mention: &Range<usize>) -> bool {
        let from = mention.start.saturating_sub(REACH);
        let to = self.text.floor_char_boundary(mention.end + REACH);
        for at in Starts::within(self.text, from.max(self.read)..to, &WORDS) {
            let Some(piece) = Piece::holding(self.text, at, self.read) else { continue };
            self.read = piece.end();
            if !mention.contains(&piece.start) && self.is_rival(piece) {
                self.last = Some(piece.start);
            }
        }
        self.read = self.read.max(to);
        self.last.is_some_and(|at| at >= from)
    }

    fn is_rival(&self, piece: Piece<'_>) -> bool {
        match piece.kind {
            Kind::Digits => self.is_rival_number(piece),
            _ if piece.is_any(WHOLES) => {
                (piece.word() == "full" && piece.previous().word() == "in")
                    || (piece.next().is_any(AMOUNTS) && !self.is_valued(piece.next()))
            }
            _ if piece.is_any(SHARES_AFTER_ARTICLE) => {
                piece.previous().is_any(ARTICLES) && !is_noun(piece.next()) && !self.counts(piece)
            }
            _ if piece.is_any(SHARES) => {
                !self.counts(piece) && piece.next().skipping(&["-"]).word() != "check"
            }
            Kind::Letters => piece.word() != "one" && self.is_rival_number(piece),
            Kind::Single | Kind::Edge => false,
        }
    }

    /// "A full refund of $30" goes on to give its number.
    fn is_valued(&self, noun: Piece<'_>) -> bool {
        noun.next().is_any(&["of", "to", ":"]) && {
            let first = noun.next().next();
            first.kind == Kind::Digits || self.quantity.leading_units.longest(first).is_some()
        }
    }

    /// Whether a share is part of a number: "half a day", "two and a half", "half past".
    fn counts(&self, share: Piece<'_>) -> bool {
        let unit = share.next().skipping(&["of", "-"]).skipping(&["a", "an"]);
        measure(unit).is_some()
            || self.quantity.trailing_units.longest(unit).is_some()
            || unit.word() == "past"
            || (share.previous().word() == "a" && share.previous().previous().word() == "and")
    }

    /// A number with no unit or a percentage, which a command takes as its object.
    fn is_rival_number(&self, first: Piece<'_>) -> bool {
        let Self { quantity, text, .. } = *self;
        let before = first.previous();
        let is_taken = before.is_any(OBJECTS) || (before.is_any(ASKING) && !before.is_any(LABELS));
        if !is_taken || continues_before(text, first.start) {
            return false;
        }
        // After an introducing word it is a mention itself.
        let is_mention = quantity.introduction(before).is_some();
        Numeral::starting_with(first, quantity.notation)
            .filter(|numeral| !numeral.needs_unit)
            .is_some_and(|numeral| {
                let number = Expression::read(quantity, text, &numeral, first.start);
                let end = number.span.end;
                match number.owner {
                    Owner::Host => false,
                    Owner::Other => number.measure == Some(Measure::Share),
                    Owner::Nobody => {
                        !is_mention && !continues_after(text, end) && !is_noun(first.at(end))
                    }
                }
            })
    }
}
