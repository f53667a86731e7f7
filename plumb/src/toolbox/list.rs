//! Reads a list of tools in OpenAI's, Anthropic's or MCP's form.

use serde_json::{Value, json};

use super::error::Entry;
use super::rules::ToolRules;
use super::{Tool, schema};
use crate::json::ToolSpec;

const SCHEMA_KEYS: [&str; 3] = ["parameters", "input_schema", "inputSchema"];

pub(super) fn read(file: Entry<'_>) -> Vec<Tool> {
    // A request body has the list under `tools`, and so has the `result` of MCP's `tools/list`.
    let holder = file.get("result").unwrap_or(file);
    let list = holder.get("tools").unwrap_or(holder);
    if !list.value.is_array() {
        list.mistake::<()>("expected a list of tools, or an object that has one under `tools`");
        return Vec::new();
    }
    let mut tools: Vec<Tool> = Vec::new();
    for entry in list.items() {
        match tool(&entry) {
            Some(tool) if tools.iter().any(|other| other.spec.name == tool.spec.name) => {
                entry.mistake::<()>(format!("`{}` is listed twice", tool.spec.name));
            }
            tool => tools.extend(tool),
        }
    }
    tools
}

fn tool(entry: &Entry<'_>) -> Option<Tool> {
    let tool = entry.get("function").unwrap_or_else(|| entry.clone());
    // The provider defines such a tool, as it does web search, and so gives it no schema.
    let is_built_in =
        entry.option("type").is_some_and(|it: &str| !["function", "custom"].contains(&it));
    if is_built_in && tool.get("name").is_none() {
        return None;
    }
    let name: String = tool.needed("name")?.read()?;
    let given = SCHEMA_KEYS.iter().find_map(|key| tool.get(key));
    let schema = match &given {
        Some(given) => given.value.clone(),
        None if is_built_in => json!({"type": "object", "additionalProperties": {}}),
        None => json!({"type": "object", "properties": {}}),
    };
    let validator = match schema::compile(&schema) {
        Ok(validator) => validator,
        Err(why) => return given?.mistake(format!("the schema of `{name}` {why}")),
    };
    let spec = ToolSpec {
        name,
        description: tool.option("description").unwrap_or_default(),
        schema,
        is_read_only: tool.value["annotations"]["readOnlyHint"] == Value::Bool(true),
    };
    Some(Tool { spec, validator, rules: ToolRules::default() })
}
