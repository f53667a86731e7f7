//! Turns the notes on a tree into findings and paths.

use super::budget::Budget;
use super::tree::{Name, Node};
use super::{Expected, ParseErrorKind, slip};
use crate::report::{Finding, Path, Segment, Severity, Value};

/// The slips and unknown keys at and beneath `node`, which is `depth` down, in the order written.
pub(super) fn findings(
    node: &Node<'_>,
    depth: usize,
    budget: &Budget,
    out: &mut Vec<Finding>,
) -> Result<(), ParseErrorKind> {
    if let Some(now) = node.mended.get() {
        let kind = |kind: Expected| Value::Scalar(kind.noun().to_owned());
        let was = slip::kind(node.written()).map_or(Value::Null, kind);
        let slip = Finding::correction("was written as another JSON type", was, kind(now));
        budget.count_segments(depth);
        out.push(Finding { check: "parse.slip".into(), ..slip });
    }
    for member in node.members() {
        let before = out.len();
        if node.is_object() && member.name.get() == Name::Unknown {
            budget.count_segments(depth + 1);
            out.push(flag("parse.unknown_key", "is not a key that the type reads"));
        } else {
            findings(member, depth + 1, budget, out)?;
        }
        budget.holds()?;
        out[before..].iter_mut().for_each(|finding| finding.path.enclose(segment(node, member)));
    }
    Ok(())
}

pub(super) fn unchecked() -> Finding {
    flag("parse.unchecked", "is too intricate to check every key")
}

fn flag(check: &'static str, wording: &'static str) -> Finding {
    Finding { check: check.into(), ..Finding::new(Severity::Flag, wording) }
}

/// The path to the last node of `trail` and on to `last`, with nothing that the model wrote.
pub(super) fn path(trail: &[&Node<'_>], last: Option<Segment>) -> Path {
    let mut path = Path::default();
    let outer = trail.array_windows().rev().map(|[parent, member]| segment(parent, member));
    last.into_iter().chain(outer).for_each(|segment| path.enclose(segment));
    path.without_keys()
}

fn segment<'t>(parent: &Node<'t>, member: &Node<'t>) -> Segment {
    if !parent.is_object() {
        return Segment::Index(parent.members().element_offset(member).unwrap_or_default());
    }
    match member.name.get() {
        Name::Declared => Segment::Field(member.key.to_string().into()),
        Name::Unknown => Segment::Unknown(member.key.as_ref().into()),
        Name::Data => Segment::Hidden,
    }
}
