use std::collections::HashSet;

use smallvec::SmallVec;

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
    /// For each item, which of the wanted values it holds. It stops at one more item than the
    /// request names values, since such a list cannot be paired with them.
    pub(crate) held: SmallVec<[Option<usize>; 8]>,
    /// Each wanted value that some item holds.
    pub(crate) met: SmallVec<[usize; 8]>,
    /// What to say of the whole list if the request is in doubt or a wanted value stays unmet.
    pub(crate) finding: Option<Finding>,
}

pub(crate) type Tallies<'r> = SmallVec<[Tally<'r>; 4]>;

/// The findings about a whole list, once all its items are tallied.
pub(super) fn close(tallies: Tallies<'_>) -> Vec<Finding> {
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
    /// Counts an item, which holds this wanted value or none.
    pub(crate) fn add(&mut self, value: Option<usize>) {
        if self.wanted.as_ref().is_some_and(|wanted| self.held.len() <= wanted.order().len()) {
            self.held.push(value);
        }
        if let Some(value) = value.filter(|value| !self.met.contains(value)) {
            self.met.push(value);
        }
    }

    fn is_met(&self) -> bool {
        let is_held = |value| self.met.contains(value);
        self.wanted.as_ref().is_some_and(|wanted| wanted.order().iter().all(is_held))
    }
}

/// Whether two fields are named equally often, and an item pairs values that were not named in the
/// same place of that order.
fn are_crossed(one: &Tally<'_>, other: &Tally<'_>) -> bool {
    let Some((ones, others)) = one.wanted.as_ref().zip(other.wanted.as_ref()) else { return false };
    let lengths = [others.order().len(), one.held.len(), other.held.len()];
    let named = ones.order().iter().zip(others.order());
    let mut items =
        one.held.iter().zip(&other.held).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()));
    if lengths != [ones.order().len(); 3] || items.clone().eq(named.clone()) {
        return false;
    }
    let named: HashSet<_> = named.collect();
    items.any(|pair| !named.contains(&pair))
}
