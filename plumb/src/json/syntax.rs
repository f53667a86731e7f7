//! Builds the tree from the strings, numbers, words and comments that `jsonc_parser` scans.
//!
//! Its own parser reads whole documents only, and a reply may go on after its value. It also has no
//! setting for Python's literals or for a line break inside a string.

use std::borrow::Cow;

use arrayvec::ArrayVec;
use jsonc_parser::errors::ParseErrorKind as TokenError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};

use super::ParseErrorKind as Kind;
use super::deserializer::Pass;
use super::tree::{Json, Member};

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

/// Room for most answers, so that the list of members seldom grows.
const FEW_MEMBERS: usize = 16;

const LITERALS: [&str; 6] = ["true", "false", "null", "True", "False", "None"];

/// A comment with one of these says that the model left something out.
const OMISSIONS: [&str; 8] =
    ["...", "…", "etc.", " more", "omitted", "truncated", "remaining", "so on"];

/// A departure from JSON. Each but `Omission` has one reading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extension {
    TrailingComma,
    Comment,
    /// A comment that may stand in for members which the model did not write.
    Omission,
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
    pub(super) extensions: Extensions,
}

type Extensions = ArrayVec<Extension, 7>;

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

/// Reads the value at the start of `text`, which has `depth` arrays and objects around it.
pub(super) fn scan<'t>(text: &'t str, depth: usize, pass: &Pass<'t>) -> Result<Scanned<'t>, Flaw> {
    let mut builder = Builder {
        text,
        pass,
        at: 0,
        token_start: 0,
        members: Vec::with_capacity(FEW_MEMBERS),
        extensions: ArrayVec::new(),
    };
    builder.value(None, depth)?;
    Ok(Scanned { json: builder.members[0].1, length: builder.at, extensions: builder.extensions })
}

/// Reads a string that holds one encoded value and nothing else.
pub(super) fn decode<'t>(text: &'t str, depth: usize, pass: &Pass<'t>) -> Option<Json<'t>> {
    let Scanned { json, length, extensions } = scan(text, depth, pass).ok()?;
    (text[length..].trim().is_empty() && !extensions.contains(&Extension::Omission)).then_some(json)
}

pub(super) fn tells_of_omission(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    OMISSIONS.iter().any(|words| comment.contains(words))
}

/// Whether `text` is a JSON number, with nothing around it.
pub(super) fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
        && Scanner::new(text, &OPTIONS).scan() == Ok(Some(Token::Number(text)))
}

struct Builder<'t, 'p> {
    text: &'t str,
    pass: &'p Pass<'t>,
    /// How much of `text` has been read.
    at: usize,
    token_start: usize,
    /// The members so far of every open array and object.
    members: Vec<Member<'t>>,
    extensions: Extensions,
}

