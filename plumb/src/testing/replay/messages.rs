//! A logged conversation, in the form that chat APIs use.

use serde::Deserialize;
use serde_json::Value;

use crate::request::{Message, Role};

#[derive(Deserialize)]
pub(super) struct Logged {
    role: LoggedRole,
    /// Null in a message that only calls tools.
    content: Option<Content>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LoggedRole {
    User,
    Assistant,
    Tool,
    #[serde(alias = "developer")]
    System,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Part {
    Text {
        text: String,
    },
    /// Some APIs put a tool's result in a message of the user's.
    ToolResult {
        content: Option<Value>,
    },
    #[serde(other)]
    Other,
}

impl Logged {
    pub(super) fn append_to(self, messages: &mut Vec<Message<'static>>) {
        let role = match self.role {
            LoggedRole::User => Role::User,
            LoggedRole::Assistant => Role::Assistant,
            LoggedRole::Tool => Role::Tool,
            LoggedRole::System => Role::System,
        };
        let parts = match self.content {
            None => Vec::new(),
            Some(Content::Text(text)) => vec![Part::Text { text }],
            Some(Content::Parts(parts)) => parts,
        };
        let mut texts = Vec::new();
        for part in parts {
            match part {
                Part::Text { text } => texts.push(text),
                Part::ToolResult { content } => {
                    messages.extend(content.map(|result| Message::tool(result.to_string())));
                }
                Part::Other => {}
            }
        }
        if !texts.is_empty() {
            messages.push(Message::new(role, texts.join("\n")));
        }
    }
}
