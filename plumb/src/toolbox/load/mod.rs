//! Reads a rule file, and checks each rule against the schema of its tool.

mod options;

use std::sync::Arc;

use serde_json::Value;

use self::options::{RULES, Scope, TEXT_OR_NUMBER, Written, kinds};
use super::Tool;
use super::argument::{ArgumentRule, Kind, Step, last_name};
use super::error::Entry;
use super::extractors::{Extractors, Reader};
use super::rules::ToolRules;
use crate::json::{Shape, ToolSpec};

const FORMAT: u64 = 1;

pub(super) fn read(file: &Entry<'_>, tools: &mut [Tool]) -> Option<()> {
    match file.get("format").map(|format| format.value) {
        Some(format) if *format == FORMAT => {}
        Some(other) => file.mistake(format!(
            "the file has format {other}, and this release of Plumb reads format {FORMAT}"
        ))?,
        None => _ = file.mistake::<()>(format!("`format = {FORMAT}` is missing")),
    }
    file.allow(&["format", "vocabularies", "quantities", "dates", "tools"]);
    let listed: Vec<String> = tools.iter().map(|tool| tool.spec.name.clone()).collect();
    let listed: Vec<&str> = listed.iter().map(String::as_str).collect();
    let mut scope = Scope { extractors: Extractors::read(file), tools: &listed };
    tools.iter_mut().for_each(|tool| tool.rules = ToolRules::default());
    for (name, entry) in file.get("tools").iter().flat_map(Entry::members) {
        match tools.iter_mut().find(|tool| tool.spec.name == name) {
            Some(tool) => tool.rules = tool_rules(&tool.spec, &entry, &mut scope),
            None => _ = entry.unknown::<()>("tool", name, &listed),
        }
    }
    Some(())
}

fn tool_rules(tool: &ToolSpec, entry: &Entry<'_>, scope: &mut Scope<'_>) -> ToolRules {
    entry.allow(&["consent", "once", "terms", "arguments"]);
    let (name, root) = (&tool.name, Shape::of(&tool.schema));
    let rule = |key, options| Written::of(entry.get(key)?, options);
    let consent = rule("consent", &["severity"]).map(|it| it.label(format!("consent.{name}")));
    let once = rule("once", &["arguments", "severity"]).map(|rule| {
        let keys = rule.main().map(|keys| keys.items()).unwrap_or_default();
        let keys = keys.iter().filter_map(|key| {
            let (name, known) = (key.read::<&str>()?, root.names());
            known
                .contains(&name)
                .then(|| name.to_owned())
                .or_else(|| key.unknown("argument", name, &known))
        });
        (rule.label(format!("once.{name}")), keys.collect())
    });
    let terms = rule("terms", &["terms", "severity"]).and_then(|rule| {
        Some((
            rule.label(format!("action.{name}")),
            scope.extractors.of_terms(&rule.needed_main()?)?,
        ))
    });

    let (mut arguments, mut secrets) = (Vec::new(), Vec::new());
    for (path, entry) in entry.get("arguments").iter().flat_map(Entry::members) {
        if let Some(argument) = Argument::find(path, &entry, &root) {
            secrets.extend(entry.option("sensitive").unwrap_or(false).then(|| argument.names()));
            arguments.push((argument.rules(&entry, scope), argument));
        }
    }
    arguments.sort_by_key(|(_, argument)| argument.positions.clone());
    for (rules, argument) in &mut arguments {
        let is_sensitive = secrets.iter().any(|secret| argument.names().starts_with(secret));
        rules.iter_mut().for_each(|rule| rule.is_sensitive = is_sensitive);
    }
    let mut arguments: Vec<_> = arguments.into_iter().map(|(rules, _)| rules).collect();
    tell_apart(entry, &mut arguments);
    arguments.iter_mut().for_each(|rules| share_cues_with_drift(rules));
    ToolRules { arguments, terms, consent, once, has_sensitive: !secrets.is_empty() }
}

/// Two arguments with the same extractor and cues would both claim a value that is meant for one.
/// A schema implies that for a start and an end, so dates and times get their own names as cues.
fn tell_apart(tool: &Entry<'_>, arguments: &mut [Vec<ArgumentRule>]) {
    let readers = arguments.iter().flatten().filter_map(|rule| match &rule.kind {
        Kind::Fidelity { reader, cues, .. } => {
            Some((reader.clone(), cues.clone(), rule.steps.clone()))
        }
        _ => None,
    });
    let readers: Vec<_> = readers.collect();
    for ArgumentRule { kind, steps, .. } in arguments.iter_mut().flatten() {
        let Kind::Fidelity { reader, cues, .. } = kind else { continue };
        let is_shared = readers.iter().any(|(theirs, their_cues, their_steps)| {
            Arc::ptr_eq(reader, theirs) && cues == their_cues && steps != their_steps
        });
        let name = last_name(steps);
        if is_shared && cues.is_empty() && matches!(**reader, Reader::Dates(_) | Reader::Times(_)) {
            cues.push(name.replace('_', " "));
        } else if is_shared {
            tool.mistake::<()>(format!(
                "`{name}` shares an extractor: give it its own `introduced_by`"
            ));
        }
    }
}

