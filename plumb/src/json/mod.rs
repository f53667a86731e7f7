//! From a model's text to a value of the declared type.
//!
//! `reply` finds the JSON in the text, and `syntax` builds it into a `tree`. The `deserializer` hands
//! the tree to the type, and mends each `slip`: a value such as `"3"` for 3, which the type refuses
//! and which has only one reading. Where serde reads from a buffer of its own, a `probe` finds the
//! slips instead. Both leave notes on the tree, which `findings` turns into a report or an error.

mod abstention;
mod answer;
mod budget;
mod call;
mod deserializer;
mod error;
mod findings;
mod key;
mod members;
mod mismatch;
mod number;
mod probe;
#[cfg(any(feature = "schemars", feature = "toolbox"))]
mod quote_schema;
mod quotes;
mod reply;
#[cfg(feature = "schemars")]
mod schema;
#[cfg(feature = "toolbox")]
mod shape;
#[cfg(feature = "toolbox")]
mod shaped;
mod slip;
mod syntax;
mod tagging;
#[cfg(any(feature = "schemars", feature = "toolbox"))]
mod tool_spec;
mod tree;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bumpalo::Bump;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use self::answer::Raw;
pub(crate) use self::call::CallError;
use self::deserializer::Pass;
pub use self::error::{Expected, ParseError, ParseErrorKind};
#[cfg(feature = "schemars")]
pub use self::schema::{SchemaError, schema, schema_or_abstention};
#[cfg(feature = "schemars")]
pub(crate) use self::schema::{schema_within, tools_within};
pub(crate) use self::tagging::Tagging;
#[cfg(any(feature = "schemars", feature = "toolbox"))]
pub use self::tool_spec::ToolSpec;
#[cfg(feature = "toolbox")]
pub(crate) use self::{
    call::{misnamed_tool, tool_named},
    quote_schema::ask_for_quotes,
    shape::Shape,
    shaped::Shaped,
};
use crate::engine::plumb::Plumb;
use crate::report::{Finding, Report, Verdict};
use crate::request::{Quoted, Request};
use crate::rules::list::Rules;

/// The one key of the object in which a schema wraps an answer that is not an object itself.
const ENVELOPE: &str = "plumb_answer";

const DEFAULT_MAX_BYTES: usize = 16 << 20;

/// Reads a model's reply as a `T`, with the default limits.
///
/// The JSON may stand in a fenced block, a `<tool_call>` wrapper or prose, or follow a reasoning
/// block. A key that `T` does not read is flagged, as is an object that the prose disowns.
///
/// What has only one reading is mended, and recorded as a `parse.slip`: a trailing comma, a
/// comment, single quotes, a bare key, Python's literals, `"3"` for 3 and 3 for `"3"`, `"High"` for
/// the variant `high`, one item for a list, `""` for `None`, `null` for a default, and a call's
/// wrapper. A cut-off answer is never completed.
///
/// ```
/// #[derive(serde::Deserialize)]
/// struct Resize {
///     gb: u32,
/// }
///
/// let parsed = plumb::parse::<Resize>("Sure:\n```json\n{\"gb\": \"20\"}\n```")?;
/// assert_eq!(parsed.value.gb, 20);
/// assert_eq!(parsed.report.corrections().count(), 1);
/// # Ok::<(), plumb::ParseError>(())
/// ```
///
/// # Errors
///
/// The reply holds no single, complete `T`. [`ParseErrorKind`] lists the ways.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<Parsed<T>, ParseError> {
    Parser::new().parse(text)
}

/// As [`parse`], for an answer that a client library has already read as JSON.
///
/// # Errors
///
/// The value is not a `T`.
pub fn parse_value<T: DeserializeOwned>(value: &Value) -> Result<Parsed<T>, ParseError> {
    Parser::new().parse_value(value)
}

/// A value, and what reading it turned up.
///
/// Only [`verify`](Self::verify) knows which fields are `sensitive`, so `Debug` shows neither the
/// value nor any path.
#[derive(Clone, PartialEq, Eq)]
#[must_use = "the report may hold a Flag: call `verify`, or read it"]
pub struct Parsed<T> {
    /// The value, with its slips mended.
    pub value: T,
    /// A Correct for each slip and a Flag for each doubt. They name types, never values.
    pub report: Report,
}

