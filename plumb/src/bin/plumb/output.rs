//! What an audit prints. All text from a log is escaped, so that it cannot steer a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use plumb::{Call, Failure, Finding, Report, Request, Severity};
use serde_json::{Value, json};

/// How many characters of a message are quoted.
const LONGEST_QUOTE: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Proceed,
    Review,
    Blocked,
}

/// One call, and what came of checking it.
pub struct Checked<'a> {
    pub line: u64,
    pub call: &'a Call,
    pub verdict: Verdict,
    pub report: &'a Report,
    /// Why the call did not get as far as having findings.
    pub failure: Option<&'a Failure>,
    /// What came before the call, if it may be quoted.
    pub request: Option<&'a Request<'a>>,
}

impl Checked<'_> {
    fn verdict(&self) -> &'static str {
        match self.verdict {
            Verdict::Proceed => "proceed",
            Verdict::Review => "review",
            Verdict::Blocked => "blocked",
        }
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let findings = match self.failure {
            Some(failure) => json!([{
                "check": check_of(failure), "severity": "block", "path": "",
                "message": failure.to_string(), "was": null, "now": null, "evidence": null,
            }]),
            None if self.report.is_clean() => json!([]),
            None => serde_json::to_value(self.report)?["findings"].take(),
        };
        let (call, tool) = (ascii(&self.call.id().into()), ascii(&self.call.name().into()));
        let (line, verdict, findings) = (self.line, self.verdict(), ascii(&findings));
        writeln!(
            out,
            r#"{{"line":{line},"call":{call},"tool":{tool},"verdict":"{verdict}","findings":{findings}}}"#
        )
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if self.report.is_clean() && self.failure.is_none() {
            return Ok(());
        }
        let (call, tool) = (escaped(self.call.id()), escaped(self.call.name()));
        let verdict = if self.verdict == Verdict::Proceed { "repaired" } else { self.verdict() };
        writeln!(out, "line {}, {call}, {tool}: {verdict}", self.line)?;
        if let Some(failure) = self.failure {
            writeln!(out, "  block {}: {failure}", check_of(failure))?;
        }
        for finding in self.report {
            writeln!(out, "  {finding}")?;
            if let Some(words) = self.words(finding) {
                let end = words.char_indices().nth(LONGEST_QUOTE).map_or(words.len(), |it| it.0);
                let more = if end < words.len() { "…" } else { "" };
                writeln!(out, "    > {}{more}", escaped(&words[..end]))?;
            }
        }
        writeln!(out)
    }

    fn words(&self, finding: &Finding) -> Option<&str> {
        let (message, bytes) = finding.evidence_in(self.request?)?;
        Some(&self.request?.messages()[message].text()[bytes])
    }
}

fn check_of(failure: &Failure) -> &'static str {
    if matches!(failure, Failure::UnknownTool { .. }) { "unknown_tool" } else { "parse.error" }
}

#[derive(Default)]
pub struct Summary {
    /// How many calls had each verdict.
    calls: [u64; 3],
    /// For each rule, how many findings had each severity.
    rules: BTreeMap<String, [u64; 3]>,
}

impl Summary {
    pub fn count(&mut self, call: &Checked<'_>) {
        self.calls[call.verdict as usize] += 1;
        let findings = call.report.findings().map(|it| (it.check(), it.severity()));
        for (rule, severity) in
            findings.chain(call.failure.map(|it| (check_of(it), Severity::Block)))
        {
            self.rules.entry(escaped(rule)).or_default()[severity as usize] += 1;
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if let Some(width) = self.rules.keys().map(|rule| rule.chars().count().max(4)).max() {
            writeln!(out, "{:width$}  repaired  flagged  blocked", "rule")?;
            for (rule, [repaired, flagged, blocked]) in &self.rules {
                writeln!(out, "{rule:width$}  {repaired:8}  {flagged:7}  {blocked:7}")?;
            }
            writeln!(out)?;
        }
        let ([proceed, review, blocked], all) = (self.calls, self.calls.iter().sum::<u64>());
        let calls = if all == 1 { "call" } else { "calls" };
        writeln!(out, "{all} {calls}: {proceed} proceed, {review} review, {blocked} blocked")
    }
}

/// A line on a terminal that says how far the audit has got.
pub struct Progress {
    is_terminal: bool,
    is_shown: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self { is_terminal: io::stderr().is_terminal(), is_shown: false }
    }

    /// Flushes `out` first, since it may write to the same terminal.
    pub fn show(&mut self, line: u64, out: &mut impl Write) -> io::Result<()> {
        if self.is_terminal {
            out.flush()?;
            self.is_shown = write!(io::stderr(), "checked line {line}").is_ok();
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

/// Prints an error. If standard error is closed, there is nobody left to tell.
pub fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "plumb: {}", escaped(message));
}

/// Escapes what cannot be printed. `escape_debug` alone would escape quotes and backslashes too.
fn escaped(text: &str) -> String {
    let parts = text.split_inclusive(['\'', '"', '\\']).map(|part| {
        let plain = part.trim_end_matches(['\'', '"', '\\']);
        format!("{}{}", plain.escape_debug(), &part[plain.len()..])
    });
    parts.collect()
}

/// JSON with an escape for every character that is not printable ASCII.
fn ascii(value: &Value) -> String {
    let mut json = String::new();
    for unit in value.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => json.push(byte.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    json
}
