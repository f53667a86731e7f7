//! Whether the user wants one thing, for which all of an extractor's terms stand.

use super::answer::Answer;
use super::class::Class;
use super::lexicon::ANSWERS;
use super::mention::Mention;
use super::passage::{Break, Passage, Word};
use super::reading::{Reader, Reading};
use super::{Extractor, Role, refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Wanted,
    Refused,
    /// One message both names it and refuses it.
    Mixed,
    /// The request has too many mentions to be read, or the user's answer to one is too long.
    Unread,
}

/// What the terms stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Something that the assistant can do. A user who cannot do it themselves has not refused it.
    Action,
    /// Something that the user can have.
    Thing,
}

impl Reading {
    /// The newest message that asks for the thing or refuses it decides. The assistant's message
    /// counts only by the user's answer to it. A message that merely names the thing, as a question
    /// does, counts only if no message decides.
    pub(crate) fn wish<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        topic: Topic,
    ) -> Option<(Wish, &Mention)> {
        let (mut next, mut named) = (0, None);
        while let Some(group) = self.group(reader, next) {
            next = group.end;
            let mentions = &self.mentions[group.clone()];
            if topic == Topic::Thing && mentions.iter().all(|it| is_left_open(reader, it)) {
                // What the assistant says of the thing is no answer of the user's.
                match reader.request.messages()[mentions[0].message].role() {
                    Role::User => break,
                    _ => continue,
                }
            }
            let is_refusal = |mention: &Mention| {
                mention.is_refused && !(topic == Topic::Action && is_unable(reader, mention))
            };
            let refused = mentions.iter().position(is_refusal);
            let wish = match refused {
                None => Wish::Wanted,
                Some(_) if mentions.iter().all(is_refusal) => Wish::Refused,
                Some(_) => Wish::Mixed,
            };
            let message = &reader.request.messages()[mentions[0].message];
            let decided = match (message.role(), wish) {
                _ if mentions.last().is_some_and(Mention::is_past_limit) => Some(Wish::Unread),
                (Role::User, Wish::Wanted) => {
                    named = named.or(Some(group.start));
                    mentions.iter().any(|mention| is_asked(reader, mention)).then_some(wish)
                }
                (Role::User, _) => Some(wish),
                _ => match (reader.answer_to(mentions[0].message), wish) {
                    (Answer::Yes, Wish::Wanted | Wish::Refused) => Some(wish),
                    (Answer::No, Wish::Wanted | Wish::Mixed) => Some(Wish::Refused),
                    (Answer::Unread, _) => Some(Wish::Unread),
                    _ => None,
                },
            };
            if let Some(wish) = decided {
                return Some((wish, &self.mentions[group.start + refused.unwrap_or(0)]));
            }
        }
        named.map(|index| (Wish::Wanted, &self.mentions[index]))
    }
}

/// The words around a mention. A closure's answer has none.
fn passage<'a, E: Extractor + ?Sized>(
    reader: &Reader<'a, E>,
    mention: &Mention,
) -> Option<Passage<'a>> {
    let (text, table) = (reader.text(mention), reader.extractor.lexicon().table());
    let span = mention.span.clone()?;
    Some(Passage::new(text, refusal::reach(text, &span, table), span, table))
}

/// "I don't care about breakfast."
fn is_left_open<E: Extractor + ?Sized>(reader: &Reader<'_, E>, mention: &Mention) -> bool {
    let passage =
        passage(reader, mention).filter(|_| !mention.is_refused && !mention.is_past_limit());
    passage.is_some_and(|passage| {
        let clause = passage.around(passage.mention, Break::Comma);
        let ends = |word: &&Word| !word.is(Class::ENDS_SCOPE | Class::AND);
        let before = passage.words[clause.start..passage.mention].iter().rev().take_while(ends);
        let after = passage.words[passage.mention..clause.end].iter().take_while(ends);
        before.chain(after).any(|word| word.is(Class::INDIFFERENT))
    })
}

/// "I can't cancel it in the app."
fn is_unable<E: Extractor + ?Sized>(reader: &Reader<'_, E>, mention: &Mention) -> bool {
    passage(reader, mention).is_some_and(|mut passage| {
        passage.reclassify(&ANSWERS);
        passage.before().last().is_some_and(|word| word.is(Class::UNABLE))
    })
}

/// Whether only a wish, a verb or a yes leads the mention in its clause. A question asks for the
/// thing only if it opens as a wish does: "can you cancel it?"
fn is_asked<E: Extractor + ?Sized>(reader: &Reader<'_, E>, mention: &Mention) -> bool {
    let Some(passage) = passage(reader, mention) else { return true };
    let clause = passage.around(passage.mention, Break::Comma);
    let lead = &passage.words[clause.start..passage.mention];
    let lead =
        lead.rsplit(|word| word.is(Class::JOINING | Class::ENDS_SCOPE) && !word.is(Class::OPENING));
    let lead = lead.into_iter().next().unwrap_or_default();
    let wishing = Class::ASKING | Class::VERB | Class::YES | Class::COURTESY | Class::TURNING;
    let may_lead = |word: &Word| word.is(wishing | Class::OBJECT | Class::TO | Class::ARTICLE);
    // In "the cancellation policy" the term only describes another noun.
    let describes = lead.last().is_some_and(|word| word.is(Class::ARTICLE))
        && passage.words[passage.mention + 1..clause.end].first().is_some_and(Word::is_unknown);
    let is_wish = lead.iter().any(|word| word.is(Class::OPENING));
    lead.iter().all(may_lead) && !describes && (is_wish || !passage.is_question(passage.mention))
}
