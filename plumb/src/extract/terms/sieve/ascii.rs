//! Rewrites a stretch of accented Latin, Greek, Cyrillic, Hebrew or Arabic as ASCII, one byte for
//! each folded letter, so that it can be sieved like English.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::block::Window;
use super::head::{LETTERS, stand_ins};
use super::origins::{self, Row, STRETCH};
use crate::text::{Class, class, find, first_or_padded, fold, rfind};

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
            match char::from_u32(code).and_then(bytes_for).as_deref() {
                Some([only]) => *only,
                _ => COMPLEX,
            }
        }
        _ => b' ',
    }
}

/// What stands for a character outside ASCII, unless no bytes could play its part in a word.
fn bytes_for(c: char) -> Option<ArrayVec<u8, 18>> {
    let mut buffer = [0; 4];
    let written = &*c.encode_utf8(&mut buffer);
    let only = |byte| Some(ArrayVec::from_iter([byte]));
    match class(c) {
        Class::Letter if fold(written).any(|part| part.is_ascii_digit()) => None,
        Class::Letter => Some(ArrayVec::from_iter(stand_ins(written))).filter(|it| !it.is_empty()),
        Class::Mark | Class::Invisible => stand_ins(written).next().is_none().then(ArrayVec::new),
        Class::Unspaced => None,
        Class::Space | Class::LineBreak => only(b' '),
        Class::Digit | Class::Symbol => only(OTHER_SYMBOL),
    }
}

/// Whether the first character of `text` is complex, as most in Chinese or Hindi are.
#[inline]
pub(super) fn starts_complex(text: &[u8]) -> bool {
    text.array_windows().take(3).any(|pair| rewrite(&REWRITES, pair) == COMPLEX)
}

#[inline(always)]
fn rewrite(rewrites: &Rewrites, pair: &[u8; 2]) -> u8 {
    rewrites[usize::from(u16::from_le_bytes(*pair))]
}

/// The start of a text, as ASCII.
pub(super) struct Rewritten {
    /// With room for a whole window at the last.
    pub(super) ascii: [u8; STRETCH + size_of::<Window>()],
    /// Where in the text each of those bytes came from.
    origins: Row,
}

impl Rewritten {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { ascii: [0; _], origins: [0; _] }
    }

    /// Rewrites some of `text` from `base` on. Returns how many of the new bytes a word may start
    /// in, which is none if a script without spaces comes too soon.
    #[inline(always)]
    pub(super) fn fill(&mut self, text: &str, base: usize) -> usize {
        let (rest, mut padded) = (&text.as_bytes()[base..], None);
        let bytes: &Row = first_or_padded(rest, &mut padded);
        let last = rfind(bytes, 0..STRETCH.min(rest.len()), |byte| !byte.is_ascii()).unwrap_or(0);
        let length = last + 2 * LETTERS;
        let written = origins::list(bytes, length, &mut self.origins);
        let (rewrites, origins) = (&*REWRITES, self.origins.as_chunks::<8>().0);
        let eights = self.ascii.as_chunks_mut::<8>().0.iter_mut().zip(origins);
        for (ascii, origins) in eights.take(written.div_ceil(8)) {
            for (ascii, origin) in ascii.iter_mut().zip(origins) {
                let pair = bytes[usize::from(*origin)..].first_chunk();
                *ascii = pair.map_or(0, |pair| rewrite(rewrites, pair));
            }
        }
        match find(&self.ascii, 0..written, |byte| byte == COMPLEX) {
            None => {
                self.ascii[written..][..8].fill(0);
                written - LETTERS
            }
            Some(complex) => self.fill_by_character(text, base, complex, length),
        }
    }

    /// Writes again from the complex character at the place `from`, for about `length` bytes of the
    /// text from `base`.
    #[inline(never)]
    fn fill_by_character(&mut self, text: &str, base: usize, from: usize, length: usize) -> usize {
        // An invisible character is known by its second byte, and its first is written already.
        let is_second = !text.is_char_boundary(base + self.origin(from));
        let mut written = from - usize::from(is_second);
        let mut origin = self.origin(written);
        let padding = std::iter::repeat_n(' ', 2 * LETTERS);
        for c in text[base + origin..].chars().chain(padding) {
            if origin >= length.min(STRETCH) || !self.push(c, origin as u8, &mut written) {
                break;
            }
            origin += c.len_utf8();
        }
        // The last word may be cut short, so it is left for the next stretch.
        let own = self.ascii[..written].iter().rposition(|byte| *byte == b' ').unwrap_or(0);
        self.ascii[own..].fill(0);
        own
    }

    /// Appends what stands for `c`, unless nothing can or there is no room.
    #[inline(always)]
    fn push(&mut self, c: char, origin: u8, written: &mut usize) -> bool {
        let mut push = |byte| {
            let has_room = *written < STRETCH;
            if has_room {
                (self.ascii[*written], self.origins[*written]) = (byte, origin);
                *written += 1;
            }
            has_room
        };
        match c {
            '\0'..='\x7f' => push((c as u8).max(b' ')),
            _ => bytes_for(c).is_some_and(|bytes| bytes.into_iter().all(push)),
        }
    }

    /// Where in the text the new byte at `place` came from.
    #[inline]
    pub(super) fn origin(&self, place: usize) -> usize {
        self.origins[place].into()
    }
}
