//! The pass over an output, and what it needs of a field's type.

pub(crate) mod field;
#[allow(missing_docs, reason = "public only for derived code")]
pub(crate) mod limit;
#[allow(missing_docs, reason = "public only for derived code")]
pub(crate) mod outline;
pub(crate) mod plumb;
#[allow(missing_docs, reason = "public only for derived code")]
pub(crate) mod run;
