use std::fmt;

use super::Raw;
use crate::engine::outline::Outline;
use crate::report::Path;

/// Why an answer is not a value of the declared type.
///
/// Neither `Display` nor `Debug` shows anything that the model wrote.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct ParseError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ParseErrorKind,
    path: Path,
    expected: Option<Expected>,
    variants: &'static [&'static str],
    /// The line and the column, from 1.
    position: Option<(usize, usize)>,
    /// Whether the answer is a tool call in XML or Python.
    is_foreign_call: bool,
    payload: Option<String>,
}

/// What kind of thing is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is nothing but white space or reasoning.
    Empty,
    /// There is only prose.
    NoJson,
    /// It stops inside a value or a reasoning block.
    Truncated,
    /// It sets out to be JSON and is not.
    Malformed,
    /// Its value stands inside markup that Plumb does not know, which may mark a draft or a part.
    UnknownMarkup,
    /// It holds more than one value that could be the answer.
    SeveralCandidates,
    /// An object has a key twice.
    DuplicateKey,
    /// A field is absent, and the type does not allow that.
    MissingField,
    /// A type that denies unknown fields met one.
    UnknownKey,
    /// A value has the wrong JSON type, as an array has for a struct.
    WrongType,
    /// A tuple or a fixed-size array has too few or too many items.
    WrongLength,
    /// The type refuses the value: a number out of its range, say, or an unknown variant.
    InvalidValue,
    /// It is longer than [`Parser::max_bytes`](super::Parser::max_bytes).
    TooLarge,
    /// It nests deeper than [`Parser::max_depth`](super::Parser::max_depth).
    TooDeep,
    /// It holds more values than can be checked, or buffers too many of them too far down.
    TooManyValues,
    /// It has more slips and unknown keys than a report holds.
    TooManyFindings,
    /// It does not fit as written, and tracing why through serde's buffering would take too long.
    TooComplex,
    /// The type's `Deserialize` impl panicked.
    Panicked,
}

/// What a type wanted in place of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expected {
    /// `true` or `false`.
    Boolean,
    /// A whole number.
    Integer,
    /// A number that an `f64` holds.
    Number,
    /// A number that an `f32` holds.
    ShortNumber,
    /// A string.
    String,
    /// An array.
    Array,
    /// An object.
    Object,
    /// One of an enum's variants.
    Variant,
    /// A date, as `YYYY-MM-DD`.
    Date,
    /// A time of day, as `HH:MM:SS`.
    Time,
    /// A date and a time, with no offset from UTC.
    DateTime,
    /// A date and a time, with an offset from UTC.
    Timestamp,
    /// A date and a time, with an offset and the name of a time zone.
    Zoned,
}

impl ParseError {
    pub(super) fn at(kind: ParseErrorKind, path: Path, expected: Option<Expected>) -> Self {
        Self(Box::new(Details {
            kind,
            path,
            expected,
            variants: &[],
            position: None,
            is_foreign_call: false,
            payload: None,
        }))
    }

    pub(super) fn malformed_after(text: &str) -> Self {
        let line = text.rsplit('\n').next().unwrap_or(text).trim_start_matches('\u{feff}');
        let mut error = Self::from(ParseErrorKind::Malformed);
        error.0.position = Some((text.matches('\n').count() + 1, line.chars().count() + 1));
        error
    }

