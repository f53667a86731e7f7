use std::ops::Range;

use super::class::{ASCII, Class, class, is_ideograph, plain_symbol};
use super::fold::SimpleLetters;
use super::key::{Key, KeyWriter, mix};

/// A word, a number or a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) key: Key,
    pub(crate) kind: Kind,
    /// What lies between this token and the one before it, or the start of the slice.
    pub(crate) gap: Gap,
}

impl Token {
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A letter, and the letters and digits after it: `a100`. An apostrophe ends it.
    Word,
    /// A run of digits: `1500` in `1500USD`.
    Number,
    /// One letter, with its marks, of a script whose words run together.
    Unspaced,
    /// One character that is none of those, in its plain form: `'` for `’`, `,` for `，`.
    Symbol(char),
}

/// White space, from none to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Space,
    Line,
    BlankLine,
}

/// The tokens of `text`.
#[inline]
pub(crate) fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0 }
}

/// The tokens of `text[range]`, with spans that index `text`.
#[inline]
pub(crate) fn tokens_in(text: &str, range: Range<usize>) -> Tokens<'_> {
    Tokens { text: &text[..range.end], at: range.start }
}

#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    /// Takes an ASCII word after at most one space here, and leaves the rest to `other_token`.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let bytes = self.text.as_bytes();
        let spaced = *bytes.get(self.at)? == b' ';
        let start = self.at + usize::from(spaced);
        let gap = if spaced { Gap::Space } else { Gap::None };
        let token = match ascii_token(bytes, start, gap) {
            Some(token) => token,
            None => other_token(self.text, self.at, start, gap)?,
        };
        self.at = token.end;
        Some(token)
    }
}

/// The word of ASCII letters or the ASCII symbol at `start`, unless more may belong to it.
#[inline(always)]
fn ascii_token(bytes: &[u8], start: usize, gap: Gap) -> Option<Token> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let first = *bytes.get(start)?;
    let (kind, key, end) = match ASCII.get(usize::from(first))? {
        Class::Symbol => (Kind::Symbol(char::from(first)), u64::from(first), start + 1),
        Class::Letter => {
            let (mut key, mut end) = (0, start);
            loop {
                let lower = eight_bytes(bytes, end) | (EACH * 0x20);
                // The top bit of each byte says whether it lies outside a..=z.
                let low = lower & (EACH * 0x7f);
                let others = (!(low + EACH * 0x1f) | (low + EACH * 0x05) | lower) & (EACH * 0x80);
                key = mix(key) ^ (lower & ((others & others.wrapping_neg()) >> 7).wrapping_sub(1));
                end += others.trailing_zeros() as usize / 8;
                match bytes.get(end) {
                    Some(next) if next.is_ascii_alphabetic() => {}
                    Some(b'0'..=b'9') => return None,
                    _ => break (Kind::Word, key, end),
                }
            }
        }
        _ => return None,
    };
    bytes.get(end).is_none_or(u8::is_ascii).then_some(Token {
        start,
        end,
        key: Key(key),
        kind,
        gap,
    })
}

/// The bytes from `at` on, first byte lowest, with zeros past the end.
#[inline(always)]
fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    match (bytes[at..].first_chunk(), bytes.last_chunk()) {
        (Some(chunk), _) => u64::from_le_bytes(*chunk),
        (None, Some(last)) => u64::from_le_bytes(*last) >> (8 * (at + 8 - bytes.len())),
        (None, None) => bytes[at..].iter().rfold(0, |chunk, byte| chunk << 8 | u64::from(*byte)),
    }
}

/// The first token from `from` on. If no more than `gap` is skipped, it lies at `start`.
#[inline(never)]
fn other_token(text: &str, from: usize, start: usize, gap: Gap) -> Option<Token> {
    plain_token(text, start, gap).or_else(|| any_token(text, from))
}

