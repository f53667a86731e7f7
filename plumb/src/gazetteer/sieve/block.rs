//! 64 bytes of text as bit masks, with the first byte in the lowest bit.

use super::head::{ASCII_BITS, LETTERS};

/// How many bytes of a block a word may start in. The rest hold the head of the last word.
pub(super) const STRIDE: usize = 64 - LETTERS;
const OWN: u64 = (1 << STRIDE) - 1;

/// A block, and room to load eight bytes from any place in it.
pub(super) type Window = [u8; 72];

pub(super) struct Block<'a> {
    window: &'a Window,
    ascii_letters: u64,
    /// The two bytes before the block.
    before: [u8; 2],
}

/// Where words may start in a block that is not all ASCII.
pub(super) struct MixedStarts {
    /// Words whose head is ASCII.
    pub(super) ascii: u64,
    /// Other words that start with a common letter.
    pub(super) accented: u64,
    /// Every character that is neither ASCII nor a common letter.
    pub(super) unknown: u64,
}

impl<'a> Block<'a> {
    /// The block at `base`. Near the end of the text it is copied into `padded`.
    #[inline(always)]
    pub(super) fn at(text: &'a [u8], base: usize, padded: &'a mut Option<Window>) -> Self {
        let (earlier, rest) = text.split_at(base);
        let window = rest.first_chunk().unwrap_or_else(|| {
            let padded = padded.insert([0; _]);
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let ascii_letters = mask(|at| is_ascii_letter(window[at]));
        Self { window, ascii_letters, before: earlier.last_chunk().copied().unwrap_or_default() }
    }

    #[inline(always)]
    pub(super) fn is_ascii(&self) -> bool {
        self.window[..64].is_ascii()
    }

    #[inline]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.window[at]
    }

    /// Where runs of ASCII letters start.
    #[inline(always)]
    pub(super) fn word_starts(&self) -> u64 {
        run_starts(self.ascii_letters, is_ascii_letter(self.before[1]))
    }

    /// The head of the run of ASCII letters at `at`, and zero at the block's last byte.
    #[inline(always)]
    pub(super) fn ascii_head(&self, at: u32) -> u64 {
        const KEPT: [u64; 65] = {
            let (mut kept, mut letters) = ([0; 65], 1);
            while letters < kept.len() {
                kept[letters] = kept[letters - 1] << 8 | ASCII_BITS as u64;
                letters += 1;
            }
            kept
        };
        let letters = ((!self.ascii_letters | 1 << 63) >> at).trailing_zeros();
        let bytes = self.window[at as usize..].first_chunk().copied().unwrap_or_default();
        u64::from_le_bytes(bytes) & KEPT[letters as usize]
    }

    #[inline]
    pub(super) fn ascii_non_letters(&self) -> u64 {
        mask(|at| self.window[at].is_ascii_graphic()) & !self.ascii_letters & OWN
    }

    #[inline(always)]
    pub(super) fn mixed_starts(&self) -> MixedStarts {
        let bytes = self.window;
        let leads = mask(|at| bytes[at] >= 0xc0);
        let common = mask(|at| is_common_letter(bytes[at], bytes[at + 1]));
        // A letter that began in the last block ends in this one's first byte.
        let split = is_common_letter(self.before[1], bytes[0]);
        let letters = self.ascii_letters | common | common << 1 | u64::from(split);
        let [first, second] = self.before;
        let continued = split | is_ascii_letter(second) | is_common_letter(first, second);
        let starts = run_starts(letters, continued);

        // Spread each lead byte back over the seven ASCII letters before it.
        let (mut near_lead, mut run) = (leads, self.ascii_letters);
        for distance in [1, 2, 4] {
            near_lead |= near_lead >> distance & run;
            run &= run >> distance;
        }
        MixedStarts {
            ascii: starts & !near_lead,
            accented: starts & near_lead,
            unknown: leads & !common & OWN,
        }
    }
}

/// Unlike `is_ascii_alphabetic`, it never compiles to a branch.
#[inline(always)]
fn is_ascii_letter(byte: u8) -> bool {
    (byte | 0x20).wrapping_sub(b'a') < 26
}

/// Whether two bytes are a Latin or a basic Cyrillic letter. `×` and `÷` lie among them.
#[inline(always)]
fn is_common_letter(lead: u8, next: u8) -> bool {
    let latin = (lead.wrapping_sub(0xc3) < 7) & !((lead == 0xc3) & (next | 0x20 == 0xb7));
    latin | (lead & !1 == 0xd0)
}

#[inline(always)]
fn run_starts(mask: u64, continued: bool) -> u64 {
    mask & !(mask << 1 | u64::from(continued)) & OWN
}

/// One bit for each offset. The first step compiles to vector instructions, and the
/// multiplication gathers eight flags into a byte.
#[inline(always)]
fn mask(holds: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; 64];
    for (at, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(holds(at));
    }
    let mut mask = [0; 8];
    for (byte, eight) in mask.iter_mut().zip(flags.as_chunks().0) {
        *byte = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    u64::from_le_bytes(mask)
}

/// The offsets of the set bits, in order.
#[inline]
pub(super) fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}
