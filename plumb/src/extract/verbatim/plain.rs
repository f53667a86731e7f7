//! Messages in the form in which they are compared with a value that was not copied exactly.

use super::letters::{LONG_DASH, Letters, caseless};

/// ASCII is copied in blocks of this many bytes, which the compiler turns into vector code.
const BLOCK: usize = 32;

/// Two copies of the same normalised text, in which every character is at the same offset.
#[derive(Debug)]
pub(super) struct Plain {
    pub(super) cased: String,
    pub(super) caseless: String,
    /// Where each of the texts ends.
    pub(super) ends: Vec<usize>,
}

impl Plain {
    /// The texts are parted by blank lines, which no normalised value holds.
    pub(super) fn new<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut bytes = Vec::with_capacity(texts.clone().map(|text| text.len() + 2).sum());
        let mut ends = Vec::new();
        for (position, text) in texts.enumerate() {
            if position > 0 {
                bytes.extend(b"\n\n");
            }
            normalise(text, &mut bytes);
            ends.push(bytes.len());
        }
        let cased = String::from_utf8(bytes).expect("only whole characters were written");
        let mut lowered = cased.replace(LONG_DASH, "-");
        lowered.make_ascii_lowercase();
        if !cased.is_ascii() {
            for (at, c) in cased.char_indices().filter(|&(_, c)| !c.is_ascii() && caseless(c) != c)
            {
                lowered.replace_range(at..at + c.len_utf8(), caseless(c).encode_utf8(&mut [0; 4]));
            }
        }
        Self { cased, caseless: lowered, ends }
    }
}

fn normalise(text: &str, into: &mut Vec<u8>) {
    let mut at = 0;
    while at < text.len() {
        // The byte after a block decides whether its last one stands by itself.
        if let Some(block) = text.as_bytes()[at..].first_chunk().filter(|block| is_simple(block)) {
            into.extend(block[..BLOCK].iter().map(|&byte| byte.max(b' ')));
            at += BLOCK;
            continue;
        }
        let (block_end, mut end) = (at + BLOCK, text.len());
        for letter in Letters::from(text, at) {
            if letter.start >= block_end {
                end = letter.start;
                break;
            }
            into.extend(letter.plain.encode_utf8(&mut [0; 4]).as_bytes());
        }
        at = end;
    }
}

/// Whether the block is ASCII with no two blanks in a row.
fn is_simple(block: &[u8; BLOCK + 1]) -> bool {
    let pairs = block[..BLOCK].iter().zip(&block[1..]);
    pairs.fold(true, |is_simple, (&a, &b)| is_simple & (a.max(b) < 0x7f) & (a.max(b) > b' '))
}
