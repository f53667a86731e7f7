//! Asks the model, in a schema, to quote the user.

use serde_json::{Map, Value, json};

use crate::request::QUOTES_KEY;

const DESCRIPTION: &str = "For each field, the one or two words of the user's request that name \
    its value, copied exactly. Empty if the request names none.";

/// Gives an object's schema a first property, with a text for each of the fields at `paths`. A
/// field that is a list, or that the schema lacks, gets none.
pub(crate) fn ask_for_quotes(schema: &mut Value, paths: &[&[String]]) {
    let root = schema["properties"].get(super::ENVELOPE).unwrap_or(schema);
    let paths = paths.iter().filter(|path| !path.is_empty() && has_single_value(root, path));
    let texts: Map<_, _> = paths.map(|path| (path.join("."), json!({"type": "string"}))).collect();
    if texts.is_empty() {
        return;
    }
    let quotes = json!({
        "type": "object",
        "description": DESCRIPTION,
        "required": Value::from_iter(texts.keys().cloned()),
        "properties": texts,
        "additionalProperties": false,
    });
    let properties = schema["properties"].as_object().cloned().unwrap_or_default();
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    schema["properties"] =
        [(QUOTES_KEY.to_owned(), quotes)].into_iter().chain(properties).collect();
    schema["required"] = [QUOTES_KEY.into()].into_iter().chain(required).collect();
}

fn has_single_value(schema: &Value, path: &[String]) -> bool {
    if let Some(choices) = schema["anyOf"].as_array() {
        return choices.iter().any(|it| it["type"] != "null" && has_single_value(it, path));
    }
    match path.split_first() {
        // A definition that is referred to may have any fields.
        Some(_) if schema.get("$ref").is_some() => true,
        Some((name, rest)) => {
            schema["properties"].get(name).is_some_and(|it| has_single_value(it, rest))
        }
        None => schema.get("items").is_none(),
    }
}
