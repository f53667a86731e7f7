//! Which tokens make up a phrase, and where one may start and end.
//!
//! A phrase is known by its words and its meaningful symbols. Separators do not count. Nor does
//! punctuation, but a match may cross only the punctuation that its term has.

use crate::text::{Class, Gap, Key, Kind, Token, Tokens, class, tokens_in};

/// A set of kinds of punctuation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Punctuation(u16);

impl Punctuation {
    const NONE: Self = Self(0);
    /// A blank line, or the bullet of a new list item.
    const PARAGRAPH: Self = Self(1 << 10);

    /// `None` for a symbol that tells terms apart, and an empty set for a separator.
    fn of(symbol: char) -> Option<Self> {
        let bit = match symbol {
            '-' | '_' | '/' | '\\' | '*' | '`' | '・' | '·' => return Some(Self::NONE),
            '.' => 0,
            ',' => 1,
            ';' => 2,
            ':' => 3,
            '!' | '¡' => 4,
            '?' | '¿' => 5,
            '\'' => 6,
            '"' => 7,
            '(' | ')' | '[' | ']' | '{' | '}' => 8,
            '—' | '|' => 9,
            _ => return None,
        };
        Some(Self(1 << bit))
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn allows(self, crossed: Self) -> bool {
        crossed.0 & !self.0 == 0
    }
}

/// A token that counts in a phrase.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub(super) token: Token,
    /// The key of the phrase up to and with this token.
    pub(super) key: Key,
    /// The punctuation in the phrase up to this token.
    pub(super) crossed: Punctuation,
    /// It counts only at the end of a term, as in `A-`, and is a separator anywhere else.
    pub(super) only_last: bool,
}

/// The parts of the phrase that starts at some place in a text.
#[derive(Clone)]
pub(super) struct Parts<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// The key of the parts so far, if there are any.
    key: Option<Key>,
    crossed: Punctuation,
}

impl<'a> Parts<'a> {
    #[inline]
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        let tokens = tokens_in(text, start..text.len());
        Self { text, tokens, key: None, crossed: Punctuation::NONE }
    }

    /// The parts of a whole term, which are the same for the same terms.
    pub(super) fn of_term(term: &'a str) -> impl Iterator<Item = Part> {
        let mut parts = Self::new(term, 0).peekable();
        std::iter::from_fn(move || {
            loop {
                let part = parts.next()?;
                if !part.only_last || parts.peek().is_none() {
                    return Some(part);
                }
            }
        })
    }

    #[inline]
    fn part(&mut self, token: Token, only_last: bool) -> Part {
        let key = self.key.map_or(token.key, |key| key.then(token.key));
        if !only_last {
            self.key = Some(key);
        }
        Part { token, key, crossed: self.crossed, only_last }
    }
}

impl Iterator for Parts<'_> {
    type Item = Part;

    #[inline]
    fn next(&mut self) -> Option<Part> {
        loop {
            let token = self.tokens.next()?;
            let started = self.key.is_some();
            if started && token.gap == Gap::BlankLine {
                self.crossed.add(Punctuation::PARAGRAPH);
            }
            let Kind::Symbol(symbol) = token.kind else { return Some(self.part(token, false)) };
            let Some(punctuation) = Punctuation::of(symbol) else {
                return Some(self.part(token, false));
            };
            if !started {
                if is_prefix(self.text, token) {
                    return Some(self.part(token, false));
                }
            } else if is_inside_number(self.text, token) {
                return Some(self.part(token, false));
            } else if is_suffix(self.text, token) {
                return Some(self.part(token, true));
            } else if token.gap == Gap::Line && matches!(symbol, '-' | '*') {
                self.crossed.add(Punctuation::PARAGRAPH);
            } else {
                self.crossed.add(punctuation);
            }
        }
    }
}

/// Whether a match may start with `token`.
#[inline]
pub(super) fn can_start(text: &str, token: Token) -> bool {
    if token.start == 0 || text.as_bytes()[token.start - 1] == b' ' && token.kind == Kind::Word {
        return true;
    }
    let Some(before) = touching_before(text, token.start) else {
        return !is_separating(token) || is_prefix(text, token);
    };
    match (token.kind, before.kind) {
        (Kind::Word | Kind::Number, Kind::Word) | (Kind::Number, Kind::Number) => false,
        (Kind::Number, _) => !is_inside_number(text, before),
        (Kind::Word, Kind::Symbol('\'')) => {
            !(is_clitic(token.key) && kind_before(text, before.start) == Some(Kind::Word))
        }
        _ => !is_separating(token) || is_prefix(text, token),
    }
}

