//! Reads the options of one rule.

use std::cmp::Ordering::Greater;

use jiff::civil::{Date, DateTime, Time};
use serde_json::Value;

use crate::engine::field::Number;
use crate::engine::field::dates::Today;
use crate::engine::run::Label;
use crate::json::Shape;
use crate::report::Severity;
use crate::request::{Origin, Role};
use crate::rules::{CorrectWhen, Fidelity};
use crate::toolbox::argument::{Bound, Bounds, Kind};
use crate::toolbox::error::Entry;
use crate::toolbox::extractors::Extractors;
use crate::toolbox::project::Code;

const TEXT: &[&str] = &["string"];
pub(super) const TEXT_OR_NUMBER: &[&str] = &["string", "integer", "number"];
const SCALAR: &[&str] = &["string", "integer", "number", "boolean"];

/// Each rule on an argument: its name, the types that it works on, and its options. If a rule's
/// value is not a table, it is the value of the first option.
#[rustfmt::skip]
pub(super) const RULES: [(&str, &[&str], &[&str]); 11] = [
    ("verbatim", TEXT_OR_NUMBER, &["from", "within", "severity"]),
    ("fidelity", SCALAR, &[
        "extractor", "on_mismatch", "on_missing", "on_ambiguous", "on_unresolved", "introduced_by",
        "confirmed_by", "correct_when",
    ]),
    ("drift", SCALAR, &["extractor", "introduced_by", "severity"]),
    ("subject", &["boolean", "string"], &["terms", "severity"]),
    ("one_of", SCALAR, &["values", "severity"]),
    ("bounded", TEXT_OR_NUMBER, &["min", "max", "severity"]),
    ("clamp", TEXT_OR_NUMBER, &["min", "max"]),
    ("length", &["string", "array", "object"], &["min", "max", "severity"]),
    ("pattern", TEXT, &["regex", "severity"]),
    ("required", &[], &["severity"]),
    ("requires_citation", TEXT, &["field", "sources", "severity"]),
];

const OUTCOMES: [(&str, Severity); 3] =
    [("correct", Severity::Correct), ("flag", Severity::Flag), ("block", Severity::Block)];
const ALARMS: &[(&str, Severity)] = OUTCOMES.split_at(1).1;

/// What a rule may name, besides the arguments of its own tool.
pub(super) struct Scope<'a> {
    pub(super) extractors: Extractors,
    pub(super) tools: &'a [&'a str],
}

/// A rule as it is written: `true`, a table of options, or the value of its first option.
pub(super) struct Written<'a> {
    pub(super) entry: Entry<'a>,
    pub(super) main_option: &'static str,
}

impl<'a> Written<'a> {
    /// `None` if the rule is switched off with `false`.
    pub(super) fn of(entry: Entry<'a>, options: &[&'static str]) -> Option<Self> {
        match entry.value {
            Value::Bool(false) => return None,
            Value::Bool(true) => {}
            Value::Object(_) => entry.allow(&[options, &["name", "message"]].concat()),
            _ if ["severity", "min"].contains(&options[0]) => {
                entry.mistake("expected `true`, or a table of options")?;
            }
            _ => {}
        }
        Some(Self { entry, main_option: options[0] })
    }

    pub(super) fn main(&self) -> Option<Entry<'a>> {
        match self.entry.value {
            Value::Bool(_) | Value::Object(_) => self.entry.get(self.main_option),
            _ => Some(self.entry.clone()),
        }
    }

    pub(super) fn needed_main(&self) -> Option<Entry<'a>> {
        self.main().or_else(|| self.entry.needed(self.main_option))
    }

    pub(super) fn label(&self, default_name: String) -> Label {
        Label {
            name: self.entry.option("name").unwrap_or(default_name).into(),
            message: self.entry.option::<String>("message").map(Into::into),
            severity: self.entry.word("severity", ALARMS),
        }
    }
}

