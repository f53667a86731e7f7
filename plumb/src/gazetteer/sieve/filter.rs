/// A set of keys that may say yes for a key that it lacks, but never no for one that it has.
///
/// Beside it lies a set of *gates*, which is quicker to ask and more often wrong.
#[derive(Clone)]
pub(super) struct Filter {
    /// A power of two of them.
    cells: Box<[Cell]>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// One bit for each key.
    gates: u32,
    /// Two bits for each key.
    members: u32,
}

impl Filter {
    pub(super) fn for_keys(keys: usize) -> Self {
        // Sparse while it fits the inner caches, and then a cell for each key while it can be.
        let cells = (keys * 32).min(1 << 16).max(keys).clamp(1 << 7, 1 << 18);
        Self { cells: vec![Cell::default(); cells.next_power_of_two()].into() }
    }

    pub(super) fn insert(&mut self, key: u64) {
        let (cell, hash) = locate(&self.cells, key);
        self.cells[cell].members |= member_bits(hash);
    }

    pub(super) fn open_gate(&mut self, key: u64) {
        let (cell, hash) = locate(&self.cells, key);
        self.cells[cell].gates |= 1 << (hash >> 59);
    }

    #[inline(always)]
    pub(super) fn is_gate_open(&self, key: u64) -> bool {
        let (cell, hash) = locate(&self.cells, key);
        self.cells[cell].gates >> (hash >> 59) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, key: u64) -> bool {
        let (cell, hash) = locate(&self.cells, key);
        member_bits(hash) & !self.cells[cell].members == 0
    }
}

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The index of a key's cell, and a hash whose top bits choose its bits there.
#[inline(always)]
fn locate(cells: &[Cell], key: u64) -> (usize, u64) {
    assert!(!cells.is_empty());
    let hash = key.wrapping_mul(MULTIPLIER);
    ((hash >> 41) as usize & (cells.len() - 1), hash)
}

#[inline(always)]
fn member_bits(hash: u64) -> u32 {
    1 << (hash >> 36 & 31) | 1 << (hash >> 31 & 31)
}

/// The key of two keys, one after the other.
#[inline(always)]
pub(super) fn pair(first: u64, second: u64) -> u64 {
    first.wrapping_mul(MULTIPLIER).rotate_left(32) ^ second
}
