use std::collections::BTreeSet;

use crate::report::Report;

/// Which rules fired over a run of cases. Rules are known by name, nested ones included.
#[derive(Clone, Debug)]
pub struct Coverage {
    rules: BTreeSet<String>,
    fired: BTreeSet<String>,
}

impl Coverage {
    pub(super) fn new(rules: Vec<String>) -> Self {
        Self { rules: rules.into_iter().collect(), fired: BTreeSet::new() }
    }

    pub(super) fn add_rules(&mut self, rules: Vec<String>) {
        self.rules.extend(rules);
    }

    pub(super) fn add_fired(&mut self, report: &Report) {
        self.fired.extend(report.findings().map(|finding| finding.check().to_owned()));
    }

    /// Asserts that every rule fired in some case, since one that never does is dead policy.
    #[track_caller]
    pub fn assert_all_fired(&self) {
        self.assert_all_fired_except([]);
    }

    /// Like [`assert_all_fired`](Self::assert_all_fired), with exemptions.
    ///
    /// An exemption that fired, or that names no rule, fails too: it could hide a later fault.
    #[track_caller]
    pub fn assert_all_fired_except<'a>(&self, exempt: impl IntoIterator<Item = &'a str>) {
        let exempt: BTreeSet<_> = exempt.into_iter().collect();
        let dead =
            self.rules.difference(&self.fired).filter(|rule| !exempt.contains(rule.as_str()));
        let mut problems: Vec<_> = dead.map(|rule| format!("`{rule}` never fired")).collect();
        for rule in exempt {
            if !self.rules.contains(rule) {
                problems.push(format!(
                    "`{rule}` is exempt, but is no rule; the rules are {:?}",
                    self.rules
                ));
            } else if self.fired.contains(rule) {
                problems.push(format!("`{rule}` is exempt, but fired"));
            }
        }
        assert!(
            problems.is_empty(),
            "the cases do not cover the rules:\n  {}\n",
            problems.join("\n  ")
        );
    }
}
