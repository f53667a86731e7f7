//! An MCP host that checks each tool call before it reaches the server.
//!
//! A server gets a tool's name and arguments, and never the conversation, so the check belongs in
//! the host. The history here is in the form of Anthropic's Messages API.

pub mod script;
mod shop;

use plumb::{CallbackError, Conversation, Outcome, ToolSpec, Toolbox, Verified};
use rmcp::model::CallToolRequestParams;
use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceError, ServiceExt};
use serde_json::{Value, json};
use tokio::io::DuplexStream;

pub use self::shop::Shop;

const RULES: &str = include_str!("rules.toml");

/// A connection to one server, with the rules for its tools.
#[derive(Debug)]
pub struct Host {
    server: RunningService<RoleClient, ()>,
    toolbox: Toolbox,
}

/// The text of a tool's result, or of the reason why there is none.
type ToolResult = Result<String, String>;

impl Host {
    /// Asks the server for its tools. It fails if the rules name a tool or an argument that the
    /// server does not have.
    pub async fn connect(transport: DuplexStream) -> Result<Self, CallbackError> {
        let server = ().serve(transport).await?;
        let tools = json!(server.list_all_tools().await?);
        let toolbox = Toolbox::new(&tools)?.with_rules(&toml::from_str(RULES)?)?;
        Ok(Self { server, toolbox })
    }

    /// The tools to offer the model.
    pub fn tools(&self) -> Value {
        let declare = |ToolSpec { name, description, schema, .. }| json!({"name": name, "description": description, "input_schema": schema});
        self.toolbox.tools().into_iter().map(declare).collect()
    }

    /// Checks the calls that `history` ends in, and runs those that pass. Gives the message with
    /// their results, or `None` if the model called no tool.
    pub async fn answer_calls(&self, history: &[Value]) -> Result<Option<Value>, CallbackError> {
        let conversation = Conversation::from_json(&json!(history))?;
        let mut results = Vec::new();
        for (id, checked) in self.toolbox.check_calls(&conversation) {
            let result = match checked {
                Ok(Outcome::Proceed(arguments)) => {
                    let call = conversation.calls().iter().find(|call| call.id() == id);
                    let name = call.and_then(|call| self.toolbox.tool_name(call.name()));
                    self.run(name.expect("a call that passes is of a listed tool"), arguments)
                        .await?
                }
                Ok(Outcome::Review(review)) => Err(review.correction()),
                Ok(Outcome::Abstained(_)) => unreachable!("a toolbox allows no abstention"),
                Err(error) => Err(error.correction()),
            };
            // `is_error` also tells Plumb that the call did not happen, so that it may be retried.
            let (is_error, text) = (result.is_err(), result.unwrap_or_else(|reason| reason));
            results.push(json!({
                "type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error,
            }));
        }
        Ok((!results.is_empty()).then(|| json!({"role": "user", "content": results})))
    }

    /// Sends the checked arguments, which hold any repair. They have no `null` for an absent option,
    /// which many servers refuse.
    async fn run(
        &self,
        name: &str,
        arguments: Verified<Value>,
    ) -> Result<ToolResult, CallbackError> {
        let arguments = serde_json::from_value(arguments.into_inner())?;
        let request = CallToolRequestParams::new(name.to_owned()).with_arguments(arguments);
        // Unlike the `call_tool` of its `Peer`, this one answers a server that asks for more input.
        let result = match self.server.call_tool(request).await {
            Err(ServiceError::McpError(refusal)) => return Ok(Err(refusal.message.into())),
            result => result?,
        };
        let texts = result.content.iter().filter_map(|part| Some(part.as_text()?.text.as_str()));
        let text = match &result.structured_content {
            Some(value) => value.to_string(),
            None => texts.collect::<Vec<_>>().join("\n"),
        };
        Ok(if result.is_error == Some(true) { Err(text) } else { Ok(text) })
    }
}
