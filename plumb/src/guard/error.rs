use std::error::Error;
use std::fmt;

use super::{Answer, correction};
use crate::report::{Blocked, Violation};

/// Whatever a re-ask callback fails with.
pub type CallbackError = Box<dyn Error + Send + Sync>;

/// Why a guard has no value to give.
///
/// `Display` and `Debug` show nothing that the model wrote, and there is no `source`.
#[derive(thiserror::Error)]
pub struct GuardError(Box<Details>);

struct Details {
    failure: Failure,
    stop: Stop,
    attempts: usize,
    is_call: bool,
    payload: Option<String>,
    callback_error: Option<CallbackError>,
}

/// What is wrong with one answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It is not a value of the declared type.
    #[cfg(feature = "json")]
    #[error(transparent)]
    Parse(crate::json::ParseError),
    /// It calls a tool that the type does not declare.
    #[cfg(feature = "json")]
    #[error("there is no tool of that name")]
    #[non_exhaustive]
    UnknownTool {
        /// The tools that the type declares.
        tools: Vec<&'static str>,
        /// The tools of a `Toolbox`, which has no type to declare them.
        listed: Vec<String>,
    },
    /// A rule blocks it.
    #[error(transparent)]
    Blocked(Blocked),
    /// The provider said that the model refused.
    #[error("the model refused to answer")]
    Refused,
    /// The provider said that it reached the limit on its length.
    #[error("the answer was cut off at the provider's length limit")]
    CutOff,
}

/// Why there was no further attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// There was no callback, or the failure is a refusal or a cut-off.
    NotAskedAgain,
    /// Every attempt was used.
    AttemptsSpent,
    /// The model gave an answer that had already failed.
    RepeatedAnswer,
    /// The callback returned an error.
    CallbackFailed,
}

impl Failure {
    /// The rules that block the answer: none if it did not get as far as the rules.
    pub fn violations(&self) -> &[Violation] {
        match self {
            Self::Blocked(blocked) => blocked.violations(),
            _ => &[],
        }
    }

    /// The names that the answer should have chosen from, if it gave another.
    pub(super) fn choices(&self) -> Vec<&str> {
        match self {
            #[cfg(feature = "json")]
            Self::Parse(error) => error.variants().to_vec(),
            #[cfg(feature = "json")]
            Self::UnknownTool { tools, listed } => {
                tools.iter().copied().chain(listed.iter().map(String::as_str)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the parser found the answer too large or too deep to keep a copy of.
    pub(super) fn is_past_limits(&self) -> bool {
        match self {
            #[cfg(feature = "json")]
            Self::Parse(error) => error.payload().is_none(),
            _ => false,
        }
    }
}

impl GuardError {
    pub(crate) fn new<T, A: Answer<T>>(
        answer: &A,
        failure: Failure,
        stop: Stop,
        attempts: usize,
    ) -> Self {
        let payload = if failure.is_past_limits() { None } else { answer.payload() };
        Self(Box::new(Details {
            failure,
            stop,
            attempts,
            is_call: A::IS_CALL,
            payload,
            callback_error: None,
        }))
    }

    pub(super) fn with_callback_error(mut self, error: CallbackError) -> Self {
        self.0.callback_error = Some(error);
        self
    }

    /// What is wrong with the last answer.
    pub fn failure(&self) -> &Failure {
        &self.0.failure
    }

    /// The rules that block the last answer.
    pub fn violations(&self) -> &[Violation] {
        self.failure().violations()
    }

    /// Words for the model on what is wrong with the last answer, as in
    /// [`Correction::text`](super::Correction::text). For a tool call, send them as its result.
    pub fn correction(&self) -> String {
        correction::text(self.failure(), self.0.is_call)
    }

    /// Why there was no further attempt.
    pub fn stop(&self) -> Stop {
        self.0.stop
    }

    /// How many answers were judged, the first included.
    pub fn attempts(&self) -> usize {
        self.0.attempts
    }

    /// The last answer as the model wrote it, for a debugger. A typed value is not kept, nor is an
    /// answer that is too large.
    pub fn payload(&self) -> Option<&str> {
        self.0.payload.as_deref()
    }

    /// What the callback failed with. A provider's error may quote the answer or the correction,
    /// so only this shows it.
    pub fn callback_error(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        self.0.callback_error.as_deref()
    }
}

impl fmt::Display for GuardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.stop() {
            Stop::NotAskedAgain if self.attempts() == 1 => return self.failure().fmt(f),
            Stop::NotAskedAgain | Stop::AttemptsSpent => "",
            Stop::RepeatedAnswer => ", as the model repeated itself",
            Stop::CallbackFailed => ", as asking again failed",
        };
        let plural = if self.attempts() == 1 { "" } else { "s" };
        write!(f, "gave up after {} attempt{plural}{why}: {}", self.attempts(), self.failure())
    }
}

impl fmt::Debug for GuardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GuardError")
            .field("failure", self.failure())
            .field("stop", &self.stop())
            .field("attempts", &self.attempts())
            .finish_non_exhaustive()
    }
}
