use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::RangeInclusive;

use super::fold::{fold_char, simple_fold};

/// The first two bytes of the characters from U+4E00 to U+9FFF.
const IDEOGRAPHS: RangeInclusive<u16> = 0xe4b8..=0xe9bf;

/// Stands for a folded word: the same words have the same key.
///
/// The key of a word of up to eight bytes is those bytes. That of any other word is a 64-bit hash.
/// Keys are not spread evenly: a table of them needs a [`Mixer`].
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

    /// The key of the common Chinese character that `bytes` start with, if they do. Each takes three.
    #[inline]
    pub(crate) fn of_ideograph(bytes: &[u8]) -> Option<Self> {
        let [lead, second, third] = *bytes.first_chunk()?;
        let is_ideograph = IDEOGRAPHS.contains(&u16::from_be_bytes([lead, second]));
        is_ideograph.then(|| Self(u32::from_le_bytes([lead, second, third, 0]).into()))
    }

    /// The key of a phrase: this one, and then `next`.
    #[inline]
    pub(crate) const fn then(self, next: Self) -> Self {
        Self(mix(self.0 ^ 0x2545_f491_4f6c_dd1d).rotate_left(23) ^ next.0)
    }
}

/// Spreads every bit of `value` over the result. Zero stays zero.
#[inline]
pub(super) const fn mix(value: u64) -> u64 {
    let product = value as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

pub(crate) type KeyMap<V> = HashMap<Key, V, BuildHasherDefault<Mixer>>;

/// Hashes a key, which is a hash already or a few letters, with one multiplication.
#[derive(Default)]
pub(crate) struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64(u64::from(*byte)));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0 ^ value);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Up to four bytes of text, the first lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Utf8 {
    bytes: u32,
    pub(super) bits: u32,
}

impl Utf8 {
    pub(super) fn of(text: &str) -> Option<Self> {
        let mut bytes = [0; 4];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { bytes: u32::from_le_bytes(bytes), bits: 8 * text.len() as u32 })
    }

    #[inline]
    const fn of_char(c: char) -> Self {
        let mut bytes = [0; 4];
        let bits = 8 * c.encode_utf8(&mut bytes).len() as u32;
        Self { bytes: u32::from_le_bytes(bytes), bits }
    }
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
    const fn push(&mut self, folded: char) {
        self.append(Utf8::of_char(folded));
    }

    #[inline]
    pub(super) const fn append(&mut self, Utf8 { bytes, bits }: Utf8) {
        self.state ^= (bytes as u64).unbounded_shl(self.taken);
        self.taken += bits;
        if self.taken > 64 {
            self.taken -= 64;
            self.state = mix(self.state) ^ bytes as u64 >> (bits - self.taken);
        }
    }

    #[inline]
    pub(super) const fn finish(self) -> Key {
        Key(self.state)
    }
}
