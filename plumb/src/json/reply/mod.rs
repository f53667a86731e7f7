//! Finds the one JSON value in a reply, amid fences, tags, reasoning and prose.

mod comment;
mod markup;
mod prose;
mod seen;

use self::markup::Marker;
use self::seen::{Seen, may_be_prose};
use super::answer::Document;
use super::deserializer::Pass;
use super::syntax::{self, Flaw, Scanned};
use super::{ParseError, ParseErrorKind as Kind};

const FENCE: &str = "```";

/// How a value starts in a form such as `{"gb": <number>}` or `{name: string}`.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "<", "..", "…", "|", "num", "int", "float", "double", "str", "text", "bool", "date", "array",
    "list", "object", "any", "u8", "u16", "u32", "u64", "i32", "i64", "f32", "f64",
];

/// The one valid JSON value in `reply`. The work is linear in its length.
pub(super) fn find_value<'t>(reply: &'t str, pass: &Pass<'t>) -> Result<Document<'t>, ParseError> {
    pass.budget.count_bytes(reply.len())?;
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let reply = reply.trim_end_matches(is_blank);
    let mut search =
        Search { rest: reply.trim_start_matches(is_blank), pass, seen: Seen::default() };
    search.bare_scalar();
    while let Some(at) = search.rest.find(['{', '}', '[', ']', '<', '◁', '`']) {
        let (prose, rest) = search.rest.split_at(at);
        search.seen.prose(prose);
        search.rest = rest;
        match markup::marker(rest) {
            Some((marker, rest)) => search.marker(marker, rest)?,
            None if rest.starts_with(['{', '[']) => search.container()?,
            None if rest.starts_with(FENCE) => search.fence()?,
            None => search.punctuation(),
        }
    }
    let Search { rest, mut seen, .. } = search;
    seen.prose(rest);
    seen.is_cut |= seen.answer.is_some() && rest.ends_with([':', '：']);
    match seen.decisive_break() {
        Some(rest) => Err(ParseError::malformed_after(&reply[..reply.len() - rest.len()])),
        None => Ok(seen.conclusion(reply)?),
    }
}

struct Search<'t, 'p> {
    rest: &'t str,
    pass: &'p Pass<'t>,
    seen: Seen<'t>,
}

