//! Checks arguments against a tool's schema. The validator's own messages quote values, so each
//! finding is worded from the kind of error alone.

use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use super::Tool;
use crate::json::{Expected, Shape};
use crate::report::{Finding, Path, Segment, Severity};

/// A call that breaks its schema more often than this is blocked all the same.
const MOST_FINDINGS: usize = 100;
const MOST_CHOICES: usize = 100;

/// The error completes the sentence "the schema …".
pub(super) fn compile(schema: &Value) -> Result<Validator, String> {
    // Another crate in the build may switch on the features that fetch, so `offline` is needed.
    let options = jsonschema::options().offline().should_validate_formats(true);
    options.build(schema).map_err(|error| match error.kind() {
        Kind::Referencing(error) => {
            format!("has a reference that leads nowhere inside it, and nothing is fetched: {error}")
        }
        _ => format!("is not valid at `#{}`: {}", error.instance_path(), error.masked()),
    })
}

impl Tool {
    pub(super) fn is_valid(&self, arguments: &Value) -> bool {
        arguments.is_object() && self.validator.is_valid(arguments)
    }

    /// A Block for each way in which `arguments` break the schema.
    pub(super) fn violations(&self, arguments: &Value) -> Vec<Finding> {
        if !arguments.is_object() {
            return vec![block("type", "the arguments are not an object".into())];
        }
        let errors = self.validator.iter_errors(arguments).take(MOST_FINDINGS);
        errors.map(|error| self.finding(most_telling(&error), arguments)).collect()
    }

    fn finding(&self, error: &ValidationError<'_>, arguments: &Value) -> Finding {
        let wording = wording(error.kind(), self.rules.has_sensitive);
        let mut segments = Vec::new();
        let (mut value, mut shape) = (arguments, Some(Shape::of(&self.spec.schema)));
        for step in error.instance_path().segments().map(|step| step.to_string()) {
            if let (Value::Array(items), Ok(index)) = (value, step.parse()) {
                segments.push(Segment::Index(index));
                (value, shape) = (items.get(index).unwrap_or(value), shape.map(|it| it.items()));
            } else {
                let property = shape.as_ref().and_then(|shape| shape.property(&step));
                value = &value[&step];
                segments.push(if property.is_some() {
                    Segment::Field(step.into())
                } else {
                    Segment::Hidden
                });
                shape = property.or_else(|| shape?.map_values());
            }
        }
        if let Kind::Required { property: Value::String(name) } = error.kind() {
            segments.push(Segment::Field(name.clone().into()));
        }
        let mut path = Path::default();
        segments.into_iter().rev().for_each(|segment| path.enclose(segment));
        Finding { path, ..block(error.kind().keyword(), wording) }
    }
}

fn block(keyword: &str, wording: String) -> Finding {
    Finding { check: format!("schema.{keyword}").into(), ..Finding::new(Severity::Block, wording) }
}

/// For a choice of which only one branch has the value's type, the first error of that branch.
fn most_telling<'e>(error: &'e ValidationError<'e>) -> &'e ValidationError<'e> {
    let (Kind::AnyOf { context } | Kind::OneOfNotValid { context }) = error.kind() else {
        return error;
    };
    let is_other_type = |inner: &&ValidationError<'_>| {
        matches!(inner.kind(), Kind::Type { .. }) && inner.instance_path() == error.instance_path()
    };
    let mut branches = context.iter().filter(|errors| !errors.iter().any(|it| is_other_type(&it)));
    match (branches.next().and_then(|errors| errors.first()), branches.next()) {
        (Some(only), None) => most_telling(only),
        _ => error,
    }
}

/// Everything that is quoted here comes from the schema.
fn wording(kind: &Kind, has_sensitive: bool) -> String {
    match kind {
        Kind::Required { .. } => "is missing".into(),
        Kind::Type { kind: TypeKind::Single(name) } => {
            format!("has the wrong type: expected {name}")
        }
        Kind::Type { kind: TypeKind::Multiple(names) } => {
            let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
            format!("has the wrong type: expected {}", names.join(" or "))
        }
        // The list could hold the secret that a misspelt value was meant to be.
        Kind::Enum { options }
            if !has_sensitive && options.as_array().is_some_and(|it| it.len() <= MOST_CHOICES) =>
        {
            format!("is not one of the allowed values; choose from {options}")
        }
        Kind::Enum { .. } | Kind::Constant { .. } => "is not one of the allowed values".into(),
        Kind::Format { format } => match format.as_str() {
            "date" => format!("has the wrong form: expected {}", Expected::Date),
            "date-time" => format!("has the wrong form: expected {}", Expected::Timestamp),
            "time" => {
                "has the wrong form: expected a time with an offset, as HH:MM:SS+HH:MM".into()
            }
            _ => format!("does not have the format `{format}`"),
        },
        Kind::Minimum { limit } => format!("is below the minimum of {limit}"),
        Kind::Maximum { limit } => format!("is above the maximum of {limit}"),
        Kind::ExclusiveMinimum { limit } => format!("must be more than {limit}"),
        Kind::ExclusiveMaximum { limit } => format!("must be less than {limit}"),
        Kind::MinLength { limit } | Kind::MinItems { limit } => format!("is shorter than {limit}"),
        Kind::MaxLength { limit } | Kind::MaxItems { limit } => format!("is longer than {limit}"),
        Kind::Pattern { .. } => "does not match the pattern".into(),
        Kind::UniqueItems => "has the same item twice".into(),
        Kind::AdditionalProperties { .. } | Kind::UnevaluatedProperties { .. } => {
            "has a key that is not allowed".into()
        }
        Kind::AnyOf { .. } | Kind::OneOfNotValid { .. } => "has none of the allowed forms".into(),
        other => format!("breaks the `{}` of its schema", other.keyword()),
    }
}
