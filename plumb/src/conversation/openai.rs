//! The Chat Completions and Responses APIs of OpenAI.

use serde_json::Value;

use super::error::Problem;
use super::read::{Part, Result, call, member, result_text, string, text};

pub(super) fn part<'a>(kind: &str, part: &'a Value) -> Option<Result<Part<'a>>> {
    Some(match kind {
        "text" | "input_text" | "output_text" => text(&part["text"]),
        "refusal" => text(&part["refusal"]),
        "image_url" | "input_image" | "input_audio" | "file" | "input_file" => Ok(Part::Skipped),
        _ => return None,
    })
}

/// What a chat message has beside its content, each part with its key and its index there.
pub(super) fn beside_content(
    message: &Value,
) -> impl Iterator<Item = (&'static str, Option<usize>, Result<Part<'_>>)> {
    let refusal = member(message, "refusal").map(|it| ("refusal", None, text(it)));
    let single = member(message, "function_call")
        .map(|it| ("function_call", None, call(None, it, "arguments")));
    let listed = member(message, "tool_calls");
    let calls = listed.map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    let calls = calls.unwrap_or_default().iter().enumerate().map(|(index, entry)| {
        let read = match member(entry, "custom") {
            Some(custom) => call(string(entry, "id"), custom, "input"),
            None => call(string(entry, "id"), &entry["function"], "arguments"),
        };
        ("tool_calls", Some(index), read)
    });
    refusal.into_iter().chain(single).chain(calls)
}

/// A chat message in the role `tool`.
pub(super) fn result(message: &Value) -> Result<Part<'_>> {
    Ok(Part::Result {
        id: string(message, "tool_call_id"),
        name: string(message, "name").or(string(message, "tool_name")),
        text: result_text(&message["content"], "content")?,
        has_failed: message["is_error"] == true || message["status"] == "error",
    })
}

/// An item of the Responses API that is not a message.
pub(super) fn item<'a>(kind: &str, item: &'a Value) -> Result<Vec<Part<'a>>> {
    let id = string(item, "call_id").or(string(item, "id"));
    let output = || {
        let has_failed = member(item, "error").is_some() || item["status"] == "failed";
        result_text(&item["output"], "output").map(|text| Part::Result {
            id,
            name: None,
            text,
            has_failed,
        })
    };
    Ok(match kind {
        "function_call" => vec![call(id, item, "arguments")?],
        "custom_tool_call" => vec![call(id, item, "input")?],
        "function_call_output" | "custom_tool_call_output" => vec![output()?],
        "mcp_call" => vec![call(id, item, "arguments")?, output()?],
        // Neither of the last two holds anything that a tool returned.
        "reasoning" | "mcp_list_tools" | "web_search_call" => Vec::new(),
        _ => return Err(Problem::unknown("type", kind).into()),
    })
}
