use std::collections::HashMap;

use plumb::{SchemaError, schema, schema_or_abstention};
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

#[derive(Debug, Deserialize, JsonSchema, PartialEq)]
struct Folder {
    /// The folders inside.
    inner: Vec<Folder>,
}

/// Checks what strict modes ask of every subschema.
fn assert_strict(root: &Value, schema: &Value) {
    for keyword in ["oneOf", "allOf", "default", "format", "const"] {
        assert_eq!(schema.get(keyword), None, "{root:#}");
    }
    if let Some(reference) = schema["$ref"].as_str() {
        assert!(root.pointer(&reference[1..]).is_some(), "{root:#}");
        assert_eq!(schema.as_object().unwrap().len(), 1, "{root:#}");
    }
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["required"], Value::from_iter(properties.keys().cloned()), "{root:#}");
        assert_eq!((&schema["additionalProperties"], schema.get("anyOf")), (&json!(false), None));
    }
    let named = ["properties", "$defs"].into_iter().filter_map(|key| schema[key].as_object());
    let choices = schema["anyOf"].as_array().into_iter().flatten();
    for inner in named.flat_map(|map| map.values()).chain(choices).chain(schema.get("items")) {
        assert_strict(root, inner);
    }
}

#[test]
fn every_schema_is_strict_with_an_object_at_its_root() {
    fn check<T: JsonSchema>() {
        for root in [schema::<T>().unwrap(), schema_or_abstention::<T>().unwrap()] {
            assert_eq!((&root["type"], root.get("anyOf")), (&json!("object"), None), "{root:#}");
            assert_strict(&root, &root);
        }
    }
    check::<Disk>();
    check::<Action>();
    check::<Job>();
    check::<Folder>();
    check::<Vec<Option<Job>>>();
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
    assert_eq!(choices[1]["properties"]["abstained"]["enum"], json!([true]));
}

#[test]
fn each_choice_of_a_flattened_enum_has_the_fields_beside_it() {
    let choices = &schema::<Job>().unwrap()["properties"]["plumb_answer"]["anyOf"];
    assert_eq!(choices[0]["required"], json!(["action", "gb", "id", "spare", "zone"]));
}

#[test]
fn what_strict_mode_cannot_say_is_an_error() {
    assert_eq!(schema::<HashMap<String, u8>>(), Err(SchemaError::Map));
    assert_eq!(schema::<HashMap<u8, u8>>(), Err(SchemaError::Map));
    assert_eq!(schema::<Vec<Value>>(), Err(SchemaError::AnyValue));
    assert_eq!(schema::<Value>(), Err(SchemaError::AnyValue));
    assert_eq!(schema::<(u8, bool)>(), Err(SchemaError::Keyword("prefixItems")));
}
