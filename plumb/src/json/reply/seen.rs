//! What the search has met so far in a reply, and what follows from it.

use super::markup::Marker;
use super::{comment, prose};
use crate::json::answer::Document;
use crate::json::syntax::Scanned;
use crate::json::{ParseErrorKind as Kind, findings};

#[derive(Default)]
pub(super) struct Seen<'t> {
    pub(super) answer: Option<Candidate<'t>>,
    has_several: bool,
    /// Whether a block has opened and holds no value yet.
    pub(super) awaits_value: bool,
    /// Whether a `<tool_call>` has opened. Any unknown tag after that is a part of the call.
    pub(super) has_tool_call: bool,
    pub(super) is_cut: bool,
    pub(super) is_in_fence: bool,
    pub(super) has_prose: bool,
    /// The last character of the prose on this line.
    pub(super) last_on_line: Option<char>,
    /// How many brackets of the prose are still open.
    pub(super) open_brackets: usize,
    /// Whether a sentence has something such as `[1]` or `{}`, which is most likely a part of it.
    pub(super) has_aside: bool,
    /// Whether an aside follows the answer and has the same kind of brackets, so that it may be a
    /// correction of the answer.
    pub(super) has_later_aside: bool,
    /// The reply from the first syntax error in text that is meant as JSON. A valid value inside
    /// or beside such text is not taken as the answer, unless it is in a fenced block.
    first_break: Option<&'t str>,
    /// As `first_break`, for broken JSON that may itself be the intended answer. It rules out a
    /// fenced value too.
    pub(super) first_rival_break: Option<&'t str>,
    /// The reply from the start of the latest broken JSON that has keys.
    pub(super) broken_json: Option<&'t str>,
    /// The unknown tags that are open, each with whether it stands in a sentence.
    open_tags: Vec<(&'t str, bool)>,
    has_unknown_markup: bool,
    is_disowned: bool,
}

pub(super) struct Candidate<'t> {
    scanned: Scanned<'t>,
    pub(super) text: &'t str,
    /// The length of the reply from the value's start.
    bytes_from_start: usize,
    /// The length of the reply after the value and the white space that follows it.
    pub(super) bytes_after: usize,
    is_fenced: bool,
    is_mid_sentence: bool,
}

/// Whether a value is of the sort that prose has too: it holds no string and no key.
pub(super) fn may_be_prose(value: &str) -> bool {
    !value.contains(['"', ':'])
}

impl<'t> Seen<'t> {
    pub(super) fn prose(&mut self, prose: &str) {
        if !prose.trim().is_empty() {
            self.has_prose = true;
            self.is_disowned = self.is_disowned
                || match self.answer {
                    Some(_) => prose::disowns_last(prose),
                    None => prose::disowns_next(prose),
                };
        }
        if let Some(last) = prose.trim_end_matches([' ', '\t', '*']).chars().next_back() {
            self.last_on_line = Some(last).filter(|last| !matches!(last, '\n' | '\r'));
        }
    }

    /// Takes the value `text`, which `rest` follows.
    pub(super) fn value(&mut self, scanned: Scanned<'t>, text: &'t str, rest: &str) {
        let runs_on = |c: char| c.is_alphanumeric() || ",()\"“”".contains(c);
        let is_mid_sentence = self.last_on_line.is_some_and(runs_on)
            || rest.trim_start_matches([' ', '\t', '`']).starts_with(runs_on);
        let is_after_tag = self.last_on_line == Some('>');
        self.has_unknown_markup |=
            self.open_tags.drain(..).any(|(_, is_in_sentence)| is_after_tag || !is_in_sentence);
        self.awaits_value = false;
        let candidate = Candidate {
            scanned,
            text,
            bytes_from_start: text.len() + rest.len(),
            bytes_after: rest.trim_start().len(),
            is_fenced: self.is_in_fence,
            is_mid_sentence: is_mid_sentence && !self.is_in_fence,
        };
        self.has_several |= self.answer.replace(candidate).is_some();
    }

