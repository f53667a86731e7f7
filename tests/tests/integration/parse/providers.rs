//! Generated schemas against each provider's stated rules, and against the parser.
//!
//! The rules are those in the source of the providers' Python SDKs: `lib/_pydantic.py` in `openai`,
//! `lib/_parse/_transform.py` in `anthropic`, and `response_json_schema` in `google-genai`.

#![expect(dead_code, reason = "the types are only ever described and parsed")]

use std::fmt::Debug;

use plumb::{Guard, Outcome, Plumb, ToolCall, schema, schema_or_abstention};
use proptest::prelude::*;
use proptest::strategy::{Union, ValueTree};
use proptest::test_runner::TestRunner;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Speed {
    /// Within a week.
    Slow,
    NextDay,
}

/// Where to.
#[derive(Debug, Deserialize, JsonSchema)]
struct Address {
    #[schemars(length(min = 1, max = 40), regex(pattern = "."))]
    street: String,
    floor: u8,
    #[serde(default)]
    bells: Vec<i16>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Payment {
    Points(u32),
    Card { number: String, monthly: Option<bool> },
    Voucher { code: String },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "by")]
enum Carrier {
    Post { class: Speed },
    Hand,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Parcel {
    kg: f32,
    speed: Option<Speed>,
    #[serde(default)]
    fragile: bool,
    from: Option<Address>,
    pay: Option<Payment>,
    #[serde(flatten)]
    to: Address,
    #[serde(flatten)]
    carrier: Option<Carrier>,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Folder {
    /// The folders inside.
    inner: Vec<Folder>,
}

macro_rules! tools {
    ($name:ident $(, $($tagging:tt)*)?) => {
        #[derive(Debug, Deserialize, JsonSchema, Plumb)]
        $(#[serde($($tagging)*)])?
        enum $name {
            Send(Parcel),
            Reroute(Carrier),
            File(Folder),
            Hold {
                #[plumb(one_of = [1, 7])]
                days: u8,
                #[serde(default)]
                note: String,
            },
            List {},
            Cancel,
            /// Hands over to a person.
            Escalate,
        }
    };
}
tools!(External);
tools!(Internal, tag = "tool");
tools!(Adjacent, tag = "tool", content = "input", rename = "Renamed");

/// The keywords that all three name.
const KEYWORDS: [&str; 11] = [
    "$defs",
    "$ref",
    "additionalProperties",
    "anyOf",
    "description",
    "enum",
    "format",
    "items",
    "properties",
    "required",
    "type",
];

fn assert_taken_by_every_provider(root: &Value) {
    assert_eq!((&root["type"], root.get("anyOf")), (&json!("object"), None), "{root:#}");
    assert_subschema(root, root);
}

fn assert_subschema(root: &Value, schema: &Value) {
    let keywords = schema.as_object().unwrap();
    assert!(keywords.keys().all(|keyword| KEYWORDS.contains(&keyword.as_str())), "{schema}");
    // Anthropic: every schema says what it is, in one way.
    let ways = ["type", "anyOf", "$ref"].iter().filter(|way| keywords.contains_key(**way));
    assert_eq!(ways.count(), 1, "{schema}");
    // OpenAI and Gemini: a reference stands alone.
    if let Some(reference) = schema["$ref"].as_str() {
        assert!(root.pointer(&reference[1..]).is_some() && keywords.len() == 1, "{schema}");
    }
    // OpenAI: objects are closed, and every property is required.
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["required"], Value::from_iter(properties.keys().cloned()));
        assert_eq!(schema["additionalProperties"], false);
    }
    // Gemini: only strings and numbers are listed. Anthropic: and never beside a list of types.
    if let Some(values) = schema["enum"].as_array() {
        assert!(values.iter().all(|value| value.is_string() || value.is_number()), "{schema}");
        assert!(schema["type"].is_string(), "{schema}");
    }
    // Anthropic: no format of numbers.
    assert!(schema.get("format").is_none() || schema["type"] == "string", "{schema}");

    let named = ["properties", "$defs"].into_iter().filter_map(|key| schema[key].as_object());
    let choices = schema["anyOf"].as_array().into_iter().flatten();
    for inner in named.flat_map(|map| map.values()).chain(choices).chain(schema.get("items")) {
        assert_subschema(root, inner);
    }
}

/// Instances of `schema`. Numbers are small, as the descriptions ask.
fn instance(root: &Value, schema: &Value, room: usize) -> BoxedStrategy<Value> {
    let inner = |schema: &Value| instance(root, schema, room);
    if let Some(reference) = schema["$ref"].as_str() {
        return instance(root, root.pointer(&reference[1..]).unwrap(), room - 1);
    } else if let Some(choices) = schema["anyOf"].as_array() {
        return Union::new(choices.iter().map(inner)).boxed();
    } else if let Some(values) = schema["enum"].as_array() {
        return prop::sample::select(values.clone()).boxed();
    } else if let Some(kinds) = schema["type"].as_array() {
        return Union::new(kinds.iter().map(|kind| inner(&json!({"type": kind})))).boxed();
    }
    match schema["type"].as_str().unwrap() {
        "object" => {
            let entries = schema["properties"].as_object().unwrap().iter();
            let entries: Vec<_> = entries.map(|(key, it)| (Just(key.clone()), inner(it))).collect();
            entries.prop_map(Value::from_iter).boxed()
        }
        "array" if room == 0 => Just(json!([])).boxed(),
        "array" => {
            prop::collection::vec(inner(&schema["items"]), 0..3).prop_map(Value::from).boxed()
        }
        "string" => "[a-c 0-9]{0,3}".prop_map(Value::from).boxed(),
        "integer" => (0..100).prop_map(Value::from).boxed(),
        "number" => (0.0..9.0).prop_map(Value::from).boxed(),
        "boolean" => any::<bool>().prop_map(Value::from).boxed(),
        _ => Just(Value::Null).boxed(),
    }
}

/// Checks `root`, and returns instances that an independent validator says it allows.
fn allowed_by(root: &Value) -> Vec<Value> {
    assert_taken_by_every_provider(root);
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:plumb:schema", root.clone()).unwrap();
    let compiled = compiler.compile("urn:plumb:schema", &mut schemas).unwrap();
    let (strategy, mut runner) = (instance(root, root, 2), TestRunner::deterministic());
    let instances = (0..100).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    instances.inspect(|it| schemas.validate(it, compiled).unwrap()).collect()
}

#[test]
fn whatever_a_schema_allows_is_read_with_no_flag() {
    fn check<T: JsonSchema + DeserializeOwned + Debug>() {
        assert_taken_by_every_provider(&schema_or_abstention::<T>().unwrap());
        for answer in allowed_by(&schema::<T>().unwrap()) {
            let parsed = plumb::parse::<T>(&answer.to_string());
            let report = parsed.unwrap_or_else(|error| panic!("{answer}: {error}")).report;
            assert_eq!(report.flags().count(), 0, "{answer}\n{report}");
        }
    }
    check::<Address>();
    check::<Parcel>();
    check::<Folder>();
    check::<Vec<Option<Payment>>>();
    check::<Option<Speed>>();
    check::<External>();
    check::<Internal>();
    check::<Adjacent>();
}

#[test]
fn whatever_a_tool_allows_proceeds_as_its_variant() {
    fn check<T: JsonSchema + DeserializeOwned + Plumb + Debug>() {
        let guard = Guard::<T>::new();
        let tools = guard.tools().unwrap();
        assert_eq!(tools.len(), 7);
        for tool in tools {
            for arguments in allowed_by(&tool.schema) {
                match guard.check(ToolCall::new(&tool.name, arguments.to_string()), "", &()) {
                    Ok(Outcome::Proceed(it)) => {
                        assert!(format!("{:?}", *it).starts_with(&tool.name));
                    }
                    other => panic!("{} {arguments}: {other:?}", tool.name),
                }
            }
        }
    }
    check::<External>();
    check::<Internal>();
    check::<Adjacent>();
}
