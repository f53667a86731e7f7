/// Why a request does not settle on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Several,
    Unclear,
    Range,
    Inexact,
    Separators,
    Overflow,
}

impl Doubt {
    /// A finding's wording, which names no candidate.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Several => "the request names more than one value",
            Self::Unclear => "the request names something that is not exactly one value",
            Self::Range => "the request gives a range",
            Self::Inexact => "the request gives an approximation or a bound",
            Self::Separators => "the request has a number whose separators can be read in two ways",
            Self::Overflow => "the request has a number that cannot be held exactly",
        }
    }
}