/// What the text after a match makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Clear,
    /// A sign follows that may make it another name: `Pro+`, `UTC+2`.
    Signed,
    /// It is only the start of a word or a number: `C++`, `3rd`, `4.1`, `won't`.
    Cut,
}

/// How a match ends whose last token is `last`.
#[inline]
pub(super) fn ending(text: &str, last: Token) -> Ending {
    if let Kind::Symbol('+' | '#') = last.kind {
        // The sign in "C #1" or "A + B" is not that of `C#` or `A+`.
        let alone = text[..last.start].trim().is_empty();
        let joins = last.gap != Gap::None || kind_after(text, last.end) == Some(Kind::Word);
        return if joins && !alone { Ending::Cut } else { Ending::Clear };
    }
    let Some(next) = touching_after(text, last.end) else { return Ending::Clear };
    let cut = match (last.kind, next.kind) {
        (Kind::Number, Kind::Word | Kind::Symbol('%')) => true,
        (Kind::Number, Kind::Symbol('.' | ',' | ':')) => is_inside_number(text, next),
        (Kind::Word, Kind::Symbol('\'')) => touching_after(text, next.end).is_some_and(|tail| {
            let elided = is_shorter(text, last, 2) && tail.key != const { Key::ascii("s") };
            tail.kind == Kind::Word && (elided || tail.key == const { Key::ascii("t") })
        }),
        (Kind::Word | Kind::Number, Kind::Symbol('+' | '#')) => match kind_after(text, next.end) {
            Some(Kind::Word | Kind::Unspaced) if !is_shorter(text, last, 2) => false,
            Some(Kind::Word) => false,
            Some(Kind::Symbol('+')) => true,
            _ if is_shorter(text, last, 3) => true,
            _ => return Ending::Signed,
        },
        _ => false,
    };
    if cut { Ending::Cut } else { Ending::Clear }
}

fn is_shorter(text: &str, token: Token, letters: usize) -> bool {
    crate::text::fold(&text[token.span()]).nth(letters - 1).is_none()
}

fn is_separating(token: Token) -> bool {
    matches!(token.kind, Kind::Symbol(symbol) if Punctuation::of(symbol).is_some())
}

/// The endings of English contractions.
fn is_clitic(word: Key) -> bool {
    ["s", "t", "d", "m", "re", "ve", "ll"].map(Key::ascii).contains(&word)
}

/// Whether `token` is the dot of `.net` or the sign of `-5`.
fn is_prefix(text: &str, token: Token) -> bool {
    let leads = match token.kind {
        Kind::Symbol('.') => matches!(kind_after(text, token.end), Some(Kind::Word | Kind::Number)),
        Kind::Symbol('-') => kind_after(text, token.end) == Some(Kind::Number),
        _ => false,
    };
    leads
        && !kind_before(text, token.start)
            .is_some_and(|kind| matches!(kind, Kind::Word | Kind::Number) || kind == token.kind)
}

/// Whether `token` is the sign of `A-` or `A*`.
fn is_suffix(text: &str, token: Token) -> bool {
    matches!(token.kind, Kind::Symbol('-' | '*'))
        && !kind_after(text, token.end)
            .is_some_and(|kind| matches!(kind, Kind::Word | Kind::Number) || kind == token.kind)
        && matches!(kind_before(text, token.start), Some(Kind::Word | Kind::Number))
}

/// Whether `token` is the mark in `4.1`, `1,500` or `16:9`.
fn is_inside_number(text: &str, token: Token) -> bool {
    matches!(token.kind, Kind::Symbol('.' | ',' | ':'))
        && kind_after(text, token.end) == Some(Kind::Number)
        && visible_before(text, token.start).is_some_and(|(_, c)| class(c) == Class::Digit)
}

#[inline]
fn touching_after(text: &str, at: usize) -> Option<Token> {
    if *text.as_bytes().get(at)? == b' ' {
        return None;
    }
    tokens_in(text, at..text.len()).next().filter(|token| token.gap == Gap::None)
}

/// The last character before `at` as a token of its own, unless it is white space.
fn touching_before(text: &str, at: usize) -> Option<Token> {
    let (start, c) = visible_before(text, at)?;
    tokens_in(text, start..start + c.len_utf8()).next()
}

fn kind_after(text: &str, at: usize) -> Option<Kind> {
    touching_after(text, at).map(|token| token.kind)
}

fn kind_before(text: &str, at: usize) -> Option<Kind> {
    touching_before(text, at).map(|token| token.kind)
}

fn visible_before(text: &str, at: usize) -> Option<(usize, char)> {
    text[..at].char_indices().rfind(|(_, c)| !matches!(class(*c), Class::Mark | Class::Invisible))
}
