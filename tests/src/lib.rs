//! What the accuracy scorer and the tests share.

pub mod accuracy;

#[cfg(doctest)]
mod manual;
