//! What a request wants of a list of several items.

use smallvec::SmallVec;

use super::answer::Answer;
use super::class::Class;
use super::mention::{Doubt, Mention};
use super::passage::Passage;
use super::reading::{Reader, Reading};
use super::said::Said;
use super::{Extractor, Role};

/// The most different values that a list is compared with, which bounds the work for each item.
const MAX_VALUES: usize = 256;

/// The values that a list may hold. Each is known by the identity of its first mention.
#[derive(Debug, Default)]
pub(crate) struct Wanted {
    /// The values of the user's newest turn that names any, as often as it names them.
    order: SmallVec<[usize; 8]>,
    /// For each code that an item may hold, the index of a mention of it and the entry of `order`
    /// that it satisfies. A code that only the assistant proposed is allowed, but satisfies no entry.
    allowed: SmallVec<[(usize, Option<usize>); 8]>,
    /// The index of the message that names the values.
    pub(crate) message: Option<usize>,
}

impl Wanted {
    pub(crate) fn order(&self) -> &[usize] {
        &self.order
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.allowed.is_empty()
    }

    /// The value that an item meets. The outer `None` is for an item that is not allowed at all.
    pub(crate) fn met_by(&self, holds: impl Fn(usize) -> bool) -> Option<Option<usize>> {
        self.allowed.iter().rfind(|(mention, _)| holds(*mention)).map(|(_, value)| *value)
    }

    fn allow(&mut self, mention: &Mention, value: Option<usize>) -> Result<(), Doubt> {
        if !self.allowed.contains(&(mention.identity, value)) {
            self.allowed.push((mention.identity, value));
        }
        if self.allowed.len() > MAX_VALUES { Err(Doubt::TooMany) } else { Ok(()) }
    }
}

impl Reading {
    /// The values that a list may hold, or the doubt that leaves them unsettled.
    pub(crate) fn wanted<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
    ) -> Result<Wanted, Doubt> {
        let (mut wanted, mut next) = (Wanted::default(), 0);
        while let Some(group) = self.group(reader, next) {
            next = group.end;
            let said = Said::new(&self.mentions, group, reader.field);
            let Some((_, first)) = said.all().next() else { continue };
            if reader.request.messages()[first.message].role() == Role::Assistant {
                match reader.answer_to(first.message) {
                    _ if said.is_cut_short() => return Err(Doubt::TooMany),
                    Answer::Unread => return Err(Doubt::LongAnswer),
                    Answer::No => {}
                    Answer::Yes | Answer::Neither => {
                        said.named().try_for_each(|(_, mention)| wanted.allow(mention, None))?;
                    }
                }
                continue;
            }
            if let Some((doubt, _)) = said.doubt() {
                return Err(doubt);
            }
            // The codes of a term that has several share its span, and any of them meets it.
            let mut last: Option<&Mention> = None;
            for (_, mention) in said.named() {
                if last.is_none_or(|last| last.span != mention.span) {
                    if last.is_some_and(|last| are_alternatives(reader, last, mention)) {
                        return Err(Doubt::Alternatives);
                    }
                    wanted.order.push(mention.identity);
                    last = Some(mention);
                }
                wanted.allow(mention, wanted.order.last().copied())?;
            }
            wanted.message = Some(first.message);
            break;
        }
        Ok(wanted)
    }
}

/// Whether "or" stands between two mentions, in one sentence.
fn are_alternatives<E: Extractor + ?Sized>(
    reader: &Reader<'_, E>,
    left: &Mention,
    right: &Mention,
) -> bool {
    const MAX_BYTES: usize = 40;
    let between =
        left.span.as_ref().zip(right.span.as_ref()).map(|(left, right)| left.end..right.start);
    let between = between.and_then(|between| reader.text(left).get(between));
    between.filter(|text| text.len() <= MAX_BYTES).is_some_and(|text| {
        let passage = Passage::whole(text, reader.extractor.lexicon().table());
        passage.words.iter().any(|word| word.is(Class::OR))
    })
}
