//! Slips: values that the type refuses as written, and that have only one other reading.

use std::iter::once;

use super::deserializer::Pass;
use super::fault::{Cause, Fault};
use super::tree::{Json, KeyRole, Node, View};
use super::{Expected, number, syntax};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slip {
    /// `"3"` for 3, 204 for `"204"`, or an object encoded as a string.
    OtherType,
    /// One item for a list.
    Unlisted,
    /// `"High"` for `high`.
    VariantSpelling,
    /// `""` or `"null"` for an `Option` that does not take text.
    TextForNull,
    /// `null` for a field that has a default. The type is not shown the field.
    NullForDefault,
}

/// Mends the value that `fault` is about, and says whether it could.
pub(super) fn mend(node: &Node<'_>, fault: &Fault, pass: &Pass) -> bool {
    if node.slip.get().is_some() {
        return false;
    }
    let is_mended = match (fault.cause, fault.expected) {
        (Cause::UnknownVariant(variants), _) => {
            mend_spelling(node, variants) || mend_type(node, Expected::Object, pass)
        }
        (Cause::WrongType(_), Some(expected)) => mend_type(node, expected, pass),
        _ => false,
    };
    is_mended
        || match node.view() {
            View::Text(text) if fault.is_optional && (is_blank(text) || spells_null(text)) => {
                node.mend(Slip::TextForNull, Json::Null)
            }
            View::Null if node.role.get() == KeyRole::Declared => {
                node.refused_as.set(fault.expected);
                node.mend(Slip::NullForDefault, Json::Null)
            }
            _ => false,
        }
}

/// Mends a value that is not of the JSON type `expected`, and says whether it could.
pub(super) fn mend_type(node: &Node<'_>, expected: Expected, pass: &Pass) -> bool {
    if node.slip.get().is_some() {
        return false;
    }
    if let Some(meant) = as_other_type(node, expected, pass) {
        return node.mend(Slip::OtherType, meant);
    }
    expected == Expected::Array && is_one_item(node) && {
        let item = Node::new(None, node.written.clone(), usize::from(node.depth) + 1);
        node.mend(Slip::Unlisted, Json::Array([item].into()))
    }
}

fn as_other_type<'t>(node: &Node<'t>, expected: Expected, pass: &Pass) -> Option<Json<'t>> {
    let number = |digits: String| Json::Number(digits.into());
    match (node.view(), expected) {
        (View::Number(digits), Expected::Integer) if !number::is_integer(digits) => {
            number::whole(digits).map(number)
        }
        // A `Value` has already turned 3.10 into 3.1.
        (View::Number(digits), Expected::String) => (pass.has_digits_as_written
            || number::is_integer(digits))
        .then(|| Json::Text(digits.to_owned().into())),
        (View::Text(text), Expected::Boolean) => text.to_lowercase().parse().ok().map(Json::Bool),
        (View::Text(text), Expected::Integer) if syntax::is_number(text) => {
            // In text, "2.000" may well be two thousand.
            let may_be_grouped = text.split_once('.').is_some_and(|(_, rest)| rest.len() == 3);
            number::whole(text).filter(|_| !may_be_grouped).map(number)
        }
        (View::Text(text), Expected::Number) if syntax::is_number(text) => {
            number::survives::<f64>(text).then(|| number(text.to_owned()))
        }
        (View::Text(text), Expected::ShortNumber) if syntax::is_number(text) => {
            number::survives::<f32>(text).then(|| number(text.to_owned()))
        }
        (View::Text(text), Expected::Array | Expected::Object) => {
            let opener = if expected == Expected::Array { '[' } else { '{' };
            let encoded = Some(text).filter(|text| text.trim_start().starts_with(opener))?;
            syntax::decode(encoded, node.depth.into(), &pass.budget)
        }
        _ => None,
    }
}

/// Whether the value can only be a list's one item, and not an empty list or several items.
fn is_one_item(node: &Node<'_>) -> bool {
    // `[1, 2]` for a list of lists may be one list or two.
    let is_in_list = node.key.is_none() && node.depth > 0;
    !is_in_list
        && match node.view() {
            View::Text(text) => {
                let may_be_several = text.contains([',', ';', '\n', '，', '、', '；']);
                let may_be_none = is_blank(text) || spells_null(text);
                !may_be_several && !may_be_none && !text.trim_start().starts_with('[')
            }
            View::Object(entries) => !entries.is_empty(),
            View::Bool(_) | View::Number(_) => true,
            View::Null | View::Array(_) | View::Foreign(_) => false,
        }
}

fn mend_spelling(node: &Node<'_>, variants: &'static [&'static str]) -> bool {
    let other_spelling = |name| variant_named(name, variants).filter(|variant| *variant != name);
    let meant = match node.view() {
        View::Text(name) => other_spelling(name).map(|variant| Json::Text(variant.into())),
        View::Object([only]) => only.key.as_deref().and_then(other_spelling).map(|variant| {
            let entry = Node::new(Some(variant.into()), only.written.clone(), only.depth.into());
            Json::object(once(entry))
        }),
        _ => None,
    };
    meant.is_some_and(|meant| node.mend(Slip::VariantSpelling, meant))
}

/// The variant that is `name`, or else the only one that is when case and separators are ignored.
pub(super) fn variant_named<'v>(name: &str, variants: &[&'v str]) -> Option<&'v str> {
    if let Some(exact) = variants.iter().find(|variant| **variant == name) {
        return Some(exact);
    }
    let name = folded(name);
    let mut matches = variants.iter().filter(|variant| folded(variant) == name);
    matches.next().filter(|_| matches.next().is_none()).copied()
}

/// Drops the separators between words. Those in `A-`, `-1` and `1-2` carry meaning, and stay.
fn folded(name: &str) -> String {
    let (mut folded, mut gap) = (String::new(), String::new());
    for c in name.trim().chars() {
        if matches!(c, ' ' | '_' | '-') {
            gap.push(c);
            continue;
        }
        match folded.chars().next_back() {
            None => folded.push_str(&gap),
            Some(last) if last.is_numeric() && c.is_numeric() && !gap.is_empty() => {
                folded.push('-');
            }
            Some(_) => {}
        }
        gap.clear();
        folded.extend(c.to_lowercase());
    }
    folded + &gap
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

pub(super) fn spells_null(text: &str) -> bool {
    ["null", "none"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
}
