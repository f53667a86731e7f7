//! Finds bytes 64 at a time.

/// A bit for each byte of which `holds` is true, the first byte lowest.
///
/// If `holds` has no branch, the first loop compiles to vector instructions. The multiplication
/// then gathers eight flags into a byte.
#[inline]
pub(crate) fn mask(bytes: &[u8; 64], holds: impl Fn(u8) -> bool) -> u64 {
    let mut flags = [0; 64];
    for (flag, byte) in flags.iter_mut().zip(bytes) {
        *flag = u8::from(holds(*byte));
    }
    let mut mask = [0; 8];
    for (byte, eight) in mask.iter_mut().zip(flags.as_chunks().0) {
        *byte = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    u64::from_le_bytes(mask)
}

/// The first `N` of `bytes`. If there are fewer, they are copied to `padded` and zeros follow.
#[inline]
pub(crate) fn first_or_padded<'a, const N: usize>(
    bytes: &'a [u8],
    padded: &'a mut Option<[u8; N]>,
) -> &'a [u8; N] {
    bytes.first_chunk().unwrap_or_else(|| {
        let padded = padded.insert([0; N]);
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    })
}

/// The offsets of the set bits, in order.
#[inline]
pub(crate) fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}

/// Unlike `is_ascii_alphabetic`, it never compiles to a branch.
#[inline]
pub(crate) fn is_ascii_letter(byte: u8) -> bool {
    // Vector units compare signed bytes, so `a` is moved to the least of those.
    ((byte | 0x20).wrapping_add(0x80 - b'a') as i8) < i8::MIN + 26
}
