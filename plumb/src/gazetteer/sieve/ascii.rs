//! Rewrites a window of accented Latin, Greek, Cyrillic, Hebrew or Arabic as ASCII, one byte for
//! each character, so that it can be sieved like English.

use std::sync::LazyLock;

use super::block::Window;
use super::head::{LETTERS, stand_ins};
use crate::text::{Class, class, rfind};

/// Stands for every digit and symbol that is not ASCII.
pub(super) const OTHER_SYMBOL: u8 = b'~';
/// For a character that does not fold to one letter, or that two bytes do not identify.
const COMPLEX: u8 = 0x80;

/// What to write for a byte, by that byte and the next.
type Rewrites = [u8; 1 << 16];

static REWRITES: LazyLock<Rewrites> = LazyLock::new(|| {
    let mut rewrites = [0; _];
    for (pair, rewrite) in (0..=u16::MAX).zip(&mut rewrites) {
        *rewrite = rewrite_of(pair.to_le_bytes());
    }
    rewrites
});

fn rewrite_of(pair: [u8; 2]) -> u8 {
    match pair {
        [byte @ ..0x80, _] => byte.max(b' '),
        // Curly quotes and dashes, and then the invisible characters that lie among them.
        [0xe2, 0x80] => OTHER_SYMBOL,
        [0x80, 0x8b..=0x8f | 0xaa..=0xae] | [0xe0..=0xff, _] => COMPLEX,
        [lead @ 0xc2..0xe0, next @ 0x80..0xc0] => {
            let code = u32::from(lead & 0x1f) << 6 | u32::from(next & 0x3f);
            char::from_u32(code).map_or(COMPLEX, |c| match class(c) {
                Class::Letter => {
                    let mut buffer = [0; 4];
                    let mut letters = stand_ins(c.encode_utf8(&mut buffer));
                    letters.next().filter(|_| letters.next().is_none()).unwrap_or(COMPLEX)
                }
                Class::Mark | Class::Invisible | Class::Unspaced => COMPLEX,
                Class::Space | Class::LineBreak => b' ',
                Class::Digit | Class::Symbol => OTHER_SYMBOL,
            })
        }
        _ => b' ',
    }
}

/// Whether the first character of `text` cannot be rewritten, as most in Chinese or Hindi cannot.
#[inline]
pub(super) fn starts_complex(text: &[u8]) -> bool {
    text.array_windows().take(3).any(|pair| rewrite(&REWRITES, pair) == COMPLEX)
}

#[inline(always)]
fn rewrite(rewrites: &Rewrites, pair: &[u8; 2]) -> u8 {
    rewrites[usize::from(u16::from_le_bytes(*pair))]
}

/// The most bytes that are rewritten at once: as many as a `u8` can index.
const STRETCH: usize = 256;
/// Bytes are looked at eight at a time, of which the last is also the first of the next eight.
const STEP: usize = 7;
const ROUND: usize = 4 * STEP;

/// The start of a text, with an ASCII byte for each character.
pub(super) struct Rewritten {
    /// With room for a whole window at the last.
    pub(super) ascii: [u8; STRETCH + size_of::<Window>()],
    /// Where in the text each of those bytes came from.
    origins: [u8; STRETCH + 8],
}

impl Rewritten {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { ascii: [0; _], origins: [0; _] }
    }

    /// Rewrites the start of `text`. Returns how many of the new bytes a word may start in, which
    /// is none if a complex character comes too soon.
    #[inline(always)]
    pub(super) fn fill(&mut self, text: &[u8]) -> usize {
        let rewrites = &*REWRITES;
        let mut padded = None;
        let bytes: &[u8; STRETCH + 8] = text.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; _]);
            padded[..text.len()].copy_from_slice(text);
            padded
        });
        let last = rfind(bytes, 0..STRETCH.min(text.len()), |byte| !byte.is_ascii()).unwrap_or(0);
        let written = list_origins(bytes, last + 2 * LETTERS, &mut self.origins);
        let eights =
            self.ascii.as_chunks_mut::<8>().0.iter_mut().zip(self.origins.as_chunks::<8>().0);
        for (ascii, origins) in eights.take(written.div_ceil(8)) {
            for (ascii, origin) in ascii.iter_mut().zip(origins) {
                *ascii = bytes[usize::from(*origin)..]
                    .first_chunk()
                    .map_or(0, |pair| rewrite(rewrites, pair));
            }
        }
        if self.ascii[..STRETCH].is_ascii() {
            return written - LETTERS;
        }
        // The word that holds a complex character is left out.
        let simple = self.ascii[..written - LETTERS].split(|byte| *byte == COMPLEX).next();
        let own =
            simple.and_then(|simple| simple.iter().rposition(|byte| *byte == b' ')).unwrap_or(0);
        self.ascii[own..].fill(0);
        own
    }

    /// Where in the text the new byte at `place` came from.
    #[inline]
    pub(super) fn origin(&self, place: usize) -> usize {
        self.origins[place].into()
    }
}

/// Lists at least the first `length` places of `bytes`, less the last byte of each longer character.
/// Returns how many. No branch depends on the bytes, since a predictor could not learn it.
#[inline(always)]
fn list_origins(
    bytes: &[u8; STRETCH + 8],
    length: usize,
    origins: &mut [u8; STRETCH + 8],
) -> usize {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let mut listed = 0;
    for round in 0..length.div_ceil(ROUND).min(STRETCH / ROUND) {
        for step in 0..ROUND / STEP {
            let at = round * ROUND + step * STEP;
            let chunk = u64::from_le_bytes(bytes[at..].first_chunk().copied().unwrap_or_default());
            let continuations = chunk & !(chunk << 1) & (EACH * 0x80);
            let (places, count) =
                KEPT[(continuations.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize];
            origins[listed % STRETCH..][..8]
                .copy_from_slice(&(places + at as u64 * EACH).to_le_bytes());
            listed += count;
        }
    }
    listed % STRETCH
}

/// For each pattern of continuation bytes in a step, the places that are listed and their number.
const KEPT: &[(u64, usize); 256] = &{
    let (mut kept, mut pattern) = ([(0, 0); _], 0_usize);
    while pattern < kept.len() {
        let mut left = (!pattern | pattern >> 1) % (1 << STEP);
        while left != 0 {
            let (places, count) = kept[pattern];
            kept[pattern] = (places | (left.trailing_zeros() as u64) << (8 * count), count + 1);
            left &= left - 1;
        }
        pattern += 1;
    }
    kept
};
