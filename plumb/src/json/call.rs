//! Reads a tool's name and arguments as a variant, in whichever way serde tags the enum.
//!
//! serde does not say how a type is tagged, so that is learnt from how it refuses made-up JSON.

use bumpalo::Bump;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::answer::{Document, read_root};
use super::deserializer::{NodeReader, Pass};
use super::mismatch::{Cause, Mismatch, Struct};
use super::probe::Sample;
use super::tree::{Json, Node};
use super::{Expected, ParseError, ParseErrorKind, Parsed, Parser, Raw};
use super::{contained, findings, slip, syntax};
use crate::report::{Path, Segment};
use crate::text::is_blank;

/// No tool or field has this name.
const NO_NAME: &str = "\0";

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
        match declared_struct::<T>() {
            Some(Struct { fields: &[tag, content], .. }) if waits_for_tag::<T>(tag, content) => {
                Self::Adjacent { tag, content }
            }
            Some(Struct { name, .. }) => Self::Struct { name },
            None => match cause_of::<T>(|_| Json::Object(&[])) {
                Some(Cause::NotOneVariant) => Self::External,
                Some(Cause::Missing(tag)) if is_tag::<T>(tag) => Self::Internal { tag },
                _ => Self::Untagged,
            },
        }
    }

    /// The declared tools, aliases included. `None` if a `#[serde(other)]` variant takes any name.
    fn names<T: DeserializeOwned>(self) -> Option<Vec<&'static str>> {
        match self {
            Self::Struct { name } => Some(vec![name]),
            Self::Untagged => Some(Vec::new()),
            _ => match cause_of::<T>(|pass| self.without_arguments(NO_NAME, pass)) {
                Some(Cause::UnknownVariant(names)) => Some(names.to_vec()),
                _ => None,
            },
        }
    }

    fn without_arguments<'t>(self, name: &'t str, pass: &Pass<'t>) -> Json<'t> {
        match self {
            Self::Internal { tag } | Self::Adjacent { tag, .. } => {
                Json::object(&[(Some(tag), Json::Text(name))], 0, pass)
            }
            Self::External | Self::Struct { .. } | Self::Untagged => Json::Text(name),
        }
    }

    fn with_arguments<'t>(self, name: &'t str, arguments: Json<'t>, pass: &Pass<'t>) -> Json<'t> {
        let entries = match (self, arguments) {
            (Self::External, _) => vec![(Some(name), arguments)],
            (Self::Adjacent { tag, content }, _) => {
                vec![(Some(tag), Json::Text(name)), (Some(content), arguments)]
            }
            (Self::Internal { tag }, Json::Object(entries)) => {
                let is_same_tag = |entry: &Node<'_>| {
                    entry.key == Some(tag) && matches!(entry.written, Json::Text(it) if it == name)
                };
                let others = entries.iter().filter(|entry| !is_same_tag(entry));
                let others = others.map(|entry| (entry.key, entry.written));
                [(Some(tag), Json::Text(name))].into_iter().chain(others).collect()
            }
            _ => return arguments,
        };
        Json::object(&entries, 0, pass)
    }

    /// Whether the variant does without arguments, and has no place for an object of them.
    fn is_unit<T: DeserializeOwned>(self, name: &str) -> bool {
        let with_object = || {
            cause_of::<T>(|pass| {
                let object = Json::object(&[(Some(NO_NAME), Json::Null)], 1, pass);
                self.with_arguments(pass.arena.alloc_str(name), object, pass)
            })
        };
        matches!(self, Self::External | Self::Adjacent { .. })
            && cause_of::<T>(|pass| self.without_arguments(pass.arena.alloc_str(name), pass))
                .is_none()
            && matches!(with_object(), Some(Cause::WrongType(_)))
    }
}

