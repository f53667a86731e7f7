//! Tools that are known only at run time.

mod like_the_derive;
mod loading;
mod rules;
mod schemas;

use plumb::{Failure, GuardError, Outcome, Report, Request, ToolCall, Toolbox};
use serde_json::{Value, json};

/// A toolbox with the one tool `t`, which has these properties, and these lines of rules for it.
fn toolbox(properties: Value, rules: &str) -> Toolbox {
    let tools = json!([{"name": "t", "inputSchema": {"type": "object", "properties": properties}}]);
    let rules = toml::from_str(&format!("format = 1\n[tools.t]\n{rules}")).unwrap();
    Toolbox::new(&tools).unwrap().with_rules(&rules).unwrap()
}

fn report<T>(result: &Result<Outcome<T>, GuardError>) -> &Report {
    match result.as_ref().map_err(GuardError::failure) {
        Ok(Outcome::Proceed(it)) => it.report(),
        Ok(Outcome::Review(it)) => it.report(),
        Err(Failure::Blocked(it)) => it.report(),
        Ok(Outcome::Abstained(_)) => panic!("nothing allows an abstention"),
        Err(failure) => panic!("{failure}"),
    }
}

/// The checked arguments, which are null if the call is blocked, and a line for each finding.
fn check<'a>(
    toolbox: &Toolbox,
    (name, arguments): (&str, Value),
    request: impl Into<Request<'a>>,
) -> (Value, Vec<String>) {
    let result = toolbox.check(&ToolCall::new(name, arguments), request);
    let findings = report(&result).findings();
    let lines =
        findings.map(|it| format!("{} {} {}", it.severity(), it.check(), it.path())).collect();
    match result {
        Ok(Outcome::Proceed(it)) => (it.into_inner(), lines),
        Ok(Outcome::Review(it)) => (it.approve().into_inner(), lines),
        _ => (Value::Null, lines),
    }
}
