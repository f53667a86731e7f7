//! Builds the tree from the tokens of `jsonc_parser`.
//!
//! Its own parser reads whole documents only, and a reply may go on after its value. It also has no
//! setting for Python's literals or for a line break inside a string.

use std::borrow::Cow;

use jsonc_parser::errors::ParseErrorKind as TokenError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};

use super::ParseErrorKind as Kind;
use super::budget::Budget;
use super::tree::{Json, Node};

/// Each of those that are off would be a guess: `.5` may have lost a digit, and `"C:\xab"` may be
/// a path.
const OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: true,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const LITERALS: [&str; 6] = ["true", "false", "null", "True", "False", "None"];

/// A departure from JSON that has one reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extension {
    TrailingComma,
    Comment,
    SingleQuotes,
    BareKey,
    RawLineBreak,
    PythonLiteral,
}

/// The value that a text starts with.
pub(super) struct Scanned<'t> {
    pub(super) json: Json<'t>,
    /// How many bytes of the text it takes.
    pub(super) length: usize,
    /// Those that it uses, each once.
    pub(super) extensions: Vec<Extension>,
}

/// Why a text does not start with a value.
pub(super) enum Flaw {
    /// It is valid as far as it goes.
    Cut,
    /// It is valid up to this offset.
    MalformedAt(usize),
    PastLimit(Kind),
}

impl From<Kind> for Flaw {
    fn from(limit: Kind) -> Self {
        Self::PastLimit(limit)
    }
}

/// Reads the value at the start of `text`, whose strings it borrows.
pub(super) fn scan<'t>(text: &'t str, budget: &Budget) -> Result<Scanned<'t>, Flaw> {
    Builder::new(text, budget, |piece| piece).finish(0)
}

/// Reads a string that holds one encoded value and nothing else, at `depth` in the answer.
pub(super) fn decode<'t>(text: &str, depth: usize, budget: &Budget) -> Option<Json<'t>> {
    let builder = Builder::new(text, budget, |piece| Cow::Owned(piece.into_owned()));
    let Scanned { json, length, .. } = builder.finish(depth).ok()?;
    text[length..].trim().is_empty().then_some(json)
}

/// Whether `text` is a JSON number, with nothing around it.
pub(super) fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
        && Scanner::new(text, &OPTIONS).scan() == Ok(Some(Token::Number(text)))
}

struct Builder<'s, 'b, Keep, Member> {
    text: &'s str,
    scanner: Scanner<'s>,
    /// Where in `text` the scanner's own text starts.
    base: usize,
    token_start: usize,
    budget: &'b Budget,
    /// Turns a piece of `text` into what the tree holds.
    keep: Keep,
    /// The members so far of every open array and object.
    open_members: Vec<Member>,
    extensions: Vec<Extension>,
}

impl<'s, 't, 'b, Keep: Fn(Cow<'s, str>) -> Cow<'t, str>> Builder<'s, 'b, Keep, Node<'t>> {
    fn new(text: &'s str, budget: &'b Budget, keep: Keep) -> Self {
        Self {
            text,
            scanner: Scanner::new(text, &OPTIONS),
            base: 0,
            token_start: 0,
            budget,
            keep,
            open_members: Vec::with_capacity(11),
            extensions: Vec::new(),
        }
    }