    /// Keeps track of whether the answer is inside markup that is not known.
    pub(super) fn unknown_markup(&mut self, marker: Marker<'t>) {
        self.has_unknown_markup |= self.has_tool_call;
        match marker {
            Marker::OpensUnknown(name) => {
                self.open_tags.push((name, self.last_on_line.is_some()));
                self.last_on_line = self.last_on_line.and(Some('>'));
            }
            Marker::ClosesUnknown(name) => {
                // Placeholders such as `<name>` are never closed.
                let is_placeholder =
                    |&(open, in_sentence): &(&str, bool)| in_sentence && open != name;
                let placeholders = self.open_tags.iter().rev().take_while(|it| is_placeholder(it));
                self.open_tags.truncate(self.open_tags.len() - placeholders.count());
                let is_paired = self.open_tags.pop_if(|(open, _)| *open == name).is_some();
                self.has_unknown_markup |= !is_paired && self.answer.is_some();
            }
            _ => self.has_unknown_markup = true,
        }
    }

    pub(super) fn broken(&mut self, rest: &'t str) {
        self.first_break.get_or_insert(rest);
        if self.is_in_fence || self.answer.is_some() {
            self.first_rival_break.get_or_insert(rest);
        }
    }

    /// Whether the search, with `rest` still to read, is between the brackets of broken JSON.
    pub(super) fn is_inside_broken_json(&self, rest: &str) -> bool {
        self.broken_json.is_some_and(|start| {
            self.open_brackets > 0 || !closes_its_brackets(&start[..start.len() - rest.len()])
        })
    }

    /// A fenced answer outweighs forms and stray brackets in the prose before it.
    pub(super) fn decisive_break(&self) -> Option<&'t str> {
        let is_fenced = self.answer.as_ref().is_some_and(|answer| answer.is_fenced);
        self.first_rival_break.or(self.first_break.filter(|_| !is_fenced))
    }

    pub(super) fn conclusion(self, reply: &str) -> Result<Document<'t>, Kind> {
        let answer = match self.answer {
            _ if self.is_cut => return Err(Kind::Truncated),
            Some(_) if self.awaits_value => return Err(Kind::Truncated),
            Some(_) if self.has_unknown_markup => return Err(Kind::UnknownMarkup),
            Some(answer) => answer,
            None if self.has_prose => return Err(Kind::NoJson),
            None => return Err(Kind::Empty),
        };
        let is_rivalled = self.has_later_aside || self.has_aside && !answer.is_fenced;
        if self.has_several || is_rivalled && may_be_prose(answer.text) {
            return Err(Kind::SeveralCandidates);
        }
        let mut document = Document::from(answer.scanned);
        if self.first_break.is_some() {
            let wording = "had a form before its fenced block, which is passed over";
            document.findings.push(findings::slip(wording, "form and answer", "answer"));
        }
        let (before, after) = reply.split_at(reply.len() - answer.bytes_from_start);
        if comment::starts_with_omission(&after[answer.text.len()..]) {
            document.findings.push(findings::omission());
        }
        if answer.is_mid_sentence || self.is_disowned || comment::is_open_after(before) {
            let wording = "stands in prose which suggests that it is not the answer";
            document.findings.push(findings::flag("parse.in_prose", wording));
        }
        Ok(document)
    }
}

/// Whether the bracket that `json` starts with is closed, by a bracket that is not in a string.
fn closes_its_brackets(json: &str) -> bool {
    let (mut open, mut is_in_string) = (0_usize, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'\\', true) => _ = bytes.next(),
            (b'"', _) => is_in_string = !is_in_string,
            (b'{' | b'[', false) => open += 1,
            (b'}' | b']', false) if open == 1 => return true,
            (b'}' | b']', false) => open -= 1,
            _ => {}
        }
    }
    false
}
