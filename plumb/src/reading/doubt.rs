/// Why a request does not settle on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Several,
    Unclear,
}

impl Doubt {
    /// A finding's wording, which names no candidate.
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Several => "the request names more than one value",
            Self::Unclear => "the request names something that is not exactly one value",
        }
    }
}
