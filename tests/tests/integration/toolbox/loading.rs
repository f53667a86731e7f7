//! Lists of tools and rule files, and the mistakes in them.

use plumb::Toolbox;
use serde_json::{Value, json};

#[test]
fn each_providers_list_gives_the_same_tools() {
    let schema = json!({"type": "object", "properties": {"gb": {"type": "integer"}}});
    let lists = [
        json!([{"type": "function", "function": {"name": "resize", "parameters": schema}}]),
        json!([{"type": "function", "name": "resize", "parameters": schema}, {"type": "web_search"}]),
        json!({"model": "m", "tools": [{"name": "resize", "input_schema": schema}]}),
        json!({"result": {"tools": [{"name": "resize", "inputSchema": schema}]}}),
    ];
    for list in lists {
        let tools = Toolbox::new(&list).unwrap().tools();
        assert!(
            matches!(&tools[..], [tool] if tool.name == "resize" && tool.schema == schema),
            "{list}"
        );
    }
}

#[test]
fn a_bad_list_is_refused_with_its_place() {
    let with = |schema: Value| json!([{"name": "t", "inputSchema": schema}]);
    let outside = "[0].inputSchema: the schema of `t` has a reference that leads nowhere inside it";
    for (list, want) in [
        (json!({"name": "t"}), "expected a list of tools"),
        (json!([{"name": "t"}, {"inputSchema": {}}]), "[1]: `name` is missing"),
        (json!([{"name": "t"}, {"name": "t"}]), "[1]: `t` is listed twice"),
        (
            with(json!({"type": "text"})),
            "[0].inputSchema: the schema of `t` is not valid at `#/type`",
        ),
        (with(json!({"$ref": "https://schemas.invalid/a.json"})), outside),
        (with(json!({"properties": {"a": {"$ref": "file:///no-such-folder/a.json"}}})), outside),
        (with(json!({"$ref": "a.json"})), outside),
    ] {
        let error = Toolbox::new(&list).unwrap_err().to_string();
        assert!(error.starts_with(want), "{error}");
    }
}

fn mistakes(rules: &str) -> Vec<String> {
    let item = json!({"type": "object", "properties": {"id": {"type": "string"}}});
    let properties = json!({
        "order": {"type": "string"}, "city": {"type": "string"}, "amount": {"type": "number"},
        "gift": {"type": "boolean"}, "items": {"type": "array", "items": item},
    });
    let tools = json!([{"name": "refund", "inputSchema": {"properties": properties}}]);
    let error = Toolbox::new(&tools).unwrap().with_rules(&toml::from_str(rules).unwrap());
    error.unwrap_err().to_string().lines().map(str::to_owned).collect()
}

#[test]
fn every_mistake_is_reported_at_once_with_its_place_and_the_nearest_name() {
    let rules = r#"
        format = 1
        vocabularies.cities.terms = { Oslo = "OSL" }
        tools.refnud = {}
        [tools.refund]
        consnet = true
        once = ["ordr"]
        [tools.refund.arguments]
        "items.id".verbatim = {}
        "items[*].di".verbatim = {}
        "items[*].id".verbatim = { from = ["usr", "tool:get"], within = "odrer" }
        amount = { pattern = "^a", bounded = { min = 2, max = 1 }, fidelity = "cities", clamp = 5 }
        city = { fidelity = { extractor = "citys", on_ambiguous = "silent" }, drift = true }
        gift = { verbatim = {}, one_of = ["yes"] }
        order = { pattern = "(", length = { mx = 3 } }
    "#;
    let found = mistakes(rules);
    let want = [
        "tools.refnud: unknown tool `refnud`; the nearest is `refund`",
        "tools.refund: unknown key `consnet`; the nearest is `consent`",
        "once[0]: unknown argument `ordr`; the nearest is `order`",
        "\"items.id\": `id` is inside a list",
        "\"items[*].di\": unknown argument `di`; the nearest is `id`",
        "from[0]: unknown role `usr`; the nearest is `user`",
        "from[1]: unknown tool `get`; the nearest is `refund`",
        "within: unknown argument `odrer`; the nearest is `order`",
        "amount.pattern: this rule needs the type string, and the argument is number",
        "amount.bounded: `min` is above `max`",
        "amount.fidelity: the argument's type cannot hold what this extractor reads",
        "amount.clamp: expected `true`, or a table of options",
        "extractor: unknown extractor `citys`; the nearest is `cities`",
        "on_ambiguous: `silent` is not one of `flag`, `block`",
        "city.drift: needs an `extractor`",
        "gift.verbatim: this rule needs the type",
        "gift.one_of: the argument's type cannot hold",
        "order.pattern: error: unclosed group",
        "order.length: unknown key `mx`; the nearest is `max`",
        "order.length: needs `min`, `max` or both",
    ];
    assert!(want.iter().all(|want| found.iter().any(|it| it.contains(want))), "{found:#?}");
    assert_eq!(found.len(), want.len(), "{found:#?}");
}

#[test]
fn the_format_and_the_extractors_are_checked() {
    assert_eq!(mistakes(""), ["`format = 1` is missing"]);
    let newer = "the file has format 2, and this release of Plumb reads format 1";
    assert_eq!(mistakes("format = 2\nnew = 1"), [newer]);
    let shared = r#"
        format = 1
        vocabularies.cities.terms = { Oslo = "OSL" }
        vocabularies.bad.terms = { Oslo = "OSL", OSLO = "BGO" }
        tools.refund.arguments = { order.fidelity = "cities", city.fidelity = "cities" }
    "#;
    let found = mistakes(shared);
    assert!(found[0].starts_with("vocabularies.bad: ") && found[1].contains("shares an extractor"));
}
