use std::ops::Range;

use smallvec::SmallVec;

use super::cues::Owner;
use super::mention::{Doubt, Form, Mention};
use super::reading::Standing;

/// The mentions of one message that may be for one field.
pub(super) struct Said<'a> {
    mentions: &'a [Mention],
    group: Range<usize>,
    field: usize,
}

impl<'a> Said<'a> {
    #[inline]
    pub(super) fn new(mentions: &'a [Mention], group: Range<usize>, field: usize) -> Self {
        Self { mentions, group, field }
    }

    #[inline]
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, &'a Mention)> + Clone {
        let mentions = self.group.clone().zip(&self.mentions[self.group.clone()]);
        mentions.filter(|(_, it)| it.owner.may_be(self.field) && !it.is_held_by_another(self.field))
    }

    /// Those that are not refused.
    #[inline]
    pub(super) fn named(&self) -> impl Iterator<Item = (usize, &'a Mention)> + Clone {
        self.all().filter(|(_, mention)| !mention.is_refused)
    }

    /// Whether reading stopped in this message, at a limit.
    pub(super) fn is_cut_short(&self) -> bool {
        self.mentions[self.group.clone()].last().is_some_and(Mention::is_past_limit)
    }

    /// What keeps the named values from being taken as they stand.
    pub(super) fn doubt(&self) -> Option<(Doubt, usize)> {
        let unclear =
            self.named().find_map(|(index, mention)| Some((*mention.code.as_ref().err()?, index)));
        let named: SmallVec<[usize; 16]> = self.named().map(|(_, it)| it.identity).collect();
        let is_contradicted =
            |mention: &Mention| named.is_empty() || named.contains(&mention.identity);
        let refused =
            self.all().find(|(_, mention)| mention.is_refused && is_contradicted(mention));
        unclear.or(refused.map(|(index, _)| (Doubt::Refused, index)))
    }

    /// Compares a field that holds no refused value with a message that names at least one value.
    #[inline]
    pub(super) fn compare(&self, is_held: &impl Fn(&Mention) -> bool) -> Standing {
        // A mention that may be any field's does not speak against one that is surely this one's.
        let has_own = self.named().any(|(_, mention)| mention.owner != Owner::Unknown);
        let mut unheld = self.named().filter(|(_, mention)| {
            let is_other_reading_held =
                || self.named().any(|(_, other)| other.span == mention.span && is_held(other));
            !(is_held(mention) || (mention.form == Form::Choice && is_other_reading_held()))
        });
        if unheld.all(|(_, mention)| has_own && mention.owner == Owner::Unknown) {
            return Standing::Agrees;
        }
        if let Some((doubt, index)) = self.doubt() {
            return Standing::Doubtful(doubt, index);
        }
        // If the value is named several times, go by the mention whose form allows the fewest
        // repairs.
        let Some((index, first)) = self.named().max_by_key(|(index, mention)| {
            (mention.form, mention.owner != Owner::Unknown, usize::MAX - index)
        }) else {
            return Standing::Unnamed;
        };
        let is_rival =
            |other: &Mention| other.identity != first.identity && other.span != first.span;
        match self.named().find(|(_, other)| is_rival(other)) {
            Some((rival, _)) => Standing::Doubtful(Doubt::Several, rival),
            None => Standing::Differs(index),
        }
    }
}
