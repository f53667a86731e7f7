use super::Report;

impl Report {
    /// Emits a `tracing` event for each finding, if that feature is on.
    #[inline]
    pub(crate) fn announced(self) -> Self {
        #[cfg(feature = "tracing")]
        self.findings().for_each(emit);
        self
    }
}

#[cfg(feature = "tracing")]
fn emit(finding: &super::Finding) {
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
                plumb.finding.path = %finding.path(),
                plumb.finding.was = finding.was().map(Escaped).map(tracing::field::display),
                plumb.finding.now = finding.now().map(Escaped).map(tracing::field::display),
                "{}",
                Escaped(finding.message()),
            )
        };
    }

    match finding.severity() {
        Severity::Correct => event!(Level::INFO),
        Severity::Flag | Severity::Block => event!(Level::WARN),
    }
}
