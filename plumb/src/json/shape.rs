//! What a JSON Schema says of one value, seen through its references and its choices.

use std::ptr;

use serde_json::Value;
use smallvec::{SmallVec, smallvec};

/// Every part of a schema that may apply to one value. It cannot tell whether a value is valid,
/// only which types and names the value may have.
#[derive(Clone)]
pub(crate) struct Shape<'s> {
    root: &'s Value,
    parts: Parts<'s>,
}

type Parts<'s> = SmallVec<[&'s Value; 4]>;

impl<'s> Shape<'s> {
    pub(crate) fn of(root: &'s Value) -> Self {
        Self::new(root, smallvec![root])
    }

    fn new(root: &'s Value, mut parts: Parts<'s>) -> Self {
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            let pointer = keyword(part, "$ref").and_then(|it| it.as_str()?.strip_prefix('#'));
            let choices = ["anyOf", "oneOf", "allOf"].map(|name| keyword(part, name)?.as_array());
            parts.extend(choices.into_iter().flatten().flatten());
            // References may form a loop.
            let target = pointer.and_then(|pointer| root.pointer(pointer));
            parts.extend(target.filter(|it| !parts.iter().any(|known| ptr::eq(*known, *it))));
            next += 1;
        }
        Self { root, parts }
    }

    fn keyword(&self, name: &str) -> impl Iterator<Item = &'s Value> {
        self.parts.iter().filter_map(move |part| keyword(part, name))
    }

    /// The declared properties, in order.
    pub(crate) fn names(&self) -> Vec<&'s str> {
        let properties = self.keyword("properties").filter_map(Value::as_object);
        properties.flat_map(|properties| properties.keys().map(String::as_str)).collect()
    }

    /// `None` unless the property is declared.
    pub(crate) fn property(&self, name: &str) -> Option<Self> {
        let parts = Parts::from_iter(self.keyword("properties").filter_map(|it| it.get(name)));
        (!parts.is_empty()).then(|| Self::new(self.root, parts))
    }

    /// The shape of the values under keys of the model's choice. `None` unless the object is a map.
    pub(crate) fn map_values(&self) -> Option<Self> {
        let others = self.keyword("additionalProperties").filter(|schema| schema.is_object());
        let patterned = self.keyword("patternProperties").filter_map(Value::as_object);
        let parts = Parts::from_iter(others.chain(patterned.flat_map(|schemas| schemas.values())));
        (!parts.is_empty()).then(|| Self::new(self.root, parts))
    }

    pub(crate) fn items(&self) -> Self {
        let is_tuple = self.keyword("prefixItems").next().is_some();
        Self::new(self.root, self.keyword("items").filter(|_| !is_tuple).collect())
    }

    /// The shape of the values inside any stack of lists. A schema may nest lists without end.
    pub(crate) fn innermost(&self) -> Self {
        const DEEPEST: usize = 8;
        let is_list = |shape: &Self| matches!(shape.types()[..], ["array"] | ["array", "null"]);
        (0..DEEPEST)
            .fold(self.clone(), |shape, _| if is_list(&shape) { shape.items() } else { shape })
    }

    /// The JSON types that the schema names. It is empty if the schema names none.
    pub(crate) fn types(&self) -> Vec<&'s str> {
        let mut types: Vec<_> = self.parts.iter().flat_map(|part| types_of(part)).collect();
        types.sort_unstable();
        types.dedup();
        types
    }

    /// Whether the schema names one of `types`, or names none at all.
    pub(crate) fn may_be(&self, types: &[&str]) -> bool {
        let own = self.types();
        own.is_empty() || own.iter().any(|name| types.contains(name))
    }

    /// Whether a value of the type `name` may stand here. An integer is a number too.
    pub(crate) fn may_hold(&self, name: &str) -> bool {
        self.may_be(&[name, if name == "integer" { "number" } else { name }])
    }

    /// The texts of an `enum`. It is empty if other text is allowed too.
    pub(crate) fn texts(&self) -> Vec<&'s str> {
        let is_open =
            |part: &&Value| values_of(part).is_empty() && types_of(part).contains(&"string");
        match self.parts.iter().any(is_open) {
            true => Vec::new(),
            false => {
                self.parts.iter().flat_map(|it| values_of(it)).filter_map(Value::as_str).collect()
            }
        }
    }

    pub(crate) fn format(&self) -> Option<&'s str> {
        self.keyword("format").find_map(Value::as_str)
    }

    /// The name that JSON Schema has for the type of `value`.
    pub(crate) fn type_of(value: &Value) -> &'static str {
        match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        }
    }
}

/// A schema has few keywords, so comparing them costs less than hashing one.
fn keyword<'s>(schema: &'s Value, name: &str) -> Option<&'s Value> {
    schema.as_object()?.iter().find_map(|(key, value)| (key == name).then_some(value))
}

fn types_of(schema: &Value) -> Vec<&str> {
    match &schema["type"] {
        Value::String(name) => vec![name],
        Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
        _ => values_of(schema).iter().map(Shape::type_of).collect(),
    }
}

fn values_of(schema: &Value) -> &[Value] {
    let listed = schema["enum"].as_array().map(Vec::as_slice);
    schema.get("const").map(std::slice::from_ref).or(listed).unwrap_or_default()
}
