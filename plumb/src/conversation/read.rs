//! What the providers' forms have in common.

use std::borrow::Cow;

use serde_json::Value;

use super::error::Problem;
use super::{Conversation, ConversationError, anthropic, bedrock, gemini, openai};
use crate::request::{Message, Role};

pub(super) type Result<T> = std::result::Result<T, ConversationError>;

/// The keys under which a body has its messages, and those under which it has its system prompt.
const HISTORY_KEYS: [&str; 3] = ["messages", "input", "contents"];
const SYSTEM_KEYS: [&str; 4] =
    ["system", "instructions", "systemInstruction", "system_instruction"];

/// One part of a message, in no provider's form.
pub(super) enum Part<'a> {
    Text(Cow<'a, str>),
    Call {
        id: Option<&'a str>,
        name: &'a str,
        arguments: &'a Value,
    },
    /// Without an id, it answers the oldest open call of the tool that it names.
    Result {
        id: Option<&'a str>,
        name: Option<&'a str>,
        text: String,
        has_failed: bool,
    },
    /// An image, a file or the model's reasoning.
    Skipped,
}

pub(super) struct Reader<'c> {
    conversation: &'c mut Conversation,
    /// `Some` for a history that may lack its calls, with the count of the parts that were skipped.
    skipped: Option<u64>,
    /// No call before this index is without a result.
    first_open: usize,
}

impl<'c> Reader<'c> {
    pub(super) fn new(conversation: &'c mut Conversation) -> Self {
        Self { conversation, skipped: None, first_open: 0 }
    }

    pub(super) fn partial_history(mut self, history: &Value) -> Result<u64> {
        self.skipped = Some(0);
        self.history(history)?;
        Ok(self.skipped.unwrap_or_default())
    }

    pub(super) fn history(&mut self, body: &Value) -> Result<()> {
        let key = HISTORY_KEYS.into_iter().find(|key| member(body, key).is_some());
        if member(body, "previous_response_id").is_some() {
            return Err(ConversationError::from(Problem::KeptElsewhere)
                .inside("previous_response_id", None));
        }
        for key in SYSTEM_KEYS {
            if let Some(prompt) = member(body, key) {
                let text = text_of(prompt.get("parts").unwrap_or(prompt), key)?;
                self.conversation.push(Message::system(text));
            }
        }
        match key.map_or(body, |key| &body[key]) {
            Value::Array(messages) => {
                messages.iter().enumerate().try_for_each(|(index, message)| {
                    self.message(message)
                        .map_err(|it| it.inside(key.unwrap_or_default(), Some(index)))
                })
            }
            Value::String(text) if key.is_some_and(|key| key != "messages") => {
                self.conversation.push(Message::user(text.clone()));
                Ok(())
            }
            _ => Err(Problem::NoMessages.into()),
        }
    }

    pub(super) fn message(&mut self, message: &Value) -> Result<()> {
        if let Some(kind) = string(message, "type").filter(|kind| *kind != "message") {
            return openai::item(kind, message)?.into_iter().try_for_each(|part| self.add(part));
        }
        let key = if member(message, "parts").is_some() { "parts" } else { "content" };
        let role = match string(message, "role") {
            Some("user") => Role::User,
            None if key == "parts" => Role::User,
            Some("assistant" | "model") => Role::Assistant,
            Some("system" | "developer") => Role::System,
            Some("tool" | "function") if key == "parts" => Role::Tool,
            Some("tool" | "function") => return self.add(openai::result(message)?),
            Some(other) => return Err(Problem::unknown("role", other).into()),
            None => return Err(Problem::Expected("a message with a `role`").into()),
        };
        if role != Role::Assistant && member(message, key).is_none() && self.skipped.is_none() {
            return Err(Problem::Expected("`content` or `parts`").into());
        }

        // Calls and results wait, since what the assistant says comes before its calls.
        let (mut texts, mut waiting) = (Vec::new(), Vec::new());
        let content = parts(&message[key]).map(|(index, part)| (key, index, part));
        for (key, index, part) in content.chain(openai::beside_content(message)) {
            match self.unless_skipped(part.map_err(|error| error.inside(key, index)))? {
                Some(Part::Text(text)) => texts.push(text),
                Some(Part::Skipped) | None => {}
                Some(part) => waiting.push((key, index, part)),
            }
        }
        let text = texts.join("\n");
        // A turn that is only an image still ends the user's yes before it.
        let is_turn = role == Role::User && (waiting.is_empty() || !text.is_empty());
        if role == Role::Assistant {
            let said = without_reasoning(&text);
            if !said.trim().is_empty() {
                self.conversation.push(Message::assistant(said.to_owned()));
            }
        }
        for (key, index, part) in waiting {
            self.add(part).map_err(|error| error.inside(key, index))?;
        }
        if is_turn || (role != Role::Assistant && !text.is_empty()) {
            self.conversation.push(Message::new(role, text));
        }
        Ok(())
    }

