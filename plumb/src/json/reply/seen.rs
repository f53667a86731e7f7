//! What the search has met so far in a reply, and what follows from it.

use super::markup::Marker;
use super::prose;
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
    /// Whether such an aside follows the answer and has its brackets, so may be a correction.
    pub(super) has_later_aside: bool,
    /// What follows the first break in something that set out to be JSON. A valid piece of such a
    /// thing is no answer.
    first_break: Option<&'t str>,
    /// The same, for broken JSON that may be the intended answer, so that even a fenced value
    /// cannot be taken beside it.
    pub(super) first_rival_break: Option<&'t str>,
    /// The unknown tags that are open, each with whether it stands in a sentence.
    open_tags: Vec<(&'t str, bool)>,
    has_unknown_markup: bool,
    is_disowned: bool,
}

pub(super) struct Candidate<'t> {
    scanned: Scanned<'t>,
    pub(super) text: &'t str,
    /// How much of the reply is left at the first thing after it.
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

    /// A fenced answer outweighs forms and stray brackets in the prose before it.
    pub(super) fn decisive_break(&self) -> Option<&'t str> {
        let is_fenced = self.answer.as_ref().is_some_and(|answer| answer.is_fenced);
        self.first_rival_break.or(self.first_break.filter(|_| !is_fenced))
    }

    pub(super) fn conclusion(self) -> Result<Document<'t>, Kind> {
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
        if answer.is_mid_sentence || self.is_disowned {
            let wording = "stands in prose which suggests that it is not the answer";
            document.findings.push(findings::flag("parse.in_prose", wording));
        }
        Ok(document)
    }
}
