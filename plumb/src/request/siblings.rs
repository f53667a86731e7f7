//! What one field's value says about the mentions of the other fields that share its extractor.

use super::cues::{FieldSet, Owner, bit};
use super::extractor::Extractor;
use super::mention::Mention;
use super::reading::{Reader, Reading};

impl Reading {
    /// Notes which mentions the reader's field holds, back to where each field has had a mention of
    /// its own.
    pub(crate) fn note_held<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        is_held: impl Fn(&Mention) -> bool,
    ) {
        let mut waiting: FieldSet = (0..reader.fields.len()).fold(0, |all, field| all | bit(field));
        let mut next = 0;
        while reader.fields.len() > 1
            && waiting != 0
            && let Some(group) = self.group(reader, next)
        {
            next = group.end;
            let mentions = &mut self.mentions[group.clone()];
            for mention in &*mentions {
                if let Owner::Fields(fields) = mention.owner {
                    waiting &= !fields;
                }
            }
            claim_uncued(mentions, reader.field, &is_held);
            drop_miscounted(mentions, group.start, reader.field, &is_held);
        }
    }
}

/// If a message has just one mention with no cue, and `field` holds it, then it says nothing of the
/// other fields. With two such mentions the fields might hold them the wrong way round.
fn claim_uncued(mentions: &mut [Mention], field: usize, is_held: impl Fn(&Mention) -> bool) {
    let is_uncued = |mention: &Mention| mention.owner == Owner::Unknown && !mention.is_refused;
    let uncued = || mentions.iter().filter(|mention| is_uncued(mention));
    let Some(first) = uncued().next() else { return };
    if uncued().all(|mention| mention.span == first.span) && uncued().any(is_held) {
        let uncued = mentions.iter_mut().filter(|mention| is_uncued(mention));
        uncued.for_each(|mention| mention.held_by |= u16::try_from(bit(field)).unwrap_or(0));
    }
}

/// "At 3 for an hour" ends at 04:00 or at 16:00. Once `field` holds one reading of the start, the
/// ends that were counted from its other readings are for no field. `first` is the index that the
/// first of `mentions` has in the whole reading.
fn drop_miscounted(
    mentions: &mut [Mention],
    first: usize,
    field: usize,
    is_held: impl Fn(&Mention) -> bool,
) {
    let holds_source = |mentions: &[Mention], index: usize| {
        let source = mentions.get(usize::from(mentions[index].counted_from?) - first)?;
        source.owner.may_be(field).then(|| is_held(source))
    };
    if (0..mentions.len()).any(|index| holds_source(mentions, index) == Some(true)) {
        for index in 0..mentions.len() {
            if holds_source(mentions, index) == Some(false) {
                mentions[index].owner = Owner::Fields(0);
            }
        }
    }
}
