use super::Ratio;
use crate::request::Doubt;

/// What a numeral stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Certain(Ratio),
    /// The reason for the doubt, and up to two values that the writer may have meant.
    Doubtful(Doubt, [Option<Ratio>; 2]),
}

impl Value {
    pub(crate) const UNKNOWN: Self = Self::Doubtful(Doubt::Unclear, [None; 2]);

    /// The result of checked arithmetic.
    pub(crate) fn checked(result: Option<Ratio>) -> Self {
        result.map_or(Self::Doubtful(Doubt::Overflow, [None; 2]), Self::Certain)
    }

    pub(crate) fn map(self, step: impl Fn(Ratio) -> Option<Ratio>) -> Self {
        match self {
            Self::Certain(number) => Self::checked(step(number)),
            Self::Doubtful(doubt, guesses) => {
                Self::Doubtful(doubt, guesses.map(|guess| guess.and_then(&step)))
            }
        }
    }

    pub(crate) fn doubted(self, doubt: Doubt) -> Self {
        Self::Doubtful(doubt, self.readings())
    }

    pub(crate) fn certain(self) -> Result<Ratio, Doubt> {
        match self {
            Self::Certain(number) => Ok(number),
            Self::Doubtful(doubt, _) => Err(doubt),
        }
    }

    pub(crate) fn readings(self) -> [Option<Ratio>; 2] {
        match self {
            Self::Certain(number) => [Some(number), None],
            Self::Doubtful(_, guesses) => guesses,
        }
    }
}
