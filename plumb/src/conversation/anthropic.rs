//! Anthropic's Messages API. Its `text` parts are the same as those of OpenAI.

use serde_json::Value;

use super::read::{Part, Result, call, result_text, string};

pub(super) fn part<'a>(kind: &str, part: &'a Value) -> Option<Result<Part<'a>>> {
    Some(match kind {
        "tool_use" | "server_tool_use" | "mcp_tool_use" => call(string(part, "id"), part, "input"),
        "image" | "document" | "container_upload" | "thinking" | "redacted_thinking" => {
            Ok(Part::Skipped)
        }
        // The tools that Anthropic runs have results such as `web_search_tool_result`.
        _ if kind.ends_with("tool_result") => result(part),
        _ => return None,
    })
}

fn result(part: &Value) -> Result<Part<'_>> {
    let content = &part["content"];
    let is_server_error = string(content, "type").is_some_and(|kind| kind.ends_with("_error"));
    Ok(Part::Result {
        id: string(part, "tool_use_id"),
        name: None,
        text: result_text(content, "content")?,
        has_failed: part["is_error"] == true || is_server_error,
    })
}
