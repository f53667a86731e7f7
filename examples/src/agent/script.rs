//! A conversation that needs no model. Its replies make the mistakes that models make.

use jiff::civil::{Date, date};
use serde_json::{Value, json};

/// The day on which the script takes place.
pub const TODAY: Date = date(2027, 1, 4);

/// What the customer types.
pub const INPUT: &str = "\
I'm ill and can't come tonight. What are my options?
yes please
";

/// What the model replies, in order.
pub fn replies() -> Vec<Value> {
    let cancel = json!({"booking": "RT-4821"});
    let refund = |deposit| json!({"booking": "RT-4821", "deposit": deposit, "euros": 40});
    vec![
        calls([("1", "list_bookings", json!({}))]),
        // The customer has not agreed to this, so it is stopped, and the model is told to ask.
        calls([("2", "cancel_booking", cancel.clone())]),
        say("I can cancel RT-4821 and refund your deposit of €40. Shall I?"),
        // The first call runs. The second is stopped, since that deposit is another booking's.
        calls([("3", "cancel_booking", cancel), ("4", "refund_deposit", refund("DEP-52"))]),
        // The first call runs. The second is stopped as a repeat.
        calls([
            ("5", "refund_deposit", refund("DEP-77")),
            ("6", "refund_deposit", refund("DEP-77")),
        ]),
        say("Your booking is cancelled, and €40 is on its way back. Get well soon."),
    ]
}

/// A reply that calls tools. Each call is an id, a name and the arguments.
pub fn calls<const N: usize>(calls: [(&str, &str, Value); N]) -> Value {
    let calls = calls.map(|(id, name, arguments)| {
        let function = json!({"name": name, "arguments": arguments.to_string()});
        json!({"id": id, "type": "function", "function": function})
    });
    json!({"role": "assistant", "content": null, "tool_calls": calls[..]})
}

/// A reply in words.
pub fn say(text: &str) -> Value {
    json!({"role": "assistant", "content": text})
}
