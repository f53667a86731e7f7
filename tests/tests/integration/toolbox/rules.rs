//! Each rule of a rule file at work.

use jiff::civil::date;
use plumb::{Conversation, Outcome, Request, ToolCall, Toolbox};
use serde_json::{Value, json};

use super::{check, report, toolbox};

fn shipping() -> Toolbox {
    let (text, integer) = (json!({"type": "string"}), json!({"type": "integer"}));
    let properties = json!({
        "order": text, "items": {"type": "array", "items": {"properties": {"id": text}}},
        "origin": text, "destination": text, "kg": {"type": "number"},
        "day": {"type": "string", "format": "date"}, "speed": {"enum": ["next_day", "slow"]},
        "quote": text, "insured": {"type": "boolean"}, "box": integer, "note": text, "source": text,
        "pin": integer,
    });
    let tools =
        json!([{"name": "get_order"}, {"name": "ship", "inputSchema": {"properties": properties}}]);
    let rules = toml::from_str(include_str!("../../../data/rules-v1.toml")).unwrap();
    Toolbox::new(&tools).unwrap().with_rules(&rules).unwrap()
}

#[test]
fn a_rule_file_of_format_1_still_means_what_it_did() {
    let conversation = Conversation::from_json(&json!([
        {"role": "user", "content": "Ship ORD-1 from Oslo to Bergen on 9 January. It is 2 kg. No insurance."},
        {"role": "assistant", "content": [{"type": "tool_use", "id": "1", "name": "get_order", "input": {}}]},
        {"role": "tool", "tool_call_id": "1", "content": r#"[{"order": "ORD-1", "items": ["A-1"]}, {"order": "ORD-2", "items": ["B-2"]}]"#},
        {"role": "assistant", "content": "Shall I ship ORD-1?"},
        {"role": "user", "content": "Yes"},
    ]));
    let conversation = conversation.unwrap();
    let request = Request::from(&conversation).today(date(2027, 1, 4));
    let right = json!({
        "order": "ORD-1", "items": [{"id": "A-1"}], "origin": "OSL", "destination": "BGO", "kg": 2,
        "day": "2027-01-09", "insured": false, "box": 1, "note": "fragile", "source": "policy", "pin": 7391,
    });
    let shipping = shipping();
    assert_eq!(check(&shipping, ("ship", right.clone()), &request), (right.clone(), vec![]));
    for (key, value, want) in [
        ("order", json!("1"), "block pattern.order order"),
        ("items", json!([{"id": "A-1"}, {"id": "B-2"}]), "block verbatim.id items[1].id"),
        ("items", json!([]), "block length.items items"),
        ("destination", json!("MXP"), "flag fidelity.destination destination"),
        ("kg", json!(31.5), "correct clamp.kg kg"),
        ("day", json!("2027-01-03"), "block bounded.day day"),
        ("day", json!("2031-01-09"), "block bounded.day day"),
        ("day", json!("2027-01-10"), "flag fidelity.day day"),
        ("speed", json!("slow"), "flag drift.speed speed"),
        ("insured", json!(true), "flag subject.insured insured"),
        ("box", json!(4), "block one_of.box box"),
        ("box", Value::Null, "flag required.box box"),
        ("source", json!("rumour"), "block requires_citation.note note"),
        ("pin", json!(73910), "block pin.digits pin"),
    ] {
        let mut wrong = right.clone();
        wrong[key] = value;
        let (_, findings) = check(&shipping, ("ship", wrong), &request);
        assert!(findings.iter().any(|it| it == want), "{want}: {findings:?}");
    }
    let (_, findings) = check(&shipping, ("ship", right), "Do not ship ORD-1");
    assert!(
        ["flag action.ship ", "block ship.agreed "]
            .iter()
            .all(|it| findings.contains(&(*it).into()))
    );
}

#[test]
fn a_repair_is_written_in_the_type_of_the_schema() {
    let rules = r#"
        arguments."stay.city".fidelity = { extractor = "cities", on_missing = "correct" }
        arguments.gb.fidelity = "sizes"
        arguments.cabin.fidelity = true
        arguments.prices.clamp = { max = 9.5 }
        [vocabularies.cities]
        terms = { Oslo = "OSL" }
        [quantities.sizes]
        units = { GB = 1, TB = 1000 }
    "#;
    let properties = json!({
        "stay": {"properties": {"city": {"type": "string"}}}, "gb": {"type": "integer"},
        "cabin": {"enum": ["basic_economy", "business"]},
        "prices": {"type": "array", "items": {"type": "number"}},
    });
    let repairing = toolbox(properties.clone(), rules);
    for (request, written, want) in [
        ("Oslo", json!({"stay": {"city": "Oslo"}}), json!({"stay": {"city": "OSL"}})),
        ("Oslo", json!({"stay": {}}), json!({"stay": {"city": "OSL"}})),
        ("2 TB", json!({"gb": 2}), json!({"gb": 2000})),
        ("basic economy", json!({"cabin": "business"}), json!({"cabin": "basic_economy"})),
        ("", json!({"prices": [1, 10]}), json!({"prices": [1, 9.5]})),
    ] {
        assert_eq!(check(&repairing, ("t", written.clone()), request).0, want);
        let cautious = toolbox(properties.clone(), rules).without_repairs();
        let (value, findings) = check(&cautious, ("t", written.clone()), request);
        assert!(value == written || value.is_null(), "{value}");
        assert!(findings[0].starts_with("flag"), "{findings:?}");
    }
    assert_eq!(check(&repairing, ("t", json!({"gb": 2})), "1.5 GB").1, ["flag fidelity.gb gb"]);
}

#[test]
fn a_repair_that_breaks_the_schema_and_a_value_of_another_type_are_blocked() {
    let properties = json!({"n": {"type": "integer", "minimum": 10}, "any": {}});
    let toolbox = toolbox(properties, "arguments = { n.clamp = { max = 5 }, any.verbatim = {} }");
    let (_, findings) = check(&toolbox, ("t", json!({"n": 20})), "");
    assert_eq!(findings, ["correct clamp.n n", "block schema.minimum n"]);
    assert_eq!(
        check(&toolbox, ("t", json!({"any": {"a": 1}})), "a 1").1,
        ["block verbatim.any any"]
    );
    assert!(check(&toolbox, ("t", json!({"any": ["a", 1]})), "a 1").1.is_empty());
}

#[test]
fn sensitive_covers_everything_inside_an_argument() {
    let rules = r#"arguments = { card.sensitive = true, "card.pin".clamp = { max = 5 } }"#;
    let card = json!({"properties": {"pin": {"type": "integer"}, "kind": {"enum": ["zebra"]}}});
    let toolbox = toolbox(json!({"card": card}), rules);
    for card in [json!({"pin": 7391}), json!({"kind": "zebras"})] {
        let result = toolbox.check(&ToolCall::new("t", json!({"card": card})), "");
        let shown = format!("{result:?} {}", report(&result));
        assert!(!report(&result).is_clean() && !shown.contains("7391") && !shown.contains("zebra"));
    }
}

#[test]
fn the_calls_of_one_reply_are_checked_in_order() {
    let mut conversation =
        Conversation::from_json(&json!([{"role": "user", "content": "go"}])).unwrap();
    for id in ["a", "b"] {
        conversation.push_call(id, "t", json!({"n": 1})).unwrap();
    }
    let outcomes = toolbox(json!({"n": {}}), "once = true").check_calls(&conversation);
    assert!(
        matches!(&outcomes[..], [(_, Ok(Outcome::Proceed(_))), (id, Ok(Outcome::Review(_)))] if id == "b")
    );
}

#[test]
fn a_toolbox_can_be_shared_between_threads() {
    let toolbox = toolbox(json!({}), "");
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(toolbox.check(&ToolCall::new("t", "{}"), "").is_ok()));
    });
}

