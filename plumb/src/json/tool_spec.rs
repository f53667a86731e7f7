use serde_json::Value;

/// One tool, as a provider is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolSpec {
    /// The tool's name. For a variant of an enum, it is the name that serde reads.
    pub name: String,
    /// What the tool does, which may be empty. For a variant it is the doc comment, or else that of
    /// the struct which the variant holds.
    pub description: String,
    /// The JSON Schema of its arguments. For a variant it is a strict schema.
    pub schema: Value,
    /// Whether an MCP server has marked the tool with `readOnlyHint`.
    pub is_read_only: bool,
}
