//! Runs the rules of one tool, in the order in which the derive would.

use std::sync::Arc;

use serde_json::Value;

use super::Tool;
use super::argument::{ArgumentRule, Kind, Step};
use super::extractors::Reader;
use crate::engine::field::Access;
use crate::engine::run::{AsSource, Label, Phase, Round, Run, Timing};
use crate::rules;

#[derive(Default)]
pub(super) struct ToolRules {
    /// The rules of each argument, in the order of the schema.
    pub(super) arguments: Vec<Vec<ArgumentRule>>,
    pub(super) terms: Option<(Label, Arc<Reader>)>,
    pub(super) consent: Option<Label>,
    /// With the arguments that identify a call, or none for all of them.
    pub(super) once: Option<(Label, Vec<String>)>,
    pub(super) has_sensitive: bool,
}

impl ToolRules {
    pub(super) fn first_phase(&self) -> Phase {
        let timings: Vec<Timing> =
            self.arguments.iter().flatten().map(|it| it.kind.timing()).collect();
        Phase::first(&timings)
    }

    /// The path of each argument with `fidelity` that is in no list.
    pub(super) fn quoted_paths(&self) -> Vec<Vec<String>> {
        let name = |step: &Step| match step {
            Step::Name(name) => Some(name.clone()),
            Step::Each => None,
        };
        let rules = self.arguments.iter().flatten();
        let quoted = rules.filter(|rule| matches!(rule.kind, Kind::Fidelity { .. }));
        quoted.filter_map(|rule| rule.steps.iter().map(name).collect()).collect()
    }
}

pub(super) fn walk<'r>(arguments: Access<'_, Value>, tool: &'r Tool, run: &mut Run<'r>) {
    let Access::Writable(arguments) = arguments else { unreachable!("a guard owns its output") };
    let (ToolRules { terms, consent, once, .. }, phase) = (&tool.rules, run.phase);
    let consent = |run: &mut Run<'r>, round| {
        if let Some(label) = consent.as_ref().filter(|_| phase == Phase::Judge) {
            run.rule(label, |run, label| rules::consent(run, label, round));
        }
    };
    consent(run, Round::Opening);
    for rules in &tool.rules.arguments {
        for round in phase.rounds() {
            for rule in rules.iter().filter(|rule| rule.kind.timing().is_due(phase, round)) {
                rule.run(run, arguments);
            }
        }
    }
    if phase != Phase::Judge {
        return;
    }
    if let Some((label, reader)) = terms
        && let Reader::Terms(terms, _) = &**reader
    {
        run.rule(label, |run, label| rules::action(run, label, terms.as_plumb_extractor(0)));
    }
    consent(run, Round::Main);
    if let Some((label, keys)) = once {
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        run.rule(label, |run, label| rules::once(run, label, &[&tool.spec.name], &keys, || None));
    }
    // No type keeps a repair within the schema, so the repaired arguments are checked again.
    if run.has_repaired_since(0) {
        run.findings.extend(tool.violations(arguments));
    }
}
