//! A tool's result as the values that its JSON holds.
//!
//! The syntax of JSON is not text: `[100,250]` holds two numbers, and no 100,250. A result may be
//! cut short or have JSON inside prose, so each stretch of JSON is read for as long as it is valid,
//! and whatever lies around it is kept as text.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use rust_decimal::Decimal;

/// Containers that lie deeper than this are kept as text.
const MAX_DEPTH: usize = 128;
/// How often JSON may have been put into a string of other JSON.
const MAX_LAYERS: usize = 3;
/// Stands between two values, so that no phrase runs from one into the next.
const SEPARATOR: &str = "\n\n";

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    /// Every key and value, with its escapes undone.
    text: String,
    /// Each container comes before the nodes inside it, and each key before its value.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Object,
    List,
    Text,
    Number,
    /// `true`, `false` or `null`.
    Literal,
}

#[derive(Clone, Debug)]
struct Node {
    kind: Kind,
    /// The bytes of the document's text that hold this node and all inside it.
    bytes: Range<usize>,
    /// How many nodes lie inside it.
    inner: usize,
}

/// One value of a document.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    document: &'a Document,
    index: usize,
}

impl Document {
    pub(crate) fn read(source: &str) -> Self {
        let mut document = Self { text: String::with_capacity(source.len()), nodes: Vec::new() };
        let source = source.trim_start_matches('\u{feff}').trim();
        if document.add_whole(source, 0) {
            return document;
        }
        let (mut prose_start, mut at) = (0, 0);
        while let Some(offset) = memchr::memchr2(b'{', b'[', &source.as_bytes()[at..]) {
            let start = at + offset;
            at = start + 1;
            // A bracket that touches a word is an index, as in `items[0]`.
            if source[..start].ends_with(char::is_alphanumeric) {
                continue;
            }
            let mut json = Self::default();
            let stretch = json.add_json(&source[start..], 0);
            at = at.max(start + stretch.bytes);
            // Prose has brackets too, as in "[1] Title" and "[2024-05-20]".
            let has_ended = stretch.is_complete || at == source.len();
            let has_text = json.nodes.iter().any(|node| node.kind == Kind::Text);
            if has_text || (has_ended && json.nodes.len() > 2) {
                document.add_prose(&source[prose_start..start]);
                document.add_json(&source[start..], 0);
                prose_start = at;
            }
        }
        document.add_prose(&source[prose_start..]);
        document
    }

