//! Rewrites a stretch of accented Latin, Greek, Cyrillic, Hebrew or Arabic as ASCII, one byte for
//! each folded letter, so that it can be sieved like English.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::block::Window;
use super::head::stand_ins;
use crate::text::{Class, class, first_or_padded, fold, mask, positions};

/// Stands for every digit and symbol that is not ASCII.
pub(super) const OTHER_SYMBOL: u8 = b'~';

/// The most bytes that are rewritten at once.
const STRETCH: usize = 512;
/// A stretch, and room to copy a block or to load a window at its last byte.
type Row = [u8; STRETCH + size_of::<Window>()];

/// In a block with more longer characters than this, there is too little ASCII to be worth copying.
const MOST_AMONG_ASCII: u32 = 10;

/// What stands for a character, by the two bytes at its start. Zero unless they tell which it is
/// and it gives exactly one byte.
type StandIns = [u8; 1 << 16];

static STAND_INS: LazyLock<StandIns> = LazyLock::new(|| {
    let mut table = std::array::from_fn(|slot| match slot as u8 {
        byte @ ..0x80 => byte.max(b' '),
        _ => 0,
    });
    for c in '\u{80}'..'\u{800}' {
        if let Some([only]) = bytes_for(c).as_deref() {
            table[slot(c.encode_utf8(&mut [0; 2]).as_bytes())] = *only;
        }
    }
    table
});

#[inline]
fn slot(bytes: &[u8]) -> usize {
    bytes.first_chunk().map_or(0, |pair| u16::from_le_bytes(*pair).into())
}

/// What stands for a character outside ASCII, in no more bytes than it has itself. `None` if no
/// such bytes could play its part in a word.
fn bytes_for(c: char) -> Option<ArrayVec<u8, 4>> {
    let mut buffer = [0; 4];
    let written = &*c.encode_utf8(&mut buffer);
    let only = |byte| Some(ArrayVec::from_iter([byte]));
    match class(c) {
        Class::Letter if fold(written).any(|part| part.is_ascii_digit()) => None,
        Class::Letter => (1..=written.len())
            .contains(&stand_ins(written).count())
            .then(|| stand_ins(written).collect()),
        Class::Mark | Class::Invisible => stand_ins(written).next().is_none().then(ArrayVec::new),
        Class::Unspaced => None,
        Class::Space | Class::LineBreak => only(b' '),
        Class::Digit | Class::Symbol => only(OTHER_SYMBOL),
    }
}

/// The first words of a text, as ASCII.
pub(super) struct Rewritten<'a> {
    text: &'a str,
    pub(super) ascii: Row,
    /// How many bytes were written before each block of the text.
    written_before: [usize; STRETCH / 64],
}

impl<'a> Rewritten<'a> {
    #[inline]
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, ascii: [0; _], written_before: [usize::MAX; _] }
    }

    /// Rewrites whole words. Returns how many bytes it read and how many it wrote, which is none
    /// if the first word cannot be rewritten.
    #[inline]
    pub(super) fn fill(&mut self) -> (usize, usize) {
        let mut padded = None;
        let bytes: &Row = first_or_padded(self.text.as_bytes(), &mut padded);
        let end = end_of_words(&bytes[..STRETCH]).min(self.text.len());
        let (read, written) = match self.rewrite(bytes, end) {
            Ok(written) => (end, written),
            Err(written) => {
                let written = end_of_words(&self.ascii[..written]);
                (self.origin(written), written)
            }
        };
        self.ascii[written..][..64].fill(0);
        (read, written)
    }

    /// Returns how many bytes it wrote, as an error if it could not reach `end`.
    #[inline]
    fn rewrite(&mut self, bytes: &Row, end: usize) -> Result<usize, usize> {
        let (stand_ins, mut written) = (&*STAND_INS, 0);
        let is_continuation = |byte| (byte as i8) < -0x40;
        for base in (0..end).step_by(64) {
            self.written_before[base / 64] = written;
            let block: &[u8; 65] = bytes[base..].first_chunk().ok_or(written)?;
            let [first, next_bytes @ ..] = block;
            let continued = mask(next_bytes, is_continuation);
            let own = u64::MAX >> 64_usize.saturating_sub(end - base);
            let mut starts = own & !(continued << 1 | u64::from(is_continuation(*first)));
            let write =
                |this: &mut Self, at: usize, written: usize| match stand_ins[slot(&block[at..])] {
                    0 => this.write_any(base + at, written).ok_or(written),
                    only => {
                        this.ascii[written] = only;
                        Ok(written + 1)
                    }
                };
            if continued.count_ones() > MOST_AMONG_ASCII {
                for at in positions(starts) {
                    written = write(self, at, written)?;
                }
                continue;
            }
            while starts != 0 {
                // A whole block is copied, of which the ASCII before the next longer character stays.
                let from = starts.trailing_zeros() as usize;
                self.ascii[written..][..64].copy_from_slice(&bytes[base + from..][..64]);
                let Some(at) = positions(starts & continued).next() else {
                    written += starts.ilog2() as usize + 1 - from;
                    break;
                };
                written = write(self, at, written + at - from)?;
                starts &= u64::MAX << at << 1;
            }
        }
        Ok(written)
    }

    /// Writes the character at `at` after the `written` bytes, and returns how many there now are.
    #[cold]
    fn write_any(&mut self, at: usize, written: usize) -> Option<usize> {
        let bytes = bytes_for(self.text[at..].chars().next()?)?;
        self.ascii[written..][..bytes.len()].copy_from_slice(&bytes);
        Some(written + bytes.len())
    }

    /// Where in the text the new byte at `place` came from.
    pub(super) fn origin(&self, place: usize) -> usize {
        let block = self.written_before.partition_point(|written| *written <= place) - 1;
        let (start, mut written) =
            (self.text.ceil_char_boundary(block * 64), self.written_before[block]);
        let rest = &self.text[start..];
        let found = rest.char_indices().find(|(at, c)| {
            let is_one = STAND_INS[slot(&rest.as_bytes()[*at..])] != 0;
            written += if is_one { 1 } else { bytes_for(*c).map_or(1, |bytes| bytes.len()) };
            written > place
        });
        found.map_or(self.text.len(), |(at, _)| start + at)
    }
}

/// Where the last word starts, since it may be cut short.
fn end_of_words(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|byte| *byte <= b' ').unwrap_or(0)
}
