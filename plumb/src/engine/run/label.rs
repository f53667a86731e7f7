use std::borrow::Cow;

use crate::report::{Finding, Severity};

/// The options that every rule takes.
#[derive(Clone, Debug)]
pub struct Label {
    pub(crate) name: Cow<'static, str>,
    pub(crate) message: Option<Cow<'static, str>>,
    pub(crate) severity: Option<Severity>,
}

impl Label {
    pub const fn new(
        name: &'static str,
        message: Option<&'static str>,
        severity: Option<Severity>,
    ) -> Self {
        let message = match message {
            Some(message) => Some(Cow::Borrowed(message)),
            None => None,
        };
        Self { name: Cow::Borrowed(name), message, severity }
    }

    /// A Block that the rule's options do not change.
    pub(super) fn fault(&self, wording: &'static str) -> Finding {
        Finding { check: self.name.clone(), ..Finding::new(Severity::Block, wording) }
    }

    #[inline]
    pub(crate) fn stamp(&self, mut finding: Finding) -> Finding {
        finding.check = self.name.clone();
        if let Some(message) = &self.message {
            finding.message.wording = message.clone();
        }
        finding
    }
}
