//! Judges one mention, or one list of them, by the words around it.

use std::ops::Range;

use super::class::*;
use super::role::{Introduced, Roles, introduce};
use super::table::Table;
use super::window::Window;
use super::word::Words;
use super::{Casing, Cues, Doubt, doubts, sense};
use crate::text::{Gap, Kind, tokens_in};

/// What an extractor knows about a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// It names a value.
    Certain,
    /// It spells a term, which the table writes in this casing.
    Term(Casing),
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

/// Judges the match at `span`, unless it is no mention. An earlier mention ends at `floor`.
pub(super) fn judge(
    text: &str,
    span: Range<usize>,
    source: Source,
    floor: usize,
    roles: &[Cues<'_>],
    table: &Table,
) -> Option<Judgement> {
    let mut words = Words::new();
    let mut window = Window::new(text, span.clone(), table, &mut words);
    if let Source::Term(casing) = source
        && sense::has_another_sense(&window, sense::entry(&text[span], table), casing)
    {
        return None;
    }
    let has_cues = roles.iter().any(|cues| !cues.is_empty()) && roles.len() <= Roles::BITS as usize;
    let is_bare = source == Source::Bare;
    let introduced =
        if has_cues { introduce(&mut window, roles, floor, is_bare) } else { Introduced::No };
    let judgement = match introduced {
        Introduced::No if is_bare => return None,
        Introduced::No => Judgement::uncued(roles),
        Introduced::For(roles) => Judgement { doubt: None, roles, is_cued: true },
        Introduced::Twice => Judgement::for_all(Doubt::Unassigned),
    };
    (window.is_cued, window.is_term) = (judgement.is_cued, matches!(source, Source::Term(_)));
    let mut doubt = doubts::doubt(&window);
    if doubt.is_some() && window.hide_titles() {
        doubt = doubts::doubt(&window);
    }
    let in_name =
        || matches!(source, Source::Term(casing) if doubts::is_name_part(&window, casing));
    let doubt = doubt.or_else(|| in_name().then_some(Doubt::NamePart));
    Some(Judgement { doubt: doubt.or(judgement.doubt), ..judgement })
}

/// How two neighbours in a list are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Join {
    And,
    Or,
}

/// How the text between two matches joins them, if it does nothing else.
pub(super) fn join(
    text: &str,
    first: Range<usize>,
    second: Range<usize>,
    table: &Table,
) -> Option<Join> {
    const LONGEST: usize = 16;
    let gap = first.end..second.start;
    if gap.start > gap.end || gap.len() > LONGEST {
        return None;
    }
    if &text[gap.clone()] == " " {
        // "Show movies" and "the Big Game show" are no lists.
        let (first, second) = (&text[first], &text[second]);
        let is_verb = first.len() <= LONGEST && sense::entry(first, table).class & VERB != 0;
        let is_alike =
            first.starts_with(char::is_uppercase) == second.starts_with(char::is_uppercase);
        return (is_alike && !is_verb).then_some(Join::And);
    }
    let (mut join, mut is_new_line) = (Join::And, false);
    for token in tokens_in(text, gap) {
        is_new_line |= token.gap >= Gap::Line;
        match token.kind {
            Kind::Symbol('/') => join = Join::Or,
            Kind::Symbol(',' | '&' | '+' | '-' | '*' | '•' | '(' | '"' | '\'' | '`') => {}
            Kind::Symbol('.' | ')') | Kind::Number if is_new_line => {}
            Kind::Word => match table.get(token.key).class {
                class if class & OR != 0 && class & NEGATION == 0 => join = Join::Or,
                class if class & AND != 0 => {}
                _ => return None,
            },
            _ => return None,
        }
    }
    Some(join)
}
