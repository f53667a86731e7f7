//! JSON Schemas in the form that providers' strict structured-output modes accept.

use schemars::generate::SchemaSettings;
use schemars::transform::{ReplaceConstValue, Transform, transform_subschemas};
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

use super::ENVELOPE;
use super::abstention::{ABSTAINED, REASON};

/// The formats that strict modes know. Any other, such as `uint32`, is refused.
const FORMATS: [&str; 9] =
    ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

/// Why a type has no strict schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SchemaError {
    /// The type holds a map, whose keys cannot be listed.
    #[error("a strict schema must list every key, so it cannot hold a map: use a list of structs")]
    Map,
    /// The type holds a value of no fixed type, such as a `serde_json::Value`.
    #[error("a strict schema must give every value a type, so it cannot hold arbitrary JSON")]
    AnyValue,
    /// The type holds a tuple, or another shape that strict modes have no keyword for.
    #[error("a strict schema has no `{0}`: use a struct or an enum in its place")]
    Keyword(&'static str),
}

/// The strict JSON Schema of `T`.
///
/// Its root is an object, every property is required (an `Option` may be `null`) and no other is
/// allowed. A `T` that is not one object, such as an enum or a list, goes under the key
/// `plumb_answer`, which [`parse`](super::parse) takes off again.
///
/// # Errors
///
/// Strict mode cannot express the type.
pub fn schema<T: JsonSchema>() -> Result<Value, SchemaError> {
    build::<T>(None)
}

/// As [`schema`], for a `T` or an [`Abstention`](crate::Abstention), under `plumb_answer`.
///
/// # Errors
///
/// Strict mode cannot express the type.
pub fn schema_or_abstention<T: JsonSchema>() -> Result<Value, SchemaError> {
    build::<T>(Some(json!({
        "type": "object",
        "description": "Give this in place of a guess, if the request does not say enough.",
        "properties": {
            ABSTAINED: { "type": "boolean", "const": true },
            REASON: { "type": ["string", "null"] },
        },
    })))
}

fn build<T: JsonSchema>(alternative: Option<Value>) -> Result<Value, SchemaError> {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let mut generator = settings.into_generator();
    // As a subschema, a recursive type refers to its definition rather than to the root.
    let mut root = generator.subschema_for::<T>().to_value();
    let is_one_object = root["type"] == "object" && choices(&root).is_none();
    if let Some(alternative) = alternative {
        root = json!({ "anyOf": [root, alternative] });
    }
    if !is_one_object || choices(&root).is_some() {
        root = json!({ "type": "object", "properties": { ENVELOPE: root } });
    }
    let definitions = generator.take_definitions(false);
    if !definitions.is_empty() {
        root["$defs"] = definitions.into();
    }
    let mut strict = Strict(Ok(()));
    let mut root = Schema::try_from(root).map_err(|_| SchemaError::AnyValue)?;
    strict.transform(&mut root);
    ReplaceConstValue::default().transform(&mut root);
    strict.0.map(|()| root.to_value())
}

fn choices(schema: &Value) -> Option<&Value> {
    ["oneOf", "anyOf", "allOf"].iter().find_map(|keyword| schema.get(keyword))
}

struct Strict(Result<(), SchemaError>);

impl Transform for Strict {
    fn transform(&mut self, schema: &mut Schema) {
        let tightened = match schema.as_bool() {
            Some(true) => Err(SchemaError::AnyValue),
            Some(false) => Ok(()),
            None => tighten(schema.ensure_object()),
        };
        self.0 = self.0.and(tightened);
        transform_subschemas(self, schema);
    }
}

fn tighten(schema: &mut Map<String, Value>) -> Result<(), SchemaError> {
    if schema.contains_key("$ref") && !schema.contains_key("properties") {
        schema.retain(|keyword, _| keyword == "$ref");
        return Ok(());
    }
    for keyword in ["default", "uniqueItems", "unevaluatedProperties", "readOnly", "writeOnly"] {
        schema.remove(keyword);
    }
    if !schema.get("format").is_some_and(|format| FORMATS.iter().any(|known| format == known)) {
        schema.remove("format");
    }
    let is_open = schema.get("additionalProperties").is_some_and(|others| others != false);
    if is_open || schema.contains_key("patternProperties") {
        return Err(SchemaError::Map);
    }
    if let Some(keyword) = ["prefixItems", "allOf", "not", "$ref"]
        .into_iter()
        .find(|keyword| schema.contains_key(*keyword))
    {
        return Err(SchemaError::Keyword(keyword));
    }
    if let Some(Value::Array(mut choices)) =
        schema.remove("oneOf").or_else(|| schema.remove("anyOf"))
    {
        share_properties(schema, &mut choices);
        schema.insert("anyOf".into(), choices.into());
        return Ok(());
    }
    let Some(kind) = schema.get("type") else {
        let is_listed = schema.contains_key("enum") || schema.contains_key("const");
        return if is_listed { Ok(()) } else { Err(SchemaError::AnyValue) };
    };
    if kind == "object" || kind.as_array().is_some_and(|kinds| kinds.contains(&"object".into())) {
        let properties = schema.entry("properties").or_insert_with(|| json!({}));
        let names = properties.as_object().into_iter().flat_map(Map::keys).cloned().collect();
        schema.insert("required".into(), names);
        schema.insert("additionalProperties".into(), false.into());
    }
    Ok(())
}

/// A flattened enum leaves properties beside its choices, and a closed choice would forbid them.
fn share_properties(schema: &mut Map<String, Value>, choices: &mut Vec<Value>) {
    let Some(Value::Object(shared)) = schema.remove("properties") else { return };
    for choice in choices.iter_mut() {
        choice["type"] = "object".into();
        for (name, property) in &shared {
            choice["properties"][name] = property.clone();
        }
    }
    let kind = schema.remove("type");
    if kind.as_ref().and_then(Value::as_array).is_some_and(|kinds| kinds.contains(&"null".into())) {
        choices.push(json!({ "type": "null" }));
    }
    schema.remove("required");
    schema.remove("additionalProperties");
}
