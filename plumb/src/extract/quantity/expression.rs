//! A numeral with its sign, its magnitude and its units: "-$2.5M", "1h30m".

use std::ops::Range;

use super::unit::WrittenUnit;
use super::{Amount, Quantity, hedge};
use crate::extract::identifier::{continues_after, is_minus};
use crate::extract::numbers::{
    Measure, Numeral, Ratio, Value, added_fraction, is_currency, magnitude, measure,
};
use crate::extract::piece::{Kind, Piece};
use crate::request::{Doubt, Form};

/// "3 dollars and 50 cents" is one amount, and "1 TB and 500 GB" may be two: parts are joined in
/// this way only where few make a whole.
const MAX_PARTS_AFTER_AND: Ratio = Ratio::whole(101);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnitOwner {
    /// The unit is one of the quantity's.
    Listed,
    Other,
    Nobody,
}

#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub(super) span: Range<usize>,
    /// In the unit that it is written in: 1.5 for "1h30m".
    count: Value,
    /// In the field's unit.
    pub(super) value: Value,
    alternative: Option<Value>,
    pub(super) form: Form,
    pub(super) owner: UnitOwner,
    /// What its unit measures, if that is an everyday one.
    pub(super) measure: Option<Measure>,
    pub(super) ends_in_unit: bool,
}

impl Expression {
    /// Reads around `numeral`. The text before byte `floor` belongs to another number.
    pub(super) fn read(quantity: &Quantity, text: &str, numeral: &Numeral, floor: usize) -> Self {
        // "3,5" has one reading, though it is not the declared or the usual one.
        let (value, form) = match numeral.value {
            Value::Doubtful(Doubt::Separators, [None, Some(only)]) => {
                (Value::Certain(only), Form::Approximate)
            }
            value => (value, Form::Amount),
        };
        let mut this = Self {
            span: numeral.span.clone(),
            count: value,
            value,
            alternative: None,
            form,
            owner: UnitOwner::Nobody,
            measure: None,
            ends_in_unit: false,
        };
        let before = Piece::before(text, numeral.span.start);
        let may_lead = before.start >= floor && !numeral.needs_unit;
        let leading = quantity.leading_units.unit_at(before);
        let leading = leading.filter(|unit| may_lead && unit.span.start >= floor);
        if let Some(unit) = &leading {
            this.take_leading(quantity, text, unit, floor);
        } else if may_lead && is_currency(before) && !is_currency(Piece::after(text, this.span.end))
        {
            (this.owner, this.measure) = (UnitOwner::Other, Some(Measure::Money));
            this.span.start = before.start;
        }
        if !numeral.in_words {
            this.take_magnitude(quantity, text);
        }
        this.count = this.value;
        let next = this.unit_position(text, numeral);
        let trailing = trailing_unit(quantity, next, leading.is_some());
        let trailing = trailing.filter(|_| this.owner != UnitOwner::Other || before.spaced);
        match (&leading, &trailing) {
            (Some(first), Some(second)) if first.factors != second.factors => {
                this.value = Value::UNKNOWN;
            }
            (Some(_), None)
                if (measure(next) == Some(Measure::Money) || names_currency(next))
                    && !leads_number(next) =>
            {
                this.form = Form::Relative;
            }
            (None, None) => this.take_other_unit(next),
            _ => {}
        }
        if let Some(unit) = &trailing {
            this.form = this.form.max(hedge::before_unit(next.previous()).unwrap_or(Form::Amount));
            (this.span.end, this.ends_in_unit) = (unit.span.end, true);
            this.measure = measure(next).or(this.measure);
        }
        if let Some(unit) = trailing.or(leading) {
            this.owner = UnitOwner::Listed;
            let factor = unit.factors.map(|factors| factors.0);
            this.convert(quantity, text, unit);
            this.count = this.value.map(|value| value.over(factor?));
        }
        this
    }

