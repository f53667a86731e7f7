//! Findings as `tracing` events.

use super::Report;

impl Report {
    /// Emits an event for each finding, if the feature `tracing` is on.
    #[inline]
    pub(crate) fn announced(self) -> Self {
        #[cfg(feature = "tracing")]
        for finding in &self {
            emit(finding, &finding.path().without_keys());
            emit_values(finding);
        }
        self
    }

    /// Emits the ordinary events for the findings of `parse`, which cannot know whether a path leads
    /// into a sensitive field.
    #[cfg(feature = "json")]
    pub(crate) fn announce_without_paths(&self) {
        #[cfg(feature = "tracing")]
        self.findings().for_each(|finding| emit(finding, &super::Path::default()));
    }

    /// Emits the events that [`announce_without_paths`](Self::announce_without_paths) held back.
    #[cfg(feature = "json")]
    pub(crate) fn announce_values(&self) {
        #[cfg(feature = "tracing")]
        self.findings().for_each(emit_values);
    }
}

/// Any crate in a build can switch the feature on, so the ordinary event holds only what an error
/// may. Values go to a target of their own.
#[cfg(feature = "tracing")]
fn emit(finding: &super::Finding, path: &super::Path) {
    use tracing::Level;

    use super::{Escaped, Severity};

    // The level of an event must be a constant.
    macro_rules! event {
        ($level:expr) => {
            tracing::event!(
                target: "plumb",
                $level,
                plumb.finding.check = %Escaped(finding.check()),
                plumb.finding.severity = %finding.severity(),
                plumb.finding.path = %path,
                "{}",
                Escaped(&finding.message.wording),
            )
        };
    }

    match finding.severity() {
        Severity::Correct => event!(Level::INFO),
        Severity::Flag | Severity::Block => event!(Level::WARN),
    }
}

#[cfg(feature = "tracing")]
fn emit_values(finding: &super::Finding) {
    use tracing::{Level, enabled, field};

    use super::Escaped;

    // A filter such as `plumb=trace` enables every target, and has not asked for values. Only such
    // a filter would also enable the made-up target `plumb::unnamed`.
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
