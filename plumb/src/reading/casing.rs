use std::ops::Range;

/// How a term or a word uses capitals, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Casing {
    /// `premium`, `iOS`, `東京`
    Lower,
    /// `Mumbai`, `New York`
    Title,
    /// `USD`, `C`
    Upper,
}

impl Casing {
    #[inline]
    pub(crate) fn of(text: &str) -> Self {
        match text.as_bytes() {
            [b'a'..=b'z', ..] => Self::Lower,
            [b'A'..=b'Z', b'a'..=b'z', ..] => Self::Title,
            _ => Self::of_any(text),
        }
    }

    fn of_any(text: &str) -> Self {
        if !text.chars().next().is_some_and(char::is_uppercase) {
            Self::Lower
        } else if text.chars().any(char::is_lowercase) {
            Self::Title
        } else {
            Self::Upper
        }
    }
}

/// Whether capitals near `span` are evidence. They are none where every word has them.
#[inline]
pub(super) fn capitals_tell(text: &str, span: Range<usize>) -> bool {
    // Most often the word before settles it.
    let mut before = text.as_bytes()[..span.start].windows(2).rev().take(16);
    before.any(|pair| matches!(pair, [b' ', b'a'..=b'z'])) || !capitalises_all(text, span)
}

fn capitalises_all(text: &str, span: Range<usize>) -> bool {
    const REACH: usize = 240;
    /// Fewer words than this may each have a reason for a capital: "Use New York".
    const FEWEST_OTHERS: usize = 2;
    let start = text.ceil_char_boundary(span.start.saturating_sub(REACH));
    let end = text.floor_char_boundary(span.end + REACH);
    // The first piece of each side may be the end of a word.
    let before = text[start..span.start].split(char::is_whitespace).skip(usize::from(start > 0));
    let after = text[span.end..end].split(char::is_whitespace).skip(1);
    let mut capitals = 0;
    for first in before.chain(after).filter_map(|word| word.chars().next()) {
        if first.is_lowercase() {
            return false;
        }
        capitals += usize::from(first.is_uppercase());
    }
    capitals >= FEWEST_OTHERS
}
