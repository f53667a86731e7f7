use super::Readers;
use crate::extract::verbatim::Written;

/// What the rules of a pass remember. Plain rules need none of it, so it is set up on first use.
#[derive(Debug)]
pub(crate) struct Memory<'r> {
    pub(crate) readers: Readers<'r>,
    pub(crate) written: Written,
    /// The address of the last value that fidelity left because the user wrote it. Were a clamp to
    /// move it, a second run would find nothing in the way of a repair.
    pub(crate) spared: usize,
    /// The rules and sets in which a miss found every member in NFC.
    pub(crate) composed_sets: Vec<(usize, usize)>,
    /// Findings beneath a sensitive field: the index, and how many segments lie beneath.
    pub(super) concealed: Vec<(usize, usize)>,
    /// Whether violations have gone unlisted.
    pub(super) is_overfull: bool,
}

impl Memory<'_> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            readers: Readers::new(),
            written: Written::default(),
            spared: 0,
            composed_sets: Vec::new(),
            concealed: Vec::new(),
            is_overfull: false,
        }
    }
}
