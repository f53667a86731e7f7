//! The pass over an output, and what it needs of a field's type.

#![allow(missing_docs, reason = "most of it is public only for derived code")]

pub(crate) mod field;
pub(crate) mod limit;
pub(crate) mod outline;
pub(crate) mod plain;
pub(crate) mod plumb;
pub(crate) mod run;
pub(crate) mod walk;