impl<'t> Search<'t, '_> {
    fn punctuation(&mut self) {
        match (self.rest.as_bytes()[0], self.seen.open_brackets) {
            (b'}', 0) => self.seen.broken(self.rest),
            (b'}' | b']', 1..) => self.seen.open_brackets -= 1,
            _ => {}
        }
        let mark;
        (mark, self.rest) = self.rest.split_at(self.rest.ceil_char_boundary(1));
        self.seen.has_prose = true;
        // Backticks around a value leave it standing alone.
        if mark != "`" {
            self.seen.last_on_line = mark.chars().next();
        }
    }

    /// Takes a string, number or literal that is all there is, or all that a block holds.
    fn bare_scalar(&mut self) {
        let text = self.rest.trim_start();
        if !text.starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '"' | '-')) {
            return;
        }
        match syntax::scan(text, 0, self.pass) {
            Ok(scanned) => {
                let (scalar, rest) = text.split_at(scanned.length);
                let after = rest.trim_start();
                if after.is_empty() || self.seen.is_in_fence && after.starts_with(FENCE) {
                    self.seen.value(scanned, scalar, rest);
                    self.rest = after;
                }
            }
            Err(Flaw::Cut) if text.starts_with('"') => (self.seen.is_cut, self.rest) = (true, ""),
            Err(_) => {}
        }
    }

    fn fence(&mut self) -> Result<(), Kind> {
        let after = self.rest.trim_start_matches('`');
        let has_language = after.starts_with(|c: char| c.is_ascii_alphabetic());
        // A prompt may have opened the block that the answer is in.
        let follows_answer =
            self.seen.answer.as_ref().is_some_and(|it| it.bytes_after == self.rest.len());
        (self.seen.last_on_line, self.seen.open_brackets) = (None, 0);
        if self.seen.is_in_fence || follows_answer && !has_language {
            (self.seen.is_in_fence, self.seen.awaits_value, self.rest) = (false, false, after);
            return Ok(());
        }
        if markup::names_reasoning(after) {
            self.rest = markup::after_fence(after).ok_or(Kind::Truncated)?;
        } else {
            (self.seen.is_in_fence, self.seen.awaits_value) = (true, true);
            let is_language = |c: char| has_language && c.is_ascii_alphanumeric();
            self.rest = after.trim_start_matches(is_language).trim_start();
            self.seen.is_cut |= self.rest.is_empty();
        }
        self.bare_scalar();
        Ok(())
    }

    fn marker(&mut self, marker: Marker<'t>, rest: &'t str) -> Result<(), Kind> {
        self.rest = rest;
        match marker {
            Marker::OpensUnknown(_) | Marker::ClosesUnknown(_) | Marker::UnknownToken => {
                self.seen.unknown_markup(marker);
                return Ok(());
            }
            Marker::OpensReasoning(name) => {
                self.rest = markup::after_block(name, rest).ok_or(Kind::Truncated)?;
                self.bare_scalar();
            }
            Marker::ClosesReasoning(_) if self.seen.is_inside_broken_json(rest) => {
                self.seen.first_rival_break.get_or_insert(rest);
                self.rest = "";
            }
            // Some chat templates open the block themselves, so all before this was reasoning.
            Marker::ClosesReasoning(_) => {
                self.seen = Seen::default();
                self.bare_scalar();
            }
            Marker::OpensToolCall => {
                (self.seen.awaits_value, self.seen.has_tool_call) = (true, true);
            }
            Marker::EndsChannel | Marker::Harmless => {}
        }
        self.seen.last_on_line = None;
        Ok(())
    }

    fn container(&mut self) -> Result<(), Kind> {
        match syntax::scan(self.rest, 0, self.pass) {
            Ok(scanned) => self.valid_container(scanned),
            Err(Flaw::MalformedAt(offset)) => self.broken_container(offset),
            Err(Flaw::Cut) => (self.seen.is_cut, self.rest) = (true, ""),
            Err(Flaw::PastLimit(limit)) => return Err(limit),
        }
        Ok(())
    }

    fn valid_container(&mut self, scanned: Scanned<'t>) {
        let value;
        (value, self.rest) = self.rest.split_at(scanned.length);
        let next = self.rest.trim_start_matches([' ', '\t']).chars().next();
        let stands_alone = self.seen.last_on_line.is_none()
            && matches!(next, None | Some('\n' | '\r' | '`' | '<' | '{' | '['));
        let after = self.rest.trim_start();
        let has_more_members =
            after.strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'']))
                || starts_with_key(after);
        if !stands_alone && may_be_prose(value) {
            let is_like_answer = |answer: &str| answer.starts_with(&value[..1]);
            self.seen.has_later_aside |=
                self.seen.answer.as_ref().is_some_and(|answer| is_like_answer(answer.text));
            (self.seen.has_aside, self.seen.has_prose) = (true, true);
        } else if self.seen.open_brackets > 0 || has_more_members || after.starts_with(']') {
            self.seen.broken(self.rest);
        } else {
            self.seen.value(scanned, value, self.rest);
        }
    }

    /// Tells broken JSON, which is valid up to `offset`, from brackets in prose.
    fn broken_container(&mut self, offset: usize) {
        let (start, read) = (self.rest, &self.rest[..offset]);
        self.rest = &start[offset..];
        let unread = self.rest.split(['{', '}', '[', ']']).next().unwrap_or(self.rest);
        let has_keys = read.contains(':') || read.starts_with('{') && unread.contains(':');
        let opens_fenced_line = self.seen.is_in_fence && self.seen.last_on_line.is_none();
        if has_keys || !may_be_prose(read) || opens_fenced_line {
            self.seen.broken(self.rest);
        }
        let is_form = PLACEHOLDERS.iter().any(|start| {
            self.rest.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
        });
        if has_keys && self.seen.open_brackets == 0 {
            self.seen.broken_json = Some(start);
            if !is_form {
                self.seen.first_rival_break.get_or_insert(self.rest);
            }
        }
        let count = |brackets: [char; 2]| read.matches(brackets).count();
        self.seen.open_brackets += count(['{', '[']).saturating_sub(count(['}', ']']));
        (self.seen.has_prose, self.seen.last_on_line) = (true, read.chars().next());
    }
}

/// Whether `text` starts as a member of an object does: `"zone":`.
fn starts_with_key(text: &str) -> bool {
    let after_key = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}
