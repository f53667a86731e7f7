//! Puts the literal rules of a type in its schema, so that the model is told what would block it.

use serde_json::Value;

use super::read::{
    FEWEST_CHARACTERS, FEWEST_ITEMS, MAXIMUM, MINIMUM, MOST_CHARACTERS, MOST_ITEMS, PATTERN,
};
use super::{Form, Strict};
use crate::engine::limit::{Constraint, Hop};

/// Applies `constraint` at the end of `route`. The definition of a recursive type is left alone,
/// since it also serves places where the rule does not run.
pub(super) fn apply(schema: &mut Strict, route: &[Hop], constraint: Constraint) {
    let Some((hop, rest)) = route.split_first() else { return constrain(schema, constraint) };
    let is_other_variant = match *hop {
        Hop::Variant { name, tag: Some(tag), .. } => schema.variant(tag) != Some(name),
        _ => false,
    };
    match (&mut schema.form, *hop) {
        (Form::Choices(choices), Hop::Variant { name, tag: None, position })
            if rest.first() != Some(&Hop::Name(name)) =>
        {
            choices.get_mut(position).into_iter().for_each(|it| apply(it, rest, constraint));
        }
        (Form::Choices(choices), _) => {
            choices.iter_mut().for_each(|choice| apply(choice, route, constraint));
        }
        (_, Hop::Variant { .. }) if !is_other_variant => apply(schema, rest, constraint),
        (Form::Object(properties), Hop::Name(name)) => {
            let named = properties.iter_mut().filter(|(key, _)| key == name);
            named.for_each(|(_, property)| apply(property, rest, constraint));
        }
        (Form::Array(item), Hop::Each) => apply(item, rest, constraint),
        _ => {}
    }
}

fn constrain(schema: &mut Strict, constraint: Constraint) {
    let notes = &mut schema.notes;
    match (&mut schema.form, constraint) {
        (Form::Choices(choices), _) => choices.iter_mut().for_each(|it| constrain(it, constraint)),
        (Form::Array(_), Constraint::Length { min, max }) => {
            narrow_range(notes, (FEWEST_ITEMS, min), (MOST_ITEMS, max));
        }
        (Form::Array(item), _) => constrain(item, constraint),
        (Form::Object(_) | Form::Reference(_), _) => {}
        (Form::Scalar { kind, .. }, _) if kind == "null" => {}
        (Form::Scalar { .. }, Constraint::Bounded { min, max }) => {
            narrow_range(notes, (MINIMUM, min), (MAXIMUM, max));
        }
        (Form::Scalar { .. }, Constraint::Length { min, max }) => {
            narrow_range(notes, (FEWEST_CHARACTERS, min), (MOST_CHARACTERS, max));
        }
        (Form::Scalar { .. }, Constraint::Pattern(pattern)) => {
            notes.push((PATTERN, pattern.into()));
        }
        (Form::Scalar { kind, values, .. }, Constraint::OneOfTexts(texts)) if kind == "string" => {
            narrow_values(values, texts.iter().copied().map(Value::from).collect());
        }
        (Form::Scalar { kind, values, .. }, Constraint::OneOfNumbers(numbers)) => {
            let value = |number: &&str| match kind.as_str() {
                "string" => Some(Value::from(*number)),
                _ => number.parse().ok(),
            };
            narrow_values(values, numbers.iter().filter_map(value).collect());
        }
        (Form::Scalar { .. }, Constraint::OneOfTexts(_)) => {}
    }
}

/// Keeps the values that both lists allow. No provider takes an empty list.
fn narrow_values(values: &mut Option<Vec<Value>>, mut allowed: Vec<Value>) {
    allowed.retain(|value| values.as_ref().is_none_or(|values| values.contains(value)));
    if !allowed.is_empty() {
        *values = Some(allowed);
    }
}

type Bound<'a> = (&'static str, Option<&'a str>);

/// States each bound, unless the type already has a tighter one.
fn narrow_range(notes: &mut Vec<(&'static str, String)>, min: Bound<'_>, max: Bound<'_>) {
    let number = |text: &str| text.parse::<f64>().ok();
    for ((label, bound), is_min) in [(min, true), (max, false)] {
        let Some(bound) = bound else { continue };
        match notes.iter_mut().find(|(known, _)| *known == label) {
            Some((_, stated)) if (number(bound) > number(stated)) == is_min => {
                *stated = bound.into();
            }
            Some(_) => {}
            None => notes.push((label, bound.into())),
        }
    }
}
