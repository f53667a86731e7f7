//! Compares the items of a list, one at a time, with the values that the request names.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::Wanted;

#[derive(Debug)]
pub(crate) struct Tally {
    pub(crate) wanted: Wanted,
    /// For each item, which of the wanted values it holds. It stops at one more item than the
    /// request names values, since such a list cannot be paired with them.
    held: SmallVec<[Option<usize>; 8]>,
    /// Each wanted value that some item holds.
    met: SmallVec<[usize; 8]>,
}

impl Tally {
    pub(crate) fn new(wanted: Wanted) -> Self {
        Self { wanted, held: SmallVec::new(), met: SmallVec::new() }
    }

    /// Counts an item, which holds this wanted value or none.
    pub(crate) fn add(&mut self, value: Option<usize>) {
        if self.held.len() <= self.wanted.order().len() {
            self.held.push(value);
        }
        if let Some(value) = value.filter(|value| !self.met.contains(value)) {
            self.met.push(value);
        }
    }

    /// Whether every wanted value is held by some item.
    pub(crate) fn is_met(&self) -> bool {
        self.wanted.order().iter().all(|value| self.met.contains(value))
    }

    /// Whether the items pair the values of two fields otherwise than the request does. For "2 in
    /// Oslo and 3 in Paris", an item with 3 and Oslo is crossed. This can be known only if the
    /// request names as many values for each field as the list has items.
    pub(crate) fn is_crossed_with(&self, other: &Self) -> bool {
        let (ones, others) = (self.wanted.order(), other.wanted.order());
        let lengths = [others.len(), self.held.len(), other.held.len()];
        let named = ones.iter().zip(others);
        let mut items =
            self.held.iter().zip(&other.held).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()));
        if lengths != [ones.len(); 3] || items.clone().eq(named.clone()) {
            return false;
        }
        let named: HashSet<_> = named.collect();
        items.any(|pair| !named.contains(&pair))
    }
}