#[test]
fn a_start_and_an_end_need_no_cues() {
    let day = json!({"type": "string", "format": "date"});
    let rules = "arguments = { check_in.fidelity = {}, check_out.fidelity = {} }";
    let toolbox = toolbox(json!({"check_in": day, "check_out": day}), rules);
    let request = Request::new("4 nights from April 10").today(date(2027, 1, 4));
    let stay = |last| ("t", json!({"check_in": "2027-04-10", "check_out": last}));
    assert_eq!(check(&toolbox, stay("2027-04-14"), &request).1, [""; 0]);
    assert_eq!(
        check(&toolbox, stay("2027-04-15"), &request).1,
        ["flag fidelity.check_out check_out"]
    );
}

#[test]
fn quotes_are_asked_for_used_and_taken_out() {
    let properties = json!({"city": {"enum": ["Oslo", "Bergen"]}, "note": {"type": "string"}});
    let toolbox = toolbox(properties, "arguments.city.fidelity = {}").with_quotes();
    let schema = &toolbox.tools()[0].schema;
    assert_eq!(schema["properties"]["plumb_quotes"]["required"], json!(["city"]));

    let request = "My sister lives in Bergen now, and I owe her a visit";
    let call = |quote| ("t", json!({"plumb_quotes": {"city": quote}, "city": "Oslo"}));
    let repaired = (json!({"city": "Bergen"}), vec!["correct fidelity.city city".into()]);
    assert_eq!(check(&toolbox, call("Bergen"), request), repaired);
    let flagged = (json!({"city": "Oslo"}), vec!["flag fidelity.city city".into()]);
    assert_eq!(check(&toolbox, call("Oslo"), request), flagged);
}
