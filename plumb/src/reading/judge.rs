//! Judges one mention, or one list of them, by the words around it.

use std::ops::Range;

use super::narrow::{Narrowed, is_wide};
use super::reach::Reach;
use super::role::{Introduced, Roles, introduce};
use super::sense::{Sense, Term};
use super::shape::{Shape, shape, shape_of_action};
use super::table::Table;
use super::window::Window;
use super::word::Words;
use super::{Cues, Doubt, doubts, sense};

/// What an extractor knows about a match.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// It names a value.
    Certain,
    /// It spells a term, and may mean something else.
    Term(Term),
    /// It is a number, which counts only with a cue.
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Judgement {
    pub(super) doubt: Option<Doubt>,
    pub(super) roles: Roles,
    pub(super) is_cued: bool,
}

impl Judgement {
    /// For a mention that no cue introduces.
    pub(super) fn uncued(roles: &[Cues<'_>]) -> Self {
        let cueless = roles.iter().position(|cues| cues.is_empty());
        match cueless.filter(|_| roles.len() <= Roles::BITS as usize) {
            _ if roles.len() <= 1 => Self { doubt: None, roles: 1, is_cued: false },
            Some(role) => Self { doubt: None, roles: 1 << role, is_cued: false },
            None => Self::for_all(Doubt::Unassigned),
        }
    }

    pub(super) fn for_all(doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), roles: Roles::MAX, is_cued: false }
    }
}

/// A match, or a list of matches, with what is needed to judge it.
pub(super) struct Case<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
    pub(super) source: Source,
    /// Where the mention before it ends.
    pub(super) floor: usize,
    pub(super) roles: &'a [Cues<'a>],
    pub(super) table: &'a Table,
}

impl Case<'_> {
    /// Judges the match, unless it is no mention.
    pub(super) fn judge(&self) -> Option<Judgement> {
        if is_wide(self.text, self.span.clone()) {
            return self.judge_narrowed();
        }
        self.judge_within(Reach::Near, &mut Words::new())
    }

    #[cold]
    #[inline(never)]
    fn judge_narrowed(&self) -> Option<Judgement> {
        let copy = Narrowed::around(self.text, self.span.clone());
        let (span, floor) = (copy.span(self.span.clone()), copy.offset(self.floor));
        Case { text: copy.text(), span, floor, ..*self }
            .judge_within(Reach::Near, &mut Words::new())
    }

    fn judge_within(&self, reach: Reach, words: &mut Words) -> Option<Judgement> {
        let mut window = Window::new(self.text, self.span.clone(), reach, self.table, words);
        let sense = match self.source {
            Source::Term(term) => sense::sense(&window, term),
            _ => Sense::Value,
        };
        if sense == Sense::Other {
            return None;
        }
        let judgement = self.assign(&mut window)?;
        window.is_cued = judgement.is_cued;
        window.is_term = matches!(self.source, Source::Term(_));

        let shape = if sense == Sense::Action { shape_of_action(&window) } else { shape(&window) };
        if window.reach == Reach::Near && shape > Shape::Wished {
            return self.judge_within(Reach::Far, words);
        }
        let mut doubt = doubts::doubt(&window, shape);
        if doubt.is_some() && window.hide_titles() {
            doubt = doubts::doubt(&window, self::shape(&window));
        }
        if let Source::Term(term) = self.source
            && doubt.is_none()
            && sense == Sense::Value
            && doubts::is_name_part(&window, term.casing)
        {
            doubt = Some(Doubt::NamePart);
        }
        let unsure = (sense == Sense::Unsure).then_some(Doubt::Background);
        Some(Judgement { doubt: doubt.or(unsure).or(judgement.doubt), ..judgement })
    }

    /// Finds the fields that the mention is for.
    fn assign(&self, window: &mut Window<'_>) -> Option<Judgement> {
        let has_cues = self.roles.iter().any(|cues| !cues.is_empty())
            && self.roles.len() <= Roles::BITS as usize;
        let is_bare = matches!(self.source, Source::Bare);
        let introduced = if has_cues {
            introduce(window, self.roles, self.floor, is_bare)
        } else {
            Introduced::No
        };
        match introduced {
            Introduced::No if is_bare => None,
            Introduced::For(0) => None,
            Introduced::No => Some(Judgement::uncued(self.roles)),
            Introduced::For(roles) => Some(Judgement { doubt: None, roles, is_cued: true }),
            Introduced::Twice => Some(Judgement::for_all(Doubt::Unassigned)),
        }
    }
}
