//! What a pass found.

mod abstention;
mod blocked;
mod escape;
mod events;
mod finding;
pub mod otel;
mod path;
#[cfg(feature = "serde")]
mod stored;
mod table;
mod value;
mod verdict;

pub use abstention::Abstention;
pub use blocked::{Blocked, Violation};
pub(crate) use escape::Escaped;
pub(crate) use finding::{Change, Evidence};
pub use finding::{Finding, Severity};
pub use path::Path;
pub(crate) use path::Segment;
pub(crate) use value::Value;
pub use verdict::{Review, Verdict, Verified};

/// Every finding of one pass, in order: the audit trail.
///
/// It prints as a table, which shows repaired values, so it is meant for operators.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "a report may block the output: check `is_blocked()`, or call `verify` instead"]
pub struct Report {
    pub(crate) findings: Vec<Finding>,
}

impl Report {
    /// Whether the output must not be acted on.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.blocks().next().is_some()
    }

    /// Whether there is no finding at all.
    #[inline]
    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }

    /// Every finding: those of the repairing rules, then those of the judging rules.
    #[inline]
    pub fn findings(&self) -> std::slice::Iter<'_, Finding> {
        self.findings.iter()
    }

    /// The repairs that were made.
    #[inline]
    pub fn corrections(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.with_severity(Severity::Correct)
    }

    /// What a person should look at before the output is acted on.
    #[inline]
    pub fn flags(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.with_severity(Severity::Flag)
    }

    /// Why the output must not be acted on.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = &Finding> + Clone {
        self.with_severity(Severity::Block)
    }

    #[inline]
    fn with_severity(&self, severity: Severity) -> impl Iterator<Item = &Finding> + Clone {
        self.findings().filter(move |finding| finding.severity == severity)
    }
}

impl<'a> IntoIterator for &'a Report {
    type Item = &'a Finding;
    type IntoIter = std::slice::Iter<'a, Finding>;

    fn into_iter(self) -> Self::IntoIter {
        self.findings()
    }
}
