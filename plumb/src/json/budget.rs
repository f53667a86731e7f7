//! Bounds the time and memory that an answer takes once it is read as a tree.

use std::cell::Cell;

use serde_json::Value;

use super::fault::{Cause, Fault};
use super::tree::{Json, Node};
use super::{DEFAULT_MAX_BYTES, ParseErrorKind as Kind};

/// An array or an object counts twice. The longest list of numbers within the size limit fits.
const MAX_VALUES: usize = 8 << 20;
/// serde may copy a buffered value once for each level above it.
const MAX_COPIES: usize = 20_000_000;
const MAX_FINDINGS: usize = 250_000;
/// In the paths of all findings together.
const MAX_SEGMENTS: usize = 4_000_000;
const MAX_PROBED: usize = 64_000_000;
/// Reading a value from the tree takes about as long as this many of serde's copies.
const COPIES_PER_READING: usize = 8;

/// How many times the default limits a parser allows. They grow with its size limit.
#[derive(Clone, Copy)]
pub(super) struct Scale(usize);

impl Scale {
    pub(super) fn for_limit_of(max_bytes: usize) -> Self {
        Self(max_bytes.div_ceil(DEFAULT_MAX_BYTES).max(1))
    }

    fn of(self, limit: usize) -> usize {
        limit.saturating_mul(self.0)
    }

    /// Refuses a text whose tree would be too large, before any of it is built.
    pub(super) fn admit(self, json: &str) -> Result<(), Kind> {
        let limit = self.of(MAX_VALUES);
        let fits = json.len() <= limit / 2 || values_in(json) <= limit;
        if fits { Ok(()) } else { Err(Kind::TooManyValues) }
    }

    /// As [`Self::admit`]. What lies past `max_depth` is left for the tree to refuse.
    pub(super) fn admit_value(self, value: &Value, max_depth: usize) -> Result<(), Kind> {
        let fits = values_under(value, max_depth) <= self.of(MAX_VALUES);
        if fits { Ok(()) } else { Err(Kind::TooManyValues) }
    }
}

/// Punctuation inside strings counts too, since a string may turn out to be encoded JSON.
fn values_in(json: &str) -> usize {
    json.bytes()
        .map(|byte| usize::from(byte == b',') + 2 * usize::from(b"[{".contains(&byte)))
        .sum()
}

fn values_under(value: &Value, room: usize) -> usize {
    let member = |value| 1 + values_under(value, room - 1);
    match value {
        Value::String(text) if text.trim_start().starts_with(['[', '{']) => values_in(text),
        Value::Array(items) if room > 0 => 1 + items.iter().map(member).sum::<usize>(),
        Value::Object(entries) if room > 0 => 1 + entries.values().map(member).sum::<usize>(),
        _ => 0,
    }
}

/// What is left for the reading of one answer.
pub(super) struct Budget {
    /// How many more values the probes may read.
    probed: Cell<usize>,
    copies: Cell<usize>,
    findings: Cell<usize>,
    segments: Cell<usize>,
    /// Whether some keys went unchecked because the probes ran out.
    pub(super) fell_short: Cell<bool>,
    /// The limit that was passed. It is kept here because a type may swallow the fault.
    overrun: Cell<Option<Kind>>,
}

pub(super) struct Spent;

impl From<Spent> for Fault {
    fn from(_: Spent) -> Self {
        Cause::Spent.into()
    }
}

impl Budget {
    pub(super) fn for_answer_of(bytes: usize, scale: Scale) -> Self {
        let probed = bytes.saturating_mul(8).saturating_add(2 << 20);
        Self {
            probed: probed.min(scale.of(MAX_PROBED)).into(),
            copies: scale.of(MAX_COPIES).into(),
            findings: scale.of(MAX_FINDINGS).into(),
            segments: scale.of(MAX_SEGMENTS).into(),
            fell_short: Cell::new(false),
            overrun: Cell::new(None),
        }
    }

    /// Whether the answer is still within the limits past which it is refused.
    pub(super) fn holds(&self) -> Result<(), Kind> {
        self.overrun.get().map_or(Ok(()), Err)
    }

    fn spend(&self, left: &Cell<usize>, amount: usize, limit: Kind) {
        match left.get().checked_sub(amount) {
            Some(rest) => left.set(rest),
            None => {
                self.overrun.set(self.overrun.get().or(Some(limit)));
                self.probed.set(0);
            }
        }
    }

    /// Counts a value that is buffered `levels` down, the first time it is read.
    pub(super) fn count_copies(&self, node: &Node<'_>, levels: u16) {
        if levels > 0 && !node.is_counted.replace(true) {
            self.spend(&self.copies, levels.into(), Kind::TooManyValues);
        }
    }

    pub(super) fn count_findings(&self, count: usize) {
        self.spend(&self.findings, count, Kind::TooManyFindings);
    }

    pub(super) fn withdraw_findings(&self, count: usize) {
        self.findings.set(self.findings.get().saturating_add(count));
    }

    pub(super) fn count_segments(&self, count: usize) {
        self.spend(&self.segments, count, Kind::TooManyFindings);
    }

    /// Whether a probe may read again.
    pub(super) fn check(&self) -> Result<(), Spent> {
        if self.probed.get() == 0 { Err(Spent) } else { Ok(()) }
    }

    /// Gives up now, rather than at the end, if the probes cannot cover what is about to start.
    pub(super) fn afford(&self, readings: usize, members: usize) -> Result<(), Spent> {
        if readings.saturating_mul(members) > self.probed.get() {
            self.probed.set(0);
        }
        self.check()
    }

    /// Charges a probe for reading a value that is buffered `levels` down.
    pub(super) fn charge(&self, node: &Node<'_>, levels: u16) {
        let text = match node.json() {
            Json::Text(text) | Json::Number(text) => text.len(),
            _ => 0,
        };
        let cost = 1 + usize::from(levels) / COPIES_PER_READING + (node.key.len() + text) / 64;
        self.probed.set(self.probed.get().saturating_sub(cost));
    }
}
