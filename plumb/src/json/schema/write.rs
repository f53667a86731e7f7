//! Writes a strict schema as JSON.

use serde_json::{Map, Value, json};

use super::{Form, Named, Strict};
use crate::json::ENVELOPE;

/// A whole schema, with one object at its root.
pub(super) fn document(mut root: Strict, definitions: &Named) -> Value {
    if root.is_nullable || !matches!(root.form, Form::Object(_)) {
        root = Form::Object(vec![(ENVELOPE.into(), root)]).into();
    }
    let mut document = write(&root);
    if has_reference(&root) {
        document["$defs"] = write_named(definitions);
    }
    document
}

fn has_reference(schema: &Strict) -> bool {
    match &schema.form {
        Form::Scalar { .. } => false,
        Form::Array(item) => has_reference(item),
        Form::Object(properties) => properties.iter().any(|(_, property)| has_reference(property)),
        Form::Choices(choices) => choices.iter().any(has_reference),
        Form::Reference(_) => true,
    }
}

fn write_named(named: &Named) -> Value {
    named.iter().map(|(name, schema)| (name.clone(), write(schema))).collect::<Map<_, _>>().into()
}

fn write(schema: &Strict) -> Value {
    if let Some(merged) = as_one_enum(schema) {
        return write(&merged);
    }
    if let Some(described) = with_values_described(schema) {
        return write(&described);
    }
    let mut written = match &schema.form {
        Form::Scalar { kind, format, values } => {
            let mut scalar = json!({ "type": kind });
            if let Some(format) = format {
                scalar["format"] = json!(format);
            }
            if let Some(values) = values {
                scalar["enum"] = json!(values);
            }
            scalar
        }
        Form::Array(item) => json!({ "type": "array", "items": write(item) }),
        Form::Object(properties) => json!({
            "type": "object",
            "properties": write_named(properties),
            "required": Value::from_iter(properties.iter().map(|(name, _)| name.as_str())),
            "additionalProperties": false,
        }),
        Form::Choices(choices) => any_of(choices.iter().map(write)),
        Form::Reference(reference) => json!({ "$ref": reference }),
    };
    match &schema.form {
        _ if !schema.is_nullable || schema.is_null() => {}
        Form::Scalar { kind, values: None, .. } => written["type"] = json!([kind, "null"]),
        // Anthropic refuses a list of types beside `enum`.
        _ => written = any_of([written, json!({ "type": "null" })]),
    }
    // OpenAI refuses any keyword beside a reference.
    if let Some(description) = description(schema).filter(|_| written.get("$ref").is_none()) {
        written["description"] = description.into();
    }
    written
}

/// Choices within a choice become one list, since providers count both levels and unions.
fn any_of(choices: impl IntoIterator<Item = Value>) -> Value {
    let mut all = Vec::new();
    for mut choice in choices {
        let is_bare = choice.as_object().is_some_and(|keywords| keywords.len() == 1);
        match choice.get_mut("anyOf").and_then(Value::as_array_mut).filter(|_| is_bare) {
            Some(inner) => all.append(inner),
            None => all.push(choice),
        }
    }
    json!({ "anyOf": all })
}

/// schemars makes a choice of each documented unit variant. They are one `enum`, with the
/// variants' words in its description.
fn as_one_enum(schema: &Strict) -> Option<Strict> {
    let Form::Choices(choices) = &schema.form else { return None };
    let (mut names, mut lines) = (Vec::new(), Vec::from_iter(schema.description.clone()));
    for choice in choices {
        match &choice.form {
            Form::Scalar { kind, values: Some(values), .. }
                if kind == "string" && !choice.is_nullable =>
            {
                names.extend_from_slice(values);
            }
            _ => return None,
        }
        let documented = choice.constant().zip(choice.description.as_ref());
        lines.extend(documented.map(|(name, words)| format!("- {name}: {words}")));
    }
    Some(Strict {
        form: Form::Scalar { kind: "string".into(), format: None, values: Some(names) },
        description: (!lines.is_empty()).then(|| lines.join("\n")),
        ..schema.clone()
    })
}

/// OpenAI's strict mode refuses a quote or a line break inside `enum`, so such a list moves to the
/// description.
fn with_values_described(schema: &Strict) -> Option<Strict> {
    let is_refused =
        |value: &Value| value.as_str().is_some_and(|it| it.contains(['"', '\n', '\r']));
    let Form::Scalar { kind, format, values: Some(values) } = &schema.form else { return None };
    values.iter().any(is_refused).then(|| Strict {
        form: Form::Scalar { kind: kind.clone(), format: format.clone(), values: None },
        notes: [&schema.notes[..], &[("One of", json!(values).to_string())]].concat(),
        ..schema.clone()
    })
}

fn description(schema: &Strict) -> Option<String> {
    let notes = schema.notes.iter().map(|(label, value)| format!("{label}: {value}"));
    let lines: Vec<_> = schema.description.iter().cloned().chain(notes).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
