//! Where values are written in a text.

pub(crate) mod numbers;
pub(crate) mod quantity;
pub(crate) mod terms;
pub(crate) mod verbatim;
