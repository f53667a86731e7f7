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

/// The parts of one phase, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// Comes before the rules of any field, so that a rule on the whole value can prepare for them.
    Opening,
    Main,
    /// Comes after a field's other repairs, and only while repairing.
    Closing,
}

/// The kinds of rule, by when they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Reads the request through an extractor, and so takes part in every phase.
    Reads,
    /// Runs the rules of an inner type.
    Nested,
    Repairs,
    /// Repairs what the field's other repairs have left, and then judges the result.
    RepairsLast,
    Judges,
    /// Judges the whole value, and is called both before and after the rules of its fields.
    Encloses,
}

impl Timing {
    #[inline]
    pub const fn is_due(self, phase: Phase, round: Round) -> bool {
        match (self, round) {
            (Self::RepairsLast, Round::Closing) => true,
            (Self::Encloses, Round::Opening | Round::Main) => matches!(phase, Phase::Judge),
            (_, Round::Closing | Round::Opening) => false,
            (Self::Reads | Self::Nested, _) => true,
            (Self::Repairs, _) => matches!(phase, Phase::Repair),
            (Self::RepairsLast | Self::Judges, _) => matches!(phase, Phase::Judge),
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
                Timing::Repairs | Timing::RepairsLast => first = Self::Repair,
                Timing::Judges | Timing::Encloses => {}
            }
            rules = rest;
        }
        first
    }

    #[inline]
    pub fn rounds(self) -> impl Iterator<Item = Round> {
        [Round::Main, Round::Closing].into_iter().take(if self == Self::Repair { 2 } else { 1 })
    }
}
