//! `Guard::with_quotes`.

use plumb::{Gazetteer, Guard, Outcome, Plumb, Rule, Rules, ToolCall, field};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::outcome::{CLEAN, lines};

struct Cities {
    names: Gazetteer<&'static str>,
    others: Gazetteer<&'static str>,
}

fn cities() -> Cities {
    let names = Gazetteer::builder().terms([("Dublin", "DUB"), ("Barcelona", "BCN")]);
    let others = Gazetteer::builder().terms([("Oslo", "OSL")]);
    Cities { names: names.build().unwrap(), others: others.build().unwrap() }
}

#[derive(Plumb, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[plumb(context = Cities)]
struct Stay {
    #[plumb(fidelity = "names", name = "f")]
    city: String,
}

#[derive(Plumb, Deserialize, JsonSchema)]
#[plumb(context = Cities)]
struct Trip {
    #[plumb(nested)]
    stay: Option<Stay>,
    #[plumb(nested)]
    #[serde(default)]
    stops: Vec<Stay>,
    #[plumb(fidelity = "others")]
    #[serde(default)]
    via: Vec<String>,
}

#[derive(Plumb, Deserialize, JsonSchema)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
#[plumb(context = Cities)]
#[allow(dead_code)]
enum Tool {
    Search { city: String },
    Book(#[plumb(nested)] Stay),
}

fn findings<T>(outcome: Result<Outcome<T>, plumb::GuardError>) -> Vec<String> {
    match outcome.unwrap() {
        Outcome::Proceed(it) => lines(it.report()),
        Outcome::Review(it) => lines(it.report()),
        Outcome::Abstained(_) => vec!["abstained".into()],
    }
}

fn run(request: &str, quotes: Value, city: &str) -> Vec<String> {
    let answer = json!({"plumb_quotes": quotes, "city": city}).to_string();
    findings(Guard::<Stay, _>::new().with_quotes().check(answer, request, &cities()))
}

fn quoted_keys(schema: &Value) -> Vec<&str> {
    let keys = schema["properties"]["plumb_quotes"]["required"].as_array();
    keys.into_iter().flatten().filter_map(Value::as_str).collect()
}

const STORY: &str = "My sister lives in Barcelona now, and I owe her a visit";
const SEVERAL: &str = "from Dublin to Barcelona, I need a hotel";
const FLAGGED: [&str; 1] = ["flag f city"];

#[test]
fn a_quote_that_is_the_term_repairs_any_wording() {
    assert_eq!(run(STORY, json!({"city": "barcelona"}), "x"), ["correct f city x->BCN"]);
}

#[test]
fn any_other_quote_counts_for_nothing() {
    let quotes = ["", "Dublin", "my sister", "Barcelona Spain"].map(|quote| json!({"city": quote}));
    for quotes in
        quotes.into_iter().chain([json!({"town": "Barcelona"}), json!({"city": 1}), json!(null)])
    {
        assert_eq!(run(STORY, quotes.clone(), "x"), FLAGGED, "{quotes}");
        assert_eq!(run(STORY, quotes.clone(), "BCN"), CLEAN);
        assert_eq!(run("to Barcelona", quotes, "x"), ["correct f city x->BCN"]);
    }
}

#[test]
fn a_quote_picks_the_fields_value_among_several() {
    assert_eq!(run(SEVERAL, json!({"city": "to Barcelona"}), "BCN"), CLEAN);
    for (quote, city) in
        [("", "BCN"), ("Dublin", "BCN"), ("Dublin to Barcelona", "BCN"), ("Barcelona", "x")]
    {
        assert_eq!(run(SEVERAL, json!({"city": quote}), city), FLAGGED, "{quote} {city}");
    }
    assert_eq!(run("Dublin, not Barcelona", json!({"city": "Barcelona"}), "BCN"), FLAGGED);
}

#[test]
fn the_schema_asks_first_for_a_quote_of_each_field_outside_lists() {
    let schema = Guard::<Trip, Cities>::new().with_quotes().schema().unwrap();
    assert_eq!(quoted_keys(&schema), ["stay.city"]);
    assert_eq!(schema["properties"].as_object().unwrap().keys().next().unwrap(), "plumb_quotes");
    assert_eq!(schema["required"], json!(["plumb_quotes", "stay", "stops", "via"]));
    assert_eq!(schema["properties"]["plumb_quotes"]["additionalProperties"], false);
    assert!(quoted_keys(&Guard::<Trip, Cities>::new().schema().unwrap()).is_empty());

    let answer = json!({"stay": {"city": "x"}, "plumb_quotes": {"stay.city": "Barcelona"}});
    let outcome = Guard::<Trip, _>::new().with_quotes().check(answer, STORY, &cities());
    assert_eq!(findings(outcome), ["correct f stay.city x->BCN"]);
}

#[test]
fn a_tool_has_quotes_for_its_own_arguments() {
    let guard = Guard::<Tool, Cities>::new().with_quotes();
    let tools = guard.tools().unwrap();
    assert_eq!(
        [quoted_keys(&tools[0].schema), quoted_keys(&tools[1].schema)],
        [vec![], vec!["city"]]
    );

    let call = ToolCall::new("book", r#"{"plumb_quotes": {"city": "Barcelona"}, "city": "x"}"#);
    assert_eq!(findings(guard.check(call, STORY, &cities())), ["correct f arguments.city x->BCN"]);
}

#[test]
fn quotes_stand_beside_an_envelope() {
    let guard =
        Guard::<Stay, Cities>::new().with_quotes().allow_abstention().parser(plumb::Parser::new());
    assert_eq!(quoted_keys(&guard.schema().unwrap()), ["city"]);
    let run = |answer| {
        let answer = json!({"plumb_quotes": {"city": "Barcelona"}, "plumb_answer": answer});
        findings(guard.check(answer, STORY, &cities()))
    };
    assert_eq!(run(json!({"city": "x"})), ["correct f city x->BCN"]);
    assert_eq!(run(json!({"abstained": true})), ["abstained"]);
}

#[test]
fn a_listed_rule_gets_its_quote_too() {
    let rule = Rule::fidelity(field!(Stay, city), |cities: &Cities| &cities.names);
    let guard = Guard::with_rules(Rules::new().with(rule.name("f"))).with_quotes();
    assert_eq!(quoted_keys(&guard.schema().unwrap()), ["city"]);
    let answer = json!({"plumb_quotes": {"city": "Barcelona"}, "city": "BCN"});
    assert_eq!(findings(guard.check(answer, SEVERAL, &cities())), CLEAN);
}