    fn add(&mut self, part: Part<'_>) -> Result<()> {
        match part {
            Part::Call { id, name, arguments } => {
                let made = || format!("plumb_call_{}", self.conversation.calls.len() + 1).into();
                let id: Cow<'_, str> = id.filter(|id| !id.is_empty()).map_or_else(made, Cow::from);
                let added = self.conversation.push_call(&id, name, arguments.clone());
                self.unless_skipped(added).map(drop)
            }
            Part::Result { id, name, text, has_failed } => {
                let result =
                    if has_failed { Message::tool(text).failed() } else { Message::tool(text) };
                let id = id
                    .filter(|id| !id.is_empty())
                    .map(Cow::from)
                    .or_else(|| self.oldest_open(name).map(Cow::from));
                let id = id.unwrap_or_default();
                let call =
                    self.conversation.ids.get(&*id).map(|call| &self.conversation.calls[*call]);
                if self.skipped.is_some() && call.is_none_or(|call| call.result.is_some()) {
                    self.conversation.push(result);
                    return Ok(());
                }
                self.conversation.answer(&id, result)
            }
            Part::Text(_) | Part::Skipped => Ok(()),
        }
    }

    fn oldest_open(&mut self, name: Option<&str>) -> Option<String> {
        let calls = &self.conversation.calls;
        self.first_open +=
            calls[self.first_open..].iter().take_while(|it| it.result.is_some()).count();
        let mut open = calls[self.first_open..].iter().filter(|call| call.result.is_none());
        open.find(|call| name.is_none_or(|name| name == call.name()))
            .map(|call| call.id().to_owned())
    }

    /// Counts a fault in place of returning it, if the history may be partial.
    fn unless_skipped<T>(&mut self, read: Result<T>) -> Result<Option<T>> {
        match (read, &mut self.skipped) {
            (Err(_), Some(skipped)) => {
                *skipped += 1;
                Ok(None)
            }
            (read, _) => read.map(Some),
        }
    }
}

/// The parts of some content, each with its index if the content is a list.
fn parts(content: &Value) -> impl Iterator<Item = (Option<usize>, Result<Part<'_>>)> {
    let (items, is_list) = match content {
        Value::Array(items) => (&items[..], true),
        Value::Null => (&[][..], false),
        other => (std::slice::from_ref(other), false),
    };
    items.iter().enumerate().map(move |(index, item)| (is_list.then_some(index), part(item)))
}

fn part(part: &Value) -> Result<Part<'_>> {
    let Value::Object(members) = part else {
        return Ok(Part::Text(part.as_str().ok_or(Problem::Expected("text or an object"))?.into()));
    };
    if let Some(kind) = string(part, "type") {
        let known = openai::part(kind, part).or_else(|| anthropic::part(kind, part));
        return known.unwrap_or_else(|| Err(Problem::unknown("type", kind).into()));
    }
    // Gemini and Bedrock name a part by its key, and their libraries write the others as null.
    let keys = members.iter().filter(|(_, value)| !value.is_null());
    let mut known = keys.clone().filter_map(|(key, value)| {
        gemini::part(key, value, part).or_else(|| bedrock::part(key, value))
    });
    known.next().unwrap_or_else(|| {
        match keys.map(|(key, _)| key).find(|key| !gemini::is_note(key)) {
            Some(key) => Err(Problem::unknown("type", key).into()),
            None => Ok(Part::Skipped),
        }
    })
}

/// The text of a result or a system prompt, which stands under `key`.
pub(super) fn text_of(content: &Value, key: &str) -> Result<String> {
    let mut texts = Vec::new();
    for (index, part) in parts(content) {
        match part.map_err(|error| error.inside(key, index))? {
            Part::Text(text) => texts.push(text),
            Part::Skipped => {}
            _ => return Err(ConversationError::from(Problem::Expected("text")).inside(key, index)),
        }
    }
    Ok(texts.join("\n\n"))
}

/// The text of a result, which some hosts log as the JSON that the tool returned.
pub(super) fn result_text(content: &Value, key: &str) -> Result<String> {
    let is_parts =
        |items: &[Value]| items.iter().any(|item| part(item).is_ok() && item.get("type").is_some());
    match content {
        Value::Array(items) if !is_parts(items) => Ok(content.to_string()),
        Value::Object(_) | Value::Number(_) | Value::Bool(_) => Ok(content.to_string()),
        _ => text_of(content, key),
    }
}

/// Servers for open models leave the reasoning at the start of the text.
fn without_reasoning(text: &str) -> &str {
    match text.split_once("</think>") {
        Some((_, said)) => said,
        None if text.trim_start().starts_with("<think>") => "",
        None => text,
    }
}

pub(super) fn member<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !value.is_null())
}

pub(super) fn string<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

/// The part whose text is `text`.
pub(super) fn text(text: &Value) -> Result<Part<'_>> {
    Ok(Part::Text(text.as_str().ok_or(Problem::Expected("a part with text"))?.into()))
}

/// The call whose name is in `call`, with its arguments under `arguments`.
pub(super) fn call<'a>(id: Option<&'a str>, call: &'a Value, arguments: &str) -> Result<Part<'a>> {
    let name = string(call, "name").ok_or(Problem::Expected("a call with a `name`"))?;
    Ok(Part::Call { id, name, arguments: &call[arguments] })
}
