//! Checks a model's structured output against the request that produced it.

mod abstention;
mod blocked;
mod extractor;
mod field;
mod gazetteer;
mod guard;
#[cfg(feature = "json")]
mod json;
mod list;
mod numeral;
#[allow(missing_docs, reason = "public only for derived code")]
mod outline;
mod plumb;
mod quantity;
mod reading;
mod report;
mod request;
mod rules;
#[allow(missing_docs, reason = "public only for derived code")]
mod run;
mod text;
mod verdict;

pub mod otel;
#[cfg(feature = "json")]
pub mod replay;
#[cfg(feature = "testing")]
pub mod testing;

mod written;

pub use abstention::Abstention;
pub use blocked::{Blocked, Violation};
pub use extractor::{Extractor, Resolution};
pub use field::{Field, Text};
pub use gazetteer::{BadEntry, BuildError, Gazetteer, GazetteerBuilder, Mention, audit};
pub use guard::{
    Answer, CallbackError, Correction, Failure, Guard, GuardError, Outcome, Stop, Typed,
};
#[cfg(feature = "json")]
pub use guard::{Finish, Reply, Stream};
#[cfg(feature = "json")]
pub use json::{Expected, ParseError, ParseErrorKind, Parsed, Parser, parse, parse_value};
#[cfg(feature = "schemars")]
pub use json::{SchemaError, schema, schema_or_abstention};
pub use list::{Alarm, Rule, Rules};
pub use numeral::Notation;
pub use plumb::Plumb;
#[cfg(feature = "derive")]
pub use plumb_derive::Plumb;
pub use quantity::{Amount, Number, Quantity, QuantityBuilder, QuantityError};
pub use reading::{Found, Lexicon, WordKind};
pub use report::{Finding, Path, Report, Severity};
pub use request::{Request, Turn};
pub use rules::{Editor, Fault};
pub use rust_decimal::Decimal;
pub use verdict::{Review, Verdict, Verified};

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