    pub(super) fn amount(&self) -> Result<Amount, Doubt> {
        let decimal = |value: Value| value.certain()?.to_decimal().ok_or(Doubt::Overflow);
        let value = decimal(self.value)?;
        let alternative = self.alternative.and_then(|other| decimal(other).ok());
        Ok(Amount { value, alternative: alternative.filter(|&other| other != value) })
    }

    pub(super) fn count(&self) -> Option<Ratio> {
        self.count.certain().ok()
    }

    fn take_leading(&mut self, quantity: &Quantity, text: &str, unit: &WrittenUnit, floor: usize) {
        let before = Piece::before(text, unit.span.start);
        (self.owner, self.span.start) = (UnitOwner::Listed, unit.span.start);
        self.measure = measure(Piece::before(text, unit.span.end));
        if before.start < floor {
            return;
        }
        let is_foreign =
            names_currency(before) && quantity.trailing_units.unit_at(before).is_none();
        if is_minus(before) {
            (self.span.start, self.value) = (before.start, self.value.map(Ratio::negated));
        } else if before.is_glued_kind(Kind::Letters) || is_foreign {
            // "HK$" need not be the quantity's "$".
            (self.span.start, self.form) = (before.start, Form::Relative);
        }
    }

    /// Applies the "k" of "3k", unless the letter is the quantity's unit.
    fn take_magnitude(&mut self, quantity: &Quantity, text: &str) {
        let letter = Piece::after(text, self.span.end);
        let Some(scale) = magnitude(letter) else { return };
        let is_thousand = scale == Ratio::whole(1000);
        let is_led = self.owner != UnitOwner::Nobody;
        let is_followed = quantity.trailing_units.unit_at(letter.next()).is_some();
        let is_unit = quantity
            .trailing_units
            .unit_at(letter)
            .is_some_and(|unit| unit.span.end > letter.end() || !(is_led || is_followed));
        let may_stand_apart = is_thousand || is_led || letter.word().starts_with('m');
        let starts_name = letter.spaced && continues_after(text, letter.end());
        if is_unit || starts_name || (letter.spaced && !may_stand_apart) {
            return;
        }
        self.span.end = letter.end();
        self.value = self.value.map(|number| number.times(scale));
        let is_capital = letter.raw.starts_with(char::is_uppercase);
        // "$20 B grade" and "$20 M&M"
        let may_be_initial = letter.spaced
            && !is_followed
            && (letter.next().kind == Kind::Letters || letter.next().is_glued("&"));
        let is_clear = match letter.word() {
            _ if may_be_initial => false,
            "k" => {
                is_led
                    || is_followed
                    || !quantity.trailing_units.nearest().any(|unit| unit.starts_with('k'))
            }
            "grand" => true,
            "g" | "t" => is_led,
            _ => is_led || (is_followed && is_capital),
        };
        match letter.raw {
            _ if is_clear => {}
            "m" | "g" | "t" | "grand" => self.value = Value::UNKNOWN,
            _ => self.form = Form::Relative,
        }
    }

