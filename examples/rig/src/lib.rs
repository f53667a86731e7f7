//! A hook that checks the tool calls of a rig agent.
//!
//! rig's own history cannot say what the user wrote, because rig adds its retry text to that
//! history as a user's message. So the hook never reads it. It keeps a [`Conversation`] of what the
//! user typed and was shown, with the calls and results that pass through the hook.

use std::sync::{Arc, Mutex, MutexGuard};

use plumb::{Conversation, ConversationError, Guard, Message, Outcome, Plumb, ToolCall};
use rig_agent::Agent;
use rig_agent::agent::{
    AgentHook, DispatchAction, DispatchEvent, HookContext, OutcomeAction, OutcomeEvent,
};
use rig_agent::completion::PromptError;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The agent's tools, with their rules. A call of any other tool is refused.
#[derive(Plumb, Debug, Deserialize, Serialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
pub enum Tool {
    /// Cancels an order.
    #[plumb(consent, once)]
    Cancel {
        /// The id of the order.
        #[plumb(verbatim, from = ["user", "tool"])]
        order: String,
    },
}

/// One user's conversation. Give a clone to `add_hook` on the builder of that user's agent.
#[derive(Clone, Debug, Default)]
pub struct Checked(Arc<Mutex<Conversation>>);

impl Checked {
    /// Runs one turn, and gives the reply to show the user.
    pub async fn chat(
        &self,
        agent: &Agent,
        typed: &str,
        history: &mut Vec<rig_agent::core::message::Message>,
    ) -> Result<String, PromptError> {
        self.conversation().push(Message::user(typed.to_owned()));
        let shown = agent.chat(typed, history).await?.output();
        self.conversation().push(Message::assistant(shown.clone()));
        Ok(shown)
    }

    fn conversation(&self) -> MutexGuard<'_, Conversation> {
        self.0.lock().unwrap()
    }

    fn record(&self, id: &str, text: String, is_success: bool) -> Result<(), ConversationError> {
        let mut conversation = self.conversation();
        conversation.push_result(id, text)?;
        if is_success { Ok(()) } else { conversation.mark_failed(id) }
    }
}

impl AgentHook for Checked {
    async fn on_dispatch(&self, _: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        let (Some(id), Some(name)) = (event.call_id, event.tool_name()) else {
            return DispatchAction::Proceed;
        };
        // The call is added after its check, or it would be a repeat of itself.
        let (call, mut conversation) =
            (ToolCall::new(name, event.tool_args()), self.conversation());
        let checked = Guard::<Tool>::new().check(call, &*conversation, &());
        if let Err(error) = conversation.push_call(&id.to_string(), name, event.tool_args()) {
            return DispatchAction::stop(error.to_string());
        }
        match checked {
            // The tool must get the checked arguments, which may have been repaired.
            Ok(Outcome::Proceed(call)) => {
                DispatchAction::rewrite_tool_args(event.kind, json!(*call)["arguments"].take())
            }
            Ok(Outcome::Review(review)) => DispatchAction::skip(review.correction()),
            Ok(Outcome::Abstained(_)) => unreachable!("this guard allows no abstention"),
            Err(error) => DispatchAction::skip(error.correction()),
        }
    }

    /// rig calls this for a skipped call too, with the correction as its result.
    async fn on_outcome(&self, _: &HookContext, event: OutcomeEvent<'_>) -> OutcomeAction {
        let Some(id) = event.call_id else { return OutcomeAction::Proceed };
        let text = event.tool_result().map(|it| it.output().render()).unwrap_or_default();
        let is_success = event.tool_result().is_some_and(|it| it.is_success());
        match self.record(&id.to_string(), text, is_success) {
            Ok(()) => OutcomeAction::Proceed,
            Err(error) => OutcomeAction::stop(error.to_string()),
        }
    }
}
