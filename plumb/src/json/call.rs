//! Reads a tool's name and arguments as a variant of an enum, or as a struct.

use bumpalo::Bump;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::answer::{Document, read_root};
use super::deserializer::Pass;
use super::tagging::Tagging;
use super::tree::{Json, Node};
use super::{Expected, ParseError, ParseErrorKind, Parsed, Parser, Raw};
use super::{contained, findings, slip, syntax};
use crate::report::{Finding, Path, Segment};
use crate::request::{Quoted, without_namespace};
use crate::text::is_blank;

/// The tags with which models write a call as XML.
const CALL_TAGS: [&str; 5] = ["<function", "<invoke", "<parameter", "<tool_name", "<arg_key"];

pub(crate) enum CallError {
    /// The name is not one of these tools.
    UnknownTool(Vec<&'static str>),
    Arguments(ParseError),
}

impl Parser {
    /// Reads a call of the tool `name`.
    pub(crate) fn parse_call<T: DeserializeOwned>(
        &self,
        name: &str,
        arguments: Raw<'_>,
    ) -> Result<(Parsed<T>, Vec<Quoted>), CallError> {
        let arena = Bump::new();
        let pass = Pass::new(self, &arena, arguments);
        let read = contained(arguments, || {
            let tagging = Tagging::of::<T>();
            let tools = match &tagging {
                Tagging::Struct { name } => Some(std::slice::from_ref(name)),
                Tagging::Untagged => Some(&[][..]),
                _ => tagging.variants::<T>(),
            };
            let Some(tool) = tools.map_or(Some(name), |tools| tool_named(name, tools)) else {
                return Ok(Err(CallError::UnknownTool(tools.unwrap_or_default().to_vec())));
            };
            let mut document = document(arguments, &pass)?;
            // A struct has its Rust name, and tools are seldom named in that case.
            if name != tool && !matches!(tagging, Tagging::Struct { .. }) {
                document.findings.push(misnamed_tool());
            }
            let mut quotes = document.take_quotes(&pass);
            // The model knows each field by its path in the arguments.
            if let Some(key) = tagging.key_of_arguments(tool) {
                quotes.iter_mut().for_each(|(path, _)| *path = format!("{key}.{path}"));
            }
            Ok(Ok((read_call(tagging, tool, document, &pass)?, quotes)))
        });
        read.map_err(CallError::Arguments)?
    }
}

/// The one tool that `name` can mean, if case, separators and a namespace are ignored.
pub(crate) fn tool_named<'v>(name: &str, tools: &[&'v str]) -> Option<&'v str> {
    slip::variant_named(name, tools)
        .or_else(|| slip::variant_named(without_namespace(name)?, tools))
}

pub(crate) fn misnamed_tool() -> Finding {
    findings::slip("named its tool with a prefix, or other case or separators", "string", "variant")
}

/// Reads `arguments` as those of the declared tool `tool`.
pub(super) fn read_call<'t, T: DeserializeOwned>(
    tagging: Tagging,
    tool: &'t str,
    arguments: Document<'t>,
    pass: &Pass<'t>,
) -> Result<Parsed<T>, ParseError> {
    let Document { json, mut findings } = arguments;
    let call = match json {
        Json::Object(entries) if tagging.is_unit::<T>(tool) => {
            for key in entries.iter().filter_map(|entry| entry.key) {
                pass.budget.count_finding(1)?;
                let mut flag = findings::unknown_key();
                flag.path.enclose(Segment::Unknown(key.into()));
                findings.push(flag);
            }
            tagging.without_arguments(tool, pass)
        }
        Json::Object(_) => tagging.with_arguments(tool, json, pass),
        _ if matches!(tagging, Tagging::Internal { .. }) => {
            let expected = Some(Expected::Object);
            return Err(ParseError::at(ParseErrorKind::WrongType, Path::default(), expected));
        }
        _ => tagging.with_arguments(tool, json, pass),
    };
    read_root(&Node::root(call), findings, pass)
}

/// The JSON of a call's arguments, in any form in which providers send it.
pub(super) fn document<'t>(
    arguments: Raw<'t>,
    pass: &Pass<'t>,
) -> Result<Document<'t>, ParseError> {
    let text = match arguments {
        Raw::Value(Value::Null) => "",
        Raw::Value(_) => return arguments.document(pass),
        Raw::Text(text) => text.trim_matches(is_blank),
    };
    if matches!(text, "" | "null") {
        return Ok(Json::Object(&[]).into());
    }
    let mut document = match arguments.document(pass) {
        Err(error) if error.kind() == ParseErrorKind::SeveralCandidates => {
            repeated_object(text, pass).ok_or(error)?
        }
        document => document?,
    };
    // Some servers encode the text twice. A string inside an envelope is the argument itself.
    if let Json::Text(encoded) = document.json
        && text.starts_with('"')
        && let Some(decoded @ Json::Object(_)) = syntax::decode(encoded, 0, pass)
    {
        document.json = Document::from(decoded).json;
        let slip = findings::slip("was written as another JSON type", "string", "object");
        document.findings.push(slip);
    }
    Ok(document)
}

/// The one object in a run of its copies and of `{}`, which is what a broken stream leaves.
fn repeated_object<'t>(mut text: &'t str, pass: &Pass<'t>) -> Option<Document<'t>> {
    let (mut document, mut first) = (Document::from(Json::Object(&[])), None);
    while !text.is_empty() {
        let scanned = syntax::scan(text, 0, pass).ok()?;
        text = text[scanned.length..].trim_start();
        let Json::Object(entries) = scanned.json else { return None };
        if !entries.is_empty() {
            let mut written = String::new();
            scanned.json.write(&mut written);
            if *first.get_or_insert_with(|| written.clone()) != written {
                return None;
            }
            document = scanned.into();
        }
    }
    let wording = "had its arguments repeated, or beside an empty object";
    document.findings.push(findings::slip(wording, "several objects", "object"));
    Some(document)
}

/// Whether `answer` sets out as a call in XML or Python, before any JSON that it may hold.
pub(super) fn is_foreign_call(answer: Raw<'_>, tools: &[&str]) -> bool {
    let Raw::Text(text) = answer else { return false };
    let text = text.split('{').next().unwrap_or(text);
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let has_keyword_argument = text.match_indices('(').any(|(at, _)| {
        let after_name = text[at + 1..].trim_start().trim_start_matches(is_name);
        text[..at].ends_with(is_name) && after_name.trim_start().starts_with('=')
    });
    let is_called =
        |tool: &&str| text.contains(&format!("<{tool}")) || text.contains(&format!("{tool}("));
    has_keyword_argument
        || CALL_TAGS.iter().any(|tag| text.contains(tag))
        || tools.iter().any(is_called)
}