/// The place in a schema that a path such as `items[*].id` names.
struct Argument<'s> {
    steps: Vec<Step>,
    /// The shape at the start of each step, and then that of the argument itself.
    shapes: Vec<Shape<'s>>,
    /// The position of each name among the properties of its object.
    positions: Vec<usize>,
}

impl<'s> Argument<'s> {
    fn find(path: &str, entry: &Entry<'_>, root: &Shape<'s>) -> Option<Self> {
        let mut argument =
            Self { steps: Vec::new(), shapes: vec![root.clone()], positions: Vec::new() };
        // A property may have a dot in its own name.
        let parts =
            if root.property(path).is_some() { vec![path] } else { path.split('.').collect() };
        for part in parts {
            let (name, known) = (part.trim_end_matches("[*]"), argument.shape().names());
            let Some(shape) = argument.shape().property(name) else {
                return match argument.shape().types().contains(&"array") {
                    true => entry.mistake(format!(
                        "`{name}` is inside a list: write `[*]` after the list's name"
                    )),
                    false => entry.unknown("argument", name, &known),
                };
            };
            argument.positions.extend(known.iter().position(|known| *known == name));
            argument.push(Step::Name(name.to_owned()), shape);
            for _ in part[name.len()..].matches("[*]") {
                if !argument.shape().may_be(&["array"]) {
                    return entry.mistake(format!("`{name}` is not a list, so it takes no `[*]`"));
                }
                argument.push(Step::Each, argument.shape().items());
            }
        }
        Some(argument)
    }

    fn push(&mut self, step: Step, shape: Shape<'s>) {
        self.steps.push(step);
        self.shapes.push(shape);
    }

    fn shape(&self) -> &Shape<'s> {
        &self.shapes[self.steps.len()]
    }

    fn names(&self) -> Vec<Step> {
        self.steps.iter().filter(|step| **step != Step::Each).cloned().collect()
    }

    fn rules(&self, entry: &Entry<'_>, scope: &mut Scope<'_>) -> Vec<ArgumentRule> {
        entry.allow(&[&RULES.map(|(name, ..)| name)[..], &["sensitive"]].concat());
        let mut rules = Vec::new();
        for (name, types, options) in RULES {
            let Some(entry) = entry.get(name) else { continue };
            let shape = match name {
                "length" | "required" => self.shape().clone(),
                _ => self.shape().innermost(),
            };
            if !types.is_empty() && !shape.may_be(types) {
                let (takes, has) = (types.join(" or "), shape.types().join(" or "));
                entry.mistake::<()>(format!(
                    "this rule needs the type {takes}, and the argument is {has}"
                ));
                continue;
            }
            // A list of tables gives the same rule several times.
            let is_repeated = entry.value.get(0).is_some_and(Value::is_object);
            let entries = if is_repeated { entry.items() } else { vec![entry] };
            for rule in entries.into_iter().filter_map(|entry| Written::of(entry, options)) {
                let sibling = self.sibling(&rule);
                for kind in kinds(name, &rule, &shape, scope).unwrap_or_default() {
                    rules.push(ArgumentRule {
                        label: rule.label(format!("{name}.{}", last_name(&self.steps))),
                        kind,
                        steps: self.steps.clone(),
                        sibling: sibling.clone(),
                        is_whole: !shape.may_be(&["number"]),
                        is_text: !shape.may_be(&["integer", "number", "boolean"]),
                        is_sensitive: false,
                    });
                }
            }
        }
        rules
    }

    /// The argument that a rule names beside its own, in the nearest object that declares it.
    fn sibling(&self, rule: &Written<'_>) -> Option<(usize, String)> {
        let entry = match rule.main_option {
            "field" => rule.needed_main()?,
            _ => rule.entry.get("within").or_else(|| rule.entry.get("confirmed_by"))?,
        };
        let name: &str = entry.read()?;
        let holders = &self.shapes[..self.steps.len()];
        let Some(depth) = holders.iter().rposition(|holder| holder.property(name).is_some()) else {
            return entry.unknown(
                "argument",
                name,
                &Vec::from_iter(holders.iter().flat_map(Shape::names)),
            );
        };
        if self.steps[depth] == Step::Name(name.to_owned()) {
            return entry.mistake("this must name another argument");
        } else if !holders[depth].property(name)?.innermost().may_be(TEXT_OR_NUMBER) {
            return entry.mistake(format!("`{name}` holds neither text nor a number"));
        }
        Some((depth, name.to_owned()))
    }
}

/// `drift` must read the same mentions as the `fidelity` beside it.
fn share_cues_with_drift(rules: &mut [ArgumentRule]) {
    let mut shared = Vec::new();
    for rule in rules {
        match &mut rule.kind {
            Kind::Fidelity { cues, .. } => shared.clone_from(cues),
            Kind::Drift { cues, .. } if cues.is_empty() => cues.clone_from(&shared),
            _ => {}
        }
    }
}
