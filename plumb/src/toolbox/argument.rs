//! One rule on one argument: finds each value that it is about, and calls the rule's function.

use std::sync::Arc;

use regex::Regex;
use serde_json::Value;

use super::extractors::Reader;
use super::project::{Code, project};
use crate::engine::field::{ByText, ByValue, Number, Numeric, is_blank_text};
use crate::engine::run::{AsSource, Label, Phase, Run, Timing};
use crate::report::{Path, Segment};
use crate::request::{Cues, Origin};
use crate::rules::{self, Fidelity};

pub(super) struct ArgumentRule {
    pub(super) label: Label,
    pub(super) kind: Kind,
    /// The way from the arguments to the value.
    pub(super) steps: Vec<Step>,
    /// Another argument that the rule reads, with the number of steps to the object that has it.
    pub(super) sibling: Option<(usize, String)>,
    /// Whether the schema allows only whole numbers, so that no repair may write a fraction.
    pub(super) is_whole: bool,
    /// Whether the schema allows only text, so that a missing value is filled in as text.
    pub(super) is_text: bool,
    pub(super) is_sensitive: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Step {
    Name(String),
    /// Every item of a list.
    Each,
}

pub(super) enum Kind {
    Verbatim(Vec<Origin>),
    Fidelity { reader: Arc<Reader>, cues: Vec<String>, options: Fidelity },
    Drift { reader: Arc<Reader>, cues: Vec<String> },
    Subject(Arc<Reader>),
    OneOf { texts: Vec<String>, values: Vec<Code> },
    Bounded(Bounds),
    Clamp(Bounds),
    Length(Bounds),
    Pattern(Regex),
    Required,
    Citation { sources: Option<Vec<String>> },
}

pub(super) type Bound = Box<dyn Numeric + Send + Sync>;
pub(super) struct Bounds(pub(super) Option<Bound>, pub(super) Option<Bound>);

impl Bounds {
    pub(super) fn min(&self) -> Option<Number<'_>> {
        self.0.as_ref().map(|bound| bound.number())
    }

    pub(super) fn max(&self) -> Option<Number<'_>> {
        self.1.as_ref().map(|bound| bound.number())
    }
}

impl Kind {
    pub(super) fn timing(&self) -> Timing {
        match self {
            Self::Fidelity { .. } | Self::Drift { .. } => Timing::Reads,
            Self::Clamp(_) => Timing::RepairsLast,
            _ => Timing::Judges,
        }
    }

    /// Whether a rule on a list is about each of its items, and not about the list itself.
    fn reaches_items(&self) -> bool {
        !matches!(self, Self::Length(_) | Self::Required)
    }
}

