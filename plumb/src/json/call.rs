//! Reads a tool's name and arguments as a variant, in whichever way serde tags the enum.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::answer::{Document, read_root};
use super::deserializer::{Pass, Reader};
use super::fault::Cause;
use super::probe::Edit;
use super::shape::Shape;
use super::tree::{Json, Node, View};
use super::{Expected, ParseError, ParseErrorKind, Parsed, Parser};
use super::{contained, findings, reply, slip, syntax};
use crate::report::{Path, Segment};

/// Where a type's JSON has the name of a tool, and where its arguments.
#[derive(Clone, Copy)]
pub(super) enum Tagging {
    /// `{"book": {…}}`
    External,
    /// `{"tool": "book", …}`
    Internal { tag: &'static str },
    /// `{"name": "book", "arguments": {…}}`
    Adjacent { tag: &'static str, content: &'static str },
    /// A struct is one tool, which has the struct's name.
    Struct { name: &'static str },
    /// The type's JSON has no place for a name.
    Untagged,
}

pub(crate) enum CallError {
    /// The name is none of these.
    UnknownTool(Vec<&'static str>),
    Arguments(ParseError),
}

impl Tagging {
    pub(super) fn of<T: DeserializeOwned>() -> Self {
        match Shape::of::<T>() {
            Shape::Enum => Self::External,
            Shape::Struct { fields: &[tag, content], .. } if waits_for_tag::<T>(tag, content) => {
                Self::Adjacent { tag, content }
            }
            Shape::Struct { name, .. } => Self::Struct { name },
            Shape::Other => match refusal::<T>(object([])) {
                Some(Cause::Missing(tag)) if (Self::Internal { tag }).has_variants::<T>() => {
                    Self::Internal { tag }
                }
                _ => Self::Untagged,
            },
        }
    }

    /// Whether the tag is an enum's, and not just the first field of a struct that has a flattened
    /// part.
    fn has_variants<T: DeserializeOwned>(self) -> bool {
        matches!(refusal::<T>(self.without_arguments("\0")), None | Some(Cause::UnknownVariant(_)))
    }

    /// The declared tools, aliases included. `None` if a `#[serde(other)]` variant takes any name.
    fn names<T: DeserializeOwned>(self) -> Option<Vec<&'static str>> {
        match self {
            Self::Struct { name } => Some(vec![name]),
            Self::Untagged => Some(Vec::new()),
            _ => match refusal::<T>(self.without_arguments("\0")) {
                Some(Cause::UnknownVariant(names)) => Some(names.to_vec()),
                _ => None,
            },
        }
    }

    fn without_arguments(self, name: &str) -> Json<'_> {
        match self {
            Self::Internal { tag } | Self::Adjacent { tag, .. } => object([(tag, text(name))]),
            Self::External | Self::Struct { .. } | Self::Untagged => text(name),
        }
    }

    fn with_arguments<'t>(self, name: &'t str, arguments: Json<'t>) -> Json<'t> {
        match (self, arguments.view()) {
            (Self::External, _) => object([(name, arguments)]),
            (Self::Adjacent { tag, content }, _) => {
                object([(tag, text(name)), (content, arguments)])
            }
            (Self::Internal { tag }, View::Object(entries)) => {
                let is_same_tag = |entry: &Node<'_>| {
                    entry.key.as_deref() == Some(tag)
                        && matches!(entry.view(), View::Text(written) if written == name)
                };
                let entries = entries.iter().filter(|entry| !is_same_tag(entry));
                let entries = entries.map(|it| Node::new(it.key.clone(), it.written.clone(), 1));
                let tag = Node::new(Some(tag.into()), text(name), 1);
                Json::object(std::iter::once(tag).chain(entries))
            }
            _ => arguments,
        }
    }

    /// Whether the variant does without arguments, and has no place for an object of them.
    fn is_unit<T: DeserializeOwned>(self, name: &str) -> bool {
        let unknown_key = object([("\0", Json::Null)]);
        matches!(self, Self::External | Self::Adjacent { .. })
            && refusal::<T>(self.without_arguments(name)).is_none()
            && matches!(
                refusal::<T>(self.with_arguments(name, unknown_key)),
                Some(Cause::WrongType(_))
            )
    }
}

