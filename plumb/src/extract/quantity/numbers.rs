//! Walks over a text's numbers, and decides which are mentions.

use super::aside::is_noun;
use super::expression::{Expression, Owner};
use super::passages::Passages;
use super::subject::{Blocking, Introduction};
use super::{Number, Quantity, hedge, neighbour};
use crate::extract::numbers::{Kind, Numeral, Numerals, Piece, continues_after, continues_before};
use crate::reading::Doubt;

/// How far back, in bytes, the start of a web address is looked for.
const ADDRESS_REACH: usize = 256;

#[derive(Debug)]
pub(super) struct Numbers<'a> {
    quantity: &'a Quantity,
    text: &'a str,
    numerals: Numerals<'a>,
    /// Where to look next, unless the whole text is read.
    passages: Option<Passages<'a>>,
    /// Whether to give the numbers that are no mention too.
    lists_all: bool,
    /// Where the last number ended, with its unit.
    floor: usize,
    /// That number, unless it is part of a longer token.
    earlier: Option<Expression>,
    has_mention: bool,
    /// Where the last word that is only perhaps a number ended, such as "few" or "vingt".
    vague_end: Option<usize>,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(quantity: &'a Quantity, text: &'a str, lists_all: bool) -> Self {
        let mut numerals = Numerals::new(text, quantity.notation);
        let filter = quantity.filter.as_deref().filter(|_| !lists_all);
        let passages = filter.map(|filter| Passages::new(text, filter));
        if passages.is_some() {
            numerals.narrow_to(0..0);
        }
        Self {
            quantity,
            text,
            numerals,
            passages,
            lists_all,
            floor: 0,
            earlier: None,
            has_mention: false,
            vague_end: None,
        }
    }

    fn read(&mut self, numeral: &Numeral) -> Option<Number> {
        // With no unit of the host's in sight, "a" or "the one" needs no closer look.
        if numeral.needs_unit && numeral.value.certain().is_ok() {
            let next = Piece::after(self.text, numeral.span.end).skipping(&["-", "of"]);
            let _unit = self.quantity.trailing_units.longest(next.skipping(&["a", "an"]))?;
        }
        let mut this = Expression::read(self.quantity, self.text, numeral, self.floor);
        let before = Piece::before(self.text, this.span.start);
        if numeral.needs_unit && !(this.owner == Owner::Host && counts_unit(before, &this)) {
            let is_unknown = numeral.in_words && numeral.value.certain().is_err();
            self.vague_end = is_unknown.then_some(numeral.span.end);
            return None;
        }
        let follows_vague =
            numeral.in_words && self.vague_end == Some(before.skipping_back(&["-", "of"]).end());
        self.floor = this.span.end;
        self.numerals.skip_to(self.floor);
        let earlier = self.earlier.take();
        let tie = earlier.and_then(|earlier| neighbour::before(self.text, &earlier, &this));
        let tie = tie.or(follows_vague.then_some(Doubt::Unclear));
        let is_attached = continues_before(self.text, this.span.start);
        let is_introduced = || self.quantity.introduction(before.skipping_back(&["-"])).is_some();
        if is_attached && tie.is_none() && !(before.word() == "-" && is_introduced()) {
            return None;
        }
        // "Refund half" names a share of something else.
        let is_share = this.owner == Owner::Nobody && numeral.in_words && this.is_fraction();
        this.doubt = this.doubt.or(tie).or(is_share.then_some(Doubt::Multiple));
        let number = self.judge(&this, before);
        self.has_mention |= number.as_ref().is_some_and(|number| number.mention.is_some());
        self.earlier = (!is_attached).then_some(this);
        number
    }

    fn judge(&self, this: &Expression, before: Piece<'_>) -> Option<Number> {
        let accepted = self.quantity.accepted_before.longest(before).map(|found| found.0);
        let (introduction, hedge) = self.lead_in(before, accepted);
        let is_rival = this.owner == Owner::Nobody
            && introduction.is_none()
            && restates(before, this)
            && (self.has_mention || !is_noun(before.at(this.span.end)));
        let is_mention = match this.owner {
            Owner::Host => true,
            Owner::Other => false,
            Owner::Nobody => introduction.is_some() || is_rival,
        };
        if !(is_mention || self.lists_all) || self.is_inside_token(this) {
            return None;
        }
        let next = Piece::after(self.text, this.span.end);
        let starts = [
            introduction.map(|words| words.start),
            hedge.map(|hedge| hedge.1),
            accepted.map(|first| first.start),
        ];
        let start = starts.into_iter().flatten().fold(this.span.start, usize::min);
        let (end, hedge_after) = match self.quantity.accepted_after.longest(next) {
            Some((last, _)) => (last.end(), None),
            None => match hedge::after(next, this.ends_in_unit) {
                Some((doubt, last)) => (last.end(), Some(doubt)),
                None => (this.span.end, hedge::in_clause_after(next)),
            },
        };
        // In "set storage to 3 replicas" the number belongs to the noun after it.
        let counts_other = this.owner == Owner::Nobody
            && introduction.is_some_and(|words| words.is_linked || self.quantity.is_measured)
            && neighbour::is_plural(next);
        let blocking = self.quantity.blocking(Piece::before(self.text, start), next);
        let doubt = (this.doubt.or(hedge.map(|hedge| hedge.0)).or(hedge_after))
            .or_else(|| neighbour::after(self.quantity, self.text, this))
            .or_else(|| hedge::in_clause_before(before).filter(|_| accepted.is_none()))
            .or((counts_other || is_rival || blocking == Blocking::Perhaps)
                .then_some(Doubt::Unclear));
        Some(Number {
            span: this.span.clone(),
            amount: this.amount(),
            doubt,
            owner: this.owner,
            mention: (is_mention && blocking != Blocking::Yes).then_some(start..end),
        })
    }

    /// The introducing words that end with `last`, and the hedge, with its start, that stands
    /// between them and the number.
    fn lead_in(
        &self,
        last: Piece<'_>,
        accepted: Option<Piece<'_>>,
    ) -> (Option<Introduction>, Option<(Doubt, usize)>) {
        let last = if last.is_glued("-") { last.previous() } else { last };
        let direct = self.quantity.introduction(last);
        let hedge = hedge::before(last).filter(|(_, first)| {
            let covers = |start: Option<usize>| start.is_some_and(|start| start <= first.start);
            !covers(direct.map(|words| words.start)) && !covers(accepted.map(|first| first.start))
        });
        let between = accepted.or(hedge.map(|hedge| hedge.1));
        let introduction = direct.or_else(|| self.quantity.introduction(between?.previous()));
        (introduction, hedge.map(|(doubt, first)| (doubt, first.start)))
    }

    /// Whether the number is the start of an identifier or a date, or part of a web address.
    fn is_inside_token(&self, this: &Expression) -> bool {
        let Self { text, .. } = *self;
        let (first, next) = (this.span.start, Piece::after(text, this.span.end));
        let unit = Piece::before(text, this.span.end);
        let is_glued_to_other = this.owner == Owner::Other
            && this.ends_in_unit
            && unit.kind == Kind::Letters
            && unit.previous().is_glued_kind(Kind::Digits);
        // "a 3-inch-thick board" and "100-ish" go on, but only in words.
        let is_compound = next.word() == "-"
            && (next.next().word() == "ish" || unit.previous().is_glued("-"))
            && next.next().kind == Kind::Letters;
        let goes_on = continues_after(text, this.span.end)
            && !is_compound
            && !neighbour::runs_into_number(text, this.span.end);
        let head = &text.as_bytes()[first.saturating_sub(ADDRESS_REACH)..first];
        let chunk = head.rsplit(|byte| !byte.is_ascii_graphic()).next().unwrap_or_default();
        let is_address = chunk.windows(3).any(|three| three == b"://" || three == b"www");
        is_glued_to_other
            || goes_on
            || is_address
            || next.is_any(&["^", "²", "³"])
            || text[..first].ends_with('^')
    }
}

