//! Reads a whole answer as its type, through any envelope or wrapper around it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::call::{read_call, tool_named};
use super::deserializer::{NodeReader, Pass};
use super::mismatch::Cause;
use super::probe::Probe;
use super::syntax::Scanned;
use super::tagging::{Tagging, declared_struct};
use super::tree::{Json, KeyRole, Node};
use super::{ENVELOPE, Expected, ParseError, ParseErrorKind, Parsed, findings, reply, slip};
use crate::report::{Finding, Report};
use crate::request::Quoted;

/// The keys under which chat formats put a call's arguments.
const ARGUMENTS: [&str; 4] = ["arguments", "parameters", "args", "input"];
/// The keys that they put beside the arguments.
const LABELS: [&str; 2] = ["name", "type"];

/// An answer as the caller hands it over.
#[derive(Clone, Copy)]
pub(crate) enum Raw<'t> {
    Text(&'t str),
    Value(&'t Value),
}

impl<'t> Raw<'t> {
    #[inline]
    pub(super) fn document(self, pass: &Pass<'t>) -> Result<Document<'t>, ParseError> {
        match self {
            Self::Text(text) => reply::find_value(text, pass),
            Self::Value(value) => Ok(Json::from_value(value, 0, pass)?.into()),
        }
    }
}

/// The JSON of an answer, and the findings about how it was written.
pub(super) struct Document<'t> {
    pub(super) json: Json<'t>,
    pub(super) findings: Vec<Finding>,
}

impl<'t> From<Json<'t>> for Document<'t> {
    /// Takes off the envelope that a schema puts around an answer.
    fn from(json: Json<'t>) -> Self {
        let json = match json {
            Json::Object([only]) if only.key == Some(ENVELOPE) => only.written,
            _ => json,
        };
        Self { json, findings: Vec::new() }
    }
}

impl<'t> From<Scanned<'t>> for Document<'t> {
    fn from(scanned: Scanned<'t>) -> Self {
        let findings = scanned.extensions.into_iter().map(findings::extension).collect();
        Self { findings, ..scanned.json.into() }
    }
}

pub(super) fn read<'t, T: DeserializeOwned>(
    answer: Raw<'t>,
    pass: &Pass<'t>,
) -> Result<(Parsed<T>, Vec<Quoted>), ParseError> {
    match answer.document(pass) {
        Ok(mut document) => {
            let quotes = document.take_quotes(pass);
            Ok((read_unwrapped(document, pass)?, quotes))
        }
        Err(error)
            if error.kind() == ParseErrorKind::Empty
                && declared_struct::<T>().is_some_and(|declared| declared.fields.is_empty()) =>
        {
            let slip = findings::slip("was empty, as its type is", "nothing", "object");
            Ok((read_root(&Node::root(Json::Object(&[])), vec![slip], pass)?, Vec::new()))
        }
        Err(error) => Err(error),
    }
}

/// Reads the document. If it is written as a tool call, and `T` has no field for the arguments, it
/// is read as that call or else as the arguments alone.
fn read_unwrapped<'t, T: DeserializeOwned>(
    Document { json, mut findings }: Document<'t>,
    pass: &Pass<'t>,
) -> Result<Parsed<T>, ParseError> {
    let root = Node::root(json);
    let Some(arguments) = wrapped_arguments(&root) else { return read_root(&root, findings, pass) };

    let as_written = read_root(&root, findings.clone(), pass);
    let is_taken = || NodeReader::new(&root, pass).is_taken_by::<T>();
    let is_field = |member: &Node<'_>| match (member.role.get(), &as_written) {
        (KeyRole::Data, Err(_)) => Probe::new(&root, pass, &is_taken).reads_member(member),
        (role, _) => role != KeyRole::Unknown,
    };
    if is_field(arguments) {
        return as_written;
    }
    findings.push(findings::slip("was wrapped as a call's arguments", "call", "arguments"));
    let tagging = Tagging::of::<T>();
    if let Some(Json::Text(name)) = root.entry("name").map(|name| name.written)
        && let Some(tool) = tagging.variants::<T>().and_then(|tools| tool_named(name, tools))
    {
        let arguments = Node::root(arguments.written);
        slip::mend_type(&arguments, Expected::Object, pass);
        return read_call(tagging, tool, Document { json: arguments.json(), findings }, pass);
    }
    // If the type has a field `name`, the object may be the answer itself, with a stray key.
    let has_field = root.members().iter().any(is_field);
    if has_field && as_written.is_ok() {
        return as_written;
    }
    let unwrapped = read_root(&Node::root(arguments.written), findings, pass);
    if has_field { unwrapped.or(as_written) } else { unwrapped }
}

/// The arguments, if `root` has the keys of a tool call and no others.
fn wrapped_arguments<'a, 't>(root: &'a Node<'t>) -> Option<&'a Node<'t>> {
    let is_label = |member: &Node<'_>| {
        member.key.is_some_and(|key| LABELS.contains(&key))
            && matches!(member.json(), Json::Text(_))
            && !member.is_repeated
    };
    let mut others = root.members().iter().filter(|member| !is_label(member));
    let arguments = others.next().filter(|_| others.next().is_none())?;
    let is_object = match arguments.json() {
        Json::Text(encoded) => encoded.trim_start().starts_with('{'),
        json => matches!(json, Json::Object(_)),
    };
    (is_object && ARGUMENTS.contains(&arguments.key?)).then_some(arguments)
}

/// Reads `root`, and adds what that turns up to `findings`.
pub(super) fn read_root<'t, T: DeserializeOwned>(
    root: &Node<'t>,
    mut findings: Vec<Finding>,
    pass: &Pass<'t>,
) -> Result<Parsed<T>, ParseError> {
    let mut result = NodeReader::new(root, pass).read::<T>();
    pass.budget.holds()?;
    if let Err(mismatch) = &mut result
        && matches!(mismatch.cause, Cause::Custom | Cause::WrongType(_))
    {
        let is_taken = || NodeReader::new(root, pass).is_taken_by::<T>();
        let form = Probe::new(root, pass, &is_taken).form(root.at(&mismatch.trail));
        mismatch.expected = form.unwrap_or(None).or(mismatch.expected);
    }
    let has_notes = root.has_notes();
    let repeat = has_notes.then(|| root.first_repeat()).flatten();
    let value = match (result.map_err(|mismatch| findings::error(root, &mismatch)), repeat) {
        (Err(error), None) => return Err(error),
        (Err(error), _) if error.kind() == ParseErrorKind::DuplicateKey => return Err(error),
        (_, Some(trail)) => return Err(findings::duplicate_key(root, &trail)),
        (Ok(value), None) => value,
    };
    if has_notes {
        findings::collect(root, &pass.budget, &mut findings)?;
    }
    if pass.has_unchecked_keys.get() {
        findings.push(findings::flag("parse.unchecked", "is too intricate to check every key"));
    }
    Ok(Parsed { value, report: Report { findings } })
}
