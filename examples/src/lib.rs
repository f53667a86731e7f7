//! What the examples share with each other and with the accuracy scorer.

pub mod deploy;
pub mod row_limit;
#[cfg(feature = "sqlplan")]
pub mod sqlplan;
