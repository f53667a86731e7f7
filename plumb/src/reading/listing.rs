use super::{Casing, Lexicon};

/// What is known of a term from the way that a vocabulary lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub(super) casing: Casing,
    /// Whether the lexicon knows it too. It knows few names, so most need no look-up.
    pub(super) is_word: bool,
}

impl Listing {
    pub(crate) fn of(term: &str, lexicon: &Lexicon) -> Self {
        Self { casing: Casing::of(term), is_word: lexicon.table().phrase(term).is_known() }
    }

    /// Takes in another listing of the same term.
    pub(crate) fn merge(&mut self, other: Self) {
        self.casing = self.casing.min(other.casing);
    }
}
