use std::ops::Range;

use super::chunk::{chunk_at, first_word};
use super::class::{ASCII, Class, class, plain_symbol};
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

impl Gap {
    /// The gap with one more character, `c`, which is no part of a token and which `rest` follows.
    #[inline]
    fn widened(self, c: char, rest: &str) -> Self {
        match class(c) {
            Class::Space => self.max(Self::Space),
            Class::LineBreak if c == '\r' && rest.starts_with('\n') => self,
            Class::LineBreak if self >= Self::Line || c == '\u{2029}' => Self::BlankLine,
            Class::LineBreak => Self::Line,
            _ => self,
        }
    }
}

/// Whether digits go on with a word. Terms need `a100` whole, and numbers need `USD115` apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    InWords,
    Apart,
}

/// The first token from `at` on, with a word cut short at its first digit.
#[inline]
pub(crate) fn run_after(text: &str, at: usize) -> Option<Token> {
    let spaced = *text.as_bytes().get(at)? == b' ';
    let gap = if spaced { Gap::Space } else { Gap::None };
    let start = at + usize::from(spaced);
    ascii_token(text.as_bytes(), start, gap)
        .or_else(|| plain_token(text, start, gap))
        .or_else(|| any_token(text, at, Digits::Apart))
}

/// The last run before `at`, as [`run_after`] reads it. Its gap is the one that follows it.
pub(crate) fn run_before(text: &str, at: usize) -> Option<Token> {
    ascii_word_before(&text.as_bytes()[..at]).or_else(|| any_run_before(text, at))
}

/// The word of ASCII letters that ends `bytes` but for one space, unless more may belong to it.
#[inline]
fn ascii_word_before(bytes: &[u8]) -> Option<Token> {
    let (bytes, gap) = match bytes {
        [rest @ .., b' '] => (rest, Gap::Space),
        _ => (bytes, Gap::None),
    };
    let start = bytes.iter().rposition(|byte| !byte.is_ascii_alphabetic()).map_or(0, |at| at + 1);
    ascii_word(bytes, start, gap).filter(|_| bytes[..start].last().is_none_or(u8::is_ascii))
}

fn any_run_before(text: &str, at: usize) -> Option<Token> {
    let mut chars = text[..at].char_indices().rev();
    let mut gap = Gap::None;
    let (mut start, last) = loop {
        let (offset, c) = chars.next()?;
        match class(c) {
            last @ (Class::Letter | Class::Digit | Class::Unspaced | Class::Symbol) => {
                break (offset, last);
            }
            _ => gap = gap.widened(c, &text[offset + c.len_utf8()..]),
        }
    };
    if matches!(last, Class::Letter | Class::Digit) {
        let run =
            chars.filter(|(_, c)| !class(*c).is_attached()).take_while(|(_, c)| class(*c) == last);
        start = run.last().map_or(start, |(offset, _)| offset);
    }
    run_after(&text[..at], start).map(|token| Token { gap, ..token })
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
        let text = self.text;
        let spaced = *text.as_bytes().get(self.at)? == b' ';
        let start = self.at + usize::from(spaced);
        let gap = if spaced { Gap::Space } else { Gap::None };
        let token = match ascii_token(text.as_bytes(), start, gap) {
            Some(token) => token,
            None => other_token(text, self.at, start, gap)?,
        };
        self.at = token.end;
        Some(token)
    }
}

/// The word of ASCII letters or the ASCII symbol at `start`, unless more may belong to it.
#[inline(always)]
fn ascii_token(bytes: &[u8], start: usize, gap: Gap) -> Option<Token> {
    let first = *bytes.get(start)?;
    if *ASCII.get(usize::from(first))? != Class::Symbol {
        return ascii_word(bytes, start, gap);
    }
    let (end, key, kind) = (start + 1, Key(first.into()), Kind::Symbol(first.into()));
    bytes.get(end).is_none_or(u8::is_ascii).then_some(Token { start, end, key, kind, gap })
}

/// The word of ASCII letters at `start`, unless more may belong to it.
#[inline(always)]
fn ascii_word(bytes: &[u8], start: usize, gap: Gap) -> Option<Token> {
    bytes.get(start)?;
    let (length, mut key) = first_word(chunk_at(bytes, start));
    let mut end = start + length;
    while let Some(&next) = bytes.get(end).filter(|next| **next >= b'0') {
        if next.is_ascii_alphabetic() {
            let (length, more) = first_word(chunk_at(bytes, end));
            (key, end) = (Key(mix(key.0) ^ more.0), end + length);
        } else if next.is_ascii_punctuation() {
            break;
        } else {
            return None;
        }
    }
    (length > 0).then_some(Token { start, end, key, kind: Kind::Word, gap })
}

/// The first token from `from` on. If no more than `gap` is skipped, it lies at `start`.
fn other_token(text: &str, from: usize, start: usize, gap: Gap) -> Option<Token> {
    plain_token(text, start, gap).or_else(|| any_token(text, from, Digits::InWords))
}

/// The Chinese character or the word of simple letters at `start`, unless more may belong to it.
#[inline]
fn plain_token(text: &str, start: usize, gap: Gap) -> Option<Token> {
    let bytes = text.as_bytes();
    let (kind, key, end) = if let Some(key) = Key::of_ideograph(&bytes[start..]) {
        (Kind::Unspaced, key, start + 3)
    } else {
        let (letters, mut key, mut end) = (SimpleLetters::get(), KeyWriter::new(), start);
        while let Some((folded, length)) = letters.first(&bytes[end..]) {
            key.append(folded);
            end += length;
        }
        (Kind::Word, key.finish(), Some(end).filter(|end| *end > start)?)
    };
    let ends_it = |next| match class(next) {
        Class::Letter | Class::Digit => kind == Kind::Unspaced,
        class => !class.is_attached(),
    };
    text[end..].chars().next().is_none_or(ends_it).then_some(Token { start, end, key, kind, gap })
}

/// The first token from `from` on, whatever it is made of.
fn any_token(text: &str, from: usize, digits: Digits) -> Option<Token> {
    let mut chars = text[from..].chars();
    let mut gap = Gap::None;
    let (first, kind) = loop {
        let c = chars.next()?;
        match class(c) {
            Class::Letter => break (c, Kind::Word),
            Class::Digit => break (c, Kind::Number),
            Class::Unspaced => break (c, Kind::Unspaced),
            Class::Symbol => break (c, Kind::Symbol(plain_symbol(c))),
            _ => gap = gap.widened(c, chars.as_str()),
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
            (Kind::Word, Class::Digit) if digits == Digits::InWords => key.fold(c),
            (Kind::Word, Class::Letter) | (Kind::Number, Class::Digit) | (_, Class::Mark) => {
                key.fold(c);
            }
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
        for word in
            ["йод", "Dégâts", "Straße", "aé", "abcdefgé", "abcdefgйЙß", "Верхнеднепровск", "上"]
        {
            for text in [word.to_owned(), format!("{word}\u{200b}")] {
                assert_eq!(
                    tokens(&text).next().map(|token| token.key),
                    Some(Key::of(word)),
                    "{text}"
                );
            }
        }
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
