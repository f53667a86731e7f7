//! What the accuracy scorer, the tests and the benchmarks share.

pub mod accuracy;

#[cfg(doctest)]
mod manual;
