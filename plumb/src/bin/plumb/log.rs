//! Splits a log into conversations, and holds only one of them at a time.

use std::fmt;
use std::io::{self, BufRead, Read};

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

const LONGEST_LINE: u64 = 64 << 20;
/// How much of the start of a log is read to tell JSON Lines from one JSON document.
const PREVIEW: u64 = 256 << 10;

/// Is given the number of each conversation, with its JSON or the reason why it has none.
pub type Visit<'a> = &'a mut dyn FnMut(u64, Result<Value, String>) -> io::Result<()>;

pub fn read(mut log: impl BufRead, visit: Visit<'_>) -> io::Result<()> {
    let mut start = Vec::new();
    log.by_ref().take(PREVIEW).read_to_end(&mut start)?;
    let log = start.as_slice().chain(log);
    match is_document(&String::from_utf8_lossy(&start)) {
        true => read_document(log, visit),
        false => read_lines(log, visit),
    }
}

/// Whether the log starts with a list of conversations, or with a value that spans several lines.
fn is_document(start: &str) -> bool {
    let mut lines = start.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next().unwrap_or_default().trim();
    let item = first.strip_prefix('[').map(serde_json::Deserializer::from_str);
    if let Some(Ok(item)) = item.map(|mut item| Value::deserialize(&mut item))
        && is_conversation(&item)
    {
        return true;
    }
    // The first of several lines may be cut off. Then the next line starts a conversation anew.
    let starts_anew = |next: &str| {
        first.get(..6).is_some_and(|opening| next.starts_with(opening))
            || first != "[" && serde_json::from_str(next).is_ok_and(|it| is_conversation(&it))
    };
    serde_json::from_str::<Value>(first).is_err_and(|error| error.is_eof())
        && lines.next().is_some_and(|next| !starts_anew(next))
}

/// Tells a conversation from one of its messages.
fn is_conversation(value: &Value) -> bool {
    value.is_array() || ["messages", "input", "contents"].iter().any(|key| value.get(key).is_some())
}

fn read_lines(mut log: impl BufRead, visit: Visit<'_>) -> io::Result<()> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        match log.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            LONGEST_LINE if !line.ends_with(b"\n") => {
                log.skip_until(b'\n')?;
                visit(number, Err(format!("it is longer than {} MiB", LONGEST_LINE >> 20)))?;
            }
            _ if line.trim_ascii().is_empty() => {}
            _ => visit(number, parse_line(&line))?,
        }
    }
    Ok(())
}

fn parse_line(line: &[u8]) -> Result<Value, String> {
    let line = str::from_utf8(line).map_err(|_| "it is not UTF-8")?;
    // Files that were joined may each have had a byte-order mark.
    serde_json::from_str(line.trim_start_matches('\u{feff}').trim_end()).map_err(|error| {
        format!("it is not valid JSON: {}", error.to_string().replace("line 1 column", "column"))
    })
}

/// Reads one JSON value after another. Nothing can be read past a mistake in one of them.
fn read_document(log: impl BufRead, visit: Visit<'_>) -> io::Result<()> {
    let mut json = serde_json::Deserializer::from_reader(log);
    let mut document = Document { visit, count: 0, failure: None };
    while json.end().is_err() {
        if let Err(error) = json.deserialize_any(&mut document) {
            // serde's message for a value of the wrong type would quote that value.
            let why = match error.is_data() {
                true => format!("expected a conversation at line {}", error.line()),
                false => format!("the log is not valid JSON: {error}"),
            };
            return Err(document
                .failure
                .unwrap_or(io::Error::new(io::ErrorKind::InvalidData, why)));
        }
    }
    Ok(())
}

struct Document<'a> {
    visit: Visit<'a>,
    count: u64,
    /// Why `visit` failed, which serde's own error cannot carry.
    failure: Option<io::Error>,
}

impl Document<'_> {
    fn conversation<E: de::Error>(&mut self, conversation: Value) -> Result<(), E> {
        self.count += 1;
        self.failure = (self.visit)(self.count, Ok(conversation)).err();
        if self.failure.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

impl<'de> Visitor<'de> for &mut Document<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a conversation")
    }

    fn visit_map<A: MapAccess<'de>>(self, body: A) -> Result<(), A::Error> {
        self.conversation(Value::deserialize(MapAccessDeserializer::new(body))?)
    }

    /// A list holds either conversations, or the messages of one conversation.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (mut messages, count_before) = (Vec::new(), self.count);
        while let Some(item) = list.next_element::<Value>()? {
            match self.count > count_before || messages.is_empty() && is_conversation(&item) {
                true => self.conversation(item)?,
                false => messages.push(item),
            }
        }
        if messages.is_empty() { Ok(()) } else { self.conversation(messages.into()) }
    }
}
