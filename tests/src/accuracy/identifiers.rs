//! Scores `verbatim` on the identifiers that models wrote in tool calls.

use std::path::Path;

use plumb::Plumb;
use serde::Deserialize;
use serde_json::Value;

use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    kind: String,
    request: String,
    gold: Vec<Value>,
    model_value: Value,
    default: Value,
    /// How many runs wrote this value.
    models: usize,
}

#[derive(Plumb)]
struct Call {
    #[plumb(verbatim)]
    identifier: String,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let (mut right, mut alarms, mut wrong, mut raised) = (0, 0, 0, 0);
    for case in lines::<Case>(path)? {
        // A value that is absent, or is the tool's default, is not the model's to justify.
        if case.kind != "identifier" || [&Value::Null, &case.default].contains(&&case.model_value) {
            continue;
        }
        let identifier = text(&case.model_value);
        let is_right = case.gold.iter().any(|gold| text(gold) == identifier);
        let mut call = Call { identifier };
        let is_raised = call.plumb(&case.request, &()).findings().len() > 0;
        let (total, found) =
            if is_right { (&mut right, &mut alarms) } else { (&mut wrong, &mut raised) };
        *total += case.models;
        *found += if is_raised { case.models } else { 0 };
        if is_right == is_raised {
            let kind = if is_right { "identifier alarm" } else { "identifier passed" };
            sheet.miss(kind, format_args!("{} in {}", call.identifier, case.request));
        }
    }
    sheet.count("identifiers_right", right);
    sheet.percent("identifiers_alarms_percent", alarms, right);
    sheet.count("identifiers_wrong", wrong);
    sheet.count("identifiers_wrong_raised", raised);
    Ok(())
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
