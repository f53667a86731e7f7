//! Splits the schema of an enum into one tool for each variant.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Form, SchemaError, Strict, generate, write};
use crate::engine::outline::Outline;
use crate::json::ToolSpec;
use crate::json::quote_schema::ask_for_quotes;
use crate::json::tagging::Tagging;

pub(crate) fn tools_within<T: JsonSchema + DeserializeOwned>(
    outline: &Outline,
) -> Result<Vec<ToolSpec>, SchemaError> {
    let tagging = Tagging::of::<T>();
    let (root, definitions) = generate::<T>(outline.limits())?;
    let variants = match (tagging, &root.form) {
        (Tagging::Struct { .. }, _) | (_, Form::Scalar { .. }) => std::slice::from_ref(&root),
        (_, Form::Choices(variants)) => variants,
        _ => return Err(SchemaError::NotTools),
    };
    let mut tools = Vec::new();
    for variant in variants {
        for (name, mut arguments) in split(variant, tagging).ok_or(SchemaError::NotTools)? {
            if !is_tool_name(&name) {
                return Err(SchemaError::ToolName);
            }
            let own_description = arguments.description.take();
            let description = variant.description.clone().or(own_description).unwrap_or_default();
            let mut schema = write::document(arguments, &definitions);
            let own = outline.quoted.iter().filter(|it| it.variant.is_none_or(|it| it == name));
            let outer = usize::from(tagging.wraps_arguments());
            ask_for_quotes(&mut schema, &Vec::from_iter(own.filter_map(|it| it.path.get(outer..))));
            tools.push(ToolSpec { name, description, is_read_only: false, schema });
        }
    }
    Ok(tools)
}

fn is_tool_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    (1..=64).contains(&name.len()) && name.bytes().all(is_allowed)
}

/// The name and the arguments of each tool in `variant`. schemars lists unit variants together.
fn split(variant: &Strict, tagging: Tagging) -> Option<Vec<(String, Strict)>> {
    let no_arguments = || Strict::from(Form::Object(Vec::new()));
    let (name, arguments) = match (tagging, &variant.form) {
        (Tagging::External, Form::Scalar { values, .. }) => {
            let unit = |name: &Value| Some((name.as_str()?.to_owned(), no_arguments()));
            return values.as_ref()?.iter().map(unit).collect();
        }
        (Tagging::External, Form::Object(properties)) => {
            let (name, arguments) = properties.first()?;
            (name.as_str(), Some(arguments.clone()))
        }
        (Tagging::Adjacent { tag, content }, Form::Object(properties)) => {
            let arguments = properties.iter().find(|(key, _)| key == content);
            (variant.variant(tag)?, arguments.map(|(_, arguments)| arguments.clone()))
        }
        (Tagging::Internal { tag }, _) => {
            let mut arguments = variant.clone();
            remove_property(&mut arguments, tag);
            (variant.variant(tag)?, Some(arguments))
        }
        (Tagging::Struct { name }, _) => (name, Some(variant.clone())),
        _ => return None,
    };
    let arguments = arguments.filter(|arguments| !arguments.is_null());
    Some(vec![(name.to_owned(), arguments.unwrap_or_else(no_arguments))])
}

fn remove_property(schema: &mut Strict, name: &str) {
    match &mut schema.form {
        Form::Object(properties) => properties.retain(|(key, _)| key != name),
        Form::Choices(choices) => choices.iter_mut().for_each(|it| remove_property(it, name)),
        _ => {}
    }
}
