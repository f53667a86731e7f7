/// Why a request does not settle on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Several,
    Unclear,
    Negated,
    /// So many of it are negated.
    NegatedCount,
    Rejected,
    Retracted,
    Leaving,
    Replaced,
    Compared,
    Alternative,
    Conditional,
    Questioned,
    Background,
    NamePart,
    Unassigned,
    Range,
    Inexact,
    Separators,
    Overflow,
    Change,
    Multiple,
}

impl Doubt {
    /// A finding's wording, which names no candidate.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Several => "the request names more than one value",
            Self::Unclear => "the request names something that is not exactly one value",
            Self::Negated | Self::NegatedCount => "the request negates or excludes a value",
            Self::Rejected => "the request speaks against a value",
            Self::Retracted => "the request takes a value back",
            Self::Leaving | Self::Replaced => "the request names a value that is being left",
            Self::Compared => "the request names a value in a comparison",
            Self::Alternative => "the request names a value as one of several options",
            Self::Conditional => "the request names a value under a condition",
            Self::Questioned => "the request asks about a value",
            Self::Background => "the request mentions a value without asking for it",
            Self::NamePart => "the request has a value that may be part of a name",
            Self::Unassigned => "the request does not say which field a value is for",
            Self::Range => "the request gives a range",
            Self::Inexact => "the request gives an approximation or a bound",
            Self::Separators => "the request has a number whose separators can be read in two ways",
            Self::Overflow => "the request has a number that cannot be held exactly",
            Self::Change => "the request gives a change, not a value",
            Self::Multiple => {
                "the request gives an amount for each of several things, or a multiple"
            }
        }
    }

    /// Whether it says nothing against the value, so that a plain request for the same value
    /// settles it.
    pub(super) fn is_mild(self) -> bool {
        matches!(
            self,
            Self::NegatedCount
                | Self::Questioned
                | Self::Background
                | Self::NamePart
                | Self::Unassigned
        )
    }
}
