//! Eight bytes of ASCII at a time, as one integer with the first byte lowest.
//!
//! A loop over the letters of a word would end where no branch predictor expects.

use super::key::Key;

const EACH: u64 = u64::from_le_bytes([1; 8]);
const TOP_BITS: u64 = EACH * 0x80;
/// The bit that a capital lacks.
const LOWER_CASE: u64 = EACH * 0x20;

/// Masks that keep none to eight bytes.
const FIRST_BYTES: &[u64; 9] = &{
    let (mut masks, mut length) = ([0; 9], 1);
    while length < masks.len() {
        masks[length] = masks[length - 1] << 8 | 0xff;
        length += 1;
    }
    masks
};

/// The top bit of each byte that is no ASCII letter.
#[inline]
const fn non_letters(chunk: u64) -> u64 {
    // Only the first byte of a longer character carries, and the next is no letter either way.
    let lower = chunk | LOWER_CASE;
    let before_a = (EACH * (0x7f + b'a' as u64)).wrapping_sub(lower);
    let after_z = lower.wrapping_add(EACH * (0x7f - b'z' as u64));
    (before_a | after_z) & TOP_BITS
}

/// How many ASCII letters `chunk` starts with, and their key.
#[inline]
pub(super) const fn first_word(chunk: [u8; 8]) -> (usize, Key) {
    let chunk = u64::from_le_bytes(chunk);
    let length = non_letters(chunk).trailing_zeros() as usize / 8;
    (length, Key((chunk | LOWER_CASE) & FIRST_BYTES[length]))
}

/// The bytes from `at` on, with zeros past the end.
#[inline]
pub(super) fn chunk_at(bytes: &[u8], at: usize) -> [u8; 8] {
    match (bytes[at..].first_chunk(), bytes.last_chunk()) {
        (Some(chunk), _) => *chunk,
        (None, Some(last)) => {
            u64::from_le_bytes(*last).unbounded_shr(8 * (at + 8 - bytes.len()) as u32).to_le_bytes()
        }
        (None, None) => {
            bytes[at..].iter().rfold(0, |chunk, byte| chunk << 8 | u64::from(*byte)).to_le_bytes()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_the_ascii_letters_beside_any_character() {
        for c in ('\0'..='\u{800}').chain(['’', '\u{ffff}', '😀']) {
            for word in ["", "a", "Zq", "aBcDeFg"] {
                let whole = if c.is_ascii_alphabetic() { c.to_string() } else { String::new() };
                let expected = |word: String| (word.len(), Key::of(&word));
                let text = format!("{word}{c} x");
                assert_eq!(
                    first_word(chunk_at(text.as_bytes(), 0)),
                    expected(format!("{word}{whole}"))
                );
            }
        }
    }
}
