//! Where values are written in a text.

#[cfg(feature = "dates")]
pub(crate) mod dates;
mod identifier;
pub(crate) mod numbers;
mod piece;
pub(crate) mod quantity;
pub(crate) mod terms;
pub(crate) mod verbatim;