impl Parser {
    /// Reads a call of the tool `name`.
    pub(crate) fn parse_call<T: DeserializeOwned>(
        &self,
        name: &str,
        arguments: Raw<'_>,
    ) -> Result<Parsed<T>, CallError> {
        let arena = Bump::new();
        let pass = Pass::new(self, &arena, arguments);
        let read = contained(arguments, || {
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
        read.map_err(CallError::Arguments)?
    }
}

fn read_call<'t, T: DeserializeOwned>(
    tagging: Tagging,
    name: &str,
    declared: &'t str,
    arguments: Raw<'t>,
    pass: &Pass<'t>,
) -> Result<Parsed<T>, ParseError> {
    let Document { json, mut findings } = document(arguments, pass)?;
    // Tools are seldom named in the case of a Rust type.
    if name != declared && !matches!(tagging, Tagging::Struct { .. }) {
        let wording = "named its tool with other case or separators";
        findings.push(findings::slip(wording, "string", "variant"));
    }
    let call = match json {
        Json::Object(entries) if tagging.is_unit::<T>(declared) => {
            for key in entries.iter().filter_map(|entry| entry.key) {
                pass.budget.count_finding(1)?;
                let mut flag = findings::unknown_key();
                flag.path.enclose(Segment::Unknown(key.into()));
                findings.push(flag);
            }
            tagging.without_arguments(declared, pass)
        }
        Json::Object(_) => tagging.with_arguments(declared, json, pass),
        _ if matches!(tagging, Tagging::Internal { .. }) => {
            let expected = Some(Expected::Object);
            return Err(ParseError::at(ParseErrorKind::WrongType, Path::default(), expected));
        }
        _ => tagging.with_arguments(declared, json, pass),
    };
    read_root(&Node::root(call), findings, pass)
}

/// Providers send the arguments of a call that has none as `{}`, `null` or no text at all.
fn document<'t>(arguments: Raw<'t>, pass: &Pass<'t>) -> Result<Document<'t>, ParseError> {
    let mut document = match arguments {
        Raw::Value(Value::Null) => return Ok(Json::Object(&[]).into()),
        Raw::Text(text) if matches!(text.trim_matches(is_blank), "" | "null") => {
            return Ok(Json::Object(&[]).into());
        }
        _ => arguments.document(pass)?,
    };
    // Some servers encode the text twice. A string inside an envelope is the argument itself.
    if let (Json::Text(encoded), Raw::Text(written)) = (document.json, arguments)
        && written.trim_start().starts_with('"')
        && let Some(decoded @ Json::Object(_)) = syntax::decode(encoded, 0, pass)
    {
        document.json = Document::from(decoded).json;
        let slip = findings::slip("was written as another JSON type", "string", "object");
        document.findings.push(slip);
    }
    Ok(document)
}

/// An adjacently tagged enum looks like a struct of two fields, but reads no content without its
/// tag.
fn waits_for_tag<T: DeserializeOwned>(tag: &'static str, content: &'static str) -> bool {
    let cause =
        cause_of::<T>(|pass| Json::object(&[(Some(content), Sample::Poison.json())], 0, pass));
    cause == Some(Cause::Missing(tag))
}

/// Whether `key` is an enum's tag, and not just the first field of a struct with a flattened part.
fn is_tag<T: DeserializeOwned>(key: &'static str) -> bool {
    let cause = cause_of::<T>(|pass| Json::object(&[(Some(key), Json::Text(NO_NAME))], 0, pass));
    matches!(cause, None | Some(Cause::UnknownVariant(_)))
}

/// The struct that `T` is, which it names when it is given something other than an object.
pub(super) fn declared_struct<T: DeserializeOwned>() -> Option<Struct> {
    try_read::<T>(|_| Json::True).filter(|mismatch| !mismatch.is_optional)?.expected_struct
}

fn cause_of<T: DeserializeOwned>(
    build: impl for<'t> FnOnce(&Pass<'t>) -> Json<'t>,
) -> Option<Cause> {
    Some(try_read::<T>(build)?.cause)
}

/// Why `T` refuses the JSON that `build` makes, with nothing mended.
fn try_read<T: DeserializeOwned>(
    build: impl for<'t> FnOnce(&Pass<'t>) -> Json<'t>,
) -> Option<Mismatch> {
    let arena = Bump::new();
    let pass = Pass::new(&Parser::new(), &arena, Raw::Text(""));
    let root = Node::root(build(&pass));
    NodeReader { is_trial: true, ..NodeReader::new(&root, &pass) }.read::<T>().err()
}
