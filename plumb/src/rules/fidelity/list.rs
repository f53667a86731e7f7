//! Fidelity among several items. Nothing says which item a mention means, so nothing is repaired:
//! the values are compared, as a set, with those that the request names.

use super::Check;
use crate::engine::field::Holds;
use crate::engine::run::{OpenList, Run};
use crate::report::{Finding, Severity};
use crate::request::{Extractor, Place, Request, Tally, Wanted};

impl<'r, E: Extractor + ?Sized> Check<'_, 'r, E> {
    pub(super) fn judge_item<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) {
        let (request, readers) = (run.request, &mut run.memory().readers);
        let known = readers.lists.iter().position(|list| list.role == self.role);
        let Some(index) = known.or_else(|| self.open_list(run)) else { return };
        let readers = &mut run.memory().readers;
        let (reading, list) = readers.list(index);
        let mut finding = None;
        if let Some(tally) = &mut list.tally {
            let wanted = &tally.wanted;
            let severity = self.severity(wanted, request);
            let place = |index| Place { request, mention: reading.mention(index) };
            let holds = |index| self.holds(value, place(index)) == Ok(true);
            let met = wanted.met_by(holds);
            match (value, &mut list.finding) {
                _ if wanted.is_empty() => finding = self.untraced(value.is_some()),
                // An empty item may be where an unmet value belongs.
                (None, Some(unmet)) if wanted.message == request.latest_index() => {
                    unmet.severity = unmet.severity.max(self.options.on_missing);
                }
                // This item holds a value that the user did not name. That explains why a named
                // value is missing, so the list needs no second finding for it.
                (Some(_), unmet) if met.flatten().is_none() => {
                    *unmet = None;
                    let wording = "is not among the values that the request names";
                    finding = met.is_none().then(|| Finding::new(severity, wording));
                }
                _ => {}
            }
            tally.add(met.flatten());
        }
        finding.into_iter().for_each(|finding| run.record(self.label, finding));
    }

    /// Returns the index of the open list, unless the extractor has panicked.
    fn open_list(&self, run: &mut Run<'r>) -> Option<usize> {
        let (request, readers) = (run.request, &mut run.memory().readers);
        let (reading, reader) = readers.open(self.role, self.extractor, request)?;
        let wanted = reading.wanted(&reader);
        // No evidence: this finding is placed outside the field, which may be sensitive.
        let finding = Some(match &wanted {
            Ok(wanted) => {
                Finding::new(self.severity(wanted, request), "lacks a value that the request names")
            }
            Err(doubt) => Finding::new(self.options.on_ambiguous, doubt.message()),
        });
        let (role, label) = (self.role, self.label);
        let memory = run.memory();
        memory.after_list = Some(close_lists);
        let lists = &mut memory.readers.lists;
        lists.push(OpenList { role, label, tally: wanted.ok().map(Tally::new), finding });
        Some(lists.len() - 1)
    }

    fn severity(&self, wanted: &Wanted, request: &Request<'_>) -> Severity {
        let is_latest = wanted.message == request.latest_index();
        if is_latest { self.options.on_mismatch.max(Severity::Flag) } else { Severity::Flag }
    }
}

/// Adds the findings about a whole list, once all its items are tallied.
fn close_lists(run: &mut Run<'_>) {
    let lists = std::mem::take(&mut run.memory().readers.lists);
    let crossed = lists.iter().enumerate().find_map(|(index, later)| {
        let tally = later.tally.as_ref()?;
        let mut earlier = lists[..index].iter().filter_map(|list| list.tally.as_ref());
        earlier.any(|earlier| earlier.is_crossed_with(tally)).then_some(later.label)
    });
    let unmet = lists.into_iter().filter(|list| !list.tally.as_ref().is_some_and(Tally::is_met));
    for (label, finding) in unmet.filter_map(|list| Some((list.label, list.finding?))) {
        run.record(label, finding);
    }
    if let Some(label) = crossed {
        let wording = "the items pair the values otherwise than the request does";
        run.record(label, Finding::new(Severity::Flag, wording));
    }
}