    /// Every key and value, with a blank line after each.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The outermost values and the prose between them.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Part<'_>> {
        self.siblings(0..self.nodes.len())
    }

    pub(crate) fn objects(&self) -> impl DoubleEndedIterator<Item = Part<'_>> {
        let parts = (0..self.nodes.len()).map(|index| Part { document: self, index });
        parts.filter(|part| part.kind() == Kind::Object)
    }

    /// The objects that have `id` as one of their own values, or that stand under it as a key.
    pub(crate) fn records<'a>(&'a self, id: &str) -> impl DoubleEndedIterator<Item = Part<'a>> {
        let is_id = |part: Part<'_>| {
            matches!(part.kind(), Kind::Text | Kind::Number) && part.text().eq_ignore_ascii_case(id)
        };
        self.objects().filter_map(move |object| {
            object.members().find_map(|(key, value)| match value.kind() {
                Kind::Object | Kind::List if is_id(key) => Some(value),
                _ => is_id(value).then_some(object),
            })
        })
    }

    fn siblings(&self, nodes: Range<usize>) -> impl Iterator<Item = Part<'_>> {
        let after = |index: &usize| Some(index + 1 + self.nodes.get(*index)?.inner);
        let indexes = std::iter::successors(Some(nodes.start), after);
        indexes
            .take_while(move |index| *index < nodes.end)
            .map(|index| Part { document: self, index })
    }

    /// Adds `source` if all of it is one JSON value, and returns whether it is.
    fn add_whole(&mut self, source: &str, layer: usize) -> bool {
        let (bytes, nodes) = (self.text.len(), self.nodes.len());
        let stretch = self.add_json(source, layer);
        let is_whole = stretch.is_complete && stretch.bytes == source.len();
        if !is_whole {
            self.text.truncate(bytes);
            self.nodes.truncate(nodes);
        }
        is_whole
    }

    /// Adds the JSON value that `source` starts with, as far as it is valid.
    fn add_json(&mut self, source: &str, layer: usize) -> Stretch {
        let mut scanner = Scanner::new(source, &ScannerOptions::default());
        let mut open = Vec::new();
        let (mut bytes, mut expects_value, mut is_complete) = (0, true, false);
        // The scanner would read on to the end of the text for a comment that is never closed.
        while !is_complete && !source[bytes..].trim_start().starts_with('/') {
            let Ok(Some(token)) = scanner.scan() else { break };
            match (&token, expects_value) {
                (Token::OpenBrace | Token::OpenBracket, true) if open.len() < MAX_DEPTH => {
                    let kind = if token == Token::OpenBrace { Kind::Object } else { Kind::List };
                    open.push(self.nodes.len());
                    self.nodes.push(Node { kind, bytes: self.text.len()..0, inner: 0 });
                }
                (Token::CloseBrace | Token::CloseBracket, _) => match open.pop() {
                    Some(container) => self.close(container),
                    None => break,
                },
                (Token::Comma | Token::Colon, false) => {}
                (Token::String(text), true) => self.add_string(text, layer),
                (Token::Number(number), true) => self.add_number(number),
                // Tools that are written in Python often return its own notation.
                (Token::Boolean(true) | Token::Word("True"), true) => {
                    self.add(Kind::Literal, "true");
                }
                (Token::Boolean(_) | Token::Word("False"), true) => {
                    self.add(Kind::Literal, "false");
                }
                (Token::Null | Token::Word("None"), true) => self.add(Kind::Literal, "null"),
                _ => break,
            }
            expects_value = matches!(
                token,
                Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon
            );
            (bytes, is_complete) = (scanner.token_end(), open.is_empty());
        }
        open.into_iter().for_each(|container| self.close(container));
        Stretch { bytes, is_complete }
    }

    fn close(&mut self, container: usize) {
        self.nodes[container].inner = self.nodes.len() - container - 1;
        self.nodes[container].bytes.end = self.text.len();
    }

    fn add_string(&mut self, text: &str, layer: usize) {
        let may_be_json = layer < MAX_LAYERS && text.starts_with(['{', '[']);
        if !(may_be_json && self.add_whole(text.trim_end(), layer + 1)) {
            self.add(Kind::Text, text);
        }
    }

    /// Writes the number so that it has one reading as text, where "1.250" could be 1,250.
    fn add_number(&mut self, number: &str) {
        let plain = number.contains(['e', 'E']).then(|| Decimal::from_scientific(number).ok());
        let plain = plain.flatten().map(|decimal| decimal.normalize().to_string());
        let number = plain.as_deref().unwrap_or(number);
        match number.split_once('.') {
            Some((_, decimals)) if decimals.len() == 3 => {
                self.add(Kind::Number, &format!("{number}0"));
            }
            _ => self.add(Kind::Number, number),
        }
    }

    fn add_prose(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.add(Kind::Text, text);
        }
    }

    fn add(&mut self, kind: Kind, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        self.nodes.push(Node { kind, bytes: start..self.text.len(), inner: 0 });
        self.text.push_str(SEPARATOR);
    }
}

/// How much of a text was JSON.
struct Stretch {
    bytes: usize,
    is_complete: bool,
}

impl<'a> Part<'a> {
    pub(crate) fn kind(self) -> Kind {
        self.document.nodes[self.index].kind
    }

    /// The value, or all the keys and values inside a container.
    pub(crate) fn text(self) -> &'a str {
        &self.document.text[self.document.nodes[self.index].bytes.clone()]
    }

    /// The items of a list.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        let first = self.index + 1;
        self.document.siblings(first..first + self.document.nodes[self.index].inner)
    }

    /// The keys of an object, each with its value.
    pub(crate) fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut parts = self.items();
        std::iter::from_fn(move || parts.next().zip(parts.next()))
    }

    #[cfg(feature = "json")]
    pub(crate) fn to_value(self) -> serde_json::Value {
        match self.kind() {
            Kind::Object => {
                self.members().map(|(key, value)| (key.text(), value.to_value())).collect()
            }
            Kind::List => self.items().map(Self::to_value).collect(),
            Kind::Text => self.text().into(),
            Kind::Number | Kind::Literal => {
                self.text().parse().unwrap_or_else(|_| self.text().into())
            }
        }
    }
}