impl<T> Parsed<T> {
    /// Runs the derived rules, and gives a verdict on their findings and parsing's together.
    ///
    /// ```
    /// use plumb::{Plumb, Verdict};
    ///
    /// #[derive(Plumb, serde::Deserialize)]
    /// struct Resize {
    ///     #[plumb(bounded(max = 1024))]
    ///     gb: u32,
    ///     zone: Option<String>,
    /// }
    ///
    /// let parsed = plumb::parse::<Resize>(r#"{"gb": 20, "zoen": "b"}"#)?;
    /// assert!(matches!(parsed.verify("20 GB in zone b", &()), Verdict::Review(_)));
    /// # Ok::<(), plumb::ParseError>(())
    /// ```
    pub fn verify<'a, C: ?Sized>(self, request: impl Into<Request<'a>>, context: &C) -> Verdict<T>
    where
        T: Plumb<C>,
    {
        let Self { mut value, mut report } = self;
        Rules::<T, C>::derived().conceal(&mut report);
        report.announce_values();
        report.findings.append(&mut value.plumb(request, context).findings);
        Verdict::new(value, report)
    }

    fn announced(self) -> Self {
        self.report.announce_without_paths();
        self
    }
}

impl<T> fmt::Debug for Parsed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checks: Vec<_> = self.report.findings().map(Finding::check).collect();
        f.debug_struct("Parsed").field("findings", &checks).finish_non_exhaustive()
    }
}

/// [`parse`] with limits of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Parser {
    pub(crate) max_bytes: usize,
    max_depth: usize,
    /// Whether an answer may have the quotes that a guard asks for.
    pub(crate) takes_quotes: bool,
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl Parser {
    /// A parser that takes 16 MiB and 128 levels.
    pub const fn new() -> Self {
        Self { max_bytes: DEFAULT_MAX_BYTES, max_depth: 128, takes_quotes: false }
    }

    /// Sets the size past which a reply is refused unread. Above the default, it raises the limits
    /// on values and findings in step.
    pub const fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Sets how deep arrays and objects may nest. Each level takes stack.
    pub const fn max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// As [`parse`].
    ///
    /// # Errors
    ///
    /// The reply holds no single, complete `T` within the limits.
    pub fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<Parsed<T>, ParseError> {
        self.parse_quietly(Raw::Text(text)).map(|(parsed, _)| parsed.announced())
    }

    /// As [`parse_value`].
    ///
    /// # Errors
    ///
    /// The value is not a `T` within the limits.
    pub fn parse_value<T: DeserializeOwned>(&self, value: &Value) -> Result<Parsed<T>, ParseError> {
        self.parse_quietly(Raw::Value(value)).map(|(parsed, _)| parsed.announced())
    }

    /// Parses with no `tracing` event, for a caller that emits its own or none.
    pub(crate) fn parse_quietly<T: DeserializeOwned>(
        &self,
        answer: Raw<'_>,
    ) -> Result<(Parsed<T>, Vec<Quoted>), ParseError> {
        let arena = arena_for(answer);
        contained(answer, || {
            answer::read(answer, &Pass::new(self, &arena, answer)).map_err(|error| {
                let tools = Tagging::of::<T>().variants::<T>().unwrap_or_default();
                let is_read = error.kind() != ParseErrorKind::TooLarge;
                error.of_foreign_call(is_read && call::is_foreign_call(answer, tools))
            })
        })
    }
}

/// Turns a panic in a `Deserialize` impl into an error, and gives any error its payload.
fn contained<R>(
    answer: Raw<'_>,
    read: impl FnOnce() -> Result<R, ParseError>,
) -> Result<R, ParseError> {
    catch_unwind(AssertUnwindSafe(|| mismatch::unrecorded(read)))
        .unwrap_or_else(|_| Err(ParseErrorKind::Panicked.into()))
        .map_err(|error| error.with_payload(answer))
}

/// An arena is slow to grow, so it starts with room for the tree that such a text usually makes.
fn arena_for(answer: Raw<'_>) -> Bump {
    let Raw::Text(text) = answer else { return Bump::new() };
    Bump::with_capacity(match text.len() {
        // Room for a dozen values, and small enough for an allocator's fast path.
        0..256 => 900,
        length => length.saturating_mul(8).min(1 << 20),
    })
}
