use crate::extract::piece::MAX_WORD;

/// Why a [`Quantity`](crate::Quantity) cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuantityError {
    /// The factor is no positive decimal or fraction, or is a float that has been rounded.
    #[error("the factor {0:?} is not exact and positive: write it like 1000, 0.01 or \"1/60\"")]
    Factor(String),
    /// No text could match this unit or word.
    #[error("{0:?} is blank, starts with a digit, or has a word of more than {MAX_WORD} bytes")]
    Unmatchable(String),
    /// One spelling was given two factors.
    #[error("the unit {0:?} is listed with two different factors")]
    Conflict(String),
}
