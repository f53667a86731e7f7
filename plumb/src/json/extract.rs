//! Finds the one JSON value in a reply, amid fences, tags, reasoning and prose.

use super::reasoning::{self, Marker};
use super::scan::{Flaw, Scanner};
use super::{ParseError, ParseErrorKind as Kind};

pub(super) const FENCE: &str = "```";
/// What stands for a value in a form such as `{"gb": <number>}`.
const PLACEHOLDERS: [&str; 8] = ["<", "..", "…", "number", "int", "float", "str", "bool"];

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// What is inside a reply that is one fenced block and nothing else, or else the reply.
pub(super) fn unfenced(reply: &str) -> &str {
    let inner = reply.strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE));
    let inner = inner.filter(|inner| !reasoning::is_named_in(inner));
    inner.map_or(reply, |inner| after_language(inner).trim_end())
}

fn after_language(block: &str) -> &str {
    let block = block.trim_start_matches('`');
    let has_language = block.starts_with(|c: char| c.is_ascii_alphabetic());
    block.trim_start_matches(|c: char| has_language && c.is_ascii_alphanumeric()).trim_start()
}

/// The one valid JSON value in `reply`. The work is linear in its length.
pub(super) fn answer(reply: &str, max_depth: usize) -> Result<&str, ParseError> {
    let start = reply.trim_start_matches(is_blank);
    let mut search =
        Search { rest: start.trim_end_matches(is_blank), max_depth, seen: Seen::default() };
    search.bare_scalar();
    while let Some(at) = search.rest.find(['{', '}', '[', ']', '<', '◁', '`']) {
        let (prose, rest) = search.rest.split_at(at);
        search.pass(prose);
        search.rest = rest;
        match reasoning::marker(rest) {
            Some((marker, rest)) => search.marker(marker, rest)?,
            None if rest.starts_with(['{', '[']) => search.container()?,
            None if rest.starts_with(FENCE) => search.fence()?,
            None => search.punctuation(),
        }
    }
    search.pass(search.rest);
    search.seen.is_cut |= search.seen.answer.is_some() && search.rest.ends_with([':', '：']);
    if let Some(rest) = search.seen.decisive_break() {
        let end = reply.trim_end_matches(is_blank).len();
        return Err(ParseError::malformed_after(&reply[..end - rest.len()]));
    }
    Ok(search.seen.conclusion()?)
}

struct Search<'t> {
    rest: &'t str,
    max_depth: usize,
    seen: Seen<'t>,
}

#[derive(Default)]
struct Seen<'t> {
    answer: Option<&'t str>,
    is_answer_fenced: bool,
    /// How much of the reply is left at the first thing after the answer.
    left_after_answer: usize,
    /// A block that has opened and holds no value yet.
    awaits_value: bool,
    has_several: bool,
    /// Something such as `[1]` or `{}` within a sentence, which is most likely a part of it.
    has_aside: bool,
    /// An aside that follows the answer and has its brackets, so may be a correction of it.
    has_later_aside: bool,
    /// What follows the first break in something that set out to be JSON. A valid piece of such a
    /// thing is no answer.
    first_break: Option<&'t str>,
    /// The same, for something that may be the answer meant, even beside a fenced one.
    first_rival_break: Option<&'t str>,
    is_cut: bool,
    has_prose: bool,
    is_mid_sentence: bool,
    is_in_fence: bool,
    /// Brackets of the prose that are still open.
    open: usize,
}

impl<'t> Seen<'t> {
    fn found(&mut self, value: &'t str, rest: &str) {
        self.left_after_answer = rest.trim_start().len();
        self.awaits_value = false;
        self.has_several |= self.answer.replace(value).is_some();
        self.is_answer_fenced = self.is_in_fence;
    }

    fn broken(&mut self, rest: &'t str) {
        self.first_break.get_or_insert(rest);
        if self.is_in_fence || self.answer.is_some() {
            self.first_rival_break.get_or_insert(rest);
        }
    }

    /// A fenced answer outweighs forms and stray brackets in the prose before it.
    fn decisive_break(&self) -> Option<&'t str> {
        self.first_rival_break.or(self.first_break.filter(|_| !self.is_answer_fenced))
    }

    fn conclusion(self) -> Result<&'t str, Kind> {
        let is_rivalled = |answer| {
            (self.has_later_aside || self.has_aside && !self.is_answer_fenced) && is_slight(answer)
        };
        match self.answer {
            _ if self.is_cut => Err(Kind::Truncated),
            Some(_) if self.awaits_value => Err(Kind::Truncated),
            Some(answer) if self.has_several || is_rivalled(answer) => Err(Kind::SeveralCandidates),
            Some(answer) => Ok(answer),
            None if self.has_prose => Err(Kind::NoJson),
            None => Err(Kind::Empty),
        }
    }
}

/// Whether a value is of the sort that prose has too: it holds no string and no key.
fn is_slight(value: &str) -> bool {
    !value.contains('"')
}

