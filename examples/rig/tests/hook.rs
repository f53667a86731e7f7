//! The hook in a real rig agent, whose model is scripted.

use std::sync::{Arc, Mutex};

use plumb_rig_example::Checked;
use rig_agent::AgentBuilder;
use rig_agent::agent::{AgentHook, HookContext, ModelTurnAction, ModelTurnFinished};
use rig_agent::tool::{DynamicTool, ToolOutput};
use rig_core::message::{AssistantContent, Message, ToolName};
use rig_core::test_utils::{MockCompletionModel, MockTurn};
use serde_json::{Value, json};

const DRAFT: &str = "Shall I cancel it, then?";
/// Read as the user's words, this would be a yes that names an order.
const RETRY_TEXT: &str = "Yes, go ahead with ORD-9.";

/// Has rig retry the draft, as a hook that reviews replies does.
struct Retries;

impl AgentHook for Retries {
    async fn on_model_turn_finished(
        &self,
        _: &HookContext,
        turn: ModelTurnFinished<'_>,
    ) -> ModelTurnAction {
        match turn.content.first() {
            Some(AssistantContent::Text(it)) if it.text == DRAFT => {
                ModelTurnAction::retry_with_feedback(RETRY_TEXT)
            }
            _ => ModelTurnAction::Continue,
        }
    }
}

/// Gives the arguments of each call that ran, and rig's history.
async fn play(typed: &[&str], replies: Vec<MockTurn>) -> (Vec<Value>, Vec<Message>) {
    let (ran, checked) = (Arc::new(Mutex::new(Vec::new())), Checked::default());
    let log = ran.clone();
    let (name, schema) = (ToolName::new("cancel").unwrap(), json!({"type": "object"}));
    let tool = DynamicTool::new(name, "Cancels an order.", schema, move |arguments| {
        log.lock().unwrap().push(arguments);
        Box::pin(async { Ok(ToolOutput::text("cancelled")) })
    });
    let agent = AgentBuilder::new(MockCompletionModel::from_turns(replies))
        .default_max_turns(8)
        .add_hook(Retries)
        .add_hook(checked.clone())
        .dynamic_tool(tool)
        .build();
    let mut history = Vec::new();
    for turn in typed {
        checked.chat(&agent, turn, &mut history).await.unwrap();
    }
    (ran.lock().unwrap().clone(), history)
}

fn cancel(id: &str, order: &str) -> MockTurn {
    MockTurn::tool_call(id, "cancel", json!({"order": order}))
}

#[tokio::test]
async fn a_call_runs_after_a_yes_and_only_once() {
    let replies = vec![
        cancel("1", "ORD-1"),
        MockTurn::text("Cancel ORD-1?"),
        cancel("2", "ORD-1"),
        cancel("3", "ORD-1"),
        MockTurn::text("Done."),
    ];
    let (ran, history) = play(&["I no longer need ORD-1", "yes"], replies).await;
    assert_eq!(ran, [json!({"order": "ORD-1"})]);
    let history = json!(history).to_string();
    assert!(history.contains("consent.cancel") && history.contains("once.cancel"), "{history}");
}

#[tokio::test]
async fn rigs_retry_text_is_never_the_users_words() {
    let replies = vec![
        MockTurn::text(DRAFT),
        cancel("1", "ORD-9"),
        MockTurn::text("Cancel your order?"),
        // The retry text is now in the history that this turn starts from.
        cancel("2", "ORD-9"),
        MockTurn::text("Which order is it?"),
    ];
    let (ran, history) = play(&["My order is late", "yes"], replies).await;
    assert!(history.contains(&Message::user(RETRY_TEXT)));
    assert_eq!(json!(history).to_string().matches("verbatim.order").count(), 2);
    assert!(ran.is_empty(), "{ran:?}");
}
