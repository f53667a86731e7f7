//! A call against its tool's schema.

use plumb::{Failure, Finish, ToolCall, Toolbox};
use serde_json::{Value, json};

use super::{check, toolbox};

fn disk() -> Toolbox {
    let schema = json!({
        "type": "object",
        "properties": {
            "gb": {"type": "integer", "maximum": 100},
            "tier": {"anyOf": [{"$ref": "#/$defs/tier"}, {"type": "null"}]},
            "tags": {"type": "array", "items": {"type": "string"}},
            "day": {"type": "string", "format": "date"},
            "id": {"type": ["string", "integer"]},
            "zone": {"type": ["string", "null"]},
            "quotas": {"type": "object", "additionalProperties": {"type": "integer"}},
            "place": {"type": "object", "properties": {"row": {"type": "integer"}}},
        },
        "required": ["gb"],
        "$defs": {"tier": {"enum": ["very_fast", "slow"]}},
    });
    Toolbox::new(&json!([{"name": "resize", "input_schema": schema}])).unwrap()
}

#[test]
fn slips_are_mended_where_the_schema_says_what_a_value_should_be() {
    let written = json!({"gb": "20", "tier": "Very fast", "tags": 7, "day": null, "id": "3", "place": "{\"row\": 1.0}"});
    let (value, findings) = check(&disk(), ("resize", written), "");
    assert_eq!(
        value,
        json!({"gb": 20, "tier": "very_fast", "tags": ["7"], "id": "3", "place": {"row": 1}})
    );
    assert!(findings.len() == 7 && findings.iter().all(|it| it.starts_with("correct parse.slip")));

    let (value, findings) = check(&disk(), ("functions.resize", json!("{}{gb: 1, tier: '',}")), "");
    assert_eq!((value, findings.len()), (json!({"gb": 1, "tier": null}), 6));
}

#[test]
fn an_undeclared_argument_is_flagged_and_further_down_the_schema_decides() {
    let written = json!({"gb": 1, "zoen": "b", "zone": "None", "place": {"rack": 2}});
    let flags = ["flag parse.unknown_key zoen", "flag parse.null_or_text zone"];
    assert_eq!(
        check(&disk(), ("resize", written.clone()), ""),
        (written, flags.map(Into::into).into())
    );
}

#[test]
fn a_broken_schema_blocks_with_a_correction_that_quotes_nothing() {
    for (arguments, want) in [
        (json!({}), "`gb`: is missing (schema.required)"),
        (json!({"gb": 7391}), "`gb`: is above the maximum of 100"),
        (json!({"gb": "zebra"}), "`gb`: has the wrong type: expected integer"),
        (json!({"gb": 1, "tier": "zebra"}), r#"choose from ["very_fast","slow"]"#),
        (json!({"gb": 1, "tags": "N/A"}), "`tags`: has the wrong type"),
        (json!({"gb": 1, "day": "zebra"}), "expected a date, as YYYY-MM-DD"),
        (json!({"gb": 1, "quotas": {"zebra": [7391]}}), "`quotas[*]`: has the wrong type"),
        (json!([7391]), "the arguments are not an object"),
        (json!(r#"{"gb": 7391"#), "stops before it is complete"),
        (json!(r#"{"gb": 1, "gb": 7391}"#), "`gb` is given more than once"),
    ] {
        let error = disk().check(&ToolCall::new("resize", arguments), "").unwrap_err();
        let shown = format!("{} {error} {error:?}", error.correction());
        assert!(
            shown.contains(want) && !shown.contains("zebra") && !shown.contains("7391"),
            "{shown}"
        );
    }
}

#[test]
fn an_unlisted_tool_and_a_cut_off_call_are_refused() {
    let error = disk().check(&ToolCall::new("grow", "{}"), "").unwrap_err();
    assert!(error.correction().contains("no tool of that name; choose from `resize`"));
    let cut_off = ToolCall::new("resize", r#"{"gb": 1}"#).finish(Finish::CutOff);
    assert!(matches!(disk().check(&cut_off, "").unwrap_err().failure(), Failure::CutOff));
    assert_eq!(disk().tool_name("functions.Resize"), Some("resize"));
}

#[test]
fn a_schema_that_refers_to_itself_is_checked_at_any_depth() {
    let tree = toolbox(json!({"n": {"type": "integer"}, "next": {"$ref": "#"}}), "");
    let (value, _) = check(&tree, ("t", json!({"next": {"next": {"n": "1"}}})), "");
    assert_eq!(value, json!({"next": {"next": {"n": 1}}}));
    let endless =
        toolbox(json!({"n": {"anyOf": [{"$ref": "#/properties/n"}, {"type": "integer"}]}}), "");
    assert_eq!(check(&endless, ("t", json!({"n": 1})), "").0, json!({"n": 1}));
    assert_eq!(check(&tree, ("t", Value::Null), ""), (json!({}), vec![]));
}
