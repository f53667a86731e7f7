//! Turns the findings of a walk into those of a report.

use std::collections::{HashMap, HashSet};

use super::{PANICKED, RETRACTED, WITHHELD};
use crate::report::{Change, Finding, Path};

/// The findings from index `judged_from` on are those of the judging phase.
pub(super) fn settle(findings: &mut Vec<Finding>, judged_from: usize) {
    let mut void = cancelled_writes(findings);
    void.extend(after_withheld_repairs(findings, judged_from));
    void.extend((0..findings.len()).filter(|at| findings[*at].message.wording == RETRACTED));
    void.extend(repeated_panics(findings));
    // Concealing drops the values, so it must follow the search for writes that cancel out.
    for finding in findings.iter_mut() {
        if let Some(beneath) = finding.path.beneath_sensitive() {
            finding.conceal(beneath);
        }
    }
    if !void.is_empty() {
        let void: HashSet<usize> = void.into_iter().collect();
        let mut indexes = 0..;
        findings.retain(|_| indexes.next().is_some_and(|index| !void.contains(&index)));
    }
}

/// Writes that leave a field as they found it are no repair.
fn cancelled_writes(findings: &[Finding]) -> Vec<usize> {
    let writes = findings
        .iter()
        .enumerate()
        .filter_map(|(index, finding)| Some((&finding.path, index, finding.change.as_deref()?)));
    if writes.clone().nth(1).is_none() {
        return Vec::new();
    }
    let mut by_path: HashMap<&Path, Vec<(usize, &Change)>> = HashMap::new();
    for (path, index, change) in writes {
        by_path.entry(path).or_default().push((index, change));
    }
    by_path.into_values().filter(|writes| cancel_out(writes)).flatten().map(|(i, _)| i).collect()
}

fn cancel_out(writes: &[(usize, &Change)]) -> bool {
    let [(_, first), .., (_, last)] = writes else { return false };
    // A type whose `Debug` hides its content prints the same before and after any write, so its
    // writes cannot be shown to cancel out.
    first.was == last.now && writes.iter().all(|(_, change)| change.was != change.now)
}

/// A rule whose repair was withheld finds the same fault again as it judges the field.
fn after_withheld_repairs(findings: &[Finding], judged_from: usize) -> Vec<usize> {
    let withheld = findings[..judged_from].iter().filter(|it| it.message.wording == WITHHELD);
    let withheld: HashSet<_> = withheld.map(|it| (&it.check, &it.path)).collect();
    let is_repeat = |index: &usize| {
        let Finding { check, path, message, .. } = &findings[*index];
        withheld.contains(&(check, path)) && message.wording != PANICKED
    };
    (judged_from..findings.len()).filter(is_repeat).collect()
}

/// A rule that panics in one phase mostly panics in the next too, and should be reported once.
fn repeated_panics(findings: &[Finding]) -> Vec<usize> {
    let panics =
        findings.iter().enumerate().filter(|(_, finding)| finding.message.wording == PANICKED);
    if panics.clone().nth(1).is_none() {
        return Vec::new();
    }
    let mut seen = HashSet::new();
    let repeats = panics.filter(|(_, finding)| !seen.insert((&finding.check, &finding.path)));
    repeats.map(|(index, _)| index).collect()
}
