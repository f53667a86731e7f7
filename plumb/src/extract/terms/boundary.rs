//! Where a match may start and end, judged by the characters that touch it.

use crate::text::{Class, Gap, Key, Kind, Token, class, fold, tokens_in};

/// The token at `at`, if a match may start with it.
#[inline(always)]
pub(super) fn first_token(text: &str, at: usize) -> Option<Token> {
    let follows_space = text.as_bytes()[..at].last().is_none_or(|byte| *byte == b' ');
    if !follows_space && !starts_token(text, at) {
        return None;
    }
    let token = tokens_in(text, at..text.len()).next().filter(|token| token.start == at)?;
    (follows_space || can_start(text, token)).then_some(token)
}

/// Whether a token starts at `at`, told without reading the token, which may be endless.
fn starts_token(text: &str, at: usize) -> bool {
    let mut before = text[..at].chars().rev().map(class).filter(|class| !class.is_attached());
    match text[at..].chars().next().map(class) {
        // Letters go on with a word, but not with a number.
        Some(Class::Letter) => before.find(|class| *class != Class::Digit) != Some(Class::Letter),
        Some(Class::Digit) => !matches!(before.next(), Some(Class::Letter | Class::Digit)),
        class => matches!(class, Some(Class::Unspaced | Class::Symbol)),
    }
}

/// Whether a match may start with `token`: not with the `s` of "it's" or the `5` of "3.5".
fn can_start(text: &str, token: Token) -> bool {
    touching_before(text, token.start).is_none_or(|before| match (before.kind, token.kind) {
        (_, Kind::Number) => !is_inside_number(text, before),
        (Kind::Symbol('\''), Kind::Word) => {
            !(CLITICS.contains(&token.key) && kind_before(text, before.start) == Some(Kind::Word))
        }
        _ => true,
    })
}

const S: Key = Key::ascii("s");
const T: Key = Key::ascii("t");

/// The endings of English contractions.
const CLITICS: [Key; 7] =
    [S, T, Key::ascii("d"), Key::ascii("m"), Key::ascii("re"), Key::ascii("ve"), Key::ascii("ll")];

/// What the text around a match makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Clear,
    /// It may be part of another name: `Pro+`, `UTC+2`.
    Unclear,
    /// It is only the start of a word or a number: `C++`, `3rd`, `4.1`, `won't`.
    Cut,
}

/// How the match ends that runs from `start` to the token `last`.
#[inline]
pub(super) fn ending(text: &str, start: usize, last: Token) -> Ending {
    if last.kind == Kind::Unspaced {
        return if is_katakana_syllables(text, start, last.end) {
            Ending::Unclear
        } else {
            Ending::Clear
        };
    }
    match text.as_bytes()[last.end..] {
        [] | [b' ', ..] | [b'.' | b',' | b'?' | b'!'] | [b'.' | b',' | b'?' | b'!', b' ', ..] => {
            Ending::Clear
        }
        _ => touched_ending(text, start, last),
    }
}

fn touched_ending(text: &str, start: usize, last: Token) -> Ending {
    let Some(next) = touching_after(text, last.end) else { return Ending::Clear };
    let cut = match (last.kind, next.kind) {
        (Kind::Number, Kind::Word | Kind::Symbol('%')) => true,
        // In "us-east-1,500 GB" the comma may well end the name.
        (_, Kind::Symbol(',')) if last.start > start && is_inside_number(text, next) => {
            return Ending::Unclear;
        }
        (Kind::Word | Kind::Number, Kind::Symbol('.' | ',' | ':')) => is_inside_number(text, next),
        (Kind::Word, Kind::Symbol('\'')) => touching_after(text, next.end).is_some_and(|tail| {
            let elided = tail.key != S && has_at_most(1, text, last);
            tail.kind == Kind::Word && (elided || tail.key == T)
        }),
        (Kind::Word | Kind::Number, Kind::Symbol('+' | '#')) => match kind_after(text, next.end) {
            // The sign joins two words.
            Some(Kind::Word) => false,
            Some(Kind::Symbol('+')) => true,
            _ if has_at_most(2, text, last) => true,
            Some(Kind::Unspaced) => false,
            _ => return Ending::Unclear,
        },
        (Kind::Symbol('+' | '#'), Kind::Word | Kind::Symbol('+')) => last.start > start,
        _ => false,
    };
    if cut { Ending::Cut } else { Ending::Clear }
}

/// Whether `text[start..end]` is a few katakana among more, like インド in インドネシア.
fn is_katakana_syllables(text: &str, start: usize, end: usize) -> bool {
    let is_katakana = |c: char| matches!(c, 'ァ'..='ヺ' | 'ー' | 'ｦ'..='ﾝ');
    let mut letters = text[start..end].chars().filter(|c| !class(*c).is_attached());
    let after = text[end..].chars().find(|c| !class(*c).is_attached());
    letters.by_ref().take(3).all(is_katakana)
        && letters.next().is_none()
        && (after.is_some_and(is_katakana)
            || visible_before(text, start).is_some_and(|(_, before)| is_katakana(before)))
}

/// Whether `token` is the dot of `.net` or the sign of `-5`.
pub(super) fn is_prefix(text: &str, token: Token) -> bool {
    let leads = match token.kind {
        Kind::Symbol('.') => matches!(kind_after(text, token.end), Some(Kind::Word | Kind::Number)),
        Kind::Symbol('-') => kind_after(text, token.end) == Some(Kind::Number),
        _ => false,
    };
    leads && is_outer(token, kind_before(text, token.start))
}

/// Whether `token` is the sign of `A-` or `A*`.
#[inline]
pub(super) fn is_suffix(text: &str, token: Token) -> bool {
    matches!(token.kind, Kind::Symbol('-' | '*'))
        && token.gap == Gap::None
        && !text.as_bytes().get(token.end).is_some_and(u8::is_ascii_alphanumeric)
        && is_outer(token, kind_after(text, token.end))
        && matches!(kind_before(text, token.start), Some(Kind::Word | Kind::Number))
}

/// Whether a sign has neither a word nor more of itself on its far side.
fn is_outer(sign: Token, far_side: Option<Kind>) -> bool {
    !far_side.is_some_and(|kind| matches!(kind, Kind::Word | Kind::Number) || kind == sign.kind)
}

/// Whether `token` is the mark in `4.1`, `1,500` or `16:9`.
#[inline]
pub(super) fn is_inside_number(text: &str, token: Token) -> bool {
    // The mark is compared unfolded, because `，` and `。` part two numbers even with no space.
    text[token.span()].starts_with(['.', ',', ':', '．', '：'])
        && kind_after(text, token.end) == Some(Kind::Number)
        && kind_before(text, token.start) == Some(Kind::Number)
}

fn has_at_most(letters: usize, text: &str, word: Token) -> bool {
    fold(&text[word.span()]).nth(letters).is_none()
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

#[inline]
fn kind_after(text: &str, at: usize) -> Option<Kind> {
    touching_after(text, at).map(|token| token.kind)
}

fn kind_before(text: &str, at: usize) -> Option<Kind> {
    touching_before(text, at).map(|token| token.kind)
}

fn visible_before(text: &str, at: usize) -> Option<(usize, char)> {
    text[..at].char_indices().rfind(|(_, c)| !class(*c).is_attached())
}
