//! A tool call as a provider reports it: a name, and arguments beside it.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::answer::{Content, Settings};
use super::{Answer, Failure, Finish, Guard, GuardError, Outcome};
use crate::json::{CallError, Parsed, Raw, Tagging};
use crate::request::{Call, Request};

/// A model's call of one tool, which a guard reads as a variant of an enum.
///
/// The enum may be tagged externally, internally or adjacently. A struct is one tool, which has the
/// struct's name.
///
/// ```
/// use plumb::{Guard, Outcome, Plumb, ToolCall};
///
/// #[derive(Plumb, serde::Deserialize)]
/// #[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
/// enum Tool {
///     Resize {
///         #[plumb(bounded(max = 1024))]
///         gb: u32,
///     },
///     Stop,
/// }
///
/// let guard = Guard::<Tool>::new();
/// let outcome = guard.check(ToolCall::new("resize", r#"{"gb": 20}"#), "make it 20 GB", &())?;
/// assert!(matches!(outcome, Outcome::Proceed(tool) if matches!(*tool, Tool::Resize { gb: 20 })));
///
/// let error = guard.check(ToolCall::new("grow", "{}"), "make it 20 GB", &()).err().unwrap();
/// assert!(error.correction().contains("`resize`, `stop`"));
/// # Ok::<(), plumb::GuardError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ToolCall {
    name: String,
    /// Text is kept as a `Value::String`.
    arguments: Value,
    finish: Finish,
}

impl ToolCall {
    /// A call of the tool `name`. Empty text, `null` and `None` are a call with no arguments.
    pub fn new(name: impl Into<String>, arguments: impl ToolArguments) -> Self {
        Self { name: name.into(), arguments: arguments.into_json(), finish: Finish::Complete }
    }

    /// Says how the reply that held the call ended. A cut-off call is an error even if what arrived
    /// is valid.
    #[must_use]
    pub fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn complete_arguments(&self) -> Result<Raw<'_>, Failure> {
        self.finish.require_complete()?;
        Ok(self.arguments.as_str().map_or(Raw::Value(&self.arguments), Raw::Text))
    }
}

impl From<&Call> for ToolCall {
    fn from(call: &Call) -> Self {
        Self::new(call.name(), &call.written)
    }
}

impl<T: DeserializeOwned, C: ?Sized> Guard<T, C> {
    /// Checks the calls that a [`Conversation`](crate::Conversation) ends in, which are those since
    /// the user's latest turn that have no result. Each is checked against all that came before it,
    /// so the second of two equal calls is a repeat. Each outcome comes with the id of its call.
    pub fn check_calls<'a>(
        &self,
        conversation: impl Into<Request<'a>>,
        context: &C,
    ) -> Vec<(String, Result<Outcome<T>, GuardError>)> {
        conversation
            .into()
            .check_pending(|call, before| self.check(ToolCall::from(call), before, context))
    }
}

/// Leaves out what the model wrote.
impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolCall").field("finish", &self.finish).finish_non_exhaustive()
    }
}

impl<T: DeserializeOwned> Answer<T> for ToolCall {
    const IS_CALL: bool = true;

    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        match settings.parser.parse_call(self.name(), self.complete_arguments()?) {
            Ok((Parsed { value, report }, quotes)) => Ok(Content::Value(value, report, quotes)),
            Err(CallError::UnknownTool(tools)) => {
                Err(Failure::UnknownTool { tools, listed: Vec::new() })
            }
            Err(CallError::Arguments(error)) => Err(Failure::Parse(error)),
        }
    }

    fn call(&self) -> Option<(&str, &Value)> {
        Some((&self.name, &self.arguments))
    }

    fn is_wrapped(&self) -> bool {
        Tagging::of::<T>().wraps_arguments()
    }

    fn payload(&self) -> Option<String> {
        Some(self.arguments.as_str().map_or_else(|| self.arguments.to_string(), str::to_owned))
    }
}

/// The arguments of a [`ToolCall`]: text, a `serde_json::Value` or a `serde_json::Map`, or a
/// reference to one or an `Option` of one.
pub trait ToolArguments {
    #[doc(hidden)]
    fn into_json(self) -> Value;
}

impl ToolArguments for Value {
    fn into_json(self) -> Value {
        self
    }
}

impl ToolArguments for Map<String, Value> {
    fn into_json(self) -> Value {
        self.into()
    }
}

impl ToolArguments for String {
    fn into_json(self) -> Value {
        self.into()
    }
}

impl<A: ToOwned<Owned: ToolArguments> + ?Sized> ToolArguments for &A {
    fn into_json(self) -> Value {
        A::to_owned(self).into_json()
    }
}

impl<A: ToolArguments> ToolArguments for Option<A> {
    fn into_json(self) -> Value {
        self.map_or(Value::Null, A::into_json)
    }
}