    pub(super) fn with_variants(mut self, variants: &'static [&'static str]) -> Self {
        self.0.variants = variants;
        self
    }

    pub(super) fn of_foreign_call(mut self, is_foreign_call: bool) -> Self {
        self.0.is_foreign_call = is_foreign_call;
        self
    }

    /// Takes off the key under which an enum holds a call's arguments. The model never wrote it.
    pub(crate) fn unwrap_arguments(&mut self) {
        self.0.path.unwrap_arguments();
    }

    /// Hides whatever could tell which variant a sensitive field holds.
    pub(crate) fn conceal(&mut self, outline: &Outline) {
        if outline.conceal(&mut self.0.path) {
            self.0.variants = &[];
        }
    }

    pub(super) fn with_payload(mut self, answer: Raw<'_>) -> Self {
        use ParseErrorKind::{TooDeep, TooLarge, TooManyValues};
        self.0.payload = match (answer, self.kind()) {
            // Printing a `Value` recurses, so one of unknown depth could overflow the stack.
            (_, TooLarge) | (Raw::Value(_), TooDeep | TooManyValues) => None,
            (Raw::Text(text), _) => Some(text.to_owned()),
            (Raw::Value(value), _) => Some(value.to_string()),
        };
        self
    }

    /// What kind of thing is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// Where it is wrong, with `[*]` for any key that the type does not declare.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// What the type wanted there, where it said.
    pub fn expected(&self) -> Option<Expected> {
        self.0.expected
    }

    /// The variants that the type declares, if the answer names another. Otherwise it is empty.
    pub fn variants(&self) -> &'static [&'static str] {
        self.0.variants
    }

    /// The answer as the model wrote it, for a debugger. One that is too large is not kept, nor
    /// is a `Value` that is too deep.
    pub fn payload(&self) -> Option<&str> {
        self.0.payload.as_deref()
    }
}

impl From<ParseErrorKind> for ParseError {
    fn from(kind: ParseErrorKind) -> Self {
        Self::at(kind, Path::default(), None)
    }
}

impl ParseErrorKind {
    fn wording(self) -> &'static str {
        match self {
            Self::Empty => "is empty",
            Self::NoJson => "holds no JSON",
            Self::Truncated => "stops before it is complete",
            Self::Malformed => "is not valid JSON",
            Self::UnknownMarkup => "has its JSON inside unknown markup",
            Self::SeveralCandidates => "holds more than one JSON value",
            Self::DuplicateKey => "is given more than once",
            Self::MissingField => "is missing",
            Self::UnknownKey => "has a key that is not allowed",
            Self::WrongType => "has the wrong type",
            Self::WrongLength => "has the wrong number of items",
            Self::InvalidValue => "has a value that its type does not allow",
            Self::TooLarge => "is over the size limit",
            Self::TooDeep => "is nested past the depth limit",
            Self::TooManyValues => "holds too many values to check",
            Self::TooManyFindings => "has too many unknown keys or values of the wrong type",
            Self::TooComplex => "does not fit its type, and is too intricate to say where",
            Self::Panicked => "made its type's `Deserialize` panic",
        }
    }
}

impl Expected {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number | Self::ShortNumber => "number",
            Self::String => "string",
            Self::Array => "array",
            Self::Object => "object",
            Self::Variant => "variant",
            Self::Date => "date, as YYYY-MM-DD",
            Self::Time => "time, as HH:MM:SS",
            Self::DateTime => "date and time, as YYYY-MM-DDTHH:MM:SS",
            Self::Timestamp => "date and time with an offset, as YYYY-MM-DDTHH:MM:SS+HH:MM",
            Self::Zoned => "date and time with a zone, as YYYY-MM-DDTHH:MM:SS+HH:MM[Area/City]",
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variant => f.write_str("one of the declared variants"),
            Self::Integer | Self::Array | Self::Object => write!(f, "an {}", self.noun()),
            _ => write!(f, "a {}", self.noun()),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path().depth() {
            0 => write!(f, "the answer {}", self.kind().wording())?,
            _ => write!(f, "`{}` {}", self.path(), self.kind().wording())?,
        }
        if let Some((line, column)) = self.0.position {
            write!(f, " at line {line}, column {column}")?;
        }
        match (self.kind(), self.expected()) {
            _ if self.0.is_foreign_call => f.write_str(
                ": a call written as XML or Python is not run, so use the tool-calling interface",
            ),
            (ParseErrorKind::InvalidValue, Some(Expected::Integer)) => {
                f.write_str(": expected an integer in range")
            }
            (ParseErrorKind::WrongLength, _) | (_, None) => Ok(()),
            (_, Some(expected)) => write!(f, ": expected {expected}"),
        }
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParseError")
            .field("kind", &self.kind())
            .field("path", self.path())
            .field("expected", &self.expected())
            .finish_non_exhaustive()
    }
}
