//! Numbers with the host's own units and introducing words.

mod amount;
mod aside;
mod builder;
mod error;
mod expression;
mod hedge;
mod neighbour;
mod number;
mod numbers;
mod passages;
mod phrases;
mod rival;
mod subject;
mod unit;
mod words;

pub use amount::Amount;
pub use builder::QuantityBuilder;
pub use error::QuantityError;
pub use number::Number;

use self::numbers::Numbers;
use self::phrases::Phrases;
use self::rival::Rivals;
use self::unit::Unit;
use crate::extract::numbers::{Filter, Notation};
use crate::reading::Doubt;
use crate::{Extractor, Found, Lexicon, Resolution};

/// Reads an amount in your own units: "4 TB", "half a terabyte", "$1,200.50", "top five".
///
/// A number with neither one of its units nor one of its introducing words is no mention. A range,
/// a bound, an approximation, a change and a number that can be read in two ways are ambiguous. So
/// is the amount of something that exists, as in "my $300 order".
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
/// let Resolution::Resolved(size) = storage.resolve("16 GB of RAM and half a terabyte") else {
///     panic!("one size is named");
/// };
/// assert_eq!(size.value(), 500.into());
/// assert_eq!(size.alternative(), Some(512.into()));
/// assert_eq!(storage.resolve("another 100 GB"), Resolution::Ambiguous);
/// assert_eq!(storage.resolve("3 replicas"), Resolution::Unresolved);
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
    /// Passes every unit and introducing word. `None` if one starts with a symbol that it lacks.
    filter: Option<Box<Filter>>,
    /// Whether it has an everyday unit, and so measures where another would count.
    is_measured: bool,
    /// Whether the field is in a unit such as cents, which a number with no unit seldom means.
    is_minor: bool,
    notation: Option<Notation>,
    lexicon: Option<Lexicon>,
}

impl Quantity {
    /// Starts with no units and no words.
    pub fn builder() -> QuantityBuilder {
        QuantityBuilder::default()
    }

    /// What `text` asks for, read as a rule without `introduced_by` reads it.
    pub fn resolve(&self, text: &str) -> Resolution<Amount> {
        Extractor::resolve(self, text)
    }

    /// Every number of `text` from left to right, mention or not, whatever negates it. Digits in
    /// identifiers, dates, times, versions and addresses are left out.
    pub fn numbers<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Number> + 'a {
        Numbers::new(self, text, true)
    }
}

impl Extractor for Quantity {
    type Code = Amount;

    fn extract(&self, text: &str, found: &mut Found<'_, Amount>) {
        let mut rivals = Rivals::new(self, text);
        for number in Numbers::new(self, text, found.has_cues()) {
            let is_bare = number.owner == expression::Owner::Nobody;
            let reading = match number.reading() {
                Ok(_) if is_bare && self.is_minor => Err(Doubt::Unclear),
                reading => reading,
            };
            match number.mention() {
                Some(span) => {
                    let reading = reading.and_then(|amount| {
                        let rival = rivals.are_near(&span).then_some(Doubt::Several);
                        rival.or_else(|| aside::doubt(self, text, &span)).map_or(Ok(amount), Err)
                    });
                    found.quantity(span, reading);
                }
                None if is_bare => found.bare_number(number.span(), reading),
                None => {}
            }
        }
    }

    fn lexicon(&self) -> &Lexicon {
        self.lexicon.as_ref().unwrap_or_else(|| Lexicon::standard())
    }
}
