use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::{Escaped, Path, Value};

/// What the caller does about a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Severity {
    /// The output was repaired: go on with it.
    Correct,
    /// Something is in doubt: go on once a person has looked.
    Flag,
    /// There is no safe repair: do not act.
    #[default]
    Block,
}

impl Severity {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Flag => "flag",
            Self::Block => "block",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One thing that one rule found or repaired.
#[derive(Clone, Debug, Eq)]
pub struct Finding {
    pub(crate) check: Cow<'static, str>,
    pub(crate) severity: Severity,
    pub(crate) path: Path,
    /// Whether the path starts with the key that holds a call's arguments. The model never wrote
    /// that key, so errors and corrections leave it out.
    pub(crate) is_in_arguments: bool,
    pub(crate) message: Message,
    pub(crate) change: Option<Box<Change>>,
    pub(crate) evidence: Option<Box<Evidence>>,
}

/// The words of the request that a finding rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Evidence {
    /// The index of their message, unless that is the user's latest turn.
    pub(crate) message: Option<usize>,
    pub(crate) bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    /// The rule's own wording, which holds nothing of the output and so may reach an error.
    pub(crate) wording: Cow<'static, str>,
    /// What a user's function computed, which may hold anything.
    pub(crate) computed: Option<Box<str>>,
    /// What a model should do about it, which only the correction of a tool call says.
    pub(crate) advice: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub(crate) was: Value,
    pub(crate) now: Value,
}

impl Finding {
    /// A finding that has yet to be given its rule's name and its path.
    #[inline]
    pub(crate) fn new(severity: Severity, wording: impl Into<Cow<'static, str>>) -> Self {
        Self {
            check: Cow::Borrowed(""),
            severity,
            path: Path::default(),
            is_in_arguments: false,
            message: Message { wording: wording.into(), computed: None, advice: "" },
            change: None,
            evidence: None,
        }
    }

    pub(crate) fn correction(
        wording: impl Into<Cow<'static, str>>,
        was: Value,
        now: Value,
    ) -> Self {
        Self {
            change: Some(Box::new(Change { was, now })),
            ..Self::new(Severity::Correct, wording)
        }
    }

    pub(crate) fn advising(mut self, advice: &'static str) -> Self {
        self.message.advice = advice;
        self
    }

    pub(crate) fn with_evidence(self, evidence: Option<Evidence>) -> Self {
        Self { evidence: evidence.map(Box::new), ..self }
    }

    /// Drops all that could reveal the value of a sensitive field. The innermost `beneath` segments
    /// of the path lie inside that field.
    pub(crate) fn conceal(&mut self, beneath: usize) {
        // The name of a variant's field or rule gives the variant away, as its own name would.
        if self.path.has_enum_within(beneath) {
            self.path.hide(beneath.min(self.path.depth()));
            let kind = self.check.split_once('.').map_or("nested", |(kind, _)| kind);
            self.check = kind.to_owned().into();
        }
        self.path.hide_keys(beneath);
        self.message.computed = None;
        self.change = None;
        self.evidence = None;
    }

    /// The name of the rule, such as `fidelity.region`.
    pub fn check(&self) -> &str {
        &self.check
    }

    /// What the caller does about it.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Where in the output it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What was found, in words.
    pub fn message(&self) -> &str {
        self.message.computed.as_deref().unwrap_or(&self.message.wording)
    }

    /// The value before a repair, unless it is sensitive. `None` in the output reads `null`.
    pub fn was(&self) -> Option<&str> {
        self.change.as_ref().map(|change| change.was.as_str())
    }

    /// The value after a repair, unless it is sensitive.
    pub fn now(&self) -> Option<&str> {
        self.change.as_ref().map(|change| change.now.as_str())
    }

    /// The bytes of the user's latest turn that justified the finding. For those of any message,
    /// see [`evidence_in`](Self::evidence_in).
    pub fn evidence(&self) -> Option<Range<usize>> {
        self.evidence.as_ref().filter(|it| it.message.is_none()).map(|it| it.bytes.clone())
    }

    /// The last column of a report: the change, if any, and the message.
    pub(super) fn detail(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.was().zip(self.now()) {
            Some((was, now)) => {
                write!(f, "{} -> {} ({})", quoted(was), quoted(now), Escaped(self.message()))
            }
            None => write!(f, "{}", Escaped(self.message())),
        })
    }
}

/// Compares what the accessors return, so that a stored finding equals its original.
impl PartialEq for Finding {
    fn eq(&self, other: &Self) -> bool {
        (self.check(), self.severity, &self.path, self.message())
            == (other.check(), other.severity, &other.path, other.message())
            && (self.was(), self.now(), &self.evidence)
                == (other.was(), other.now(), &other.evidence)
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", Escaped(text).to_string().replace('"', "\\\""))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.severity, Escaped(&self.check))?;
        if self.path.depth() > 0 {
            write!(f, " at {}", self.path)?;
        }
        write!(f, ": {}", self.detail())
    }
}
