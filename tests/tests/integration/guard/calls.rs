//! Tool calls in, and tools out.

use std::fmt::Debug;

use plumb::{
    Failure, Finish, Guard, GuardError, Outcome, ParseErrorKind, Plumb, SchemaError, SharedGuard,
    ToolCall,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::parse_error;

macro_rules! tools {
    ($name:ident $(, $($tagging:tt)*)?) => {
        #[derive(Debug, Deserialize, JsonSchema, Plumb)]
        #[serde(rename_all = "snake_case" $(, $($tagging)*)?)]
        enum $name {
            /// Changes the size of a disk.
            ResizeDisk {
                #[plumb(bounded(max = 100))]
                gb: u32,
                zone: Option<String>,
            },
            Stop,
        }
    };
}
tools!(External);
tools!(Internal, tag = "tool");
tools!(Adjacent, tag = "name", content = "arguments");

/// The value and its findings, as text.
fn check<T: DeserializeOwned + Plumb + Debug>(call: &ToolCall) -> Result<String, GuardError> {
    let (value, report) = match Guard::<T>::new().check(call, "", &())? {
        Outcome::Proceed(it) => (format!("{:?}", *it), it.report().clone()),
        Outcome::Review(it) => (format!("{:?}", it.value()), it.report().clone()),
        Outcome::Abstained(_) => panic!("the guard allows no abstention"),
    };
    Ok(report.findings().fold(value, |text, finding| text + " " + finding.check()))
}

fn in_every_tagging(call: &ToolCall) -> [Result<String, GuardError>; 3] {
    [check::<External>(call), check::<Internal>(call), check::<Adjacent>(call)]
}

#[track_caller]
fn assert_reads(call: ToolCall, want: &str) {
    assert_eq!(in_every_tagging(&call).map(Result::unwrap), [want; 3]);
}

#[test]
fn arguments_in_any_form_leave_no_finding() {
    let (value, want) = (json!({"gb": 20}), "ResizeDisk { gb: 20, zone: None }");
    let (text, map) = (value.to_string(), value.as_object().unwrap().clone());
    assert_reads(ToolCall::new("resize_disk", text.as_str()), want);
    assert_reads(ToolCall::new("resize_disk", &text), want);
    assert_reads(ToolCall::new("resize_disk", json!(text)), want);
    assert_reads(ToolCall::new("resize_disk", &value), want);
    assert_reads(ToolCall::new("resize_disk", Some(&map)), want);
    assert_reads(ToolCall::new("resize_disk", map), want);
    for nothing in ["", " ", "{}", "null", "\u{feff}", "\u{feff}null"] {
        assert_reads(ToolCall::new("stop", nothing), "Stop");
    }
    assert_reads(ToolCall::new("stop", None::<Map<String, Value>>), "Stop");
}

#[test]
fn slips_and_unknown_keys_are_found_in_arguments() {
    let resized = |findings| format!("ResizeDisk {{ gb: 20, zone: None }} {findings}");
    assert_reads(ToolCall::new("resize_disk", r#"{"gb":"20"}"#), &resized("parse.slip"));
    assert_reads(ToolCall::new("resizeDisk", r#"{"gb":20}"#), &resized("parse.slip"));
    assert_reads(ToolCall::new("resize_disk", r#""{\"gb\":20}""#), &resized("parse.slip"));
    assert_reads(
        ToolCall::new("resize_disk", r#"{"gb":20,"zoen":1}"#),
        &resized("parse.unknown_key"),
    );
    assert_reads(ToolCall::new("stop", r#"{"force":true}"#), "Stop parse.unknown_key");
}

#[test]
fn arguments_cannot_name_another_tool() {
    let call = ToolCall::new("resize_disk", r#"{"gb":1,"tool":"stop"}"#);
    let error = check::<Internal>(&call).unwrap_err();
    assert_eq!(parse_error(&error), Some(ParseErrorKind::DuplicateKey));
    assert_eq!(check::<Internal>(&ToolCall::new("stop", r#"{"tool":"stop"}"#)).unwrap(), "Stop");
}

#[test]
fn an_unknown_tool_is_told_the_declared_ones_and_is_not_quoted() {
    for error in in_every_tagging(&ToolCall::new("zebra", "{")).map(Result::unwrap_err) {
        assert!(matches!(error.failure(), Failure::UnknownTool { .. }));
        assert_eq!(
            error.correction(),
            "This call was not run:\n\
             - there is no tool of that name; choose from `resize_disk`, `stop`\n\
             Correct it and call again, or ask the user."
        );
        assert!(!format!("{error} {error:?}").contains("zebra"));
    }
}

#[test]
fn cut_off_arguments_are_never_run() {
    for error in in_every_tagging(&ToolCall::new("resize_disk", r#"{"gb": 2"#)) {
        let error = error.unwrap_err();
        assert_eq!(parse_error(&error), Some(ParseErrorKind::Truncated));
        assert_eq!(error.payload(), Some(r#"{"gb": 2"#));
    }
    for error in in_every_tagging(&ToolCall::new("stop", "").finish(Finish::CutOff)) {
        assert!(matches!(error.unwrap_err().failure(), Failure::CutOff));
    }
}

#[test]
fn a_blocked_call_gives_its_rule_and_not_its_value() {
    for error in in_every_tagging(&ToolCall::new("resize_disk", r#"{"gb":7391}"#)) {
        let text = error.unwrap_err().correction();
        assert!(text.contains("bounded.") && !text.contains("7391"), "{text}");
    }
}

#[test]
fn a_correction_lists_the_variants_after_an_unknown_one() {
    let error = Guard::<Internal>::new().check(r#"{"tool":"zebra"}"#, "", &()).unwrap_err();
    assert!(error.correction().contains("variants; choose from `resize_disk`, `stop`\n"));
}

#[test]
fn each_variant_is_a_tool_whatever_the_tagging() {
    let listed = [
        Guard::<External>::new().tools(),
        Guard::<Internal>::new().tools(),
        SharedGuard::<Adjacent>::new().tools(),
    ];
    for tools in listed {
        let tools = tools.unwrap();
        let tool = |name| tools.iter().find(|tool| tool.name == name).unwrap();
        assert_eq!(tools.len(), 2);
        assert_eq!(tool("resize_disk").description, "Changes the size of a disk.");
        assert_eq!(
            tool("resize_disk").schema,
            json!({
                "type": "object",
                "properties": {
                    "gb": {"type": "integer", "description": "Minimum: 0\nMaximum: 100"},
                    "zone": {"type": ["string", "null"]},
                },
                "required": ["gb", "zone"],
                "additionalProperties": false,
            })
        );
        assert_eq!(tool("stop").schema["properties"], json!({}));
    }
}

#[test]
fn a_struct_is_one_tool_and_an_untagged_enum_is_none() {
    #[derive(Debug, Deserialize, JsonSchema)]
    enum Mode {
        Fast,
    }
    /// Copies a disk.
    #[derive(Debug, Deserialize, JsonSchema, Plumb)]
    struct CopyDisk {
        mode: Mode,
        gb: u32,
    }
    #[derive(Debug, Deserialize, JsonSchema, Plumb)]
    #[serde(untagged)]
    enum Either {
        Size { gb: u32 },
    }

    let tools = Guard::<CopyDisk>::new().tools().unwrap();
    assert_eq!((&*tools[0].name, &*tools[0].description), ("CopyDisk", "Copies a disk."));
    let call = |name| ToolCall::new(name, r#"{"mode":"Fast","gb":1}"#);
    assert_eq!(check::<CopyDisk>(&call("copy_disk")).unwrap(), "CopyDisk { mode: Fast, gb: 1 }");
    assert!(check::<CopyDisk>(&call("wipe_disk")).is_err());
    assert_eq!(Guard::<Either>::new().tools(), Err(SchemaError::NotTools));
    assert!(check::<Either>(&call("Size")).is_err());
}

#[test]
fn one_shared_guard_serves_contexts_that_borrow() {
    struct Desk<'a> {
        orders: &'a [String],
    }
    #[derive(Debug, Deserialize, Plumb)]
    #[plumb(context = Desk<'_>)]
    enum Tool {
        Refund {
            #[plumb(one_of = "orders")]
            order: String,
        },
    }
    static GUARD: SharedGuard<Tool> = SharedGuard::new();

    let call = ToolCall::new("Refund", r#"{"order":"A-17"}"#);
    for (order, is_known) in [("A-17", true), ("B-2", false)] {
        let orders = [order.to_owned()];
        assert_eq!(GUARD.check(&call, "", &Desk { orders: &orders }).is_ok(), is_known);
    }
}

#[test]
fn a_variant_that_holds_no_object_has_it_in_an_envelope() {
    #[derive(Debug, Deserialize, JsonSchema, Plumb)]
    #[serde(tag = "name", content = "arguments")]
    enum Tool {
        Wait(Option<u32>),
        Say(String),
    }
    let tools = Guard::<Tool>::new().tools().unwrap();
    assert!(tools.iter().all(|tool| tool.schema["required"] == json!(["plumb_answer"])));
    let read = |name, value| check::<Tool>(&ToolCall::new(name, json!({"plumb_answer": value})));
    assert_eq!(read("Wait", json!(5)).unwrap(), "Wait(Some(5))");
    assert_eq!(read("Say", json!("{}")).unwrap(), r#"Say("{}")"#);
}

#[test]
fn a_failed_call_is_asked_for_again() {
    let first = ToolCall::new("resize_disk", r#"{"gb":500}"#);
    let outcome = Guard::<Adjacent>::new().reask(first, "", &(), |correction| {
        assert!(correction.text().starts_with("This call was not run:"));
        Ok(ToolCall::new("stop", ""))
    });
    assert!(matches!(outcome, Ok(Outcome::Proceed(tool)) if matches!(*tool, Adjacent::Stop)));
}

#[test]
fn a_namespace_and_what_a_broken_stream_leaves_are_slips() {
    let want = "ResizeDisk { gb: 20, zone: None } parse.slip";
    for name in ["functions.resize_disk", "default_api:resize_disk", "Tools/ResizeDisk"] {
        assert_reads(ToolCall::new(name, r#"{"gb":20}"#), want);
    }
    for arguments in [r#"{}{"gb":20}"#, r#"{"gb":20}{}"#, "{\"gb\":20}\n{\"gb\": 20}{\"gb\":20}"] {
        assert_reads(ToolCall::new("resize_disk", arguments), want);
    }
    assert_reads(ToolCall::new("stop", "{}{}"), "Stop parse.slip");
    for call in [
        ToolCall::new("other_server.stop", ""),
        ToolCall::new("resize_disk", r#"{"gb":20}{"gb":21}"#),
        ToolCall::new("resize_disk", r#"{"gb":20}{"gb":20"#),
    ] {
        assert!(in_every_tagging(&call).iter().all(Result::is_err));
    }
}

#[test]
fn a_call_may_be_written_as_a_reply() {
    fn read<T: DeserializeOwned + Debug>(reply: &str) -> String {
        let parsed = plumb::parse::<T>(reply).unwrap();
        assert_eq!(parsed.report.flags().count(), 0);
        format!("{:?}", parsed.value)
    }
    let resized = "ResizeDisk { gb: 20, zone: None }";
    for (reply, want) in [
        (r#"{"name":"resize_disk","parameters":{"gb":20}}"#, resized),
        (r#"{"type":"function","name":"functions.resize_disk","args":"{\"gb\":20}"}"#, resized),
        (r#"<|python_tag|>{"name":"stop","parameters":{}}"#, "Stop"),
    ] {
        let read = [read::<External>(reply), read::<Internal>(reply), read::<Adjacent>(reply)];
        assert_eq!(read, [want; 3]);
    }
    let two_tools = r#"{"name":"resize_disk","parameters":{"tool":"stop"}}"#;
    assert!(plumb::parse::<Internal>(two_tools).is_err());
}

#[test]
fn a_call_in_xml_or_python_is_sent_to_the_tool_calling_interface() {
    let is_sent = |reply: &str| {
        let error = Guard::<Adjacent>::new().check(reply, "", &()).unwrap_err();
        error.correction().contains("use the tool-calling interface")
    };
    for reply in [
        "<function=resize_disk><parameter=gb>20</parameter></function>",
        r#"<invoke name="resize_disk"><parameter name="gb">20</parameter></invoke>"#,
        "<resize_disk><gb>20</gb></resize_disk>",
        "[resize_disk(gb=20)]",
        "```python\nprint(default_api.stop())\n```",
    ] {
        assert!(is_sent(reply), "{reply}");
    }
    assert!(!is_sent("I would rather not (sorry).") && !is_sent(r#"{"name":"f(x=1)"}"#));
}

#[test]
fn errors_and_corrections_name_an_argument_as_the_model_knows_it() {
    for arguments in [r#"{"gb":500}"#, r#"{"gb":"lots"}"#, "{}"] {
        for error in in_every_tagging(&ToolCall::new("resize_disk", arguments)) {
            let error = error.unwrap_err();
            assert!(error.correction().contains("- `gb`"), "{}", error.correction());
            assert!(
                !error.to_string().contains("arguments") && !error.to_string().contains("disk")
            );
        }
    }
}

#[test]
fn what_openai_refuses_is_not_in_a_tool() {
    #[derive(Deserialize, JsonSchema, Plumb)]
    enum Dotted {
        #[serde(rename = "disk.stop")]
        Stop,
    }
    #[derive(Deserialize, JsonSchema, Plumb)]
    struct Screen {
        #[plumb(one_of = ["13\"", "none"])]
        size: String,
    }
    assert_eq!(Guard::<Dotted>::new().tools(), Err(SchemaError::ToolName));
    assert_eq!(
        Guard::<Screen>::new().tools().unwrap()[0].schema["properties"]["size"],
        json!({"type": "string", "description": r#"One of: ["13\"","none"]"#})
    );
}
