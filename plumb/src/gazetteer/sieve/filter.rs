/// A set of keys that may say yes for a key that it lacks, but never no for one that it has.
///
/// A key sets one bit of one byte. Most bytes are zero, which answers most questions at once.
#[derive(Clone)]
pub(super) struct Filter {
    /// A power of two of them.
    bytes: Box<[u8]>,
}

/// The bit for keys that count only as the first of a pair. Other keys spread over the rest.
const OPENS_PAIR: u8 = 1;

impl Filter {
    pub(super) fn for_keys(keys: usize) -> Self {
        // Sparse while it fits the inner caches, and then one byte in eight while it can be.
        let bytes = (keys * 256).min(1 << 19).max(keys * 8).clamp(1 << 10, 1 << 21);
        Self { bytes: vec![0; bytes.next_power_of_two()].into() }
    }

    pub(super) fn insert(&mut self, key: u64) {
        let hash = hash(key);
        self.bytes[self.index(hash)] |= bit(hash);
    }

    /// Admits `first` where `second` follows it.
    pub(super) fn insert_pair(&mut self, first: u64, second: u64) {
        self.bytes[self.index(hash(first))] |= OPENS_PAIR;
        self.insert(pair(first, second));
    }

    /// Whether `key` may be there, alone or with the key after it. `next` is asked only if that
    /// matters, and gives `None` if it cannot tell.
    #[inline(always)]
    pub(super) fn may_hold(&self, key: u64, next: impl FnOnce() -> Option<u64>) -> bool {
        let hash = hash(key);
        let byte = self.bytes[self.index(hash)];
        byte != 0 && {
            std::hint::cold_path();
            byte & bit(hash) != 0
                || byte & OPENS_PAIR != 0
                    && next().is_none_or(|next| self.bit_of(pair(key, next)) != 0)
        }
    }

    /// Like `may_hold`, but with no branch to mispredict where many keys open pairs.
    #[inline(always)]
    pub(super) fn may_hold_either(&self, key: u64, next: u64) -> bool {
        self.bit_of(key) | self.bit_of(pair(key, next)) != 0
    }

    #[inline(always)]
    fn bit_of(&self, key: u64) -> u8 {
        let hash = hash(key);
        self.bytes[self.index(hash)] & bit(hash)
    }

    #[inline(always)]
    fn index(&self, hash: u64) -> usize {
        assert!(!self.bytes.is_empty());
        (hash >> 40) as usize & (self.bytes.len() - 1)
    }
}

#[inline(always)]
fn pair(first: u64, second: u64) -> u64 {
    hash(first).rotate_left(32) ^ second
}

/// Its top three bits choose the bit, and the 21 below them the byte.
#[inline(always)]
fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline(always)]
fn bit(hash: u64) -> u8 {
    [2, 2, 4, 8, 16, 32, 64, 128][(hash >> 61) as usize]
}
