use std::collections::HashSet;

use super::{Label, RoleId};
use crate::report::{Finding, Severity};
use crate::request::Wanted;

/// Compares the values in a list with those that the request names, one item at a time.
#[derive(Debug)]
pub(crate) struct Tally<'r> {
    pub(crate) role: RoleId,
    pub(crate) label: &'r Label,
    /// `None` if the request is in doubt.
    pub(crate) wanted: Option<Wanted>,
    /// For each item so far, which of the wanted values it holds.
    pub(crate) held: Vec<Option<usize>>,
    /// What to say of the whole list if the request is in doubt or a wanted value stays unmet.
    pub(crate) finding: Option<Finding>,
}

/// The findings about a whole list, once all its items are tallied.
pub(super) fn close(tallies: Vec<Tally<'_>>) -> Vec<Finding> {
    let crossed = tallies.iter().enumerate().find_map(|(index, later)| {
        tallies[..index].iter().any(|earlier| are_crossed(earlier, later)).then_some(later.label)
    });
    let wording = "the items pair the values otherwise than the request does";
    let crossed = crossed.map(|label| label.stamp(Finding::new(Severity::Flag, wording)));
    let unmet = tallies.into_iter().filter(|tally| !tally.is_met());
    let mut findings: Vec<_> =
        unmet.filter_map(|tally| Some(tally.label.stamp(tally.finding?))).collect();
    findings.extend(crossed);
    findings
}

impl Tally<'_> {
    fn is_met(&self) -> bool {
        let held: HashSet<usize> = self.held.iter().flatten().copied().collect();
        self.wanted
            .as_ref()
            .is_some_and(|wanted| wanted.order().iter().all(|value| held.contains(value)))
    }
}

/// Whether two fields are named equally often, and an item pairs values that were not named in the
/// same place of that order.
fn are_crossed(one: &Tally<'_>, other: &Tally<'_>) -> bool {
    let Some((ones, others)) = one.wanted.as_ref().zip(other.wanted.as_ref()) else { return false };
    let named: HashSet<_> = ones.order().iter().zip(others.order()).collect();
    let mut items =
        one.held.iter().zip(&other.held).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()));
    ones.order().len() == others.order().len()
        && ones.order().len() == one.held.len()
        && one.held.len() == other.held.len()
        && items.any(|pair| !named.contains(&pair))
}
