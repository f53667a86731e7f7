use super::{Label, RoleId};
use crate::Finding;
use crate::reading::MAX_HEARD;

/// Compares the values in a list with those that the request names, one item at a time.
#[derive(Debug)]
pub(crate) struct Tally<'r> {
    pub(crate) role: RoleId,
    label: &'r Label,
    pub(crate) wanted: Indexes,
    pub(crate) met: Indexes,
    pub(crate) is_in_doubt: bool,
    /// What to say of the whole list if the request is in doubt or a wanted value stays unmet.
    pub(crate) finding: Option<Finding>,
}

impl<'r> Tally<'r> {
    pub(crate) fn new(role: RoleId, label: &'r Label) -> Self {
        let none = Indexes::default();
        Self { role, label, wanted: none, met: none, is_in_doubt: false, finding: None }
    }

    pub(super) fn close(self) -> Option<Finding> {
        let disagrees = self.is_in_doubt || self.wanted != self.met;
        self.finding.filter(|_| disagrees).map(|finding| self.label.stamp(finding))
    }
}

/// A set of namings, by their indexes in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Indexes([u64; MAX_HEARD.div_ceil(64)]);

impl Indexes {
    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(word, bits)| {
            let used = (u64::BITS - bits.leading_zeros()) as usize;
            (0..used).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| word * 64 + bit)
        })
    }
}
