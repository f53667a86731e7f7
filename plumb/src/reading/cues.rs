/// The words that introduce one field, as `introduced_by` lists them.
#[derive(Clone, Copy, Debug)]
pub enum Cues<'a> {
    /// Written in the source.
    Borrowed(&'a [&'a str]),
    /// Loaded into the context.
    Owned(&'a [String]),
}

impl<'a> Cues<'a> {
    /// The cues of a field without `introduced_by`.
    pub const NONE: Self = Self::Borrowed(&[]);

    pub(crate) fn iter(self) -> impl Iterator<Item = &'a str> {
        let (borrowed, owned): (&[&str], &[String]) = match self {
            Self::Borrowed(words) => (words, &[]),
            Self::Owned(words) => (&[], words),
        };
        borrowed.iter().copied().chain(owned.iter().map(String::as_str))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Borrowed([]) | Self::Owned([]))
    }
}
