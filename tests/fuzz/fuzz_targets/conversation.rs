//! Reading a provider's conversation, and checking the calls that it ends in. The input is its
//! JSON. Each `¤` in a plain string stands for a value that no error may show.

#![no_main]

use plumb::{Conversation, Guard, Plumb, Request, ToolCall};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const SECRET: &str = "zq 7391";

#[derive(Plumb, Debug, Deserialize, Serialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
enum Tool {
    Get {
        order: String,
    },
    #[plumb(consent, once = [order, items])]
    Refund {
        #[plumb(verbatim, from = ["user", "tool"])]
        order: String,
        #[plumb(verbatim, from = ["tool:get"], within = order)]
        items: Vec<String>,
        #[plumb(verbatim)]
        amount: Option<f64>,
    },
    #[plumb(consent, once)]
    Cancel {
        #[plumb(verbatim, sensitive)]
        order: String,
    },
}

/// Strings that hold JSON are left alone, because an error may name a key.
fn plant_secret(value: &mut Value) {
    match value {
        Value::String(text) if !text.contains(':') => *text = text.replace('¤', SECRET),
        Value::Array(items) => items.iter_mut().for_each(plant_secret),
        Value::Object(members) => members.values_mut().for_each(plant_secret),
        _ => {}
    }
}

fn assert_hides_secret(shown: &str) {
    assert!(!shown.contains(SECRET), "an error holds a value: {shown}");
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Ok(mut history) = serde_json::from_str(input) else { return };
    if input.contains(SECRET) {
        return;
    }
    plant_secret(&mut history);
    let conversation = match Conversation::from_json(&history) {
        Ok(conversation) => conversation,
        Err(error) => return assert_hides_secret(&format!("{error} {error:?}")),
    };

    let guard = Guard::<Tool>::new();
    let pending = guard.check_calls(&conversation, &()).into_iter().map(|(_, outcome)| outcome);
    let request = Request::from(&conversation);
    let every = conversation.calls().iter();
    let every = every.map(|call| guard.check(ToolCall::from(call), request.before(call), &()));
    for error in pending.chain(every).filter_map(Result::err) {
        assert_hides_secret(&format!("{error} {error:?} {}", error.correction()));
    }
});
