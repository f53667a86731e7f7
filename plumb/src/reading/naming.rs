use std::ops::Range;

use smallvec::SmallVec;

use super::Doubt;
use super::code::Kept;
use super::role::Roles;

/// The most namings that one turn yields. A turn with more is ambiguous.
pub(crate) const MAX_HEARD: usize = 256;

pub(crate) type Heard = SmallVec<[Naming; 32]>;

/// One thing that a turn names in one way, however often it does so.
#[derive(Debug)]
pub(crate) struct Naming {
    pub(super) code: Option<Kept>,
    /// Where it is first written, if the extractor said.
    pub(crate) span: Option<Range<usize>>,
    pub(super) doubt: Option<Doubt>,
    /// Equal for the namings of one turn that have equal codes.
    pub(super) identity: u16,
    pub(super) roles: Roles,
    /// Whether a cue of its roles introduces it.
    pub(super) is_cued: bool,
}

impl Naming {
    #[inline]
    pub(crate) fn code<'a, V: 'static>(&'a self, table: &'a [V]) -> Option<&'a V> {
        self.code.as_ref()?.get(table)
    }

    #[inline]
    pub(super) fn is_for(&self, role: usize) -> bool {
        self.roles >> role.min(Roles::BITS as usize - 1) & 1 != 0
    }
}
