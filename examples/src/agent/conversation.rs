//! One conversation, kept as the model is sent it and as the guard reads it.

use async_openai::types::chat::{
    ChatCompletionRequestAssistantMessage, ChatCompletionRequestMessage,
    ChatCompletionRequestToolMessage, ChatCompletionResponseMessage,
};
use plumb::Message;

pub(super) struct Conversation {
    pub for_model: Vec<ChatCompletionRequestMessage>,
    pub for_guard: Vec<Message<'static>>,
}

impl Conversation {
    pub fn new(instructions: String) -> Self {
        Self {
            for_model: vec![ChatCompletionRequestMessage::System(instructions.as_str().into())],
            for_guard: vec![Message::system(instructions)],
        }
    }

    pub fn push_user(&mut self, text: String) {
        self.for_model.push(ChatCompletionRequestMessage::User(text.as_str().into()));
        self.for_guard.push(Message::user(text));
    }

    /// The guard gets the words that the user saw, and not the tool calls.
    pub fn push_assistant(&mut self, reply: &ChatCompletionResponseMessage) {
        let message = ChatCompletionRequestAssistantMessage {
            content: reply.content.clone().map(Into::into),
            refusal: reply.refusal.clone(),
            tool_calls: reply.tool_calls.clone().filter(|calls| !calls.is_empty()),
            ..Default::default()
        };
        self.for_model.push(message.into());
        let words = reply.content.clone().filter(|words| !words.is_empty());
        self.for_guard.extend(words.map(Message::assistant));
    }

    pub fn push_result(&mut self, tool_call_id: String, result: String) {
        let content = result.as_str().into();
        self.for_model.push(ChatCompletionRequestToolMessage { content, tool_call_id }.into());
        self.for_guard.push(Message::tool(result));
    }
}
