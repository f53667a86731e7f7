use super::fold::{fold_char, simple_fold};

/// Stands for a folded word: the same words have the same key.
///
/// The key of up to eight ASCII characters is those characters. That of any other word is a 64-bit
/// hash. Keys are not spread evenly: [`mix`] one before it indexes a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub(crate) u64);

impl Key {
    /// The key of any text, taken as one word.
    pub(crate) fn of(word: &str) -> Self {
        let mut key = KeyWriter::new();
        word.chars().for_each(|c| key.fold(c));
        key.finish()
    }

    /// The key of an ASCII word, for constants.
    pub(crate) const fn ascii(word: &str) -> Self {
        assert!(word.is_ascii());
        let (mut key, mut at) = (KeyWriter::new(), 0);
        while at < word.len() {
            key.push(word.as_bytes()[at].to_ascii_lowercase() as char);
            at += 1;
        }
        key.finish()
    }

    /// The key of one character that is already folded.
    #[inline]
    pub(crate) const fn of_folded(c: char) -> Self {
        let mut key = KeyWriter::new();
        key.push(c);
        key.finish()
    }

    /// The key of a phrase: this one, and then `next`.
    #[inline]
    pub(crate) const fn then(self, next: Self) -> Self {
        Self(mix(self.0 ^ 0x2545_f491_4f6c_dd1d).rotate_left(23) ^ next.0)
    }
}

/// Spreads every bit of `value` over the result. Zero stays zero.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let product = value as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Packs folded characters into chunks of eight bytes, and mixes each full chunk into the next.
pub(super) struct KeyWriter {
    state: u64,
    /// How many bits of the current chunk are taken.
    taken: u32,
    base: char,
}

impl KeyWriter {
    #[inline]
    pub(super) const fn new() -> Self {
        Self { state: 0, taken: 0, base: ' ' }
    }

    #[inline]
    pub(super) fn fold(&mut self, c: char) {
        if let Some(folded) = simple_fold(c) {
            self.base = folded;
            self.push(folded);
        } else {
            let mut base = self.base;
            fold_char(c, &mut base, |part| self.push(part));
            self.base = base;
        }
    }

    #[inline]
    pub(super) const fn push(&mut self, folded: char) {
        // Other characters take four bytes, the first of which is no ASCII byte.
        let (bits, width) =
            if folded.is_ascii() { (folded as u64, 8) } else { ((folded as u64) << 8 | 0x80, 32) };
        if self.taken + width > 64 {
            (self.state, self.taken) = (mix(self.state), 0);
        }
        self.state ^= bits << self.taken;
        self.taken += width;
    }

    #[inline]
    pub(super) const fn finish(self) -> Key {
        Key(self.state)
    }
}
