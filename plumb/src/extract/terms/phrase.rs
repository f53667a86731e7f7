//! Which tokens make up a phrase.
//!
//! A phrase is known by its words and its meaningful symbols. Separators do not count. Nor does
//! punctuation, but a match may cross only the punctuation that its term has.

use super::boundary::{is_inside_number, is_prefix, is_suffix};
use crate::text::{Gap, Key, Kind, Token, Tokens, same_word, tokens, tokens_in};

/// A set of kinds of punctuation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Punctuation(u16);

impl Punctuation {
    const NONE: Self = Self(0);
    /// A blank line, or the bullet of a new list item.
    const PARAGRAPH: Self = Self(1 << 10);
    /// A space before the sign that ends a phrase. It keeps "C #1" from matching `C#`, and "A + B"
    /// from matching `A+`.
    const LOOSE_SIGN: Self = Self(1 << 11);

    /// `None` for a token that tells terms apart, and an empty set for a separator.
    #[inline]
    fn of(token: Token) -> Option<Self> {
        let Kind::Symbol(symbol) = token.kind else { return None };
        let bit = match symbol {
            '-' | '*' if token.gap == Gap::Line => return Some(Self::PARAGRAPH),
            // The margin of a quoted message.
            '>' if token.gap == Gap::Line => return Some(Self::NONE),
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

    #[inline]
    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    #[inline]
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
    /// The punctuation in the phrase, if it ends with this token.
    pub(super) crossed: Punctuation,
    /// It counts only at the end of a term, as in `A-`, and is a separator anywhere else.
    pub(super) only_last: bool,
}

/// A phrase that grows a part at a time.
#[derive(Clone)]
pub(super) struct Phrase<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    key: Key,
    crossed: Punctuation,
}

impl<'a> Phrase<'a> {
    /// The phrase that starts with `token`, and that first part, unless the token does not count.
    #[inline]
    pub(super) fn starting(text: &'a str, token: Token) -> Option<(Part, Self)> {
        (Punctuation::of(token).is_none() || is_prefix(text, token)).then(|| {
            let (key, crossed) = (token.key, Punctuation::NONE);
            let tokens = tokens_in(text, token.end..text.len());
            (Part { token, key, crossed, only_last: false }, Self { text, tokens, key, crossed })
        })
    }
}

impl Iterator for Phrase<'_> {
    type Item = Part;

    #[inline]
    fn next(&mut self) -> Option<Part> {
        loop {
            let token = self.tokens.next()?;
            if token.gap == Gap::BlankLine {
                self.crossed.add(Punctuation::PARAGRAPH);
            }
            let (key, mut crossed) = (self.key.then(token.key), self.crossed);
            match Punctuation::of(token) {
                Some(_) if is_suffix(self.text, token) => {
                    return Some(Part { token, key, crossed, only_last: true });
                }
                Some(punctuation) if !is_inside_number(self.text, token) => {
                    self.crossed.add(punctuation);
                }
                _ => {
                    if matches!(token.kind, Kind::Symbol('+' | '#')) && token.gap != Gap::None {
                        crossed.add(Punctuation::LOOSE_SIGN);
                    }
                    self.key = key;
                    return Some(Part { token, key, crossed, only_last: false });
                }
            }
        }
    }
}

/// The parts of a whole term, which are the same for the same terms.
#[inline]
pub(super) fn parts(term: &str) -> impl Iterator<Item = Part> {
    let (mut first, mut rest) =
        tokens(term).find_map(|token| Phrase::starting(term, token)).unzip();
    std::iter::from_fn(move || {
        first.take().or_else(|| {
            let rest = rest.as_mut()?;
            loop {
                let part = rest.next()?;
                if !part.only_last || rest.clone().next().is_none() {
                    return Some(part);
                }
            }
        })
    })
}

/// Whether two terms are the same, by their characters and not by their keys.
#[inline]
pub(super) fn same_term(a: &str, b: &str) -> bool {
    // Most matches differ from their term by an initial capital at most, which is quick to test.
    let is_copy = a
        .as_bytes()
        .split_first()
        .zip(b.as_bytes().split_first())
        .is_some_and(|(a, b)| a.0.eq_ignore_ascii_case(b.0) && a.1 == b.1);
    is_copy || same_word(a, b) || same_parts(a, b)
}

fn same_parts(a: &str, b: &str) -> bool {
    let mut others = parts(b).map(|part| part.token);
    let all_match = parts(a).all(|Part { token, .. }| {
        others.next().is_some_and(|other| match token.kind {
            Kind::Symbol(_) => token.kind == other.kind,
            _ => same_word(&a[token.span()], &b[other.span()]),
        })
    });
    all_match && others.next().is_none()
}