/// The Chinese character or the word of simple letters at `start`, unless more may belong to it.
#[inline]
fn plain_token(text: &str, start: usize, gap: Gap) -> Option<Token> {
    let mut chars = text[start..].chars();
    let first = chars.next()?;
    let (mut end, mut next) = (start + first.len_utf8(), chars.next());
    let (kind, key) = if is_ideograph(first) {
        (Kind::Unspaced, Key::of_folded(first))
    } else {
        let (letters, mut key) = (SimpleLetters::get(), KeyWriter::new());
        key.push(letters.fold(first)?);
        while let Some(folded) = next.and_then(|c| letters.fold(c)) {
            key.push(folded);
            (end, next) = (text.len() - chars.as_str().len(), chars.next());
        }
        (Kind::Word, key.finish())
    };
    let ends_it = |next| match class(next) {
        Class::Letter | Class::Digit => kind == Kind::Unspaced,
        class => !class.is_attached(),
    };
    next.is_none_or(ends_it).then_some(Token { start, end, key, kind, gap })
}

/// The first token from `from` on, whatever it is made of.
#[inline(never)]
fn any_token(text: &str, from: usize) -> Option<Token> {
    let mut chars = text[from..].chars();
    let mut gap = Gap::None;
    let (first, kind) = loop {
        let c = chars.next()?;
        match class(c) {
            Class::Letter => break (c, Kind::Word),
            Class::Digit => break (c, Kind::Number),
            Class::Unspaced => break (c, Kind::Unspaced),
            Class::Symbol => break (c, Kind::Symbol(plain_symbol(c))),
            Class::Mark | Class::Invisible => {}
            Class::Space => gap = gap.max(Gap::Space),
            Class::LineBreak if c == '\r' && chars.as_str().starts_with('\n') => {}
            Class::LineBreak if gap >= Gap::Line || c == '\u{2029}' => gap = Gap::BlankLine,
            Class::LineBreak => gap = Gap::Line,
        }
    };
    let mut end = text.len() - chars.as_str().len();
    let start = end - first.len_utf8();
    let mut key = KeyWriter::new();
    key.fold(first);
    while let Some(c) = chars.next() {
        match (kind, class(c)) {
            (_, Class::Invisible) => continue,
            (Kind::Symbol(_), Class::Mark) => {}
            (Kind::Word, Class::Letter | Class::Digit)
            | (Kind::Number, Class::Digit)
            | (_, Class::Mark) => key.fold(c),
            _ => break,
        }
        end = text.len() - chars.as_str().len();
    }
    Some(Token { start, end, key: key.finish(), kind, gap })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        tokens(text).map(|token| &text[token.span()]).collect()
    }

    #[test]
    fn splits_words_numbers_symbols_and_unspaced_letters() {
        assert_eq!(split("a100, 1500USD"), ["a100", ",", "1500", "USD"]);
        assert_eq!(
            split("\u{feff}don’t  Zu\u{308}rich\u{200b}"),
            ["don", "’", "t", "Zu\u{308}rich"]
        );
        assert_eq!(split("在上海2台"), ["在", "上", "海", "2", "台"]);
    }

    #[test]
    fn measures_the_gap_before_each_token() {
        let gaps: Vec<Gap> = tokens("a\u{a0}b\r\n c\n \nd.").map(|token| token.gap).collect();
        assert_eq!(gaps, [Gap::None, Gap::Space, Gap::Line, Gap::BlankLine, Gap::None]);
    }

    #[test]
    fn every_path_gives_a_word_the_same_key() {
        for length in 1..=26 {
            let word = &"AbcdefghijklmnopqrstuvwxyZ"[..length];
            let key = Key::ascii(word);
            assert_eq!(Key::of(word), key);
            for text in [word.to_owned(), format!(" {word}, and so on"), format!("\t{word}\u{301}")]
            {
                assert_eq!(tokens(&text).next().map(|token| token.key), Some(key), "{text}");
            }
        }
    }
}
