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
    /// Lines that were replayed.
    pub outputs: u64,
    /// Lines that could not be.
    pub bad_lines: u64,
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
}

impl Summary {
    pub(super) fn new(rules: Vec<String>) -> Self {
        let rules = rules.into_iter().map(|name| (name, RuleSummary::default())).collect();
        Self { rules, ..Self::default() }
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
        let Some(field) = labelled.map(|labelled| labelled.at(finding.path())) else { return };
        match (finding.severity(), field.was_right(), field.is_right()) {
            (Severity::Correct, false, true) => self.fixed += 1,
            (Severity::Correct, false, false) => self.still_wrong += 1,
            (Severity::Correct, true, false) => {
                self.broken += 1;
                if self.broken_lines.len() < LINES_KEPT && self.broken_lines.last() != Some(&line) {
                    self.broken_lines.push(line);
                }
            }
            (Severity::Flag | Severity::Block, _, true) => self.false_alarms += 1,
            (Severity::Correct, true, true) | (_, _, false) => {}
        }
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
            if !rule.broken_lines.is_empty() {
                let first = if rule.broken_lines.len() == LINES_KEPT { "first " } else { "" };
                write!(f, "  {first}broke lines {:?}", rule.broken_lines)?;
            }
        }
        Ok(())
    }
}
