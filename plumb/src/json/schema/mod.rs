//! JSON Schemas in the one form that the providers' strict modes all take.
//!
//! `read` turns what schemars writes into a [`Strict`], `limits` adds a guard's literal rules to it,
//! and `write` turns it back into JSON.

mod limits;
mod read;
mod tools;
mod write;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

pub(crate) use self::tools::tools_within;
use super::quote_schema::ask_for_quotes;
use crate::engine::limit::Limit;
use crate::engine::outline::Outline;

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
    /// Tools were asked of a type whose JSON names none, such as an untagged enum or a list.
    #[error("tools are the variants of a tagged enum, or one struct, and the type is neither")]
    NotTools,
    /// A tool has a name that OpenAI refuses.
    #[error("a tool's name must be 1 to 64 ASCII letters, digits, `_` or `-`: rename the variant")]
    ToolName,
}

/// The strict JSON Schema of `T`, in a form that the main providers and llama.cpp all take.
///
/// Its root is an object, every property is required and no other is allowed. Properties are in
/// declared order, after any tag. One that may be absent may be `null`. Limits that some provider
/// refuses as keywords, such as `minimum`, are in the description. A `T` that is not one object,
/// such as an enum or a list, goes under the key `plumb_answer`, which [`parse`](super::parse)
/// takes off again.
///
/// It knows nothing of Plumb's rules; [`Guard::schema`](crate::Guard::schema) does.
///
/// # Errors
///
/// Strict mode cannot express the type.
pub fn schema<T: JsonSchema>() -> Result<Value, SchemaError> {
    schema_within::<T>(&Outline::default(), false)
}

/// As [`schema`], for a `T` or an [`Abstention`](crate::Abstention), under `plumb_answer`.
///
/// # Errors
///
/// Strict mode cannot express the type.
pub fn schema_or_abstention<T: JsonSchema>() -> Result<Value, SchemaError> {
    schema_within::<T>(&Outline::default(), true)
}

pub(crate) fn schema_within<T: JsonSchema>(
    outline: &Outline,
    allows_abstention: bool,
) -> Result<Value, SchemaError> {
    let (mut root, definitions) = generate::<T>(outline.limits())?;
    if allows_abstention {
        let abstention = read::strict(&json!({
            "type": "object",
            "description": "Give this in place of a guess, if the request does not say enough.",
            "properties": {
                "abstained": { "type": "boolean", "const": true },
                "reason": { "type": ["string", "null"] },
            },
            "required": ["abstained"],
        }))?;
        root = Form::Choices(vec![root, abstention]).into();
    }
    let mut schema = write::document(root, &definitions);
    ask_for_quotes(&mut schema, &Vec::from_iter(outline.quoted.iter().map(|it| &it.path[..])));
    Ok(schema)
}

/// The schema of `T`, and the definitions of the recursive types in it.
fn generate<T: JsonSchema>(limits: &[Limit]) -> Result<(Strict, Named), SchemaError> {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let mut generator = settings.into_generator();
    // As a subschema, a recursive type refers to its definition rather than to the root.
    let mut root = read::strict(generator.subschema_for::<T>().as_value())?;
    limits.iter().for_each(|limit| limits::apply(&mut root, &limit.route, limit.constraint));
    let definitions = generator.take_definitions(false).into_iter();
    let definitions = definitions.map(|(name, schema)| Ok((name, read::strict(&schema)?)));
    Ok((root, definitions.collect::<Result<_, _>>()?))
}

/// A schema that has only what strict modes can say.
#[derive(Clone)]
struct Strict {
    form: Form,
    is_nullable: bool,
    description: Option<String>,
    /// What the description will add, such as `("Minimum", "1")`.
    notes: Vec<(&'static str, String)>,
}

#[derive(Clone)]
enum Form {
    Scalar { kind: String, format: Option<String>, values: Option<Vec<Value>> },
    Array(Box<Strict>),
    Object(Named),
    Choices(Vec<Strict>),
    Reference(String),
}

/// Schemas by name, in order.
type Named = Vec<(String, Strict)>;

impl From<Form> for Strict {
    fn from(form: Form) -> Self {
        Self { form, is_nullable: false, description: None, notes: Vec::new() }
    }
}

impl Strict {
    fn is_null(&self) -> bool {
        matches!(&self.form, Form::Scalar { kind, .. } if kind == "null")
    }

    /// The one text that it allows, as a tag does.
    fn constant(&self) -> Option<&str> {
        match &self.form {
            Form::Scalar { values: Some(values), .. } if values.len() == 1 => values[0].as_str(),
            _ => None,
        }
    }

    /// The variant that the property `tag` names, in an object or in the first of its choices.
    fn variant(&self, tag: &str) -> Option<&str> {
        match &self.form {
            Form::Object(properties) => properties.iter().find(|(key, _)| key == tag)?.1.constant(),
            Form::Choices(choices) => choices.first()?.variant(tag),
            _ => None,
        }
    }
}