impl<'t> Builder<'t, '_> {
    /// Reads a value, and adds it to `members`.
    #[inline(always)]
    fn value(&mut self, key: Option<&'t str>, depth: usize) -> Result<(), Flaw> {
        self.pass.budget.count_value()?;
        let json = if self.skip(b'{')? {
            self.container(b'}', depth)?
        } else if self.skip(b'[')? {
            self.container(b']', depth)?
        } else {
            self.scalar()?
        };
        self.members.push((key, json));
        Ok(())
    }

    /// Reads the rest of an array or an object, on to its `closer`.
    fn container(&mut self, closer: u8, depth: usize) -> Result<Json<'t>, Flaw> {
        self.pass.budget.enter_container(depth)?;
        let (start, is_object) = (self.members.len(), closer == b'}');
        let mut members_end = self.at;
        let mut is_closed = self.skip(closer)?;
        while !is_closed {
            let key = if is_object { Some(self.key()?) } else { None };
            self.value(key, depth + 1)?;
            members_end = self.at;
            let has_comma = self.skip(b',')?;
            is_closed = self.skip(closer)?;
            match (has_comma, is_closed) {
                (true, true) => self.note(Extension::TrailingComma),
                (false, false) => return Err(Flaw::MalformedAt(self.at)),
                _ => {}
            }
        }
        if self.extensions.contains(&Extension::Comment) {
            // A comment on the line of an object's last entry describes that entry.
            let described_lines = usize::from(is_object && self.members.len() > start);
            let mut ending = self.text[members_end..self.at].lines().skip(described_lines);
            if ending.any(|line| line.contains('/')) {
                self.note(Extension::Omission);
            }
        }
        let json = match is_object {
            true => Json::object(&self.members[start..], depth, self.pass),
            false => Json::array(&self.members[start..], depth, self.pass),
        };
        self.members.truncate(start);
        Ok(json)
    }

    /// Reads a key and its colon.
    #[inline(always)]
    fn key(&mut self) -> Result<&'t str, Flaw> {
        let key = match self.token()? {
            Lexeme::Value(Json::Text(key)) => key,
            Lexeme::Word | Lexeme::Value(_) => {
                self.note(Extension::BareKey);
                &self.text[self.token_start..self.at]
            }
        };
        if self.skip(b':')? { Ok(key) } else { Err(Flaw::MalformedAt(self.at)) }
    }

    #[inline(always)]
    fn scalar(&mut self) -> Result<Json<'t>, Flaw> {
        match self.token()? {
            Lexeme::Value(json) => Ok(json),
            Lexeme::Word => self.python_literal(),
        }
    }

    fn python_literal(&mut self) -> Result<Json<'t>, Flaw> {
        self.note(Extension::PythonLiteral);
        match &self.text[self.token_start..self.at] {
            "True" => Ok(Json::True),
            "False" => Ok(Json::False),
            "None" => Ok(Json::Null),
            word if self.at == self.text.len()
                && LITERALS.iter().any(|it| it.starts_with(word)) =>
            {
                Err(Flaw::Cut)
            }
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    /// Moves to the next token, and past it if it is `punctuation`.
    #[inline]
    fn skip(&mut self, punctuation: u8) -> Result<bool, Flaw> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(b'/' | 0x80..) if self.skip_comment_or_space()? => {}
                Some(&next) => {
                    self.at += usize::from(next == punctuation);
                    return Ok(next == punctuation);
                }
                None => return Err(Flaw::Cut),
            }
        }
    }

    /// Moves past a comment or an unusual space, and says whether there was one.
    #[cold]
    fn skip_comment_or_space(&mut self) -> Result<bool, Flaw> {
        let rest = &self.text[self.at..];
        if !rest.starts_with('/') {
            let spaces = rest.len() - rest.trim_start().len();
            self.at += spaces;
            return Ok(spaces > 0);
        }
        let mut scanner = Scanner::new(rest, &OPTIONS);
        match scanner.scan() {
            Ok(_) => self.note(Extension::Comment),
            Err(_) if rest == "/" || rest.starts_with("/*") => return Err(Flaw::Cut),
            Err(_) => return Err(Flaw::MalformedAt(self.at)),
        }
        if tells_of_omission(&rest[..scanner.token_end()]) {
            self.note(Extension::Omission);
        }
        self.at += scanner.token_end();
        Ok(true)
    }

    /// Reads the string, number or word that the builder has moved to.
    #[inline(always)]
    fn token(&mut self) -> Result<Lexeme<'t>, Flaw> {
        let rest = &self.text[self.at..];
        if rest.starts_with('\'') {
            self.note(Extension::SingleQuotes);
        }
        let mut scanner = Scanner::new(rest, &OPTIONS);
        let scanned = scanner.scan();
        (self.token_start, self.at) =
            (self.at + scanner.token_start(), self.at + scanner.token_end());
        Ok(Lexeme::Value(match scanned {
            Ok(Some(Token::String(Cow::Borrowed(text)))) => Json::Text(text),
            Ok(Some(Token::String(ref text))) => Json::Text(self.pass.arena.alloc_str(text)),
            Ok(Some(Token::Number(number))) => Json::Number(number),
            Ok(Some(Token::Boolean(boolean))) => Json::boolean(boolean),
            Ok(Some(Token::Null)) => Json::Null,
            Ok(Some(Token::Word(_))) => return Ok(Lexeme::Word),
            Ok(_) => return Err(Flaw::MalformedAt(self.token_start)),
            Err(ref error) => self.recover(error.kind())?,
        }))
    }

    #[cold]
    fn recover(&mut self, error: &TokenError) -> Result<Json<'t>, Flaw> {
        match error {
            TokenError::String(ParseStringErrorKind::UnexpectedControlCharacter) => {
                self.string_over_lines()
            }
            _ if self.at == self.text.len() => Err(Flaw::Cut),
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    /// Escapes the line breaks and tabs of the current string, and has that scanned in its place.
    fn string_over_lines(&mut self) -> Result<Json<'t>, Flaw> {
        let rest = &self.text[self.token_start..];
        let length = quoted_length(rest.as_bytes()).ok_or(Flaw::Cut)?;
        let lines = rest[..length].replace("\r\n", "\n").replace('\r', "\n");
        // A backslash before the break may join the lines or be text.
        let unpaired = lines.replace(r"\\", "");
        let is_ambiguous = unpaired.contains("\\\n") || unpaired.contains("\\\t");
        let escaped = lines.replace('\n', r"\n").replace('\t', r"\t");
        match Scanner::new(&escaped, &OPTIONS).scan() {
            Ok(Some(Token::String(text))) if !is_ambiguous => {
                self.note(Extension::RawLineBreak);
                self.at = self.token_start + length;
                Ok(Json::Text(self.pass.arena.alloc_str(&text)))
            }
            _ => Err(Flaw::MalformedAt(self.token_start)),
        }
    }

    fn note(&mut self, extension: Extension) {
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }
}

enum Lexeme<'t> {
    Value(Json<'t>),
    Word,
}

/// The length of the string that `text` starts with, quotes included.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}