    /// Where a unit would start: past the "of a" of "half of a day", or a hyphen.
    fn unit_position<'a>(&self, text: &'a str, numeral: &Numeral) -> Piece<'a> {
        let next = Piece::after(text, self.span.end);
        let is_whole = self.value.certain().is_ok_and(|number| number.to_whole().is_some());
        if next.is_glued("-") && next.next().is_glued_kind(Kind::Letters) {
            next.next()
        } else if !is_whole && (numeral.in_words || self.value.certain().is_ok_and(is_proper)) {
            next.skipping(&["of"]).skipping(&["a", "an"])
        } else if !numeral.needs_unit && hedge::before_unit(next).is_some() {
            next.next()
        } else {
            next
        }
    }

    fn take_other_unit(&mut self, unit: Piece<'_>) {
        if let Some(measure) = measure(unit).filter(|_| !leads_number(unit)) {
            (self.owner, self.measure) = (UnitOwner::Other, self.measure.or(Some(measure)));
            (self.span.end, self.ends_in_unit) = (unit.end(), true);
        }
    }

    /// Converts to the field's unit, and adds the lesser parts that follow.
    fn convert(&mut self, quantity: &Quantity, text: &str, unit: WrittenUnit) {
        let Some(mut factors) = unit.factors else {
            self.value = Value::UNKNOWN;
            return;
        };
        let count = self.value;
        self.value = count.map(|count| count.times(factors.0));
        self.alternative = factors.1.map(|factor| count.map(|count| count.times(factor)));
        let is_negative = count.certain().is_ok_and(|count| count.is_below(Ratio::whole(0)));
        let mut is_complete = !self.ends_in_unit;
        while !is_complete {
            let next = Piece::after(text, self.span.end);
            let (count, end) = if let Some((count, unit)) = lesser_part(quantity, next, factors.0) {
                factors = unit.factors.unwrap_or(factors);
                (count, unit.span.end)
            } else if let Some(half) = added_fraction(next).filter(|half| is_tail(text, half.1)) {
                is_complete = true;
                half
            } else {
                return;
            };
            let count = if is_negative { count.negated() } else { Some(count) };
            let add = |sum: Value, factor| sum.map(|sum| sum.plus(count?.times(factor)?));
            let alternative = self.alternative.unwrap_or(self.value);
            self.alternative = Some(add(alternative, factors.1.unwrap_or(factors.0)));
            (self.value, self.span.end) = (add(self.value, factors.0), end);
        }
    }
}

/// Whether `word` says whose currency a sign stands for: "CAD $5", "$5 Canadian".
fn names_currency(word: Piece<'_>) -> bool {
    let countries = ["au", "ca", "nz", "hk", "sg", "mx", "nt", "cdn", "canadian", "australian"];
    word.kind == Kind::Letters && (is_currency(word) || word.is_any(&countries))
}

fn is_proper(number: Ratio) -> bool {
    number.is_below(Ratio::ONE)
}

/// Whether `piece` is the currency of the next number, as in "5 $20 notes".
fn leads_number(piece: Piece<'_>) -> bool {
    piece.spaced && is_currency(piece) && piece.next().is_glued_kind(Kind::Digits)
}

fn trailing_unit(quantity: &Quantity, first: Piece<'_>, is_led: bool) -> Option<WrittenUnit> {
    let unit = quantity.trailing_units.unit_at(first)?;
    let next = first.at(unit.span.end);
    let leads = leads_number(first) || (is_led && is_currency(first) && next.kind == Kind::Digits);
    let is_preposition = first.raw == "in" && first.spaced && next.is_alphanumeric() && next.spaced;
    (!leads && !is_preposition).then_some(unit)
}

/// Reads the "30 minutes" after "1 hour", whose unit has the factor `whole`.
fn lesser_part(quantity: &Quantity, next: Piece<'_>, whole: Ratio) -> Option<(Ratio, WrittenUnit)> {
    let numeral = Numeral::starting_with(next.skipping(&["and"]), quantity.notation)?;
    let count = numeral.value.certain().ok().filter(|_| !numeral.needs_unit)?;
    let unit = quantity.trailing_units.unit_at(next.at(numeral.span.end))?;
    let parts = whole.over(unit.factors?.0)?;
    let is_joined = next.word() != "and" || parts.is_below(MAX_PARTS_AFTER_AND);
    (is_joined && Ratio::ONE.is_below(parts) && count.is_below(parts)).then_some((count, unit))
}

/// Whether a fraction that ends at `end` completes the amount before it, as in "an hour and a
/// half", and does not start something else, as in "2 TB and a third replica".
fn is_tail(text: &str, end: usize) -> bool {
    let (last, next) = (Piece::before(text, end), Piece::after(text, end));
    let counts_something = measure(next).is_some() || next.is_any(&["a", "an", "the", "that"]);
    let has_article = last.word() != "half" || last.previous().is_any(&["a", "one", "-"]);
    next.kind != Kind::Letters
        || (!counts_something && has_article && last.is_any(&["half", "quarter"]))
}
