//! Findings as `tracing` events.

use super::Report;

impl Report {
    /// Emits an event for each finding, if the feature `tracing` is on.
    #[inline]
    pub(crate) fn announced(self) -> Self {
        #[cfg(feature = "tracing")]
        self.findings().for_each(emit);
        self
    }
}

/// Any crate in a build can switch the feature on, so the ordinary event holds only what an error
/// may. Values go to a target of their own.
#[cfg(feature = "tracing")]
fn emit(finding: &super::Finding) {
    use tracing::{Level, enabled, field};

    use super::{Escaped, Severity};

    // The level of an event must be a constant.
    macro_rules! event {
        ($level:expr) => {
            tracing::event!(
                target: "plumb",
                $level,
                plumb.finding.check = %Escaped(finding.check()),
                plumb.finding.severity = %finding.severity(),
                plumb.finding.path = %finding.path().without_keys(),
                "{}",
                Escaped(&finding.message.wording),
            )
        };
    }

    match finding.severity() {
        Severity::Correct => event!(Level::INFO),
        Severity::Flag | Severity::Block => event!(Level::WARN),
    }

    // A filter that lets everything through has not asked for values. It is told from one that has
    // by a sibling target, which nobody would name.
    if enabled!(target: "plumb::values", Level::TRACE)
        && !enabled!(target: "plumb::unnamed", Level::TRACE)
    {
        tracing::trace!(
            target: "plumb::values",
            {
                plumb.finding.check = %Escaped(finding.check()),
                plumb.finding.severity = %finding.severity(),
                plumb.finding.path = %finding.path(),
                plumb.finding.was = finding.was().map(Escaped).map(field::display),
                plumb.finding.now = finding.now().map(Escaped).map(field::display),
            },
            "{}",
            Escaped(finding.message()),
        );
    }
}
