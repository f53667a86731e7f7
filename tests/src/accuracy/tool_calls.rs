//! Arguments that models wrote for tools that list their choices.

use std::path::Path;

use plumb::{Gazetteer, Rule, Rules};
use serde::Deserialize;
use serde_json::Value;

use super::field::Output;
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Call {
    request: String,
    #[serde(default)]
    argument: String,
    choices: Option<Vec<Value>>,
    gold: Vec<Value>,
    model_value: Value,
    /// How many recorded runs wrote this value.
    models: usize,
    #[serde(default)]
    default: Value,
}

struct Tool {
    terms: Gazetteer<String>,
    choices: Vec<String>,
}

impl Call {
    /// A value as the field holds it. The tool's default is the same as leaving it out.
    fn held(&self, value: &Value) -> Option<String> {
        text(value).filter(|value| Some(value) != text(&self.default).as_ref())
    }

    fn is_gold(&self, value: Option<&str>) -> bool {
        let value = self.held(&value.into());
        self.gold.iter().any(|gold| self.held(gold) == value)
    }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

/// Leaves out the choices that cannot be terms, such as "" or the second of "a" and "A".
fn tool(choices: &[Value]) -> Result<Tool, plumb::BuildError> {
    let choices: Vec<String> = choices.iter().filter_map(text).collect();
    let build = |terms: &[&String]| {
        Gazetteer::builder().terms(terms.iter().map(|&term| (term, term.clone()))).build()
    };
    let mut terms = Vec::new();
    for choice in &choices {
        terms.push(choice);
        if build(&terms).is_err() {
            terms.pop();
        }
    }
    Ok(Tool { terms: build(&terms)?, choices })
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let [mut right, mut broken, mut alarms, mut wrong, mut fixed, mut raised] = [0; 6];
    for call in lines::<Call>(path)? {
        let Some(choices) = call.choices.as_deref().filter(|all| !all.is_empty()) else { continue };
        let tool = tool(choices).map_err(|cause| Error::new(path, cause))?;
        let field = || Output::FIELDS.fields.key(call.argument.clone());
        let rules = Rules::new()
            .with(Rule::fidelity(field(), |tool: &Tool| &tool.terms))
            .with(Rule::one_of(field(), |tool: &Tool| &tool.choices));
        let run = |value: Option<String>| {
            let mut output = Output::new(&call.argument, value, "");
            let report = rules.plumb(&mut output, &call.request, &tool);
            (output.fields.remove(&call.argument).flatten(), report)
        };
        let was_right = call.is_gold(call.held(&call.model_value).as_deref());
        let (value, report) = run(call.held(&call.model_value));
        let is_right = call.is_gold(value.as_deref());
        let names_default =
            || text(&call.default).is_some() && run(text(&call.default)).1.is_clean();
        let finding = report.flags().chain(report.blocks()).next();
        let finding = finding.filter(|_| value.is_some() || !names_default());

        *if was_right { &mut right } else { &mut wrong } += call.models;
        let (count, miss) = match (was_right, is_right, finding) {
            (true, false, _) => (&mut broken, Some("broken")),
            (true, true, Some(_)) => (&mut alarms, Some("alarm")),
            (false, true, _) => (&mut fixed, None),
            (false, false, Some(_)) => (&mut raised, None),
            (_, _, None) => continue,
        };
        *count += call.models;
        if let Some(miss) = miss {
            let message = finding.map(|finding| finding.message().to_string()).unwrap_or_default();
            let values = format!("{} of {:?}", call.model_value, tool.choices);
            sheet.miss(miss, format!("{}\t{values}\t{message}\t{}", call.models, call.request));
        }
    }

    sheet.count("tool_calls_right", right);
    sheet.count("tool_calls_broken", broken);
    sheet.percent("tool_calls_alarms_percent", alarms, right);
    sheet.count("tool_calls_wrong", wrong);
    sheet.count("tool_calls_fixed", fixed);
    sheet.percent("tool_calls_fixed_or_raised_percent", fixed + raised, wrong);
    Ok(())
}