impl Iterator for Numbers<'_> {
    type Item = Number;

    fn next(&mut self) -> Option<Number> {
        loop {
            let Some(numeral) = self.numerals.next() else {
                self.numerals.narrow_to(self.passages.as_mut()?.next()?);
                continue;
            };
            if let Some(number) = self.read(&numeral) {
                return Some(number);
            }
        }
    }
}

/// Whether a bare number gives a new value to an amount named before: "it is 100 GB, make it 200".
fn restates(before: Piece<'_>, this: &Expression) -> bool {
    let object = before.skipping_back(&["to"]);
    let is_set = object.is_any(&["it", "that"])
        && (object.start < before.start || object.previous().word() == "make");
    is_set && !neighbour::is_plural(before.at(this.span.end))
}

/// Whether a word that is only perhaps a number counts the unit after it: "a terabyte of disk"
/// does, and "twice a day", "wait a second" and "a GB address" do not.
fn counts_unit(before: Piece<'_>, this: &Expression) -> bool {
    const OPENERS: &[&str] = &[
        "for", "to", "with", "after", "need", "needs", "want", "it", "me", "us", "is", "be", "and",
        "lasts", "takes", "than", "least", "most", "about", "around", "under", "over", "within",
        "add", "by", "have", "has", "use", "allocate",
    ];
    let first = before.at(this.span.start);
    if !first.is_any(&["a", "an"]) {
        return true;
    }
    let (unit, next) = (first.next(), before.at(this.span.end));
    let is_symbol = unit.word().len() < 3 || unit.raw.contains(char::is_uppercase);
    let ends_phrase = !next.is_alphanumeric()
        || next.is_any(&["of", "and", "in", "for", "on", "at", "or", "please", "to", "from"]);
    let is_opened =
        before.kind == Kind::Edge || before.is_any(OPENERS) || before.is_any(&[",", ":"]);
    let is_compound = this.span.end > unit.end() && !is_symbol;
    is_compound || (is_opened && ends_phrase)
}
