//! A conversation that needs no model.

use plumb::CallbackError;
use serde_json::{Value, json};

use super::Host;

/// What the customer types and the model replies, in order.
pub fn messages() -> Vec<Value> {
    let refund = json!({"order": "ORD-17", "euros": 35});
    vec![
        say("user", "My kettle arrived broken."),
        call("1", "list_orders", json!({})),
        // The customer has not agreed to this, so it is stopped, and the model is told to ask.
        call("2", "refund", refund.clone()),
        say("assistant", "I can refund €35 for ORD-17. Shall I?"),
        say("user", "Yes, please."),
        call("3", "refund", refund),
        say("assistant", "€35 is on its way back to you."),
    ]
}

/// Gives the whole history: each of `messages`, followed by the host's answer to its calls.
pub async fn play(host: &Host, messages: Vec<Value>) -> Result<Vec<Value>, CallbackError> {
    let mut history = Vec::new();
    for message in messages {
        history.push(message);
        let results = host.answer_calls(&history).await?;
        history.extend(results);
    }
    Ok(history)
}

/// A reply that calls one tool.
pub fn call(id: &str, name: &str, input: Value) -> Value {
    let call = json!({"type": "tool_use", "id": id, "name": name, "input": input});
    json!({"role": "assistant", "content": [call]})
}

/// A message in words.
pub fn say(role: &str, text: &str) -> Value {
    json!({"role": role, "content": [{"type": "text", "text": text}]})
}