impl<'t> Search<'t> {
    fn pass(&mut self, prose: &str) {
        self.seen.has_prose |= !prose.trim().is_empty();
        if let Some(last) = prose.trim_end_matches([' ', '\t']).chars().next_back() {
            self.seen.is_mid_sentence = !matches!(last, '\n' | '\r');
        }
    }

    fn punctuation(&mut self) {
        match (self.rest.as_bytes()[0], self.seen.open) {
            (b'}', 0) => self.seen.broken(self.rest),
            (b'}' | b']', 1..) => self.seen.open -= 1,
            _ => {}
        }
        self.seen.has_prose = true;
        self.rest = &self.rest[self.rest.ceil_char_boundary(1)..];
    }

    /// Takes a string, number or literal that is all there is, or all that a block holds.
    fn bare_scalar(&mut self) {
        let text = self.rest.trim_start();
        if text.starts_with(['{', '[']) {
            return;
        }
        match Scanner::new(text, 0).skip() {
            Ok(scalar) => {
                let after = text[scalar.len()..].trim_start();
                if after.is_empty() || self.seen.is_in_fence && after.starts_with(FENCE) {
                    self.seen.found(scalar, after);
                    self.rest = after;
                }
            }
            Err(Flaw::Cut) if text.starts_with('"') => {
                self.seen.is_cut = true;
                self.rest = "";
            }
            Err(_) => {}
        }
    }

    fn fence(&mut self) -> Result<(), Kind> {
        let after = self.rest.trim_start_matches('`');
        // A prompt may have opened the block that the answer is in.
        let closes_answer = self.rest.len() == self.seen.left_after_answer
            && !after.starts_with(|c: char| c.is_ascii_alphabetic());
        self.seen.is_mid_sentence = false;
        self.seen.open = 0;
        if self.seen.is_in_fence || closes_answer {
            (self.seen.is_in_fence, self.seen.awaits_value, self.rest) = (false, false, after);
            return Ok(());
        }
        if reasoning::is_named_in(after) {
            self.rest = reasoning::after_fence(after).ok_or(Kind::Truncated)?;
        } else {
            (self.seen.is_in_fence, self.seen.awaits_value) = (true, true);
            self.rest = after_language(self.rest);
            self.seen.is_cut |= self.rest.is_empty();
        }
        self.bare_scalar();
        Ok(())
    }

    fn marker(&mut self, marker: Marker, rest: &'t str) -> Result<(), Kind> {
        self.rest = rest;
        match marker {
            Marker::Opens(name) => {
                self.rest = reasoning::after_block(name, rest).ok_or(Kind::Truncated)?;
                self.bare_scalar();
            }
            // Some chat templates open the block themselves, so all before this was reasoning.
            Marker::Closes(_) => {
                self.seen = Seen::default();
                self.bare_scalar();
            }
            Marker::ToolCall => self.seen.awaits_value = true,
            Marker::EndsChannel | Marker::Other => {}
        }
        self.seen.is_mid_sentence = false;
        Ok(())
    }

    fn container(&mut self) -> Result<(), Kind> {
        let mut scanner = Scanner::new(self.rest, self.max_depth);
        let scanned = scanner.skip();
        let (read, after) = self.rest.split_at(self.rest.floor_char_boundary(scanner.offset()));
        self.rest = after;
        match scanned {
            Ok(value) => self.candidate(value),
            Err(Flaw::TooDeep) => return Err(Kind::TooDeep),
            Err(Flaw::Cut) => (self.seen.is_cut, self.rest) = (true, ""),
            Err(Flaw::Malformed) => {
                let unread = after.split(['{', '}', '[', ']']).next().unwrap_or(after);
                let has_keys = read.starts_with('{') && unread.contains(':');
                if has_keys
                    || !is_slight(read)
                    || self.seen.is_in_fence && !self.seen.is_mid_sentence
                {
                    self.seen.broken(self.rest);
                }
                let is_form = PLACEHOLDERS.iter().any(|it| after.starts_with(it));
                if (has_keys || read.contains(':')) && self.seen.open == 0 && !is_form {
                    self.seen.first_rival_break.get_or_insert(self.rest);
                }
                let count = |brackets: [char; 2]| read.matches(brackets).count();
                self.seen.open += count(['{', '[']).saturating_sub(count(['}', ']']));
                self.seen.has_prose = true;
            }
        }
        Ok(())
    }

    fn candidate(&mut self, value: &'t str) {
        let next = self.rest.trim_start_matches([' ', '\t']).chars().next();
        let stands_alone = !self.seen.is_mid_sentence
            && matches!(next, None | Some('\n' | '\r' | '`' | '<' | '{' | '['));
        let after = self.rest.trim_start();
        let goes_on =
            after.strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if is_slight(value) && !stands_alone {
            self.seen.has_later_aside |=
                self.seen.answer.is_some_and(|it| it.starts_with(&value[..1]));
            (self.seen.has_aside, self.seen.has_prose) = (true, true);
        } else if self.seen.open > 0 || goes_on || after.starts_with(']') {
            self.seen.broken(self.rest);
        } else {
            self.seen.found(value, self.rest);
        }
    }
}
