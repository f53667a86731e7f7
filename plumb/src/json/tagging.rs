//! Finds out how serde tags an enum, and writes a tool's name and arguments in that form.
//!
//! serde has no way to ask a type for its tagging. It is learnt from the errors with which the type
//! refuses made-up JSON.

use bumpalo::Bump;
use serde::de::DeserializeOwned;

use super::deserializer::{NodeReader, Pass};
use super::mismatch::{Cause, Mismatch, Struct};
use super::probe::Sample;
use super::tree::{Json, Node};
use super::{Parser, Raw};

/// No tool or field has this name.
const NO_NAME: &str = "\0";

/// Where a type's JSON has the name of a tool, and where its arguments.
#[derive(Clone, Copy)]
pub(crate) enum Tagging {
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

impl Tagging {
    pub(crate) fn of<T: DeserializeOwned>() -> Self {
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

    /// The variants of a tagged enum, aliases included. `None` for any other type, and if a
    /// `#[serde(other)]` variant takes any name.
    pub(super) fn variants<T: DeserializeOwned>(self) -> Option<&'static [&'static str]> {
        match cause_of::<T>(|pass| self.without_arguments(NO_NAME, pass))? {
            Cause::UnknownVariant(names) => Some(names),
            _ => None,
        }
    }

    /// Whether the arguments lie under a key of their own in the type's JSON.
    pub(crate) fn wraps_arguments(self) -> bool {
        matches!(self, Self::External | Self::Adjacent { .. })
    }

    /// The key under which a call of `tool` has its arguments, if it has them under one.
    pub(super) fn key_of_arguments(self, tool: &str) -> Option<&str> {
        match self {
            Self::External => Some(tool),
            Self::Adjacent { content, .. } => Some(content),
            _ => None,
        }
    }

    pub(super) fn without_arguments<'t>(self, name: &'t str, pass: &Pass<'t>) -> Json<'t> {
        match self {
            Self::Internal { tag } | Self::Adjacent { tag, .. } => {
                Json::object(&[(Some(tag), Json::Text(name))], 0, pass)
            }
            Self::External | Self::Struct { .. } | Self::Untagged => Json::Text(name),
        }
    }

    pub(super) fn with_arguments<'t>(
        self,
        name: &'t str,
        arguments: Json<'t>,
        pass: &Pass<'t>,
    ) -> Json<'t> {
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

    /// Whether `name` is a unit variant, which refuses even an empty object of arguments.
    pub(super) fn is_unit<T: DeserializeOwned>(self, name: &str) -> bool {
        let with_object = || {
            cause_of::<T>(|pass| {
                let object = Json::object(&[(Some(NO_NAME), Json::Null)], 1, pass);
                self.with_arguments(pass.arena.alloc_str(name), object, pass)
            })
        };
        self.wraps_arguments()
            && cause_of::<T>(|pass| self.without_arguments(pass.arena.alloc_str(name), pass))
                .is_none()
            && matches!(with_object(), Some(Cause::WrongType(_)))
    }
}

/// Tells an adjacently tagged enum from a struct of two fields. Given only poisoned content, the
/// enum reports its tag as missing, where the struct refuses the poison.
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
