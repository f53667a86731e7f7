//! An MCP host whose tool calls are checked: `cargo run --features mcp --example mcp`.
//! The host is in `src/mcp/mod.rs`, and its rules are in `src/mcp/rules.toml`.

use std::io::{self, Write};

use plumb::CallbackError;
use plumb_examples::mcp::{Host, Shop, script};
use serde_json::Value;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), CallbackError> {
    let shop = Shop::default();
    let host = Host::connect(shop.spawn()).await?;
    for tool in host.tools().as_array().into_iter().flatten() {
        show("tool", text(&tool["name"]))?;
    }
    for message in script::play(&host, script::messages()).await? {
        let part = &message["content"][0];
        match text(&part["type"]) {
            "tool_use" => show("call", &format!("{} {}", text(&part["name"]), part["input"]))?,
            "tool_result" => show("result", text(&part["content"]))?,
            _ => show(text(&message["role"]), text(&part["text"]))?,
        }
    }
    Ok(show("paid", &Value::from(shop.refunds()).to_string())?)
}

fn show(label: &str, text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{label:>9}: {}", text.replace('\n', "\n           "))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
