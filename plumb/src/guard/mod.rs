//! From a model's answer to a verified value: parse, judge, and ask again if the caller allows.

pub(crate) mod answer;
#[cfg(feature = "json")]
mod call;
mod correction;
mod error;
mod reask;
#[cfg(feature = "json")]
mod reply;
mod shared;

use std::fmt;

pub use self::answer::{Answer, Typed};
use self::answer::{Content, Settings};
#[cfg(feature = "json")]
pub use self::call::{ToolArguments, ToolCall};
pub use self::correction::Correction;
pub use self::error::{CallbackError, Failure, GuardError, Stop};
#[cfg(feature = "json")]
pub use self::reply::{Finish, Reply, Stream};
pub use self::shared::SharedGuard;
use crate::engine::plumb::Plumb;
#[cfg(feature = "json")]
use crate::json;
use crate::report::{Abstention, Review, Verdict, Verified};
use crate::request::Request;
use crate::rules::list::Rules;

/// Takes a model's answer to a verified value, an abstention or an error.
///
/// Build it once and share it. It makes no call of its own: [`reask`](Self::reask) and
/// [`reask_async`](Self::reask_async) ask again through a callback of yours. If its context borrows
/// from one conversation, share a [`SharedGuard`].
///
/// ```
/// use plumb::{Guard, Outcome, Plumb, Typed};
///
/// #[derive(Plumb, Clone, PartialEq)]
/// struct Disk {
///     #[plumb(bounded(max = 1024))]
///     gb: u32,
/// }
///
/// let outcome = Guard::new().reask(Typed(Disk { gb: 4096 }), "a big disk", &(), |correction| {
///     assert!(correction.text().contains("bounded.gb"));
///     Ok(Typed(Disk { gb: 512 }))
/// })?;
/// assert!(matches!(outcome, Outcome::Proceed(disk) if disk.gb == 512));
/// # Ok::<(), plumb::GuardError>(())
/// ```
#[must_use]
pub struct Guard<T, C: ?Sized = ()> {
    rules: Rules<T, C>,
    settings: Settings,
}

/// What may be done with an answer that was not blocked.
#[derive(Debug)]
#[must_use = "the output is in the outcome: match on it"]
pub enum Outcome<T> {
    /// No Flag. The output may have been repaired.
    Proceed(Verified<T>),
    /// A Flag, from parsing or from a rule.
    Review(Review<T>),
    /// The model says that it does not know. Only a guard that allows abstention returns this.
    Abstained(Abstention),
}

impl<T, C: ?Sized> Guard<T, C> {
    /// A guard with the rules that `#[derive(Plumb)]` gave the type.
    pub fn new() -> Self
    where
        T: Plumb<C>,
    {
        Self::with_rules(Rules::derived())
    }

    /// A guard with rules listed at run time.
    pub fn with_rules(rules: Rules<T, C>) -> Self {
        Self { rules, settings: Settings::DEFAULT }
    }

    /// Sets how many answers re-asking may judge, the first included: 3 unless set. The first is
    /// always judged.
    pub fn attempts(mut self, attempts: usize) -> Self {
        self.settings.attempts = attempts;
        self
    }

    /// Turns each repair that a rule would make into a Flag, and leaves the field as the model
    /// wrote it. Slips of JSON syntax and type are still read.
    pub fn without_repairs(mut self) -> Self {
        self.settings.allows_repairs = false;
        self
    }

    /// Asks the model which of the user's words it read for each field that has `fidelity`.
    ///
    /// [`schema`](Self::schema) and [`tools`](Self::tools) gain a first property, `plumb_quotes`,
    /// which the guard takes out again before it reads the type. If a quote is a term of the
    /// request, a field that holds another code is repaired, however the request is worded. If the
    /// request names several values and the quote picks the field's, the field is clean. Any other
    /// quote counts for nothing.
    #[cfg(feature = "json")]
    pub fn with_quotes(mut self) -> Self {
        self.settings.parser.takes_quotes = true;
        self
    }

    /// Lets the model answer `{"abstained": true}`, with or without a `reason`.
    #[cfg(feature = "json")]
    pub fn allow_abstention(mut self) -> Self {
        self.settings.allows_abstention = true;
        self
    }

