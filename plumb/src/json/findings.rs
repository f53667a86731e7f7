//! Turns the notes on a tree into findings, and a mismatch into an error.

use super::budget::Budget;
use super::mismatch::{Cause, Mismatch};
use super::slip::Slip;
use super::syntax::Extension;
use super::tree::{Doubt, Json, KeyRole, Node};
use super::{Expected, ParseError, ParseErrorKind as Kind};
use crate::report::{Finding, Path, Segment, Severity, Value};

/// The finding for a slip. `was` and `now` are names of forms, such as `string`, and never values.
pub(super) fn slip(wording: &'static str, was: &str, now: &str) -> Finding {
    let form = |form: &str| Value::Scalar(form.to_owned());
    Finding { check: "parse.slip".into(), ..Finding::correction(wording, form(was), form(now)) }
}

pub(super) fn flag(check: &'static str, wording: &'static str) -> Finding {
    Finding { check: check.into(), ..Finding::new(Severity::Flag, wording) }
}

pub(super) fn unknown_key() -> Finding {
    flag("parse.unknown_key", "is not a key that the type reads")
}

pub(super) fn omission() -> Finding {
    flag("parse.omission", "has a comment that may stand for content that was left out")
}

pub(super) fn extension(extension: Extension) -> Finding {
    let (wording, was) = match extension {
        Extension::TrailingComma => ("had a trailing comma", "trailing comma"),
        Extension::Comment => ("had a comment", "comment"),
        Extension::Omission => return omission(),
        Extension::SingleQuotes => ("had a string in single quotes", "single quotes"),
        Extension::BareKey => ("had a key without quotes", "bare key"),
        Extension::RawLineBreak => ("had a raw line break or tab in a string", "raw line break"),
        Extension::PythonLiteral => ("had Python's True, False or None", "Python literal"),
    };
    slip(wording, was, "JSON")
}

/// Adds the findings at and beneath `node`, in the order written.
pub(super) fn collect(
    node: &Node<'_>,
    budget: &Budget,
    out: &mut Vec<Finding>,
) -> Result<(), Kind> {
    if node.slip().is_some() || node.doubt.get().is_some() {
        let slip = node.slip().map(|slip| of_slip(slip, node));
        for finding in slip.into_iter().chain(node.doubt.get().map(of_doubt)) {
            budget.count_finding(node.depth.into())?;
            out.push(finding);
        }
    }
    for (index, member) in node.members().iter().enumerate() {
        let before = out.len();
        if member.role.get() == KeyRole::Unknown {
            budget.count_finding(member.depth.into())?;
            out.push(unknown_key());
        } else {
            collect(member, budget, out)?;
        }
        out[before..].iter_mut().for_each(|it| it.path.enclose(segment(index, member)));
    }
    Ok(())
}

fn of_slip(kind: Slip, node: &Node<'_>) -> Finding {
    let noun = |json: Json<'_>| json.kind().map_or("null", Expected::noun);
    let (was, now) = (noun(node.written), noun(node.json()));
    match kind {
        Slip::OtherType => slip("was written as another JSON type", was, now),
        Slip::Unlisted => slip("was one item, and is read as a list of one", was, now),
        Slip::VariantSpelling => {
            slip("differed from its variant in case or separators", was, "variant")
        }
        Slip::TextForNull => slip("was text that stands for no value", was, now),
        Slip::NullForDefault { .. } => slip("was null, and takes its default", was, "default"),
    }
}

fn of_doubt(doubt: Doubt) -> Finding {
    match doubt {
        Doubt::NullOrText => flag("parse.null_or_text", "is text that may stand for no value"),
        Doubt::SimilarKeys => {
            flag("parse.similar_keys", "has two keys that may be the same once parsed")
        }
    }
}

pub(super) fn duplicate_key(root: &Node<'_>, trail: &[usize]) -> ParseError {
    // The type may never have read the repeated key, so it takes the role of the first occurrence.
    let (object, repeat) = (root.at(&trail[..trail.len() - 1]), root.at(trail));
    if let Some(first) = repeat.key.and_then(|key| object.entry(key)) {
        repeat.role.set(first.role.get());
    }
    ParseError::at(Kind::DuplicateKey, path(root, trail, None), None)
}

/// The error for `mismatch`. If a value was mended and still refused, the error describes the value
/// as the model wrote it.
pub(super) fn error(root: &Node<'_>, mismatch: &Mismatch) -> ParseError {
    let is_unlisted =
        |length: &usize| root.at(&mismatch.trail[..*length]).slip() == Some(Slip::Unlisted);
    if let Some(length) = (0..=mismatch.trail.len()).find(is_unlisted) {
        let path = path(root, &mismatch.trail[..length], None);
        return ParseError::at(Kind::WrongType, path, Some(Expected::Array));
    }
    let culprit = root.at(&mismatch.trail);
    // An integer past 64 bits reaches its visitor as a float.
    let is_out_of_range = mismatch.expected.is_some() && culprit.json().kind() == mismatch.expected;
    let (kind, field, expected) = match mismatch.cause {
        Cause::WrongType(_) if !is_out_of_range => (Kind::WrongType, None, mismatch.expected),
        Cause::WrongType(_) | Cause::WrongValue => (Kind::InvalidValue, None, mismatch.expected),
        Cause::WrongLength => (Kind::WrongLength, None, Some(Expected::Array)),
        Cause::Missing(field) => match culprit.entry(field).and_then(Node::slip) {
            Some(Slip::NullForDefault { expected }) => (Kind::WrongType, Some(field), expected),
            _ => (Kind::MissingField, Some(field), None),
        },
        Cause::Duplicate(field) => (Kind::DuplicateKey, Some(field), None),
        Cause::UnknownKey => (Kind::UnknownKey, None, None),
        Cause::UnknownVariant(_) => (Kind::InvalidValue, None, Some(Expected::Variant)),
        Cause::NotOneVariant => (Kind::WrongType, None, Some(Expected::Variant)),
        Cause::Custom | Cause::Poison | Cause::Wants(_) => {
            (Kind::InvalidValue, None, mismatch.expected)
        }
        Cause::Spent => (Kind::TooComplex, None, None),
    };
    let error = ParseError::at(kind, path(root, &mismatch.trail, field), expected);
    match mismatch.cause {
        Cause::UnknownVariant(variants) => error.with_variants(variants),
        _ => error,
    }
}

/// The path along `trail` and on to `field`, with nothing in it that the model wrote.
fn path(root: &Node<'_>, trail: &[usize], field: Option<&'static str>) -> Path {
    let outer = trail.iter().zip(root.along(trail)).map(|(&index, member)| segment(index, member));
    let segments: Vec<_> = outer.chain(field.map(|name| Segment::Field(name.into()))).collect();
    let mut path = Path::default();
    segments.into_iter().rev().for_each(|segment| path.enclose(segment));
    path.without_keys()
}

fn segment(index: usize, member: &Node<'_>) -> Segment {
    match (member.key, member.role.get()) {
        (None, _) => Segment::Index(index),
        (Some(key), KeyRole::Declared) => Segment::Field(key.to_owned().into()),
        (Some(key), KeyRole::Unknown) => Segment::Unknown(key.into()),
        (Some(_), KeyRole::Data) => Segment::Hidden,
    }
}