/// A rule gives two kinds only where a `date-time` implies both dates and times.
pub(super) fn kinds(
    name: &str,
    rule: &Written<'_>,
    shape: &Shape<'_>,
    scope: &mut Scope<'_>,
) -> Option<Vec<Kind>> {
    let (entry, Scope { extractors, tools }) = (&rule.entry, scope);
    let kind = match name {
        "fidelity" | "drift" => {
            let (cues, options) =
                (entry.option::<Vec<String>>("introduced_by").unwrap_or_default(), fidelity(entry));
            let readers = match rule.main() {
                Some(name) => vec![extractors.named(&name)?],
                None => extractors.implied(entry, shape)?,
            };
            if !readers.iter().all(|reader| reader.fits(shape)) {
                return entry.mistake("the argument's type cannot hold what this extractor reads");
            }
            let kind = |reader| match name {
                "drift" => Kind::Drift { reader, cues: cues.clone() },
                _ => Kind::Fidelity { reader, cues: cues.clone(), options },
            };
            return Some(readers.into_iter().map(kind).collect());
        }
        "verbatim" => Kind::Verbatim(match rule.main() {
            Some(from) if from.value.as_array().is_some_and(Vec::is_empty) => {
                from.mistake("the list is empty")?
            }
            Some(from) => from.items().iter().filter_map(|it| origin(it, tools)).collect(),
            None => vec![Role::User.into()],
        }),
        "subject" => Kind::Subject(extractors.of_terms(&rule.needed_main()?)?),
        "one_of" => {
            let values: Vec<Value> = rule.needed_main()?.read()?;
            if !values.iter().all(|value| shape.may_hold(Shape::type_of(value))) {
                return entry.mistake("the argument's type cannot hold all of these values");
            }
            let texts = values.iter().filter_map(|it| it.as_str().map(str::to_owned)).collect();
            Kind::OneOf { texts, values: values.into_iter().map(Code).collect() }
        }
        "bounded" => Kind::Bounded(bounds(entry, shape.may_be(TEXT))?),
        "clamp" => Kind::Clamp(bounds(entry, shape.may_be(TEXT))?),
        "length" => Kind::Length(bounds(entry, false)?),
        "pattern" => match regex::Regex::new(rule.needed_main()?.read()?) {
            Ok(regex) => Kind::Pattern(regex),
            Err(error) => entry.mistake(error.to_string().lines().last().unwrap_or_default())?,
        },
        "required" => Kind::Required,
        _ => Kind::Citation { sources: entry.option("sources") },
    };
    Some(vec![kind])
}

fn fidelity(entry: &Entry<'_>) -> Fidelity {
    let default = Fidelity::DEFAULT;
    let unresolved =
        [("silent", None), ("flag", Some(Severity::Flag)), ("block", Some(Severity::Block))];
    let occasions = [("asked", CorrectWhen::Asked), ("named", CorrectWhen::Named)];
    Fidelity {
        on_mismatch: entry.word("on_mismatch", &OUTCOMES).unwrap_or(default.on_mismatch),
        on_missing: entry.word("on_missing", &OUTCOMES).unwrap_or(default.on_missing),
        on_ambiguous: entry.word("on_ambiguous", ALARMS).unwrap_or(default.on_ambiguous),
        on_unresolved: entry.word("on_unresolved", &unresolved).unwrap_or(default.on_unresolved),
        correct_when: entry.word("correct_when", &occasions).unwrap_or(default.correct_when),
    }
}

fn origin(entry: &Entry<'_>, tools: &[&str]) -> Option<Origin> {
    let written: &str = entry.read()?;
    Some(match (written, written.strip_prefix("tool:")) {
        (_, Some(tool)) if tools.contains(&tool) => Origin::tool(tool.to_owned()),
        (_, Some(tool)) => entry.unknown("tool", tool, tools)?,
        ("user", _) => Role::User.into(),
        ("tool", _) => Role::Tool.into(),
        ("assistant", _) => Role::Assistant.into(),
        ("system", _) => Role::System.into(),
        _ => entry.unknown("role", written, &["user", "tool", "assistant", "system"])?,
    })
}

fn bounds(entry: &Entry<'_>, may_be_moment: bool) -> Option<Bounds> {
    let [min, max] = ["min", "max"].map(|key| entry.get(key));
    if min.is_none() && max.is_none() {
        return entry.mistake("needs `min`, `max` or both");
    }
    let [min, max] = [min, max].map(|entry| bound(&entry?, may_be_moment));
    let bounds = Bounds(min, max);
    match bounds.min().zip(bounds.max()).and_then(|(min, max)| min.compare(max)) {
        Some(Greater) => entry.mistake("`min` is above `max`"),
        _ => Some(bounds),
    }
}

fn bound(entry: &Entry<'_>, may_be_moment: bool) -> Option<Bound> {
    // TOML hands over a date without quotes as a table with one private key.
    let value = entry.value.get("$__toml_private_datetime").unwrap_or(entry.value);
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Some(match text.as_str() {
        _ if Number::Text(&text).is_finite() => Box::new(text),
        _ if !may_be_moment => entry.mistake("expected a number")?,
        "today" => Box::new(Today),
        _ if let Ok(instant) = text.parse::<jiff::Timestamp>() => Box::new(instant),
        _ if let Ok(time) = text.parse::<DateTime>()
            && text.contains(':') =>
        {
            Box::new(time)
        }
        _ if let Ok(date) = text.parse::<Date>() => Box::new(date),
        _ if let Ok(time) = text.parse::<Time>() => Box::new(time),
        _ => entry.mistake("expected a number, an ISO date or time, or `today`")?,
    })
}
