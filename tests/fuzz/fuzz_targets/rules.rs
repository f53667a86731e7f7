//! Loading a rule file. The input is the rules of the tool `t` as TOML. It may go on with `§` and
//! the arguments of a call, and with another `§` and a request.

#![no_main]

use plumb::{Failure, Outcome, ToolCall, Toolbox};
use serde_json::json;

const ARGUMENTS: &str =
    r#"{"s": "Oslo", "i": 2, "n": 2.5, "b": true, "l": [{"s": "a"}], "x": [1]}"#;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.split('§');
    let rules = format!("format = 1\n[tools.t]\n{}", parts.next().unwrap_or_default());
    let Ok(rules) = toml::from_str(&rules) else { return };
    let properties = json!({
        "s": {"type": "string"}, "i": {"type": "integer"}, "n": {"type": ["number", "null"]},
        "b": {"type": "boolean"}, "e": {"enum": ["a_b", "c"]}, "x": {},
        "d": {"type": "string", "format": "date"}, "l": {"type": "array", "items": {"$ref": "#"}},
    });
    let tools = json!([{"name": "t", "inputSchema": {"type": "object", "properties": properties}}]);
    let toolbox = match Toolbox::new(&tools).unwrap().with_rules(&rules) {
        Ok(toolbox) => toolbox,
        Err(error) => return assert!(!error.to_string().contains('\u{1b}')),
    };

    let call = ToolCall::new("t", parts.next().unwrap_or(ARGUMENTS));
    let request = parts.next().unwrap_or("2 TB in Oslo");
    match toolbox.check(&call, request) {
        Ok(Outcome::Proceed(arguments)) => {
            let again = toolbox.check(&ToolCall::new("t", &*arguments), request);
            assert!(again.is_ok(), "checked arguments are refused");
        }
        Err(error) if matches!(error.failure(), Failure::Blocked(_)) => {
            assert!(!error.violations().iter().any(|it| it.message().contains("rule panicked")));
        }
        _ => {}
    }
});
