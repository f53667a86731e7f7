use std::borrow::Cow;

use crate::report::Segment;
use crate::{Finding, Path, Severity};

/// The options that every rule takes.
#[derive(Debug)]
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

/// Where a field lies in the JSON of its own type.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// None for a flattened field, and two for a field of a tagged variant.
    pub steps: &'static [Step],
    pub sensitive: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Name(&'static str),
    Index(usize),
}

impl Step {
    #[inline]
    pub(crate) fn segment(self) -> Segment {
        match self {
            Self::Name(name) => Segment::Field(Cow::Borrowed(name)),
            Self::Index(index) => Segment::Index(index),
        }
    }
}

impl Spot {
    #[inline]
    pub(crate) fn enclose(&self, path: &mut Path) {
        self.steps.iter().rev().for_each(|step| path.enclose(step.segment()));
    }
}

/// A path, with how many of its innermost segments lie beneath a sensitive field, if any does.
#[derive(Clone, Debug, Default)]
pub struct Location {
    pub(crate) path: Path,
    pub(crate) beneath_sensitive: Option<usize>,
}
