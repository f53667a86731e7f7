//! A support agent's loop, in which every tool call is checked against the whole conversation.
//!
//! There is one history, in the provider's own JSON. The model is sent it, and the guard reads it.

mod console;
pub mod script;
mod tools;

use std::io::{BufRead, Write};

use plumb::{CallbackError, Conversation, Finish, Guard, Outcome, Request, ToolSpec};
use serde_json::{Value, json};

pub use self::console::Console;
pub use self::tools::{Booking, Desk, Status, Tool};

const INSTRUCTIONS: &str = "You look after a restaurant's bookings. Look a booking up to get its \
    id. Before you change anything, say what you will do, with the ids and amounts, and wait for a yes.";

/// Stops a model that keeps calling tools and never answers the customer.
pub const MAX_REPLIES_PER_TURN: usize = 8;

/// Serves one customer until the console's input ends. `complete` sends a request body to the
/// model, and gives the message that comes back with how it ended.
pub async fn serve(
    desk: &mut Desk,
    console: &mut Console<impl BufRead, impl Write>,
    mut complete: impl AsyncFnMut(Value) -> Result<(Value, Finish), CallbackError>,
) -> Result<(), CallbackError> {
    let guard = Guard::<Tool, Desk>::new();
    let tools: Value = guard.tools()?.into_iter().map(declare).collect();
    let instructions = format!("{INSTRUCTIONS} Today is {}.", desk.today);
    let mut history = vec![json!({"role": "system", "content": instructions})];

    'turns: while let Some(text) = console.ask("customer")? {
        history.push(json!({"role": "user", "content": text}));
        for _ in 0..MAX_REPLIES_PER_TURN {
            let (reply, finish) = complete(json!({"messages": history, "tools": tools})).await?;
            let said = reply["content"].as_str().filter(|text| !text.is_empty());
            let has_calls = reply["tool_calls"].get(0).is_some();
            // Providers refuse a history with an empty reply, and half a reply must not be run.
            if finish != Finish::Complete || (said.is_none() && !has_calls) {
                break;
            }
            said.map(|text| console.show("agent", text)).transpose()?;
            // The reply is kept whole, since it may have fields that the provider needs back.
            history.push(reply);
            if !has_calls {
                continue 'turns;
            }

            let conversation = Conversation::from_json(&json!(history))?;
            let request = Request::from(&conversation).today(desk.today);
            for (id, checked) in guard.check_calls(request, desk) {
                let result = match checked {
                    Ok(Outcome::Proceed(call)) => {
                        console.show("run", format_args!("{:?}", *call))?;
                        desk.run(call).to_string()
                    }
                    Ok(Outcome::Review(review)) => review.correction(),
                    Ok(Outcome::Abstained(_)) => unreachable!("this guard allows no abstention"),
                    Err(error) => error.correction(),
                };
                console.show("result", &result)?;
                history.push(json!({"role": "tool", "tool_call_id": id, "content": result}));
            }
        }
        console.show("agent", "Sorry, I could not finish that.")?;
    }
    Ok(())
}

fn declare(ToolSpec { name, description, schema, .. }: ToolSpec) -> Value {
    let function =
        json!({"name": name, "description": description, "parameters": schema, "strict": true});
    json!({"type": "function", "function": function})
}
