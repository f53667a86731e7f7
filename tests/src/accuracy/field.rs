//! An output whose field takes its name from the data. Plumb reads a map's key as it does the name
//! of a derived field.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use plumb::{Plumb, Report};

#[derive(Plumb)]
pub struct Output<V> {
    #[plumb(skip)]
    pub fields: BTreeMap<String, V>,
    pub quote: String,
}

/// A `fidelity` rule with default settings on the field `$name`, whose context is the extractor.
macro_rules! fidelity {
    ($name:expr) => {
        plumb::Rule::fidelity(
            $crate::accuracy::field::Output::FIELDS.fields.key($name.to_owned()),
            |extractor| extractor,
        )
    };
}
pub(super) use fidelity;

impl<V> Output<V> {
    pub fn new(field: &str, value: V, quote: &str) -> Self {
        Self { fields: [(field.to_owned(), value)].into(), quote: quote.to_owned() }
    }

    /// # Panics
    ///
    /// If a rule has panicked, which must not pass for a flag.
    pub fn outcome(mut self, field: &str, report: &Report) -> Outcome<V> {
        assert!(!report.is_blocked(), "{report}");
        let path = format!("fields[{field}]");
        let is_own = |finding: &&plumb::Finding| finding.path() == path.as_str();
        match (
            report.corrections().find(is_own).and(self.fields.remove(field)),
            report.flags().find(is_own),
        ) {
            (Some(value), _) => Outcome::Repaired(value),
            (None, Some(flag)) => Outcome::Flagged(flag.message().to_owned()),
            (None, None) => Outcome::Silent,
        }
    }
}

/// What Plumb does to a field.
#[derive(Debug, PartialEq)]
pub enum Outcome<V> {
    Repaired(V),
    /// With the finding's message.
    Flagged(String),
    Silent,
}

impl<V: Display> Display for Outcome<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repaired(value) => write!(f, "={value}"),
            Self::Flagged(message) => write!(f, "flagged ({message})"),
            Self::Silent => f.write_str("silent"),
        }
    }
}
