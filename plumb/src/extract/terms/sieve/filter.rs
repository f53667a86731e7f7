/// A set of keys that may say yes for a key that it lacks, but never no for one that it has.
///
/// A key sets one bit, which `MULTIPLIER` chooses. Filters with different ones err on different keys.
#[derive(Clone)]
pub(super) struct Filter<const MULTIPLIER: u64> {
    /// A power of two of them.
    cells: Box<[u8]>,
}

impl<const MULTIPLIER: u64> Filter<MULTIPLIER> {
    pub(super) fn with_bits(bits: usize) -> Self {
        let cells = (bits / 8).clamp(1 << 9, 1 << 21).next_power_of_two();
        Self { cells: vec![0; cells].into() }
    }

    pub(super) fn insert(&mut self, key: u64) {
        let (cell, bit) = self.locate(key);
        self.cells[cell] |= 1 << bit;
    }

    #[inline]
    pub(super) fn may_hold(&self, key: u64) -> bool {
        let (cell, bit) = self.locate(key);
        self.cells[cell] >> bit & 1 != 0
    }

    /// As `may_hold`, for keys that are seldom there. Most cells are empty, which is quicker to see.
    #[inline]
    pub(super) fn may_hold_rare(&self, key: u64) -> bool {
        let (cell, bit) = self.locate(key);
        self.cells[cell] != 0 && {
            std::hint::cold_path();
            self.cells[cell] >> bit & 1 != 0
        }
    }

    #[inline]
    fn locate(&self, key: u64) -> (usize, u64) {
        assert!(!self.cells.is_empty());
        let hash = key.wrapping_mul(MULTIPLIER);
        ((hash >> 40) as usize & (self.cells.len() - 1), hash >> 61)
    }
}

/// The key of two keys, one after the other.
#[inline]
pub(super) fn pair(first: u64, second: u64) -> u64 {
    first.wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(32) ^ second
}
