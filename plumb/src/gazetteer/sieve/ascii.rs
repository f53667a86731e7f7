//! Rewrites a window of accented Latin, Greek, Cyrillic, Hebrew or Arabic as ASCII, one byte for
//! each character, so that it can be sieved like English.

use std::sync::LazyLock;

use super::block::{STRIDE, Window};
use super::head::stand_ins;
use crate::text::{Class, class};

/// Stands for every digit and symbol that is not ASCII.
pub(super) const OTHER_SYMBOL: u8 = b'~';
/// For a byte that starts no character.
const NOTHING: u8 = 0;
/// For a character that does not fold to one letter, or that two bytes do not identify.
const COMPLEX: u8 = 0x80;

/// What to write for a byte, by that byte and the next.
type Rewrites = [u8; 1 << 16];

static REWRITES: LazyLock<Rewrites> = LazyLock::new(|| {
    let mut rewrites = [NOTHING; _];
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
        _ => NOTHING,
    }
}

#[inline(always)]
fn rewritten<'a>(window: &'a [u8], rewrites: &'a Rewrites) -> impl Iterator<Item = u8> {
    window.array_windows().map(|pair| rewrites[usize::from(u16::from_le_bytes(*pair))])
}

/// Writes `window` to `ascii` and returns a mask of the places that come from its own stride,
/// unless it holds a complex character.
#[inline]
pub(super) fn rewrite(window: &Window, ascii: &mut [u8; 128]) -> Option<u64> {
    let rewrites = &*REWRITES;
    // A text in a script of three-byte characters is turned away without reading on.
    if rewritten(&window[..4], rewrites).any(|byte| byte == COMPLEX) {
        return None;
    }
    let mut write = |bytes: &[u8], from: usize| {
        rewritten(bytes, rewrites).fold(from, |length, byte| {
            ascii[length % 128] = byte;
            length + usize::from(byte != NOTHING)
        })
    };
    let own = write(&window[..=STRIDE], 0);
    write(&window[STRIDE..], own);
    ascii[..size_of::<Window>()].is_ascii().then_some((1 << own) - 1)
}

/// Moves the bits of `places` from where `rewrite` wrote characters to where `window` has them.
pub(super) fn places_in(window: &Window, mut places: u64) -> u64 {
    let mut moved = 0;
    for (at, byte) in rewritten(&window[..=STRIDE], &REWRITES).enumerate() {
        let was_written = u64::from(byte != NOTHING);
        moved |= (places & was_written) << at;
        places >>= was_written;
    }
    moved
}