impl ArgumentRule {
    pub(super) fn run<'r>(&'r self, run: &mut Run<'r>, arguments: &mut Value) {
        run.rule(&self.label, |run, _| self.reach(run, 0, arguments, &Value::Null));
    }

    /// Follows the steps from the one at `at`, which starts at `value`.
    fn reach<'r>(&'r self, run: &mut Run<'r>, at: usize, value: &mut Value, sibling: &Value) {
        let step = self.steps.get(at);
        match (step, value) {
            (Some(Step::Name(name)), Value::Object(members)) => {
                let key = self.sibling.as_ref().filter(|(depth, _)| *depth == at);
                let own_sibling = key.and_then(|(_, key)| members.get(key).cloned());
                let (mut path, mut absent) = (Path::default(), Value::Null);
                path.enclose(Segment::Field(name.clone().into()));
                if self.is_sensitive {
                    path.mark_sensitive(0);
                }
                let member = members.get_mut(name).unwrap_or(&mut absent);
                let sibling = own_sibling.as_ref().unwrap_or(sibling);
                run.field_at(&path, |run| self.reach(run, at + 1, member, sibling));
                if !absent.is_null() {
                    members.insert(name.clone(), absent);
                }
            }
            (Some(Step::Name(_)), _) => {}
            (_, Value::Array(items)) if step.is_some() || self.kind.reaches_items() => {
                let next = at + usize::from(step.is_some());
                // An empty list may lack a value that the request names.
                if items.is_empty() && run.phase != Phase::Repair && self.kind.reaches_items() {
                    self.reach(run, next, &mut Value::Null, sibling);
                }
                run.list(items.len(), |run| {
                    for (index, item) in items.iter_mut().enumerate() {
                        run.item(
                            || Segment::Index(index),
                            |run| self.reach(run, next, item, sibling),
                        );
                    }
                });
            }
            (Some(Step::Each), Value::Null) if !self.kind.reaches_items() => {}
            (Some(Step::Each), value) => self.reach(run, at + 1, value, sibling),
            (None, value) => self.apply(run, value, sibling),
        }
    }

    fn apply<'r>(&'r self, run: &mut Run<'r>, value: &mut Value, sibling: &Value) {
        let label = &self.label;
        let is_text = value.is_string() || value.is_null() && self.is_text;
        // A rule that may write a fraction must see an integer as a float.
        let is_whole = self.is_whole || self.kind.timing() == Timing::Judges && !value.is_f64();

        // Each of these runs `$rule` with `$field` as the value in one Rust type.
        macro_rules! seen_as {
            ($type:ty, |$run:ident, $field:ident| $rule:expr) => {
                project::<$type>($run, label, value, |$run, $field| $rule)
            };
            (|$run:ident, $field:ident| $rule:expr) => {
                match (is_text, is_whole) {
                    (true, _) => seen_as!(String, |$run, $field| $rule),
                    (_, true) => seen_as!(i128, |$run, $field| $rule),
                    _ => seen_as!(f64, |$run, $field| $rule),
                }
            };
        }
        macro_rules! read_by {
            ($reader:expr, |$run:ident, $field:ident, $source:ident| $rule:expr) => {
                match &**$reader {
                    Reader::Terms($source, _) => seen_as!(Code, |$run, $field| $rule),
                    Reader::Quantity($source) => seen_as!(|$run, $field| $rule),
                    Reader::Dates($source) => seen_as!(String, |$run, $field| $rule),
                    Reader::Times($source) => seen_as!(String, |$run, $field| $rule),
                }
            };
        }

        match &self.kind {
            Kind::Verbatim(from) if self.sibling.is_some() => {
                let ids = texts(sibling);
                seen_as!(|run, it| rules::verbatim_within(run, label, &*it, from, &ids));
            }
            Kind::Verbatim(from) => seen_as!(|run, it| rules::verbatim(run, label, &*it, from)),
            Kind::Fidelity { reader, cues, options } => read_by!(reader, |run, it, source| {
                let quote = self.sibling.as_ref().map(|_| sibling.as_str().unwrap_or_default());
                let source = source.as_plumb_extractor(0);
                rules::fidelity(run, label, it, source, self.cues(cues), options, quote);
            }),
            Kind::Drift { reader, cues } => read_by!(reader, |run, it, source| {
                rules::drift(run, label, &*it, source.as_plumb_extractor(0), self.cues(cues));
            }),
            Kind::Subject(reader) => {
                let Reader::Terms(terms, _) = &**reader else { return };
                let terms = terms.as_plumb_extractor(0);
                match is_text {
                    true => seen_as!(String, |run, it| rules::subject(run, label, &*it, terms)),
                    false => seen_as!(bool, |run, it| rules::subject(run, label, &*it, terms)),
                }
            }
            Kind::OneOf { texts, .. } if is_text => {
                seen_as!(String, |run, it| rules::one_of(run, label, &*it, ByText(texts)));
            }
            Kind::OneOf { values, .. } => {
                seen_as!(Code, |run, it| rules::one_of(run, label, &*it, ByValue(values)));
            }
            Kind::Bounded(bounds) => {
                seen_as!(|run, it| rules::bounded(run, label, &*it, bounds.min(), bounds.max()));
            }
            Kind::Clamp(bounds) => {
                seen_as!(|run, it| rules::clamp(run, label, it, bounds.min(), bounds.max()));
            }
            Kind::Length(bounds) => {
                let (min, max) = (bounds.min(), bounds.max());
                match value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len())) {
                    Some(count) => rules::length(run, label, &vec![(); count], min, max),
                    None => seen_as!(String, |run, it| rules::length(run, label, &*it, min, max)),
                }
            }
            Kind::Pattern(regex) => {
                seen_as!(String, |run, it| rules::pattern(run, label, &*it, regex));
            }
            Kind::Required => {
                let present = Some(&*value).filter(|value| !value.is_null());
                rules::required(run, label, &present, |it, _| {
                    it.as_str().is_some_and(is_blank_text)
                });
            }
            Kind::Citation { sources } => {
                let cited = texts(sibling);
                let support = match sources {
                    Some(sources) => {
                        rules::retrieved_citations(run, label, &cited, ByText(sources))
                    }
                    None => rules::citations(run, &cited),
                };
                seen_as!(String, |run, it| rules::requires_citation(run, label, &*it, support));
            }
        }
    }

    fn cues<'r>(&'r self, words: &'r [String]) -> Cues<'r> {
        Cues::owned(words).named(last_name(&self.steps))
    }
}

pub(super) fn last_name(steps: &[Step]) -> &str {
    let name = steps.iter().rev().find_map(|step| match step {
        Step::Name(name) => Some(name.as_str()),
        Step::Each => None,
    });
    name.unwrap_or_default()
}

/// The text or the number that a sibling holds, or each of a list of them.
fn texts(sibling: &Value) -> Vec<String> {
    match sibling {
        Value::String(text) => vec![text.clone()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}
