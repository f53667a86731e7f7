//! When each rule runs. Derived rules and run-time lists both go by this file.

/// The rules are walked once for each phase, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Learns which fields share an extractor, before any of them is written.
    Survey,
    /// Has each extractor read the request, if there are several fields to read it for.
    Read,
    Repair,
    Judge,
}

/// While repairing, the rules of one field are gone through twice. Its clamps come last, so that
/// a second pass finds nothing to repair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// Comes before the rules of any field, for a rule on the whole that bears on them.
    Opening,
    Main,
    Clamps,
}

/// The kinds of rule, by when they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// `fidelity` and `drift`, which read the request through an extractor.
    Reads,
    Nested,
    Repairs,
    Clamps,
    Judges,
    /// Judges the whole, and is called before the rules of its fields too.
    Encloses,
}

impl Timing {
    #[inline]
    pub const fn is_due(self, phase: Phase, round: Round) -> bool {
        match (self, round) {
            (Self::Clamps, Round::Clamps) => true,
            (Self::Encloses, Round::Opening | Round::Main) => matches!(phase, Phase::Judge),
            (_, Round::Clamps | Round::Opening) => false,
            (Self::Reads | Self::Nested, _) => true,
            (Self::Repairs, _) => matches!(phase, Phase::Repair),
            (Self::Clamps | Self::Judges, _) => matches!(phase, Phase::Judge),
        }
    }
}

impl Phase {
    /// The first phase that has work to do for a set of rules.
    pub const fn first(mut rules: &[Timing]) -> Self {
        let (mut first, mut has_reader) = (Self::Judge, false);
        while let [timing, rest @ ..] = rules {
            match timing {
                Timing::Nested => return Self::Survey,
                Timing::Reads if has_reader => return Self::Survey,
                Timing::Reads => (first, has_reader) = (Self::Repair, true),
                Timing::Repairs | Timing::Clamps => first = Self::Repair,
                Timing::Judges | Timing::Encloses => {}
            }
            rules = rest;
        }
        first
    }

    #[inline]
    pub fn rounds(self) -> impl Iterator<Item = Round> {
        [Round::Main, Round::Clamps].into_iter().take(if self == Self::Repair { 2 } else { 1 })
    }
}
