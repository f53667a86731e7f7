//! Fidelity among several items. Nothing says which item a mention means, so nothing is repaired:
//! the values are compared, as a set, with those that the request names.

use super::Check;
use crate::engine::field::Holds;
use crate::engine::run::{Run, Said, Tally};
use crate::reading;
use crate::{Extractor, Finding, Severity};

impl<'r, E: Extractor + ?Sized> Check<'_, 'r, E> {
    pub(super) fn judge_item<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) {
        let request = run.request;
        let Some((said, tallies)) =
            run.memory().readers.said_of_list(self.role, self.extractor, request)
        else {
            return;
        };
        if said.heard.is_empty() {
            return self.judge_unresolved(run, value.is_some());
        }
        let known = tallies.iter().position(|tally| tally.role == self.role);
        let index = known.unwrap_or_else(|| {
            tallies.push(self.open_tally(said));
            tallies.len() - 1
        });
        let tally = &mut tallies[index];
        if tally.is_in_doubt {
            return;
        }
        let Some(value) = value else {
            // An empty item may be where an unmet value belongs.
            if let Some(unmet) = tally.finding.as_mut().filter(|_| said.is_latest) {
                unmet.severity = unmet.severity.max(self.options.on_missing);
            }
            return;
        };

        let holds = |&index: &usize| {
            said.heard[index].code(self.extractor.table()).is_some_and(|code| value.holds(code))
        };
        match tally.wanted.iter().find(holds) {
            Some(index) => tally.met.insert(index),
            None => {
                // A stray item is the likely cause of an unmet value: one finding is enough.
                tally.finding = None;
                let stray = Finding::new(
                    self.severity(said),
                    "is not among the values that the request names",
                );
                run.record(self.label, stray);
            }
        }
    }

    fn open_tally(&self, said: Said<'_>) -> Tally<'r> {
        let mut tally = Tally::new(self.role, self.label);
        tally.finding = Some(match reading::wanted(said.heard, said.role) {
            Ok(wanted) => {
                wanted.for_each(|index| tally.wanted.insert(index));
                Finding::new(self.severity(said), "lacks a value that the request names")
            }
            // No evidence: this finding is placed outside the field, which may be sensitive.
            Err((doubt, _)) => {
                tally.is_in_doubt = true;
                Finding::new(self.options.on_ambiguous, doubt.message())
            }
        });
        tally
    }

    fn severity(&self, said: Said<'_>) -> Severity {
        if said.is_latest { self.options.on_mismatch.max(Severity::Flag) } else { Severity::Flag }
    }
}
