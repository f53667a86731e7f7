//! Reads a call's arguments by a JSON Schema, where there is no Rust type to read them as.

use serde_json::Value;

use super::answer::{Document, read_root};
use super::deserializer::Pass;
use super::mismatch::{Cause, Mismatch};
use super::shape::Shape;
use super::tree::{Doubt, Json, KeyRole, Node};
use super::{Expected, ParseError, Parsed, Parser, Raw, arena_for, call, contained, slip};
use crate::request::Quoted;

/// A call's arguments, as a schema reads them.
pub(crate) struct Shaped {
    pub(crate) parsed: Parsed<Value>,
    pub(crate) quotes: Vec<Quoted>,
    /// Whether they met the schema as written, so that they need not be validated again.
    pub(crate) was_valid: bool,
}

impl Parser {
    /// Reads `arguments`, and mends their slips unless they are valid as written.
    pub(crate) fn parse_shaped(
        &self,
        arguments: Raw<'_>,
        schema: &Value,
        is_valid: impl Fn(&Value) -> bool,
    ) -> Result<Shaped, ParseError> {
        let arena = arena_for(arguments);
        let pass = Pass::new(self, &arena, arguments);
        contained(arguments, || {
            let mut document = call::document(arguments, &pass)?;
            let quotes = document.take_quotes(&pass);
            let Document { json, findings } = document;
            let (root, shape) = (Node::root(json), Shape::of(schema));
            walk(&root, &shape, &mut |node, shape| note_null_or_text(node, shape));
            let as_written = read_root(&root, findings.clone(), &pass)?;
            if is_valid(&as_written.value) {
                return Ok(Shaped { parsed: as_written, quotes, was_valid: true });
            }
            walk(&root, &shape, &mut |node, shape| mend(node, shape, &pass));
            Ok(Shaped { parsed: read_root(&root, findings, &pass)?, quotes, was_valid: false })
        })
    }
}

/// Visits each value that the schema describes, and marks each key as declared or unknown.
fn walk<'t>(node: &Node<'t>, shape: &Shape<'t>, visit: &mut impl FnMut(&Node<'t>, &Shape<'t>)) {
    visit(node, shape);
    if let Json::Array(items) = node.json() {
        let shape = shape.items();
        return items.iter().for_each(|item| walk(item, &shape, visit));
    }
    for entry in node.members() {
        if let Some(property) = entry.key.and_then(|key| shape.property(key)) {
            entry.role.set(KeyRole::Declared);
            walk(entry, &property, visit);
        } else if let Some(value) = shape.map_values() {
            walk(entry, &value, visit);
        } else if node.depth == 0 {
            entry.role.set(KeyRole::Unknown);
        }
    }
}

fn note_null_or_text(node: &Node<'_>, shape: &Shape<'_>) {
    if matches!(node.json(), Json::Text(text) if slip::spells_null(text))
        && shape.types() == ["null", "string"]
        && shape.texts().is_empty()
        && shape.format().is_none()
    {
        node.doubt.set(Some(Doubt::NullOrText));
    }
}

fn mend<'t>(node: &Node<'t>, shape: &Shape<'t>, pass: &Pass<'t>) {
    let (found, mut types) = (node.json().kind(), shape.types());
    let has_type = shape.may_hold(found.map_or("null", Expected::noun));
    let is_optional = types.extract_if(.., |name| *name == "null").count() > 0;
    let mut mismatch = match node.json() {
        _ if !has_type => Mismatch::from(Cause::WrongType(found)).expecting(sole_type(&types)),
        Json::Text(text) => {
            let texts = shape.texts();
            let is_free = texts.is_empty() && shape.format().is_none();
            if is_free || texts.contains(&text) || slip::mend_spelling(node, &texts, pass) {
                return;
            }
            Cause::WrongValue.into()
        }
        _ => return,
    };
    mismatch.is_optional = is_optional;
    slip::mend(node, &mismatch, pass);
}

/// Where the schema allows several types, a value of another type has several readings.
fn sole_type(types: &[&str]) -> Option<Expected> {
    Some(match types {
        ["boolean"] => Expected::Boolean,
        ["integer"] => Expected::Integer,
        ["number"] | ["integer", "number"] => Expected::Number,
        ["string"] => Expected::String,
        ["array"] => Expected::Array,
        ["object"] => Expected::Object,
        _ => return None,
    })
}
