//! A call that moves money, at the end of a conversation, against only parsing that conversation.

use plumb::{Conversation, Guard, Outcome, Plumb, ToolCall, Toolbox};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::prose::{Language, Random};
use crate::timing::{Contender, Sheet, size};

#[derive(Plumb, Deserialize)]
#[serde(rename = "refund")]
#[plumb(consent, once)]
struct Refund {
    #[plumb(verbatim)]
    email: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    order: String,
    #[plumb(verbatim, from = ["tool"], within = order)]
    payment: String,
    #[plumb(verbatim)]
    amount: f64,
}

const ARGUMENTS: &str = r#"{"email": "kim.berg@example.com", "order": "ORD-77310", "payment": "card_9921", "amount": 1249.5}"#;

pub fn compare(sheet: &mut Sheet, english: &Language, log: Option<&str>) -> Result<(), String> {
    sheet.comparisons("Conversations");
    let pasts = match log {
        Some(log) => log.lines().map(messages).collect::<Result<_, _>>()?,
        None => Vec::from_iter((0..100).map(|seed| generated(english, &mut Random(seed)))),
    };
    let guard = Guard::<Refund, ()>::new();
    let check = |conversation: &Conversation| {
        let [(_, outcome)] = &guard.check_calls(conversation, &())[..] else { panic!("one call") };
        assert!(matches!(outcome, Ok(Outcome::Proceed(_))));
    };
    for times in [1, 10, 100] {
        let past = |first| pasts.iter().cycle().skip(first).take(times);
        let values =
            Vec::from_iter((0..(100 / times).max(2)).map(|it| with_refund(past(it * times))));
        let texts = Vec::from_iter(values.iter().map(Value::to_string));
        let bytes = size(texts.iter().map(String::len).sum::<usize>() / texts.len());
        let read = |value| Conversation::from_json(value).unwrap();
        let parse = || Contender::new("serde_json", &texts, |text| text.parse::<Value>().unwrap());

        let conversations = Vec::from_iter(values.iter().map(read));
        let row = format!("A call against a `Conversation` of {bytes}");
        sheet.compare(&row, vec![Contender::new("Plumb", &conversations, check), parse()]);
        let whole = Contender::new("Plumb", &values, |value| check(&read(value)));
        sheet.compare(&format!("`from_json` and that call, {bytes}"), vec![whole, parse()]);
    }
    toolbox(sheet);
    Ok(())
}

fn toolbox(sheet: &mut Sheet) {
    let text = json!({"type": "string"});
    let fields =
        json!({"email": text, "order": text, "payment": text, "amount": {"type": "number"}});
    let one = json!({"type": "object", "properties": fields, "required": ["order", "amount"]});
    let many =
        json!({"type": "object", "properties": {"refunds": {"type": "array", "items": one}}});
    let list = format!(r#"{{"refunds": [{}]}}"#, [ARGUMENTS; 1000].join(", "));
    for (work, schema, arguments) in [("4 arguments", one, ARGUMENTS), ("1000 items", many, &list)]
    {
        let toolbox = Toolbox::new(&json!([{"name": "refund", "inputSchema": schema}])).unwrap();
        let validator = jsonschema::validator_for(&schema).unwrap();
        let (calls, texts) = ([ToolCall::new("refund", arguments)], [arguments]);
        let all = vec![
            Contender::new("Plumb", &calls, |call| {
                assert!(matches!(toolbox.check(call, ""), Ok(Outcome::Proceed(_))));
            }),
            Contender::new("serde_json and jsonschema", &texts, |text| {
                assert!(validator.is_valid(&text.parse().unwrap()));
            }),
        ];
        sheet.compare(&format!("A `Toolbox` call with no rules, {work}"), all);
    }
}

fn messages(line: &str) -> Result<Vec<Value>, String> {
    let line: Value =
        line.parse().map_err(|error| format!("the log is not JSON Lines: {error}"))?;
    line["messages"].as_array().cloned().ok_or("a line of the log has no `messages`".into())
}

/// About 25 KB: a system prompt, and eight rounds that each look up some records.
fn generated(english: &Language, random: &mut Random) -> Vec<Value> {
    let write = english.writer();
    let mut messages = vec![json!({"role": "system", "content": write("", 6 << 10, random)})];
    for round in 0..8 {
        let records = Value::from_iter((0..14).map(|_| {
            let [order, card, cents] = [70_000, 9_000, 90_000].map(|bound| random.below(bound));
            let (order, card) = (format!("ORD-{order}"), format!("card_{card}"));
            let note = write("", 40, random);
            json!({"order": order, "payment": card, "total": cents as f64 / 100.0, "note": note})
        }));
        messages.push(json!({"role": "user", "content": write("", 150, random)}));
        messages.extend(look_up(&format!("call_{round}"), &records));
        messages.push(json!({"role": "assistant", "content": write("", 400, random)}));
    }
    messages
}

/// The values of the call are given first, so that all of `pasts` lies between them and the call.
fn with_refund<'a>(pasts: impl Iterator<Item = &'a Vec<Value>>) -> Value {
    let mut messages = vec![json!({"role": "user", "content": "I am kim.berg@example.com."})];
    let record = json!({"order": "ORD-77310", "payment": "card_9921", "total": 1249.5});
    messages.extend(look_up("first", &record));
    for (copy, past) in pasts.enumerate() {
        messages.extend(past.iter().cloned().map(|message| with_own_ids(message, copy)));
    }
    messages.extend([
        json!({"role": "user", "content": "Please refund my first order."}),
        json!({"role": "assistant", "content": "I will refund $1,249.50 on ORD-77310. Shall I?"}),
        json!({"role": "user", "content": "Yes, go ahead."}),
        call("last", "refund", ARGUMENTS),
    ]);
    messages.into()
}

fn with_own_ids(mut message: Value, copy: usize) -> Value {
    let rename = |id: &mut Value| *id = format!("{}_{copy}", id.as_str().unwrap_or("")).into();
    message.get_mut("tool_call_id").map(rename);
    for call in message.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten() {
        rename(&mut call["id"]);
    }
    message
}

fn look_up(id: &str, result: &Value) -> [Value; 2] {
    let result = json!({"role": "tool", "tool_call_id": id, "content": result.to_string()});
    [call(id, "find_orders", "{}"), result]
}

fn call(id: &str, name: &str, arguments: &str) -> Value {
    let call =
        json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}});
    json!({"role": "assistant", "tool_calls": [call]})
}
