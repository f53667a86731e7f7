use std::borrow::Cow;
use std::error::Error;
use std::fmt;

use super::{Escaped, Finding, Path, Report};

/// How many violations an error spells out.
const MOST_SHOWN: usize = 20;

/// The error for an output that must not be acted on.
///
/// `Display` and `Debug` show rule names, paths and the rules' own wording, and never a value or a
/// map key, so the error is safe to show to a user.
#[derive(Clone)]
pub struct Blocked {
    violations: Vec<Violation>,
    report: Report,
}

impl Blocked {
    pub(crate) fn new(report: Report) -> Self {
        Self { violations: report.blocks().map(Violation::new).collect(), report }
    }

    /// Each Block, without anything of the output.
    pub fn violations(&self) -> &[Violation] {
        &self.violations
    }

    /// The whole report, which holds values and is for operators.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the output is blocked")?;
        for (position, violation) in self.violations.iter().take(MOST_SHOWN).enumerate() {
            write!(f, "{} {violation}", if position == 0 { ":" } else { ";" })?;
        }
        match self.violations.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

impl fmt::Debug for Blocked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Blocked").field("violations", &self.violations).finish_non_exhaustive()
    }
}

impl Error for Blocked {}

/// A Block without any value of the output, as errors and corrections show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violation {
    check: Cow<'static, str>,
    path: Path,
    message: Cow<'static, str>,
    pub(crate) advice: &'static str,
}

impl Violation {
    pub(crate) fn new(finding: &Finding) -> Self {
        let mut path = finding.path.without_keys();
        if finding.is_in_arguments {
            path.unwrap_arguments();
        }
        let (message, advice) = (finding.message.wording.clone(), finding.message.advice);
        Self { check: finding.check.clone(), path, message, advice }
    }

    /// The name of the rule.
    pub fn check(&self) -> &str {
        &self.check
    }

    /// Where in the output, with `[*]` for each map key. For a tool call it starts at the arguments.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The rule's own wording.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.depth() > 0 {
            write!(f, "{}: ", self.path)?;
        }
        write!(f, "{} ({})", Escaped(&self.message), Escaped(&self.check))
    }
}
