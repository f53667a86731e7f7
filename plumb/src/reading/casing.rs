/// How a term or a word uses capitals, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Casing {
    /// `premium`, `iOS`, `東京`
    Lower,
    /// `Mumbai`, `New York`
    Title,
    /// `USD`, `C`
    Upper,
}

impl Casing {
    #[inline]
    pub(crate) fn of(text: &str) -> Self {
        if !text.chars().next().is_some_and(char::is_uppercase) {
            Self::Lower
        } else if text.chars().any(char::is_lowercase) {
            Self::Title
        } else {
            Self::Upper
        }
    }
}
