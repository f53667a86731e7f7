//! A support agent's loop, in which every tool call is checked against the whole conversation.

mod console;
mod conversation;
pub mod script;
mod tools;

use std::io::{self, BufRead, Write};

use async_openai::types::chat::{
    ChatCompletionMessageToolCalls, ChatCompletionResponseMessage, ChatCompletionTool,
    ChatCompletionTools, CreateChatCompletionRequest, FunctionObject,
};
use plumb::{CallbackError, Finish, Guard, GuardError, Outcome, Request, ToolCall, ToolSpec};

pub use self::console::Console;
use self::conversation::Conversation;
pub use self::tools::{Desk, Tool};

const INSTRUCTIONS: &str =
    "You look after a restaurant's bookings. Use the tools, and look a booking up to get its id.";
const DECLINED: &str = "This call was not run: an operator declined it. Do not try it again.";

/// Stops a model that keeps calling tools and never answers the customer.
pub const MAX_REPLIES_PER_TURN: usize = 8;

/// A model's reply, and how it ended.
pub type Completion = (ChatCompletionResponseMessage, Finish);

/// Serves one customer until the console's input ends. `complete` is the call to the model.
pub async fn serve(
    desk: &mut Desk,
    console: &mut Console<impl BufRead, impl Write>,
    mut complete: impl AsyncFnMut(CreateChatCompletionRequest) -> Result<Completion, CallbackError>,
) -> Result<(), CallbackError> {
    let guard = Guard::<Tool, Desk>::new();
    let tools: Vec<_> = guard.tools()?.into_iter().map(declare).collect();
    let mut conversation = Conversation::new(format!("{INSTRUCTIONS} Today is {}.", desk.today));

    'turns: while let Some(text) = console.ask("customer")? {
        conversation.push_user(text);
        for _ in 0..MAX_REPLIES_PER_TURN {
            let (reply, finish) = complete(CreateChatCompletionRequest {
                messages: conversation.for_model.clone(),
                tools: Some(tools.clone()),
                max_completion_tokens: Some(1024),
                ..Default::default()
            })
            .await?;
            conversation.push_assistant(&reply);
            if let Some(text) = reply.content.or(reply.refusal).filter(|text| !text.is_empty()) {
                console.show("agent", text)?;
            }
            let calls = reply.tool_calls.unwrap_or_default();
            if calls.is_empty() {
                continue 'turns;
            }
            for call in calls {
                let ChatCompletionMessageToolCalls::Function(call) = call else {
                    return Err("the model called a kind of tool that it was not given".into());
                };
                let (name, arguments) = (call.function.name, call.function.arguments);
                console.show("call", format_args!("{name} {arguments}"))?;

                let request = Request::conversation(&conversation.for_guard).today(desk.today);
                let checked =
                    guard.check(ToolCall::new(name, arguments).finish(finish), request, desk);
                let result = act(checked, desk, console)?;

                console.show("result", &result)?;
                conversation.push_result(call.id, result);
            }
        }
        console.show("agent", "Sorry, I could not finish that.")?;
    }
    Ok(())
}

/// Runs a call if it may run, and gives the text that the model gets as the tool's result.
fn act(
    checked: Result<Outcome<Tool>, GuardError>,
    desk: &mut Desk,
    console: &mut Console<impl BufRead, impl Write>,
) -> io::Result<String> {
    Ok(match checked {
        Ok(Outcome::Proceed(call)) => {
            if call.report().corrections().next().is_some() {
                console.show("repaired", call.report())?;
            }
            desk.run(call).to_string()
        }
        Ok(Outcome::Review(review)) if console.approves(&review)? => {
            desk.run(review.approve()).to_string()
        }
        // This guard does not allow abstention, so only a declined review gets here.
        Ok(Outcome::Review(_) | Outcome::Abstained(_)) => DECLINED.into(),
        Err(error) => error.correction(),
    })
}

fn declare(tool: ToolSpec) -> ChatCompletionTools {
    let function = FunctionObject {
        name: tool.name,
        description: Some(tool.description),
        parameters: Some(tool.schema),
        strict: Some(true),
    };
    ChatCompletionTools::Function(ChatCompletionTool { function })
}
