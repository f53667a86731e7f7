//! Slips: values that the type refuses as written, and that have only one other reading.

use super::deserializer::Pass;
use super::mismatch::{Cause, Mismatch};
use super::tree::{Json, KeyRole, Mended, Node};
use super::{Expected, number, syntax};

/// Text that has one of these may be several items of a list.
const SEPARATORS: [&str; 11] =
    [",", ";", "\n", "|", "，", "、", "；", " and ", " or ", " & ", " / "];

/// Text that is one of these, or starts with one and a space, may mean that a list is empty.
#[rustfmt::skip]
const NOTHING: &[&str] = &[
    "n/a", "n.a", "na", "nan", "nil", "no", "none", "not", "nothing", "null", "empty", "tbd",
    "undefined", "unknown", "unspecified", "k.a", "kein", "keine", "aucun", "aucune", "ninguno",
    "ninguna", "nenhum", "nenhuma", "nessuno", "geen", "brak", "нет", "无", "没有", "なし", "없음",
];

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
    NullForDefault { expected: Option<Expected> },
}

/// Mends the value that `mismatch` is about, and says whether it could.
pub(super) fn mend<'t>(node: &Node<'t>, mismatch: &Mismatch, pass: &Pass<'t>) -> bool {
    let same_value = || match (mismatch.cause, mismatch.expected) {
        (Cause::UnknownVariant(variants), _) => {
            respelt(node, variants, pass).or_else(|| retyped(node, Expected::Object, pass))
        }
        (Cause::WrongType(_), Some(expected)) => retyped(node, expected, pass),
        _ => None,
    };
    let no_value = || match node.written {
        Json::Text(text) if mismatch.is_optional && (is_blank(text) || spells_null(text)) => {
            Some(Mended { slip: Slip::TextForNull, meant: Json::Null })
        }
        Json::Null if node.role.get() == KeyRole::Declared => Some(Mended {
            slip: Slip::NullForDefault { expected: mismatch.expected },
            meant: Json::Null,
        }),
        _ => None,
    };
    apply(node, pass, || same_value().or_else(no_value))
}

/// Mends a value that is not of the JSON type `expected`, and says whether it could.
pub(super) fn mend_type<'t>(node: &Node<'t>, expected: Expected, pass: &Pass<'t>) -> bool {
    apply(node, pass, || retyped(node, expected, pass))
}

/// Mends text that differs from one of `variants` only in case or separators, and says whether it
/// could.
#[cfg(feature = "toolbox")]
pub(super) fn mend_spelling<'t>(node: &Node<'t>, variants: &[&'t str], pass: &Pass<'t>) -> bool {
    apply(node, pass, || respelt(node, variants, pass))
}

/// A value is mended at most once.
fn apply<'t>(node: &Node<'t>, pass: &Pass<'t>, read: impl FnOnce() -> Option<Mended<'t>>) -> bool {
    let Some(mended) = node.slip().is_none().then(read).flatten() else { return false };
    node.mended.set(Some(pass.arena.alloc(mended)));
    true
}

fn retyped<'t>(node: &Node<'t>, expected: Expected, pass: &Pass<'t>) -> Option<Mended<'t>> {
    match as_other_type(node, expected, pass) {
        Some(meant) => Some(Mended { slip: Slip::OtherType, meant }),
        None if expected == Expected::Array && is_one_item(node) => Some(Mended {
            slip: Slip::Unlisted,
            meant: Json::array(&[(None, node.written)], node.depth.into(), pass),
        }),
        None => None,
    }
}

fn as_other_type<'t>(node: &Node<'t>, expected: Expected, pass: &Pass<'t>) -> Option<Json<'t>> {
    let integer = |number| Some(Json::Number(pass.arena.alloc_str(&number::whole(number)?)));
    match (node.written, expected) {
        (Json::Number(digits), Expected::Integer) if !number::is_integer(digits) => integer(digits),
        (Json::Number(digits), Expected::String) => {
            // A `Value` has already turned 3.10 into 3.1.
            let is_as_written = pass.has_digits_as_written || number::is_integer(digits);
            is_as_written.then_some(Json::Text(digits))
        }
        (Json::Text(text), Expected::Boolean) => {
            text.to_lowercase().parse().ok().map(Json::boolean)
        }
        (Json::Text(text), Expected::Integer) if is_one_number(text) => integer(text),
        (Json::Text(text), Expected::Number) if is_one_number(text) => {
            number::survives::<f64>(text).then_some(Json::Number(text))
        }
        (Json::Text(text), Expected::ShortNumber) if is_one_number(text) => {
            number::survives::<f32>(text).then_some(Json::Number(text))
        }
        (Json::Text(text), Expected::Array | Expected::Object) => {
            let opener = if expected == Expected::Array { '[' } else { '{' };
            let encoded = Some(text).filter(|text| text.trim_start().starts_with(opener))?;
            syntax::decode(encoded, node.depth.into(), pass)
        }
        _ => None,
    }
}

/// Whether `text` is a number with one reading. "1.200" is not, since much of the world writes
/// twelve hundred that way.
fn is_one_number(text: &str) -> bool {
    let may_be_grouped =
        text.trim_start_matches('-').split_once('.').is_some_and(|(whole, rest)| {
            whole.len() <= 3 && whole != "0" && rest.len() == 3 && number::is_integer(rest)
        });
    syntax::is_number(text) && !may_be_grouped
}

/// Whether the value can only be a list's one item, and not an empty list or several items.
fn is_one_item(node: &Node<'_>) -> bool {
    // `[1, 2]` for a list of lists may be one list or two.
    let is_in_list = node.key.is_none() && node.depth > 0;
    !is_in_list
        && match node.json() {
            Json::Text(text) => {
                let may_be_several = SEPARATORS.iter().any(|separator| text.contains(separator));
                !may_be_several && !may_be_nothing(text) && !text.trim_start().starts_with('[')
            }
            Json::Object(entries) => !entries.is_empty(),
            Json::True | Json::False | Json::Number(_) => true,
            Json::Null | Json::Array(_) | Json::Foreign(_) => false,
        }
}

fn may_be_nothing(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default().to_lowercase();
    !text.contains(char::is_alphanumeric)
        || NOTHING.contains(&first_word.trim_matches(|c: char| !c.is_alphanumeric()))
}

fn respelt<'t>(node: &Node<'t>, variants: &[&'t str], pass: &Pass<'t>) -> Option<Mended<'t>> {
    let other_spelling = |name| variant_named(name, variants).filter(|variant| *variant != name);
    let meant = match node.written {
        Json::Text(name) => Json::Text(other_spelling(name)?),
        Json::Object([only]) => {
            let entry = (Some(other_spelling(only.key?)?), only.written);
            Json::object(&[entry], node.depth.into(), pass)
        }
        _ => return None,
    };
    Some(Mended { slip: Slip::VariantSpelling, meant })
}

/// The variant that is spelt exactly as `name`, or else the only variant that matches it when case
/// and separators are ignored.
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
