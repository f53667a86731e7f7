//! Walks over a text's numbers, and notices those that are tied to the one beside them.

use std::ops::Range;

use super::Quantity;
use super::expression::{Expression, UnitOwner};
use crate::extract::identifier::{continues_after, continues_before, is_in_url};
use crate::extract::numbers::{Numeral, Numerals, Ratio, Value};
use crate::extract::piece::{Kind, Piece};
use crate::request::Form;

/// What can tie two numbers into a range, a choice or a product.
const LINKS: &[&str] =
    &["-", "~", "〜", "/", "to", "through", "bis", "到", "至", "or", "oder", "ou", "x", "×", "*"];

/// The numbers of a text, less those inside identifiers, dates, times and addresses.
#[derive(Debug)]
pub(super) struct Expressions<'a> {
    quantity: &'a Quantity,
    text: &'a str,
    numerals: Numerals<'a>,
    /// The number that was read last. It waits, since the next may be tied to it.
    held: Option<Expression>,
    /// Whether `held` is tied to the number before it.
    is_held_tied: bool,
    /// How many more numerals may be read, counting those inside identifiers.
    pub(super) numerals_left: usize,
}

impl<'a> Expressions<'a> {
    pub(super) fn new(quantity: &'a Quantity, text: &'a str) -> Self {
        let numerals = Numerals::new(text, quantity.notation);
        Self {
            quantity,
            text,
            numerals,
            held: None,
            is_held_tied: false,
            numerals_left: usize::MAX,
        }
    }

    fn read_next(&mut self) -> Option<Expression> {
        let floor = self.held.as_ref().map_or(0, |held| held.span.end);
        let mut vague_word = None;
        loop {
            let left = self.numerals_left.checked_sub(1)?;
            let mut numeral = self.numerals.next()?;
            self.numerals_left = left;
            // "A few hundred" and "vingt-six" start with a word that has no value here.
            let follows = |vague: &Range<usize>| {
                Piece::after(self.text, vague.end).skipping(&["-", "of"]).start
                    == numeral.span.start
            };
            if let Some(vague) =
                vague_word.take().filter(|vague| numeral.in_words && follows(vague))
            {
                (numeral.span.start, numeral.value) = (vague.start, Value::UNKNOWN);
            }
            if numeral.needs_unit && !self.counts_unit(&numeral) {
                vague_word = numeral.value.certain().is_err().then_some(numeral.span);
                continue;
            }
            let expression = Expression::read(self.quantity, self.text, &numeral, floor);
            self.numerals.skip_to(expression.span.end);
            return Some(expression);
        }
    }

    /// Whether a word that is only perhaps a number counts a unit: "a terabyte of disk" does, and
    /// "twice a day", "wait a second" and "a GB address" do not.
    fn counts_unit(&self, numeral: &Numeral) -> bool {
        const OPENERS: &[&str] = &[
            "for", "to", "with", "after", "need", "want", "it", "me", "us", "is", "be", "and",
            "than", "least", "most", "about", "under", "over", "within", "add", "by", "use", ",",
            ":",
        ];
        const CLOSERS: &[&str] = &["of", "and", "in", "for", "on", "at", "or", "please", "to"];
        let next = Piece::after(self.text, numeral.span.end).skipping(&["-", "of"]);
        let Some((unit, _)) = self.quantity.trailing_units.longest(next.skipping(&["a", "an"]))
        else {
            return false;
        };
        let first = Piece::after(self.text, numeral.span.start);
        let (before, after) = (first.previous(), unit.next());
        let is_opened = before.kind == Kind::Edge || before.is_any(OPENERS);
        !first.is_any(&["a", "an"])
            || (is_opened && (!after.is_alphanumeric() || after.is_any(CLOSERS)))
    }

    /// Whether at most a link parts the two, which then weakens both.
    fn tie(&self, earlier: &mut Expression, later: &mut Expression) -> bool {
        let link = Piece::after(self.text, earlier.span.end);
        let is_direct = link.kind != Kind::Edge && link.start >= later.span.start;
        let is_joined =
            |links: &[&str]| link.is_any(links) && link.next().start >= later.span.start;
        let is_between = || Piece::before(self.text, earlier.span.start).word() == "between";
        let is_linked = is_joined(LINKS) || (is_joined(&["and"]) && is_between());
        // "1h30" and "2 days and 3 hours" are one amount, of which a part cannot be converted.
        let is_lesser_part = match later.owner {
            UnitOwner::Nobody => {
                link.word() != "a" && Piece::after(self.text, later.span.end).kind != Kind::Letters
            }
            _ => earlier.measure == later.measure,
        };
        let is_partial = (is_direct || is_joined(&["and"]))
            && earlier.measure.is_some()
            && earlier.owner != later.owner
            && (!link.spaced || is_lesser_part);
        if is_partial {
            (earlier.value, later.value) = (Value::UNKNOWN, Value::UNKNOWN);
        }
        // In "Postgres 16 500 GB" and "from 2 TB to 4 TB" each number stands by itself.
        let lacks_unit = [earlier.owner, later.owner].contains(&UnitOwner::Nobody);
        // Dates and identifiers have dashes too: "2024-05-01", "eu-west-2/4".
        let is_free = || {
            !continues_before(self.text, earlier.span.start)
                && !continues_after(self.text, later.span.end)
        };
        let is_tied = is_linked && (lacks_unit || !link.spaced) && is_free();
        // "One 50 GB disk" is 50 GB, but "one fifty GB" may be 150 and "two 50 GB disks" 100.
        let is_one_of = earlier.count() == Some(Ratio::ONE) && link.kind != Kind::Letters;
        let is_count = is_direct && earlier.owner == UnitOwner::Nobody && !is_one_of;
        if is_tied || is_count {
            (earlier.form, later.form) = (Form::Relative, Form::Relative);
        }
        is_tied || is_partial
    }

    /// Whether the number is part of a longer token. One that is tied on a side may touch that
    /// side.
    fn is_inside_token(
        &self,
        number: &Expression,
        [is_tied_before, is_tied_after]: [bool; 2],
    ) -> bool {
        let (text, span) = (self.text, &number.span);
        let (before, last, next) = (
            Piece::before(text, span.start),
            Piece::before(text, span.end),
            Piece::after(text, span.end),
        );
        // "top-10", "a 3-inch-thick board" and "100-ish" go on, but only in words.
        let is_introduced =
            before.word() == "-" && self.quantity.introduction(before.previous()).is_some();
        let is_compound = next.word() == "-"
            && next.next().kind == Kind::Letters
            && (next.next().word() == "ish" || last.previous().is_glued("-"));
        let has_foreign_suffix = number.owner == UnitOwner::Other
            && last.kind == Kind::Letters
            && last.previous().is_glued_kind(Kind::Digits);
        (!is_tied_before && !is_introduced && continues_before(text, span.start))
            || (!is_tied_after && !is_compound && continues_after(text, span.end))
            || has_foreign_suffix
            || is_in_url(text, span.start)
            || next.is_any(&["^", "²", "³"])
            || before.is_glued("^")
    }
}

impl Iterator for Expressions<'_> {
    type Item = Expression;

    fn next(&mut self) -> Option<Expression> {
        loop {
            let mut later = self.read_next();
            let Some(mut number) = self.held.take() else {
                self.held = Some(later?);
                continue;
            };
            let is_tied = later.as_mut().is_some_and(|later| self.tie(&mut number, later));
            let ties = [std::mem::replace(&mut self.is_held_tied, is_tied), is_tied];
            self.held = later;
            if !self.is_inside_token(&number, ties) {
                return Some(number);
            }
        }
    }
}
