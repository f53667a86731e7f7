use std::collections::BTreeMap;
use std::fmt;

use super::label::Labelled;
use crate::report::{Escaped, Finding, Path, Report, Severity};

/// How many line numbers a rule keeps, so that memory does not grow with the log.
const LINES_KEPT: usize = 10;

/// What a replay came to. It prints as a table, and holds no value of any output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Summary {
    /// Outputs and tool calls that were replayed.
    pub outputs: u64,
    /// Lines that could not be.
    pub bad_lines: u64,
    /// Parts of messages that were in no known form, on lines that have an output of their own.
    pub skipped_parts: u64,
    /// Replayed lines that had `expected`.
    pub labelled: u64,
    /// Labelled outputs that were right as the model wrote them.
    pub right_before: u64,
    /// Labelled outputs that were right after the repairs.
    pub right_after: u64,
    /// Labelled outputs that ended wrong with no Flag or Block.
    pub silently_wrong: u64,
    /// Each rule by its name, those that never fired included.
    pub rules: BTreeMap<String, RuleSummary>,
}

/// What one rule did over a replay.
///
/// A repair on a labelled line counts by what became of its field in the end, so two rules that
/// write one field share the credit or the blame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSummary {
    /// Correct findings.
    pub repairs: u64,
    /// Flags.
    pub flags: u64,
    /// Blocks.
    pub blocks: u64,
    /// Repairs that made a wrong value right.
    pub fixed: u64,
    /// Repairs that made a right value wrong.
    pub broken: u64,
    /// Repairs that made a wrong value another wrong one.
    pub still_wrong: u64,
    /// Flags and Blocks on a value that was right.
    pub false_alarms: u64,
    /// The first ten lines on which it broke a value.
    pub broken_lines: Vec<u64>,
    /// The first ten lines on which it flagged or blocked an output.
    pub stopped_lines: Vec<u64>,
}

impl Summary {
    pub(super) fn new(rules: Vec<String>) -> Self {
        let rules = rules.into_iter().map(|name| (name, RuleSummary::default())).collect();
        Self { rules, ..Self::default() }
    }

    /// Counts a call that could not be read, as a Block of the rule `name`.
    pub(super) fn add_unread(&mut self, line: u64, name: &str) {
        self.outputs += 1;
        let rule = self.rules.entry(name.to_owned()).or_default();
        rule.add(line, &Finding::new(Severity::Block, ""), None);
    }

    pub(super) fn add(
        &mut self,
        line: u64,
        parsing: &Report,
        rules: &Report,
        labelled: Option<&Labelled>,
    ) {
        self.outputs += 1;
        // The label is compared with the parsed output, so it says nothing of the parsing.
        let findings = parsing.findings().map(|finding| (finding, None));
        let findings = findings.chain(rules.findings().map(|finding| (finding, labelled)));
        for (finding, labelled) in findings.clone() {
            self.rules.entry(finding.check().to_owned()).or_default().add(line, finding, labelled);
        }
        if let Some(whole) = labelled.map(|labelled| labelled.at(&Path::default())) {
            let is_raised =
                findings.into_iter().any(|(finding, _)| finding.severity() > Severity::Correct);
            self.labelled += 1;
            self.right_before += u64::from(whole.was_right());
            self.right_after += u64::from(whole.is_right());
            self.silently_wrong += u64::from(!whole.is_right() && !is_raised);
        }
    }
}

impl RuleSummary {
    fn add(&mut self, line: u64, finding: &Finding, labelled: Option<&Labelled>) {
        match finding.severity() {
            Severity::Correct => self.repairs += 1,
            Severity::Flag => self.flags += 1,
            Severity::Block => self.blocks += 1,
        }
        if finding.severity() > Severity::Correct {
            note(&mut self.stopped_lines, line);
        }
        let Some(field) = labelled.map(|labelled| labelled.at(finding.path())) else { return };
        match (finding.severity(), field.was_right(), field.is_right()) {
            (Severity::Correct, false, true) => self.fixed += 1,
            (Severity::Correct, false, false) => self.still_wrong += 1,
            (Severity::Correct, true, false) => {
                self.broken += 1;
                note(&mut self.broken_lines, line);
            }
            (Severity::Flag | Severity::Block, _, true) => self.false_alarms += 1,
            (Severity::Correct, true, true) | (_, _, false) => {}
        }
    }
}

fn note(lines: &mut Vec<u64>, line: u64) {
    if lines.len() < LINES_KEPT && lines.last() != Some(&line) {
        lines.push(line);
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const COLUMNS: [&str; 7] =
            ["repairs", "flags", "blocks", "fixed", "broken", "still wrong", "false alarms"];
        let names: Vec<_> = self.rules.keys().map(|name| Escaped(name).to_string()).collect();
        let width = names.iter().map(|name| name.chars().count()).fold("rule".len(), usize::max);

        writeln!(
            f,
            "outputs: {}, labelled: {}, bad lines: {}",
            self.outputs, self.labelled, self.bad_lines
        )?;
        writeln!(
            f,
            "right as written: {}, right after repairs: {}, wrong with no flag or block: {}",
            self.right_before, self.right_after, self.silently_wrong
        )?;
        if self.skipped_parts > 0 {
            writeln!(f, "parts of messages that were skipped unread: {}", self.skipped_parts)?;
        }
        write!(f, "{:width$}", "rule")?;
        COLUMNS.iter().try_for_each(|heading| write!(f, "  {heading:>7}"))?;
        for (name, rule) in names.iter().zip(self.rules.values()) {
            let RuleSummary {
                repairs,
                flags,
                blocks,
                fixed,
                broken,
                still_wrong,
                false_alarms,
                ..
            } = rule;
            write!(f, "\n{name:width$}")?;
            let counts = [repairs, flags, blocks, fixed, broken, still_wrong, false_alarms];
            for (heading, count) in COLUMNS.iter().zip(counts) {
                write!(f, "  {count:>0$}", heading.len().max(7))?;
            }
            for (verb, lines) in [("broke", &rule.broken_lines), ("stopped", &rule.stopped_lines)] {
                let first = if lines.len() == LINES_KEPT { "first " } else { "" };
                if !lines.is_empty() {
                    write!(f, "  {first}{verb} lines {lines:?}")?;
                }
            }
        }
        Ok(())
    }
}
