//! A conversation that needs no model. Its replies make the mistakes that models make.

use async_openai::types::chat::{
    ChatCompletionMessageToolCall, ChatCompletionResponseMessage, FunctionCall,
};
use jiff::civil::{Date, date};
use serde_json::{Value, json};

/// The day on which the script takes place.
pub const TODAY: Date = date(2027, 1, 4);

/// What the customer types, and then the operator.
pub const INPUT: &str = "\
Hello, could you move my table to March 3rd?
Thanks. One friend may drop out, but please don't cancel the booking.
no
";

/// What the model replies, in order.
pub fn replies() -> Vec<ChatCompletionResponseMessage> {
    vec![
        // Nobody has written this id, so the call is blocked.
        call("1", "move_booking", json!({"booking": "RT-1001", "day": "2027-03-03"})),
        call("2", "list_bookings", json!({})),
        // The id now comes from a tool. The year is wrong, and is repaired.
        call("3", "move_booking", json!({"booking": "RT-4821", "day": "2024-03-03"})),
        say("Your table is now booked for 3 March."),
        // The customer refused this, so it waits for the operator.
        call("4", "cancel_booking", json!({"booking": "RT-4821"})),
        say("Your booking stays as it is."),
    ]
}

/// A reply that calls one tool.
pub fn call(id: &str, name: &str, arguments: Value) -> ChatCompletionResponseMessage {
    let function = FunctionCall { name: name.into(), arguments: arguments.to_string() };
    let call = ChatCompletionMessageToolCall { id: id.into(), function };
    ChatCompletionResponseMessage { tool_calls: Some(vec![call.into()]), ..Default::default() }
}

/// A reply in words.
pub fn say(text: &str) -> ChatCompletionResponseMessage {
    ChatCompletionResponseMessage { content: Some(text.into()), ..Default::default() }
}
