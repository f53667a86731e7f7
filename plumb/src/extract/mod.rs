//! Where values are written in a text.

#[cfg(feature = "dates")]
pub(crate) mod dates;
pub(crate) mod numbers;
pub(crate) mod quantity;
pub(crate) mod terms;
pub(crate) mod verbatim;
