use std::collections::HashMap;

use plumb::{Guard, Plumb, SchemaError, schema, schema_or_abstention};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::read;

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
struct Disk {
    gb: u32,
    zone: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    /// Adds a disk.
    Attach(Disk),
    Batch {
        #[serde(default)]
        steps: Vec<Action>,
    },
    Stop,
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
struct Job {
    id: u8,
    spare: Option<Disk>,
    #[serde(flatten)]
    action: Action,
}

#[test]
fn a_struct_is_its_own_root() {
    let root = schema::<Disk>().unwrap();
    assert_eq!(root["required"], json!(["gb", "zone"]));
    assert_eq!(root["properties"]["zone"]["type"], json!(["string", "null"]));
}

#[test]
fn anything_else_goes_in_an_envelope_that_parsing_takes_off() {
    assert_eq!(schema::<Action>().unwrap()["required"], json!(["plumb_answer"]));
    assert_eq!(read(r#"{"plumb_answer":{"action":"stop"}}"#), (Action::Stop, vec![]));
    let choices = &schema_or_abstention::<Disk>().unwrap()["properties"]["plumb_answer"]["anyOf"];
    assert_eq!(choices[1]["properties"]["abstained"]["description"], "Always: true");
}

#[test]
fn each_choice_of_a_flattened_enum_has_the_fields_beside_it() {
    let choices = &schema::<Job>().unwrap()["properties"]["plumb_answer"]["anyOf"];
    assert_eq!(choices[0]["required"], json!(["action", "id", "spare", "gb", "zone"]));
}

#[test]
fn what_strict_mode_cannot_say_is_an_error() {
    assert_eq!(schema::<HashMap<String, u8>>(), Err(SchemaError::Map));
    assert_eq!(schema::<HashMap<u8, u8>>(), Err(SchemaError::Map));
    assert_eq!(schema::<Vec<Value>>(), Err(SchemaError::AnyValue));
    assert_eq!(schema::<Value>(), Err(SchemaError::AnyValue));
    assert_eq!(schema::<(u8, bool)>(), Err(SchemaError::Keyword("prefixItems")));
}

fn keys(object: &Value) -> Vec<&str> {
    object["properties"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn properties_keep_their_declared_order_after_the_tag() {
    #[derive(Deserialize, JsonSchema)]
    #[serde(tag = "tool", content = "input")]
    #[expect(dead_code, reason = "only its schema matters")]
    enum Call {
        Move { to: String, from: String, at: u8 },
    }
    let variant = &schema::<Call>().unwrap()["properties"]["plumb_answer"]["anyOf"][0];
    assert_eq!(keys(variant), ["tool", "input"]);
    assert_eq!(keys(&variant["properties"]["input"]), ["to", "from", "at"]);
    let variant = &schema::<Job>().unwrap()["properties"]["plumb_answer"]["anyOf"][1];
    assert_eq!(keys(variant), ["action", "id", "spare", "steps"]);
}

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Speed {
    /// Within a week.
    Slow,
    Fast,
}

#[test]
fn what_may_be_absent_may_be_null() {
    #[derive(Debug, Deserialize, JsonSchema, PartialEq)]
    struct Parcel {
        #[serde(default = "one")]
        boxes: u8,
        speed: Option<Speed>,
        #[serde(flatten)]
        disk: Option<Disk>,
    }
    fn one() -> u8 {
        1
    }

    let properties = &schema::<Parcel>().unwrap()["properties"];
    let words = "Minimum: 0\nMaximum: 255\nDefault, if null: 1";
    assert_eq!(properties["boxes"], json!({"type": ["integer", "null"], "description": words}));
    let speeds = json!({"type": "string", "enum": ["fast", "slow"]});
    let words = "- slow: Within a week.";
    assert_eq!(
        properties["speed"],
        json!({"anyOf": [speeds, {"type": "null"}], "description": words})
    );
    assert_eq!(properties["gb"]["type"], json!(["integer", "null"]));
    assert_eq!(
        read(r#"{"boxes":null,"speed":null,"gb":null,"zone":null}"#),
        (Parcel { boxes: 1, speed: None, disk: None }, vec!["slip boxes".into()])
    );
}

#[test]
fn a_guard_tells_the_model_its_literal_limits() {
    #[derive(Plumb, Deserialize, JsonSchema)]
    #[serde(tag = "op", rename_all = "snake_case", rename_all_fields = "camelCase")]
    enum Change {
        Grow {
            /// The new size.
            #[plumb(bounded(min = 10, max = 500))]
            size_gb: u8,
            #[plumb(one_of = ["ssd", "hdd"])]
            media: Option<Vec<String>>,
        },
        Shrink {
            #[plumb(one_of = [8, 16])]
            size_gb: u32,
        },
    }
    let root = Guard::<Change>::new().schema().unwrap();
    let field = |variant: usize, name: &str| {
        root["properties"]["plumb_answer"]["anyOf"][variant]["properties"][name].clone()
    };
    assert_eq!(field(0, "sizeGb")["description"], "The new size.\nMinimum: 10\nMaximum: 255");
    assert_eq!(field(0, "media")["anyOf"][0]["items"]["enum"], json!(["ssd", "hdd"]));
    assert_eq!(field(1, "sizeGb")["enum"], json!([8, 16]));
    assert_eq!(field(1, "sizeGb")["description"], "Minimum: 0");
}
