//! Amazon Bedrock's Converse API. Its `text` parts are the same as Gemini's.

use serde_json::Value;

use super::read::{Part, Result, call, string, text, text_of};

pub(super) fn part<'a>(key: &str, value: &'a Value) -> Option<Result<Part<'a>>> {
    Some(match key {
        "toolUse" => call(string(value, "toolUseId"), value, "input"),
        "toolResult" => text_of(&value["content"], "toolResult.content").map(|text| Part::Result {
            id: string(value, "toolUseId"),
            name: None,
            text,
            has_failed: value["status"] == "error",
        }),
        "json" => Ok(Part::Text(value.to_string().into())),
        "guardContent" if value.get("text").is_some() => text(&value["text"]["text"]),
        "citationsContent" => {
            text_of(&value["content"], "citationsContent.content").map(|it| Part::Text(it.into()))
        }
        "image" | "document" | "video" | "audio" | "guardContent" | "reasoningContent"
        | "cachePoint" => Ok(Part::Skipped),
        _ => return None,
    })
}
