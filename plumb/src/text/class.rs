use std::sync::OnceLock;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// The part that a character plays in splitting text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A letter of a script that puts spaces between its words.
    Letter,
    Digit,
    /// A letter of a script whose words run together.
    Unspaced,
    /// Belongs to the character before it: an accent, a vowel sign, the tail of a Hangul syllable.
    Mark,
    /// Is read as if it were not there.
    Invisible,
    Space,
    LineBreak,
    Symbol,
}

impl Class {
    /// Whether such a character leaves the word before it open.
    #[inline]
    pub(crate) fn is_attached(self) -> bool {
        matches!(self, Self::Mark | Self::Invisible)
    }
}

#[inline]
pub(crate) fn class(c: char) -> Class {
    match c {
        '\0'..='\x7f' => ASCII[c as usize],
        _ if is_ideograph(c) => Class::Unspaced,
        _ => paged_class(c),
    }
}

/// Unicode's own tables are slow to ask, so each page of 256 characters is asked once.
#[inline]
fn paged_class(c: char) -> Class {
    static PAGES: [OnceLock<[Class; 256]>; 256] = [const { OnceLock::new() }; 256];
    let (page, place) = (c as usize / 256, c as usize % 256);
    match PAGES.get(page) {
        Some(classes) => classes.get_or_init(|| tabulate(page * 256, classify))[place],
        None => classify(c),
    }
}

/// Tabulates `of` for the code points from `first` on.
pub(super) fn tabulate<T, const N: usize>(first: usize, of: impl Fn(char) -> T) -> [T; N] {
    std::array::from_fn(|at| of(char::from_u32((first + at) as u32).unwrap_or_default()))
}

/// Whether `c` is white space or cannot be seen.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    matches!(class(c), Class::Space | Class::LineBreak | Class::Invisible)
}

/// The value of a decimal digit of any common script or width.
#[inline]
pub(crate) fn digit(c: char) -> Option<u8> {
    let zero = match c {
        '0'..='9' => 0x30,
        '\0'..='\u{65f}' => return None,
        '\u{660}'..='\u{669}' => 0x660,
        '\u{6f0}'..='\u{6f9}' => 0x6f0,
        // Each Indic script keeps its digits at the same place in its block.
        '\u{966}'..='\u{def}' => c as u32 & !0x7f | 0x66,
        '\u{e50}'..='\u{e59}' | '\u{ed0}'..='\u{ed9}' | '\u{f20}'..='\u{f29}' => c as u32 & !0xf,
        '\u{1040}'..='\u{1049}' | '\u{17e0}'..='\u{17e9}' | '０'..='９' => c as u32 & !0xf,
        '\u{1d7ce}'..='\u{1d7ff}' => c as u32 - (c as u32 - 0x1d7ce) % 10,
        _ => return None,
    };
    (c as u32).checked_sub(zero).filter(|value| *value < 10).map(|value| value as u8)
}

/// The plain form of a symbol: `'` for `’`, `-` for `–`, `.` for `。`, `+` for `＋`.
pub(super) fn plain_symbol(c: char) -> char {
    match c {
        '‘' | '’' | '‚' | '‛' | 'ʼ' | '´' | '′' => '\'',
        '“' | '”' | '„' | '‟' | '«' | '»' | '「' | '」' | '『' | '』' => '"',
        '‐' | '‑' | '‒' | '–' | '−' | '־' => '-',
        '―' => '—',
        '。' | '｡' | '…' | '।' | '۔' => '.',
        '、' | '､' | '،' => ',',
        '؛' => ';',
        '؟' => '?',
        '٪' => '%',
        '♯' => '#',
        _ => {
            let (mut parts, mut plain) = (0, c);
            decompose_compatible(c, |part| (parts, plain) = (parts + 1, part));
            if parts == 1 && !plain.is_alphanumeric() { plain } else { c }
        }
    }
}

/// Whether `c` is a common Chinese character. These fold to themselves and keep no marks.
#[inline]
pub(super) fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

pub(super) const ASCII: [Class; 128] = {
    let mut classes = [Class::Space; 128];
    let mut byte = 0u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
            b'0'..=b'9' => Class::Digit,
            b'\n'..=b'\r' => Class::LineBreak,
            _ if byte.is_ascii_punctuation() => Class::Symbol,
            _ => Class::Space,
        };
        byte += 1;
    }
    classes
};

fn classify(c: char) -> Class {
    match c {
        // Text copied from a PDF often has radicals in place of the same characters.
        '\u{2f00}'..='\u{2fd5}' => Class::Unspaced,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Class::LineBreak,
        // Soft hyphen, joiners, direction marks, variation selectors, tags, Arabic stretching.
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{640}' | '\u{180b}'..='\u{180f}' => Class::Invisible,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => Class::Invisible,
        '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => Class::Invisible,
        '\u{e0000}'..='\u{e0fff}' => Class::Invisible,
        // Hangul vowels and finals, Thai and Lao AM, and half-width voicing marks.
        '\u{1160}'..='\u{11ff}' | '\u{e33}' | '\u{eb3}' | 'ﾞ' | 'ﾟ' => Class::Mark,
        'ʼ' => Class::Symbol,
        _ if c.is_whitespace() || c.is_control() => Class::Space,
        _ if is_combining_mark(c) => Class::Mark,
        _ if digit(c).is_some() => Class::Digit,
        _ if !c.is_alphabetic() => Class::Symbol,
        // Thai and Lao; Tibetan and Myanmar; Hangul initials; Khmer.
        '\u{e00}'..='\u{109f}' | '\u{1100}'..='\u{115f}' | '\u{1780}'..='\u{17ff}' => {
            Class::Unspaced
        }
        '\u{2e80}'..='\u{9fff}' | '가'..='힣' | '\u{f900}'..='\u{faff}' => Class::Unspaced,
        '\u{ff66}'..='\u{ffdc}' | '\u{20000}'..='\u{3ffff}' => Class::Unspaced,
        _ => Class::Letter,
    }
}
