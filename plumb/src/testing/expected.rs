use std::fmt::{self, Display};

use crate::report::{Finding, Report, Severity};

/// A finding that a [`Case`](super::Case) declares.
///
/// Its rule, severity, path and values are compared exactly. A message is prose, so it is asserted
/// by its parts.
#[derive(Clone, Debug)]
#[must_use = "pass it to `Case::finding`"]
pub struct Expected {
    severity: Severity,
    check: String,
    path: String,
    change: Option<(String, String)>,
    contains: Vec<String>,
    omits: Vec<String>,
}

impl Expected {
    fn new(severity: Severity, check: &str, path: impl Display) -> Self {
        let (check, path) = (check.to_owned(), path.to_string());
        Self { severity, check, path, change: None, contains: Vec::new(), omits: Vec::new() }
    }

    /// A repair from `was` to `now`.
    pub fn corrected(
        check: &str,
        path: impl Display,
        was: impl Display,
        now: impl Display,
    ) -> Self {
        let change = Some((was.to_string(), now.to_string()));
        Self { change, ..Self::new(Severity::Correct, check, path) }
    }

    /// A repair of a `sensitive` field, which must show no values.
    pub fn corrected_in_secret(check: &str, path: impl Display) -> Self {
        Self::new(Severity::Correct, check, path)
    }

    /// A Flag.
    pub fn flagged(check: &str, path: impl Display) -> Self {
        Self::new(Severity::Flag, check, path)
    }

    /// A Block.
    pub fn blocked(check: &str, path: impl Display) -> Self {
        Self::new(Severity::Block, check, path)
    }

    /// The message must contain this text.
    pub fn message_contains(mut self, text: impl Into<String>) -> Self {
        self.contains.push(text.into());
        self
    }

    /// The message must not contain this text.
    pub fn message_omits(mut self, text: impl Into<String>) -> Self {
        self.omits.push(text.into());
        self
    }

    fn is_about(&self, finding: &Finding) -> bool {
        let change = self.change.as_ref().map(|(was, now)| (was.as_str(), now.as_str()));
        (self.severity, self.check.as_str(), change)
            == (finding.severity(), finding.check(), finding.was().zip(finding.now()))
            && *finding.path() == *self.path
    }

    fn message_problems(&self, finding: &Finding) -> Vec<String> {
        let message = finding.message();
        let lacking = self.contains.iter().filter(|text| !message.contains(*text));
        let telling = self.omits.iter().filter(|text| message.contains(*text));
        let problems =
            lacking.map(|text| ("contain", text)).chain(telling.map(|text| ("omit", text)));
        problems
            .map(|(verb, text)| format!("the message should {verb} {text:?}: {finding}"))
            .collect()
    }
}

impl Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.severity, self.check)?;
        if !self.path.is_empty() {
            write!(f, " at {}", self.path)?;
        }
        self.change.iter().try_for_each(|(was, now)| write!(f, ": {was:?} -> {now:?}"))
    }
}

/// Pairs each finding with one declaration, and returns what is left over or wrong.
pub(super) fn compare(declared: &[Expected], report: &Report) -> Vec<String> {
    let mut declared: Vec<_> = declared.iter().collect();
    // The most demanding choose first, among findings that differ only in their messages.
    declared
        .sort_by_key(|expected| std::cmp::Reverse(expected.contains.len() + expected.omits.len()));
    let (mut left, mut problems): (Vec<_>, _) = (report.findings().collect(), Vec::new());
    for expected in declared {
        let candidates = left.iter().enumerate().filter(|(_, finding)| expected.is_about(finding));
        let judged = candidates.map(|(index, finding)| (index, expected.message_problems(finding)));
        match judged.min_by_key(|(_, problems)| problems.len()) {
            Some((index, in_message)) => {
                left.remove(index);
                problems.extend(in_message);
            }
            None => problems.push(format!("expected, but not found: {expected}")),
        }
    }
    problems.extend(left.iter().map(|finding| format!("found, but not expected: {finding}")));
    problems
}
