use std::fmt;

use super::table::MAX_TERM_BYTES;

/// Why a vocabulary was refused: every entry that could not behave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BuildError {
    pub(super) entries: Vec<BadEntry>,
}

impl BuildError {
    /// The bad entries: terms in the order given, then blocking terms.
    pub fn entries(&self) -> &[BadEntry] {
        &self.entries
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entries.as_slice() {
            [only] => write!(f, "the vocabulary has a bad entry: {only}"),
            all => {
                write!(f, "the vocabulary has {} bad entries:", all.len())?;
                all.iter().try_for_each(|entry| write!(f, "\n  {entry}"))
            }
        }
    }
}

/// An entry of a vocabulary that could not behave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadEntry {
    /// A term or blocking term with nothing but spaces and punctuation.
    #[error("{term:?} is empty: it holds no word or symbol to match")]
    Empty {
        /// The entry as it was given.
        term: String,
    },
    /// A term that `any_of` gives no code.
    #[error("{term:?} stands for no code")]
    NoCodes {
        /// The term.
        term: String,
    },
    /// A term or blocking term of more than 256 bytes.
    #[error("the term that starts {start:?} is longer than {MAX_TERM_BYTES} bytes")]
    TooLong {
        /// Its first characters.
        start: String,
    },
    /// Two terms that match the same text and have different codes.
    #[error("{term:?} and {earlier:?} match the same text but have different codes")]
    Collision {
        /// The later of the two.
        term: String,
        /// The earlier of the two.
        earlier: String,
    },
    /// A blocking term that matches the same text as a term.
    #[error("the blocking term {blocking:?} is the same as the term {term:?}")]
    BlockingIsTerm {
        /// The blocking term.
        blocking: String,
        /// The term, which could never match.
        term: String,
    },
    /// A blocking term that neither holds a term nor overlaps one.
    #[error("the blocking term {blocking:?} blocks nothing: no term is part of it")]
    BlocksNothing {
        /// The blocking term.
        blocking: String,
    },
}
