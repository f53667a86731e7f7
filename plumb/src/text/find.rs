//! Finds the last of a few kinds of byte, 16 at a time.

use std::ops::Range;

/// The last place in `range` whose byte `holds`. If that has no branch, sixteen are tested at once.
#[inline]
pub(crate) fn rfind(
    bytes: &[u8],
    range: Range<usize>,
    holds: impl Fn(u8) -> bool,
) -> Option<usize> {
    if bytes.len() < 16 {
        return range.into_iter().rfind(|at| holds(bytes[*at]));
    }
    let mut end = range.end;
    while end > range.start {
        let block = end.saturating_sub(16);
        let flags = flags(&bytes[block..], &holds);
        if flags != 0 {
            let rest = flags << (8 * (block + 16 - end));
            return end
                .checked_sub(1 + rest.leading_zeros() as usize / 8)
                .filter(|at| *at >= range.start);
        }
        end = block;
    }
    None
}

/// For each of the first sixteen bytes, a byte that is zero unless it `holds`.
#[inline]
fn flags(bytes: &[u8], holds: impl Fn(u8) -> bool) -> u128 {
    let mut flags = [0; 16];
    for (flag, byte) in flags.iter_mut().zip(&bytes[..16]) {
        *flag = u8::from(holds(*byte)).wrapping_neg();
    }
    u128::from_le_bytes(flags)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_plain_search_in_every_range() {
        let text = b"a.bbbbbbbbbbbbbbbbbbb..ccccccccccccccc.dd";
        for bytes in (0..=text.len()).map(|length| &text[..length]) {
            for range in (0..=bytes.len()).flat_map(|end| (0..=end).map(move |start| start..end)) {
                let dots = || range.clone().filter(|at| bytes[*at] == b'.');
                assert_eq!(rfind(bytes, range.clone(), |byte| byte == b'.'), dots().next_back());
            }
        }
    }
}