    fn finish(mut self, depth: usize) -> Result<Scanned<'t>, Flaw> {
        let first = self.token()?;
        let json = self.value(first, depth)?;
        Ok(Scanned { json, length: self.token_end(), extensions: self.extensions })
    }

    fn value(&mut self, first: Token<'s>, depth: usize) -> Result<Json<'t>, Flaw> {
        self.budget.count_value()?;
        Ok(match first {
            Token::OpenBrace => {
                let start = self.members(depth, true)?;
                Json::object(self.open_members.drain(start..))
            }
            Token::OpenBracket => {
                let start = self.members(depth, false)?;
                Json::Array(self.open_members.drain(start..).collect())
            }
            Token::String(text) => Json::Text((self.keep)(text)),
            Token::Number(number) => Json::Number((self.keep)(number.into())),
            Token::Boolean(boolean) => Json::Bool(boolean),
            Token::Null => Json::Null,
            Token::Word(word @ ("True" | "False" | "None")) => {
                self.note(Extension::PythonLiteral);
                if word == "None" { Json::Null } else { Json::Bool(word == "True") }
            }
            Token::Word(word)
                if self.token_end() == self.text.len()
                    && LITERALS.iter().any(|literal| literal.starts_with(word)) =>
            {
                return Err(Flaw::Cut);
            }
            _ => return Err(Flaw::MalformedAt(self.token_start)),
        })
    }

    /// Reads on to the closing bracket, and returns where in `open_members` the members start.
    fn members(&mut self, depth: usize, is_object: bool) -> Result<usize, Flaw> {
        self.budget.enter_container(depth)?;
        let closes = |token: &Token<'_>| match token {
            Token::CloseBrace => is_object,
            Token::CloseBracket => !is_object,
            _ => false,
        };
        let start = self.open_members.len();
        loop {
            let mut token = self.token()?;
            if closes(&token) {
                if self.open_members.len() > start {
                    self.note(Extension::TrailingComma);
                }
                return Ok(start);
            }
            let mut key = None;
            if is_object {
                key = Some(self.key(token)?);
                token = self.token()?;
            }
            let json = self.value(token, depth + 1)?;
            self.open_members.push(Node::new(key, json, depth + 1));
            match self.token()? {
                Token::Comma => {}
                token if closes(&token) => return Ok(start),
                _ => return Err(Flaw::MalformedAt(self.token_start)),
            }
        }
    }

    /// Reads a key and its colon.
    fn key(&mut self, token: Token<'s>) -> Result<Cow<'t, str>, Flaw> {
        let key = match token {
            Token::String(key) => key,
            Token::Word(key) | Token::Number(key) => {
                self.note(Extension::BareKey);
                key.into()
            }
            _ => return Err(Flaw::MalformedAt(self.token_start)),
        };
        match self.token()? {
            Token::Colon => Ok((self.keep)(key)),
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    /// The next token that is not a comment.
    #[inline]
    fn token(&mut self) -> Result<Token<'s>, Flaw> {
        loop {
            let scanned = self.scanner.scan();
            self.token_start = self.base + self.scanner.token_start();
            if self.text.as_bytes().get(self.token_start) == Some(&b'\'') {
                self.note(Extension::SingleQuotes);
            }
            match scanned {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {
                    self.note(Extension::Comment);
                }
                Ok(Some(token)) => return Ok(token),
                Ok(None) => return Err(Flaw::Cut),
                Err(error) => return self.recover(error.kind()),
            }
        }
    }

    #[cold]
    fn recover(&mut self, error: &TokenError) -> Result<Token<'s>, Flaw> {
        match error {
            TokenError::String(ParseStringErrorKind::UnexpectedControlCharacter) => {
                self.string_over_lines()
            }
            _ if self.token_end() == self.text.len() => Err(Flaw::Cut),
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    /// Escapes the line breaks and tabs of the current string, and has that scanned in its place.
    fn string_over_lines(&mut self) -> Result<Token<'s>, Flaw> {
        let rest = &self.text[self.token_start..];
        let length = quoted_length(rest.as_bytes()).ok_or(Flaw::Cut)?;
        let lines = rest[..length].replace("\r\n", "\n").replace('\r', "\n");
        // A backslash before the break may join the lines or be text.
        let unpaired = lines.replace(r"\\", "");
        let is_ambiguous = unpaired.contains("\\\n") || unpaired.contains("\\\t");
        let escaped = lines.replace('\n', r"\u000a").replace('\t', r"\u0009");
        match Scanner::new(&escaped, &OPTIONS).scan() {
            Ok(Some(Token::String(text))) if !is_ambiguous => {
                self.note(Extension::RawLineBreak);
                self.base = self.token_start + length;
                self.scanner = Scanner::new(&self.text[self.base..], &OPTIONS);
                Ok(Token::String(text.into_owned().into()))
            }
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    fn token_end(&self) -> usize {
        self.base + self.scanner.token_end()
    }

    fn note(&mut self, extension: Extension) {
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }
}

/// The length of the string that `text` starts with, quotes included.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}
