//! Checks a model's structured output against the request that produced it.

mod extractor;
mod gazetteer;
mod quantity;
mod reading;
mod report;
mod request;
mod text;
mod written;

pub use extractor::{Extractor, Resolution};
pub use gazetteer::{BadEntry, BuildError, Gazetteer, GazetteerBuilder, Mention};
pub use quantity::Amount;
pub use reading::{Found, Lexicon};
pub use report::{Finding, Path, Report, Severity};
pub use request::{Request, Turn};
pub use rust_decimal::Decimal;