impl Parser {
    /// Reads a call. `arguments` is their JSON, or their text as a `Value::String`.
    pub(crate) fn parse_call<T: DeserializeOwned>(
        &self,
        name: &str,
        arguments: &Value,
    ) -> Result<Parsed<T>, CallError> {
        let pass = Pass::new(self, arguments.is_string());
        let read = contained(|| {
            let tagging = Tagging::of::<T>();
            let declared = match tagging.names::<T>() {
                Some(names) => slip::variant_named(name, &names).ok_or(names),
                None => Ok(name),
            };
            match declared {
                Ok(declared) => read_call(tagging, name, declared, arguments, &pass).map(Ok),
                Err(names) => Ok(Err(CallError::UnknownTool(names))),
            }
        });
        read.map_err(|error| {
            CallError::Arguments(match arguments {
                Value::String(text) => error.with_payload(text),
                value => error.with_value_as_payload(value),
            })
        })?
    }
}

fn read_call<T: DeserializeOwned>(
    tagging: Tagging,
    name: &str,
    declared: &str,
    arguments: &Value,
    pass: &Pass,
) -> Result<Parsed<T>, ParseError> {
    let Document { json, mut findings } = document(arguments, pass)?;
    // Tools are seldom named in the case of a Rust type.
    if name != declared && !matches!(tagging, Tagging::Struct { .. }) {
        let wording = "named its tool with other case or separators";
        findings.push(findings::slip(wording, "string", "variant"));
    }
    let call = match json.view() {
        View::Object(entries) if tagging.is_unit::<T>(declared) => {
            for key in entries.iter().filter_map(|entry| entry.key.as_deref()) {
                pass.budget.count_finding(1)?;
                let mut flag = findings::unknown_key();
                flag.path.enclose(Segment::Unknown(key.into()));
                findings.push(flag);
            }
            tagging.without_arguments(declared)
        }
        View::Object(_) => tagging.with_arguments(declared, json),
        _ if matches!(tagging, Tagging::Internal { .. }) => {
            let expected = Some(Expected::Object);
            return Err(ParseError::at(ParseErrorKind::WrongType, Path::default(), expected));
        }
        _ => tagging.with_arguments(declared, json),
    };
    read_root(&Node::root(call), findings, pass)
}

/// Providers send the arguments of a call that has none as `{}`, `null` or no text at all.
fn document<'t>(arguments: &'t Value, pass: &Pass) -> Result<Document<'t>, ParseError> {
    let mut document = match arguments {
        Value::Null => return Ok(object([]).into()),
        Value::String(text) if matches!(text.trim(), "" | "null") => return Ok(object([]).into()),
        Value::String(text) => reply::find_value(text, &pass.budget)?,
        value => Json::from_value(value, 0, &pass.budget)?.into(),
    };
    // Some servers encode the text twice. An envelope's text is a value of its own.
    if let (View::Text(encoded), Value::String(written)) = (document.json.view(), arguments)
        && written.trim_start().starts_with('"')
        && let Some(decoded @ Json::Object(_)) = syntax::decode(encoded, 0, &pass.budget)
    {
        document.json = Document::from(decoded).json;
        let slip = findings::slip("was written as another JSON type", "string", "object");
        document.findings.push(slip);
    }
    Ok(document)
}

/// An adjacently tagged enum looks like a struct of two fields, but reads no content without its tag.
fn waits_for_tag<T: DeserializeOwned>(tag: &'static str, content: &str) -> bool {
    let poisoned = Node::new(Some(content.into()), Json::Null, 1);
    poisoned.edit.set(Edit::POISONED);
    refusal::<T>(Json::Object([poisoned].into())) == Some(Cause::Missing(tag))
}

/// Why `T` refuses `json` as it stands.
fn refusal<T: DeserializeOwned>(json: Json<'_>) -> Option<Cause> {
    let (root, pass) = (Node::root(json), Pass::new(&Parser::new(), true));
    let trial = Reader { is_trial: true, ..Reader::new(&root, &pass) };
    trial.read::<T>().err().map(|fault| fault.cause)
}

fn object<'t, const N: usize>(entries: [(&'t str, Json<'t>); N]) -> Json<'t> {
    Json::object(entries.into_iter().map(|(key, json)| Node::new(Some(key.into()), json, 1)))
}

fn text(text: &str) -> Json<'_> {
    Json::Text(Cow::Borrowed(text))
}
