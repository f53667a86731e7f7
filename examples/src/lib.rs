//! What the examples share with each other and with the accuracy scorer.

pub mod row_limit;

pub mod deploy;
