//! Reads what schemars writes, and keeps what strict modes can say of it.

use serde_json::Value;

use super::{Form, Named, SchemaError, Strict};

/// The formats that every provider knows.
const FORMATS: [&str; 9] =
    ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

pub(super) const MINIMUM: &str = "Minimum";
pub(super) const MAXIMUM: &str = "Maximum";
pub(super) const FEWEST_CHARACTERS: &str = "Minimum characters";
pub(super) const MOST_CHARACTERS: &str = "Maximum characters";
pub(super) const FEWEST_ITEMS: &str = "Minimum items";
pub(super) const MOST_ITEMS: &str = "Maximum items";
pub(super) const PATTERN: &str = "Pattern";

/// The keywords that some provider refuses, each with its label in a description.
const DESCRIBED: [(&str, &str); 10] = [
    ("minimum", MINIMUM),
    ("maximum", MAXIMUM),
    ("exclusiveMinimum", "More than"),
    ("exclusiveMaximum", "Less than"),
    ("multipleOf", "Multiple of"),
    ("minLength", FEWEST_CHARACTERS),
    ("maxLength", MOST_CHARACTERS),
    ("minItems", FEWEST_ITEMS),
    ("maxItems", MOST_ITEMS),
    ("pattern", PATTERN),
];

pub(super) fn strict(schema: &Value) -> Result<Strict, SchemaError> {
    strict_with(schema, &Named::new())
}

/// `shared` are the properties beside a flattened enum, which each of its variants must list.
fn strict_with(schema: &Value, shared: &Named) -> Result<Strict, SchemaError> {
    refuse_inexpressible(schema)?;
    let mut kinds = kinds(schema);
    let is_nullable = kinds.len() > 1 && kinds.extract_if(.., |kind| *kind == "null").count() > 0;
    let mut strict = if let Some(choices) = schema.get("oneOf").or(schema.get("anyOf")) {
        let shared = [shared.clone(), properties(schema)?].concat();
        let is_object = kinds.contains(&"object");
        let choices = choices.as_array().into_iter().flatten().map(|choice| {
            // This is the choice of no variant, for a flattened `Option` of an enum.
            match is_object && choice.as_object().is_some_and(|it| it.is_empty()) {
                true => Ok(Form::Object(shared.clone()).into()),
                false => strict_with(choice, &shared),
            }
        });
        one_of(choices.collect::<Result<_, _>>()?)
    } else if let Some(reference) = schema["$ref"].as_str() {
        if !shared.is_empty() || schema.get("properties").is_some() {
            return Err(SchemaError::Keyword("$ref"));
        }
        Form::Reference(reference.into()).into()
    } else {
        let typed = kinds.iter().map(|kind| of_kind(schema, kind, shared));
        match <[_; 1]>::try_from(typed.collect::<Result<Vec<_>, _>>()?) {
            Ok([only]) => only,
            Err(none) if none.is_empty() => return Err(SchemaError::AnyValue),
            Err(several) => Form::Choices(several).into(),
        }
    };
    strict.is_nullable |= is_nullable;
    let words = ["title", "description"].map(|keyword| schema[keyword].as_str());
    let words: Vec<_> = words.into_iter().flatten().collect();
    if !words.is_empty() {
        strict.description = Some(words.join("\n\n"));
    }
    Ok(strict)
}

fn refuse_inexpressible(schema: &Value) -> Result<(), SchemaError> {
    let is_open = |keyword| schema.get(keyword).is_some_and(|others| others != false);
    if ["additionalProperties", "unevaluatedProperties", "patternProperties"]
        .into_iter()
        .any(is_open)
    {
        return Err(SchemaError::Map);
    }
    let has_two_enums = schema.get("oneOf").and(schema.get("anyOf")).is_some();
    let keyword = ["prefixItems", "allOf", "not"].into_iter().find(|it| schema.get(it).is_some());
    keyword.or(has_two_enums.then_some("allOf")).map_or(Ok(()), |it| Err(SchemaError::Keyword(it)))
}

/// The JSON types that `schema` allows, as it states them or as its values show them.
fn kinds(schema: &Value) -> Vec<&str> {
    let mut kinds: Vec<&str> = match &schema["type"] {
        Value::String(kind) => vec![kind],
        Value::Array(kinds) => kinds.iter().filter_map(Value::as_str).collect(),
        _ => values(schema).into_iter().flatten().map(kind_of).collect(),
    };
    kinds.dedup();
    kinds
}

fn values(schema: &Value) -> Option<&[Value]> {
    let listed = schema["enum"].as_array().map(Vec::as_slice);
    schema.get("const").map(std::slice::from_ref).or(listed)
}

fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// A choice between one thing and `null` is an `Option` of that thing.
fn one_of(choices: Vec<Strict>) -> Strict {
    match &choices[..] {
        [some, none] if none.is_null() => Strict { is_nullable: true, ..some.clone() },
        _ => Form::Choices(choices).into(),
    }
}

/// The part of `schema` that is about the JSON type `kind`.
fn of_kind(schema: &Value, kind: &str, shared: &Named) -> Result<Strict, SchemaError> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let stated = DESCRIBED.iter().filter_map(|(it, label)| Some((*label, text(schema.get(it)?))));
    let mut notes: Vec<_> = stated.collect();
    let form = match kind {
        "object" => {
            let mut own = properties(schema)?;
            own.retain(|(name, _)| shared.iter().all(|(taken, _)| taken != name));
            let mut all = [shared.clone(), own].concat();
            // Constrained decoding follows this order, and the tag decides what may come after it.
            all.sort_by_key(|(_, property)| !shared.is_empty() && property.constant().is_none());
            Form::Object(all)
        }
        "array" => Form::Array(Box::new(strict(schema.get("items").unwrap_or(&true.into()))?)),
        _ => {
            let format = schema["format"].as_str().filter(|_| kind == "string");
            let (known, other) = match format {
                Some(format) if FORMATS.contains(&format) => (Some(format), None),
                other => (None, other),
            };
            notes.extend(other.map(|format| ("Format", format.to_owned())));
            let json_kind = if kind == "integer" { "number" } else { kind };
            let of_kind = |values: &[Value]| {
                values.iter().filter(|value| kind_of(value) == json_kind).cloned().collect()
            };
            let mut values: Option<Vec<_>> = values(schema).map(of_kind);
            // Gemini takes an `enum` of strings and numbers only.
            if let Some([only]) = values.take_if(|_| matches!(kind, "boolean" | "null")).as_deref()
            {
                notes.push(("Always", only.to_string()));
            }
            let format = known.map(str::to_owned);
            Form::Scalar { kind: kind.into(), format, values }
        }
    };
    Ok(Strict { notes, ..form.into() })
}

/// Strict modes require every property, so one that may be absent may be `null` instead.
fn properties(schema: &Value) -> Result<Named, SchemaError> {
    let required = || schema["required"].as_array().into_iter().flatten();
    let property = |(name, schema): (&String, &Value)| {
        let mut property = strict(schema)?;
        property.is_nullable |= !required().any(|it| it == name);
        let default = schema.get("default").filter(|default| !default.is_null());
        property.notes.extend(default.map(|default| ("Default, if null", default.to_string())));
        Ok((name.clone(), property))
    };
    schema["properties"].as_object().into_iter().flatten().map(property).collect()
}
