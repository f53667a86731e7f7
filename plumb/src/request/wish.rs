//! Whether the user wants one thing, for which all of an extractor's terms stand.

use super::mention::Mention;
use super::reading::{Reader, Reading};
use super::{Extractor, Lexicon, Request, Role, refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Wanted,
    Refused,
    /// One message both names it and refuses it.
    Mixed,
}

impl Request<'_> {
    /// Whether the user's latest turn says no, or to wait, and nothing else.
    pub(crate) fn is_halted(&self, lexicon: &Lexicon) -> bool {
        refusal::only_halts(self.latest(), lexicon.table())
    }
}

impl Reading {
    /// The newest message that speaks of the thing decides. The assistant's counts only by the
    /// user's answer: a yes makes its words the user's, and a no holds until they say yes again.
    pub(crate) fn wish<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
    ) -> Option<(Wish, &Mention)> {
        let (mut next, mut has_later_yes) = (0, false);
        while let Some(group) = self.group(reader, next) {
            next = group.end;
            let refused = group.clone().find(|index| self.mentions[*index].is_refused);
            let is_cut_short = self.mentions[next - 1].is_past_limit();
            let wish = match refused {
                None if !is_cut_short => Wish::Wanted,
                _ if self.mentions[group.clone()].iter().all(|it| it.is_refused) => Wish::Refused,
                _ => Wish::Mixed,
            };
            let (index, message) =
                (refused.unwrap_or(group.start), self.mentions[group.start].message);
            if reader.request.messages()[message].role() == Role::User {
                return Some((wish, &self.mentions[index]));
            }
            let mut answers = reader.answers(message);
            match (answers.next().flatten(), wish) {
                (Some(true), Wish::Wanted | Wish::Refused) => {
                    return Some((wish, &self.mentions[index]));
                }
                (Some(false), Wish::Wanted | Wish::Mixed) => {
                    has_later_yes = has_later_yes || answers.any(|answer| answer == Some(true));
                    if !has_later_yes {
                        return Some((Wish::Refused, &self.mentions[index]));
                    }
                }
                _ => {}
            }
        }
        None
    }
}
