//! Whole calls of logged conversations, under the `tools.json` and `rules.toml` beside the log.

use std::collections::HashMap;
use std::path::Path;

use jiff::civil::Date;
use plumb::{Conversation, Outcome, Request, Toolbox};
use serde::Deserialize;
use serde_json::Value;

use super::{Error, Sheet, document, lines};

#[derive(Deserialize)]
struct Case {
    today: Option<Date>,
    messages: Value,
    /// For the id of each call that is scored, "right" or what is wrong with it.
    labels: HashMap<String, String>,
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let toolbox = toolbox(path)?;
    let (mut right, mut stopped, mut changed, mut wrong, mut caught) = (0, 0, 0, 0, 0);
    for case in lines::<Case>(path)? {
        let conversation = Conversation::from_json(&case.messages);
        let conversation = conversation.map_err(|cause| Error::new(path, cause))?;
        let request = case.today.into_iter().fold(Request::from(&conversation), Request::today);
        for call in conversation.calls() {
            let Some(label) = case.labels.get(call.id()) else { continue };
            let passed = match toolbox.check(&call.into(), request.before(call)) {
                Ok(Outcome::Proceed(arguments)) => Some(arguments),
                _ => None,
            };
            let is_right = label == "right";
            if is_right {
                right += 1;
                stopped += usize::from(passed.is_none());
                changed += passed.iter().filter(|it| it.report().corrections().count() > 0).count();
            } else {
                wrong += 1;
                caught += usize::from(passed.is_none());
            }
            if is_right == passed.is_none() {
                sheet.miss(if is_right { "calls stopped" } else { "calls silent" }, call.id());
            }
        }
    }
    sheet.count("calls_right", right);
    sheet.count("calls_right_stopped", stopped);
    sheet.count("calls_right_changed", changed);
    sheet.count("calls_wrong", wrong);
    sheet.count("calls_wrong_stopped", caught);
    Ok(())
}

fn toolbox(log: &Path) -> Result<Toolbox, Error> {
    let (tools, rules) = (log.with_file_name("tools.json"), log.with_file_name("rules.toml"));
    let toolbox = Toolbox::new(&document(&tools)?).map_err(|cause| Error::new(&tools, cause))?;
    let text = std::fs::read_to_string(&rules).map_err(|cause| Error::new(&rules, cause))?;
    let file = toml::from_str(&text).map_err(|cause| Error::new(&rules, cause))?;
    toolbox.with_rules(&file).map_err(|cause| Error::new(&rules, cause))
}