    /// Sets the limits under which answers are parsed.
    #[cfg(feature = "json")]
    pub fn parser(mut self, parser: json::Parser) -> Self {
        self.settings.set_parser(parser);
        self
    }

    /// Starts to collect a streamed answer.
    #[cfg(feature = "json")]
    pub fn stream(&self) -> Stream {
        Stream::new(self.settings.parser.max_bytes)
    }

    /// The strict JSON Schema of what this guard takes: [`schema`](crate::schema()), or
    /// [`schema_or_abstention`](crate::schema_or_abstention) if it allows abstention.
    ///
    /// It also has the literal limits of the derived rules: `one_of` as an `enum`, and `bounded`,
    /// `length` and `pattern` in the description.
    ///
    /// # Errors
    ///
    /// Strict mode cannot express the type.
    #[cfg(feature = "schemars")]
    pub fn schema(&self) -> Result<serde_json::Value, json::SchemaError>
    where
        T: schemars::JsonSchema,
    {
        let outline = self.settings.outline(|outline| self.rules.describe(outline));
        json::schema_within::<T>(&outline, self.settings.allows_abstention)
    }

    /// A tool for each variant of the enum: its name, its doc comment, and the strict schema of its
    /// arguments with the limits that [`schema`](Self::schema) has. A struct is one tool.
    ///
    /// Pass each call that comes back to [`check`](Self::check) as a [`ToolCall`].
    ///
    /// # Errors
    ///
    /// Strict mode cannot express the type, or its JSON names no tool.
    #[cfg(feature = "schemars")]
    pub fn tools(&self) -> Result<Vec<json::ToolSpec>, json::SchemaError>
    where
        T: schemars::JsonSchema + serde::de::DeserializeOwned,
    {
        json::tools_within::<T>(&self.settings.outline(|outline| self.rules.describe(outline)))
    }

    /// Parses one answer, repairs it and judges it. Parsing's findings lead the report.
    ///
    /// # Errors
    ///
    /// The answer does not parse, names no tool, is blocked, or was refused or cut off.
    pub fn check<'a>(
        &self,
        answer: impl Answer<T>,
        request: impl Into<Request<'a>>,
        context: &C,
    ) -> Result<Outcome<T>, GuardError> {
        self.judge(&answer, &request.into(), context)
            .map_err(|failure| GuardError::new(&answer, failure, Stop::NotAskedAgain, 1))
    }

    fn judge(
        &self,
        answer: &impl Answer<T>,
        request: &Request<'_>,
        context: &C,
    ) -> Result<Outcome<T>, Failure> {
        let (mut value, mut report, quotes) = match answer.read(&self.settings) {
            Ok(Content::Value(value, report, quotes)) => (value, report, quotes),
            Ok(Content::Abstention(abstention)) => return Ok(Outcome::Abstained(abstention)),
            #[cfg(feature = "json")]
            Err(Failure::Parse(mut error)) => {
                error.conceal(&self.rules.secrets());
                if error.path().depth() > 0 && answer.is_wrapped() {
                    error.unwrap_arguments();
                }
                return Err(Failure::Parse(error));
            }
            Err(failure) => return Err(failure),
        };
        #[cfg(feature = "json")]
        self.rules.conceal(&mut report);
        let mut request = Request::from(request);
        (request.allows_repairs, request.quotes) = (self.settings.allows_repairs, &quotes);
        #[cfg(feature = "json")]
        {
            request.checked_call = answer.call();
        }
        report.findings.append(&mut self.rules.evaluate(&mut value, &request, context).findings);
        if !report.is_clean() && answer.is_wrapped() {
            report.findings.iter_mut().for_each(|finding| finding.is_in_arguments = true);
        }
        match Verdict::new(value, report.announced()) {
            Verdict::Proceed(verified) => Ok(Outcome::Proceed(verified)),
            Verdict::Review(review) => Ok(Outcome::Review(review)),
            Verdict::Blocked(blocked) => Err(Failure::Blocked(blocked)),
        }
    }
}

impl<T: Plumb<C>, C: ?Sized> Default for Guard<T, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, C: ?Sized> Clone for Guard<T, C> {
    fn clone(&self) -> Self {
        Self { rules: self.rules.clone(), ..*self }
    }
}

impl<T, C: ?Sized> fmt::Debug for Guard<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guard")
            .field("rules", &self.rules)
            .field("settings", &self.settings)
            .finish()
    }
}
