//! `plumb init`: a rule file to start from.

use std::io::{self, Write};

use plumb::Toolbox;

const HEADER: &str = r#"# Rules for `plumb audit` and for a `Toolbox`. Every call is also checked against its tool's schema.
#
# consent   The user said yes to this call, and was shown the values of its `verbatim` arguments.
# once      The same call has not run before. `once = ["order"]` compares only those arguments.
# verbatim  The user wrote the value or said yes to it. With "tool", a tool may have returned it.
#
# Remove `consent` and `once` from each tool that only reads. Then switch on `verbatim` for each id,
# address and amount, but not for text that the model words itself.
format = 1
"#;

pub fn write(toolbox: &Toolbox, out: &mut impl Write) -> io::Result<()> {
    out.write_all(HEADER.as_bytes())?;
    for tool in toolbox.tools() {
        writeln!(out, "\n[tools.{}]", key(&tool.name))?;
        match tool.is_read_only {
            true => writeln!(out, "# This tool is marked as read-only.")?,
            false => writeln!(out, "consent = true\nonce = true")?,
        }
        for (name, schema) in tool.schema["properties"].as_object().into_iter().flatten() {
            let schema = schema.get("items").unwrap_or(schema);
            let is_token = matches!(schema["type"].as_str(), Some("string" | "integer" | "number"));
            if is_token && schema.get("enum").is_none() {
                writeln!(
                    out,
                    r#"# arguments.{}.verbatim = {{ from = ["user", "tool"] }}"#,
                    key(name)
                )?;
            }
        }
    }
    Ok(())
}

/// A TOML key that holds nothing but printable ASCII.
fn key(name: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    if !name.is_empty() && name.chars().all(is_bare) {
        return name.to_owned();
    }
    let spelt = name.chars().map(|c| match c {
        ' '..='~' if !matches!(c, '"' | '\\') => c.to_string(),
        _ => format!("\\U{:08X}", u32::from(c)),
    });
    format!("\"{}\"", spelt.collect::<String>())
}
