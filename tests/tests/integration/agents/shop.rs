//! A shop's tools, and a short way to write a conversation with them.

use plumb::{Conversation, Failure, Guard, GuardError, Message, Outcome, Plumb, ToolCall};
use serde::{Deserialize, Serialize};

#[derive(Plumb, Debug, Deserialize, Serialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
pub enum Tool {
    GetOrder {
        order: String,
    },
    Search {
        query: String,
    },
    #[plumb(consent, once = [order, items])]
    Refund {
        #[plumb(verbatim, from = ["user", "tool"])]
        order: String,
        #[plumb(verbatim, from = ["tool:get_order"], within = order)]
        items: Vec<String>,
        #[plumb(verbatim)]
        amount: f64,
    },
    #[plumb(consent, once)]
    Cancel {
        #[plumb(verbatim, from = ["user", "tool"])]
        order: String,
    },
    Mail {
        #[plumb(verbatim)]
        to: String,
    },
}

pub const ORDERS: &str = r#"tool: {"orders": [
    {"id": "ORD-1", "items": [{"sku": "IT-11", "price": 20}, {"sku": "IT-12", "price": 35.5}]},
    {"id": "ORD-2", "items": [{"sku": "IT-21", "price": 8}]}]}"#;
pub const GET_ORDER: &str = r#"call: get_order {"order": "ORD-1"}"#;

/// Reads lines such as "user: hello" and "call: name {…}". A result answers the call before it.
pub fn talk(lines: &[&str]) -> Conversation {
    let mut conversation = Conversation::new();
    for line in lines {
        let count = conversation.calls().len();
        match line.split_once(": ").unwrap() {
            ("user", text) => conversation.push(Message::user(text.to_owned())),
            ("assistant", text) => conversation.push(Message::assistant(text.to_owned())),
            ("tool", text) => conversation.push_result(&count.to_string(), text).unwrap(),
            (_, call) => {
                let (name, arguments) = call.split_once(' ').unwrap();
                conversation.push_call(&(count + 1).to_string(), name, arguments).unwrap();
            }
        }
    }
    conversation
}

pub fn check(call: &str, conversation: &Conversation) -> Result<Outcome<Tool>, GuardError> {
    let (name, arguments) = call.split_once(' ').unwrap();
    Guard::new().check(ToolCall::new(name, arguments), conversation, &())
}

/// Each finding, as its severity and its rule.
pub fn findings(outcome: &Result<Outcome<Tool>, GuardError>) -> Vec<String> {
    let report = match outcome {
        Ok(Outcome::Proceed(call)) => call.report(),
        Ok(Outcome::Review(review)) => review.report(),
        Err(error) if let Failure::Blocked(blocked) = error.failure() => blocked.report(),
        other => panic!("{other:?}"),
    };
    report.findings().map(|it| format!("{} {}", it.severity(), it.check())).collect()
}

pub fn run(call: &str, lines: &[&str]) -> Vec<String> {
    findings(&check(call, &talk(lines)))
}
