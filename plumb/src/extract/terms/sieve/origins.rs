//! Lists where the characters of a text start, with no branch that a predictor would have to learn.

/// The most bytes that are listed at once: as many as a `u8` can index.
pub(super) const STRETCH: usize = 256;
/// A stretch, and room to load or store eight bytes at its last.
pub(super) type Row = [u8; STRETCH + 8];

/// Bytes are looked at eight at a time, of which the last is also the first of the next eight.
const STEP: usize = 7;
const ROUND: usize = 4 * STEP;

/// Lists at least the first `length` places of `bytes`, less the last byte of each longer character.
/// Returns how many.
#[inline(always)]
pub(super) fn list(bytes: &Row, length: usize, origins: &mut Row) -> usize {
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
