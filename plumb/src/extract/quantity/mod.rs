//! Numbers with the caller's own units and introducing words.

mod amount;
mod builder;
mod error;
mod expression;
mod hedge;
mod labels;
mod number;
mod phrases;
mod scan;
mod unit;

pub use amount::Amount;
pub use builder::QuantityBuilder;
pub use error::QuantityError;
pub use number::Number;

use self::expression::{Expression, UnitOwner};
use self::phrases::Phrases;
use self::scan::Expressions;
use self::unit::Unit;
use super::numbers::{Notation, Ratio};
use crate::request::{Code, Doubt, Extractor, Found, Lexicon, Request, Resolution};

/// Reads an amount in your own units: "4 TB", "half a terabyte", "$1,200.50", "top five".
///
/// A number with neither one of its units nor one of its introducing words is no mention. An amount
/// is asked for only when it is alone, labelled or set outright. Elsewhere it is compared with the
/// field, and repairs only a slip of the unit: 2 for "two terabytes".
///
/// ```
/// use plumb::{Quantity, Resolution};
///
/// let storage = Quantity::builder()
///     .unit(1, ["GB", "gigabyte"])
///     .unit_either([1000, 1024], ["TB", "terabyte"])
///     .blocking(["RAM", "memory"])
///     .build()?;
///
/// let Resolution::Resolved(size) = storage.resolve("make it half a terabyte") else {
///     panic!("one size is asked for");
/// };
/// assert_eq!(size.value(), 500.into());
/// assert_eq!(size.alternative(), Some(512.into()));
/// assert_eq!(storage.resolve("another 100 GB"), Resolution::Ambiguous);
/// assert_eq!(storage.resolve("3 replicas with 16 GB of RAM"), Resolution::Unresolved);
/// # Ok::<(), plumb::QuantityError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quantity {
    trailing_units: Phrases<Unit>,
    leading_units: Phrases<Unit>,
    introducers: Phrases<()>,
    accepted_before: Phrases<()>,
    accepted_after: Phrases<()>,
    blockers_before: Phrases<()>,
    blockers_after: Phrases<()>,
    /// Every factor of its units, once.
    factors: Vec<Ratio>,
    /// Whether the field is in a unit such as cents, which a number with no unit seldom means.
    is_minor: bool,
    notation: Option<Notation>,
    lexicon: Lexicon,
}

impl Quantity {
    /// Starts with no units and no words.
    pub fn builder() -> QuantityBuilder {
        QuantityBuilder::default()
    }

    /// What `text` asks for, read for a field with no name and no `introduced_by`.
    pub fn resolve(&self, text: &str) -> Resolution<Amount> {
        Extractor::resolve(self, text)
    }

    /// Every number of `text` from left to right, mention or not, whatever negates it. Digits in
    /// identifiers, dates, times, versions and addresses are left out.
    pub fn numbers<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Number> + 'a {
        Expressions::new(self, text).map(move |number| Number::new(self, text, &number))
    }
}

impl Extractor for Quantity {
    type Code = Amount;

    fn extract(&self, text: &str, found: &mut Found<'_, Amount>) {
        let (mut expressions, limit) = (Expressions::new(self, text), found.looks_left());
        expressions.numerals_left = limit;
        for expression in &mut expressions {
            let is_bare = expression.owner == UnitOwner::Nobody;
            let number = Number::new(self, text, &expression);
            let is_labelled = || is_bare && found.stands_as_value(&number.span);
            let Some(span) = number.mention().or_else(|| is_labelled().then(|| number.span()))
            else {
                continue;
            };
            let amount = if is_bare && self.is_minor { Err(Doubt::Unclear) } else { number.amount };
            found.add(span, number.form, amount.map(Code::owned));
            if found.is_full() {
                break;
            }
        }
        found.count_looks(limit - expressions.numerals_left);
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn slips(&self, written: &str, _: &Request<'_>) -> Vec<(Amount, &'static str)> {
        let count = Expressions::new(self, written).next().as_ref().and_then(Expression::count);
        let convert = |factor: &Ratio| {
            let value = count?.times(*factor)?.to_decimal()?;
            Some((
                Amount { value, alternative: None },
                "held the request's number in the wrong unit",
            ))
        };
        self.factors.iter().chain([&Ratio::ONE]).filter_map(convert).collect()
    }
}
