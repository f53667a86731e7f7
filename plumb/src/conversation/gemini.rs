//! Gemini's API, which takes its keys in camel case or in snake case.

use serde_json::Value;

use super::read::{Part, Result, call, string, text};

pub(super) fn part<'a>(key: &str, value: &'a Value, part: &Value) -> Option<Result<Part<'a>>> {
    Some(match key {
        "text" if part["thought"] == true => Ok(Part::Skipped),
        "text" => text(value),
        "functionCall" | "function_call" => call(string(value, "id"), value, "args"),
        "functionResponse" | "function_response" => Ok(result(value)),
        "inlineData" | "inline_data" | "fileData" | "file_data" => Ok(Part::Skipped),
        _ => return None,
    })
}

/// Whether a key only says something about its part.
pub(super) fn is_note(key: &str) -> bool {
    matches!(key, "thought" | "thoughtSignature" | "thought_signature")
}

/// A response must be an object, so hosts wrap what a tool returned in one with a single key.
fn result(result: &Value) -> Part<'_> {
    let response = &result["response"];
    let is_wrapper = response.as_object().is_some_and(|members| members.len() == 1);
    let wrapped = ["output", "result", "content"].iter().find_map(|key| response.get(key));
    let returned = wrapped.filter(|_| is_wrapper).unwrap_or(response);
    Part::Result {
        id: string(result, "id"),
        name: string(result, "name"),
        text: returned.as_str().map_or_else(|| returned.to_string(), str::to_owned),
        has_failed: false,
    }
}
