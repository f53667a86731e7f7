//! Numbers with the host's own units and introducing words.

mod amount;

pub use amount::Amount;
