use std::hint::select_unpredictable;
use std::sync::LazyLock;

use arrayvec::ArrayString;
use smallvec::SmallVec;
use unicode_normalization::char::decompose_compatible;

use super::class::{Class, class, digit, is_ideograph, plain_symbol, tabulate};
use super::key::Utf8;

/// No character folds to more.
const MAX_PARTS: usize = 18;

/// The characters of `text` without what does not tell words apart: case, width, accents on Latin
/// and Greek letters, and invisible characters. Marks that stay come decomposed.
#[inline]
pub(crate) fn fold(text: &str) -> impl Iterator<Item = char> + Clone {
    Fold { chars: text.chars(), pending: SmallVec::new(), base: ' ' }
}

/// Whether two texts are the same once folded.
#[inline]
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!(a.is_ascii() && b.is_ascii()) && fold(a).eq(fold(b)))
}

/// What `c` folds to, if that is one character whatever comes before it and is quick to tell.
#[inline]
pub(super) fn simple_fold(c: char) -> Option<char> {
    match c {
        '\0'..='\x7f' => Some(c.to_ascii_lowercase()),
        _ if is_ideograph(c) => Some(c),
        _ => SimpleLetters::get().0.get(c as usize)?.only,
    }
}

/// What each letter of up to two bytes folds to, if that is short and does not depend on its place.
pub(super) struct SimpleLetters([Folded; 0x800]);

#[derive(Clone, Copy, Default)]
struct Folded {
    /// Empty for any other character.
    utf8: Utf8,
    /// The character, if it is only one.
    only: Option<char>,
}

impl SimpleLetters {
    #[inline]
    pub(super) fn get() -> &'static Self {
        static LETTERS: LazyLock<SimpleLetters> = LazyLock::new(|| {
            SimpleLetters(tabulate(0, |c| {
                let mut folded = ArrayString::<{ 4 * MAX_PARTS }>::new();
                fold_char(c, &mut ' ', |part| folded.push(part));
                let utf8 = Utf8::of(&folded).filter(|_| class(c) == Class::Letter);
                utf8.map(|utf8| Folded { utf8, only: folded.parse().ok() }).unwrap_or_default()
            }))
        });
        &LETTERS
    }

    /// The letter that `bytes` start with, and how many of them it takes. No branch asks which.
    #[inline]
    pub(super) fn first(&self, bytes: &[u8]) -> Option<(Utf8, usize)> {
        let lead = usize::from(*bytes.first().filter(|lead| **lead < 0xe0)?);
        let next = usize::from(bytes.get(1).copied().unwrap_or_default());
        let code = select_unpredictable(lead < 0x80, lead, (lead & 0x1f) << 6 | next & 0x3f);
        Some((self.0[code].utf8, 1 + lead / 0x80)).filter(|(utf8, _)| utf8.bits > 0)
    }
}

#[derive(Clone)]
struct Fold<'a> {
    chars: std::str::Chars<'a>,
    /// The rest of a character that folds to several, last first.
    pending: SmallVec<[char; MAX_PARTS]>,
    /// The last folded character that is no mark.
    base: char,
}

impl Iterator for Fold<'_> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        while self.pending.is_empty() {
            let c = self.chars.next()?;
            if let Some(folded) = simple_fold(c) {
                self.base = folded;
                return Some(folded);
            }
            fold_char(c, &mut self.base, |part| self.pending.insert(0, part));
        }
        self.pending.pop()
    }
}

/// Emits what `c` folds to after `base`, and moves `base` on.
pub(super) fn fold_char(c: char, base: &mut char, mut emit: impl FnMut(char)) {
    match class(c) {
        Class::Invisible => {}
        Class::Symbol => {
            *base = plain_symbol(c);
            emit(*base);
        }
        _ => decompose_compatible(c, |part| match class(part) {
            Class::Mark if is_optional(part, *base) => {}
            Class::Mark => emit(part),
            Class::Unspaced => {
                *base = part;
                emit(part);
            }
            _ => part.to_lowercase().for_each(|lower| {
                plain_letter(lower, |plain| {
                    *base = plain;
                    emit(plain);
                });
            }),
        }),
    }
}

/// Whether people write the same word with and without `mark` on `base`.
fn is_optional(mark: char, base: char) -> bool {
    match (base, mark) {
        ('е', '\u{308}') => true,
        ('г' | 'к', '\u{301}') => false,
        // On Cyrillic letters only stress is optional: й and ї are letters of their own.
        ('\u{400}'..='\u{52f}', _) => matches!(mark, '\u{300}' | '\u{301}'),
        (_, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}') => true,
        // Hebrew and Arabic vowel points, and hamza on alef.
        (_, '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}' | '\u{670}') => true,
        ('ا', '\u{653}'..='\u{655}') => true,
        _ => is_ideograph(base),
    }
}

/// Folds the lower-case letters and the digits that Unicode does not decompose.
fn plain_letter(c: char, mut emit: impl FnMut(char)) {
    let plain = match c {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ƀ' => "b",
        'đ' | 'ð' => "d",
        'ǥ' => "g",
        'ħ' => "h",
        'ı' | 'ɨ' => "i",
        'ł' => "l",
        'ø' => "o",
        'ŧ' => "t",
        'ƶ' => "z",
        'ς' => "σ",
        _ => return emit(digit(c).map_or(c, |value| char::from(b'0' + value))),
    };
    plain.chars().for_each(emit);
}
