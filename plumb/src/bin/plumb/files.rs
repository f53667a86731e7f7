//! Opens the files that the command is given. Every error names its file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use plumb::Toolbox;
use serde_json::Value;

/// Reads a file, or standard input for `-`, as UTF-8. A byte-order mark may say that it is UTF-16.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(path).map_err(|error| in_file(path, error))?),
    };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

pub fn toolbox(tools: &Path, rules: Option<&Path>) -> io::Result<Toolbox> {
    let list = serde_json::from_str(&read(tools)?).map_err(|error| in_file(tools, error))?;
    let toolbox = Toolbox::new(&list).map_err(|error| in_file(tools, error))?;
    let Some(rules) = rules else { return Ok(toolbox) };
    toolbox.with_rules(&rule_file(rules)?).map_err(|error| in_file(rules, error))
}

fn rule_file(path: &Path) -> io::Result<Value> {
    let text = read(path)?;
    if text.trim_start().starts_with('{') {
        // Unlike serde_json, this refuses a key that is given twice, which would lose a rule.
        return plumb::parse(&text).map(|it| it.value).map_err(|error| in_file(path, error));
    }
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        in_file(path, format!("line {}: {}", before.split('\n').count(), error.message()))
    })
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(open(path)?).map_err(|error| in_file(path, error))
}

/// An error that has the file's name on each of its lines.
pub fn in_file(path: &Path, error: impl Display) -> io::Error {
    let error = error.to_string();
    let lines: Vec<_> = error.lines().map(|line| format!("{}: {line}", path.display())).collect();
    io::Error::other(lines.join("\n"))
}
