//! From a model's text to a value of the declared type.
//!
//! A clean answer is read in one pass (`clean`). Any other is found in its wrapping (`extract`),
//! built into a `tree` and `read` again, with a `probe` for whatever serde buffers.

mod abstention;
mod budget;
mod clean;
mod error;
mod extract;
mod fault;
mod members;
mod notes;
mod probe;
mod read;
mod reasoning;
mod scalar;
mod scan;
#[cfg(feature = "schemars")]
mod schema;
mod slip;
mod tree;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::de::DeserializeOwned;
use serde_json::Value;

use self::budget::{Budget, Scale};
pub use self::error::{Expected, ParseError, ParseErrorKind};
use self::fault::Cause;
use self::read::{Mode, Pass, Reader};
#[cfg(feature = "schemars")]
pub use self::schema::{SchemaError, schema, schema_or_abstention};
use self::tree::Node;
use crate::report::{Report, Segment};

/// The one key of the object in which a schema wraps an answer that is not an object itself.
const ENVELOPE: &str = "plumb_answer";

const DEFAULT_MAX_BYTES: usize = 16 << 20;

/// Reads a model's reply as a `T`, with the default limits.
///
/// The JSON may stand in a fenced block, a `<tool_call>` wrapper or prose, or follow a reasoning
/// block. A right value in the wrong JSON type is mended and recorded, and a key that `T` does
/// not read is flagged.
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the report may flag an unknown key"]
pub struct Parsed<T> {
    /// The value, with its slips mended.
    pub value: T,
    /// A Correct for each slip and a Flag for each unknown key. They name types, never values.
    pub report: Report,
}

impl<T> Parsed<T> {
    fn clean(value: T) -> Self {
        Self { value, report: Report::default() }
    }

    fn announced(self) -> Self {
        Self { report: self.report.announced(), ..self }
    }
}

/// [`parse`] with limits of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Parser {
    pub(crate) max_bytes: usize,
    max_depth: usize,
}

impl Default for Parser {
    fn default() -> Self {
        Self::new()
    }
}

impl Parser {
    /// A parser that takes 16 MiB and 128 levels.
    pub const fn new() -> Self {
        Self { max_bytes: DEFAULT_MAX_BYTES, max_depth: 128 }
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
        self.parse_with(text, Parsed::announced)
    }

    /// As [`parse_value`].
    ///
    /// # Errors
    ///
    /// The value is not a `T` within the limits.
    pub fn parse_value<T: DeserializeOwned>(&self, value: &Value) -> Result<Parsed<T>, ParseError> {
        self.parse_value_quietly(value).map(Parsed::announced)
    }

    /// Emits no event.
    pub(crate) fn parse_quietly<T: DeserializeOwned>(
        &self,
        text: &str,
    ) -> Result<Parsed<T>, ParseError> {
        self.parse_with(text, |parsed| parsed)
    }

    /// Any but a clean answer goes through `emit`. A clean one is moved as seldom as can be.
    #[inline]
    fn parse_with<T: DeserializeOwned>(
        &self,
        text: &str,
        emit: fn(Parsed<T>) -> Parsed<T>,
    ) -> Result<Parsed<T>, ParseError> {
        if text.len() > self.max_bytes {
            return Err(ParseErrorKind::TooLarge.into());
        }
        let bare = extract::unfenced(extract::trim(text));
        let result = match contained(|| Ok(self.read_clean(bare))) {
            Ok(Some(value)) => return Ok(Parsed::clean(value)),
            Ok(None) => contained(|| self.read_reply(text, bare)),
            Err(error) => Err(error),
        };
        result.map(emit).map_err(|error| error.with_payload(text))
    }

    pub(crate) fn parse_value_quietly<T: DeserializeOwned>(
        &self,
        value: &Value,
    ) -> Result<Parsed<T>, ParseError> {
        self.scale().admit_value(value, self.max_depth)?;
        let mut bytes_left = self.max_bytes;
        let root = Node::from_value(value, self.max_depth, &mut bytes_left)?;
        contained(|| read_tree(&root, self.max_bytes - bytes_left, self.scale()))
            .map_err(|error| error.with_payload(value.to_string()))
    }

    /// `bare` is the reply without any fence around it.
    fn read_reply<T: DeserializeOwned>(
        &self,
        reply: &str,
        bare: &str,
    ) -> Result<Parsed<T>, ParseError> {
        // Most replies that are not clean are still JSON throughout, which spares the search.
        if let Ok(root) = self.tree(bare) {
            return read_tree(&root, bare.len(), self.scale());
        }
        let json = extract::answer(reply, self.max_depth)?;
        if let Some(value) = self.read_clean(json) {
            return Ok(Parsed::clean(value));
        }
        read_tree(&self.tree(json)?, json.len(), self.scale())
    }

    fn scale(&self) -> Scale {
        Scale::for_limit_of(self.max_bytes)
    }

    fn tree<'t>(&self, json: &'t str) -> Result<Node<'t>, ParseErrorKind> {
        self.scale().admit(json)?;
        Ok(Node::parse(json, self.max_depth)?)
    }

    #[inline]
    fn read_clean<T: DeserializeOwned>(&self, json: &str) -> Option<T> {
        let first_key = json.strip_prefix('{').and_then(|rest| rest.trim_ascii_start().get(1..));
        if first_key.is_some_and(|key| key.starts_with(ENVELOPE)) {
            return None;
        }
        clean::read(json, self.max_depth)
    }
}

fn contained<R>(read: impl FnOnce() -> Result<R, ParseError>) -> Result<R, ParseError> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(ParseErrorKind::Panicked.into()))
}

/// The answer inside an envelope, or else `root`.
fn opened<'a>(root: &'a Node<'a>) -> &'a Node<'a> {
    match root.members() {
        [answer] if answer.key == ENVELOPE && !answer.is_repeated => answer,
        _ => root,
    }
}

fn read_tree<T: DeserializeOwned>(
    root: &Node<'_>,
    bytes: usize,
    scale: Scale,
) -> Result<Parsed<T>, ParseError> {
    let root = opened(root);
    let pass = Pass { buffered: Cell::new(false), budget: Budget::for_answer_of(bytes, scale) };
    let result = Reader::<false>::new(root, &pass, Mode::Real).read::<T>();
    pass.budget.holds()?;
    if let Some(trail) = root.trail_to(&|node| node.is_repeated) {
        return Err(ParseError::at(ParseErrorKind::DuplicateKey, notes::path(&trail, None), None));
    }
    let value = result.map_err(|fault| {
        let trail = root.trail_to(&|node| Some(node.id()) == fault.at).unwrap_or_default();
        let field = match fault.cause {
            Cause::Missing(name) | Cause::Duplicate(name) => Some(Segment::Field(name.into())),
            _ => None,
        };
        let (kind, expected) = fault.cause.public();
        ParseError::at(kind, notes::path(&trail, field), expected)
    })?;
    let mut report = Report::default();
    notes::findings(root, 0, &pass.budget, &mut report.findings)?;
    report.findings.extend(pass.budget.fell_short.get().then(notes::unchecked));
    Ok(Parsed { value, report })
}
