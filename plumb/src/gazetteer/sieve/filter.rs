/// A set of keys that may say yes for a key that it lacks, but never no for one that it has.
///
/// A key sets one bit of one byte. Most bytes are zero, which answers most questions at once.
#[derive(Clone)]
pub(super) struct Filter {
    /// A power of two of them.
    bytes: Box<[u8]>,
}

impl Filter {
    pub(super) fn for_keys(keys: usize) -> Self {
        // Sparse while it fits the inner caches, and no denser than a byte in eight after that.
        let bytes = (keys * 256).min(1 << 19).max(keys * 8).clamp(1 << 10, 1 << 21);
        Self { bytes: vec![0; bytes.next_power_of_two()].into() }
    }

    pub(super) fn insert(&mut self, key: u64) {
        let hash = hash(key);
        self.bytes[self.index(hash)] |= bit(hash);
    }

    #[inline(always)]
    pub(super) fn may_hold(&self, key: u64) -> bool {
        let hash = hash(key);
        let byte = self.bytes[self.index(hash)];
        byte != 0 && {
            std::hint::cold_path();
            byte & bit(hash) != 0
        }
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        assert!(!self.bytes.is_empty());
        (hash >> 40) as usize & (self.bytes.len() - 1)
    }
}

/// Its top three bits choose the bit, and the 21 below them the byte.
#[inline(always)]
fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn bit(hash: u64) -> u8 {
    1 << (hash >> 61)
}
