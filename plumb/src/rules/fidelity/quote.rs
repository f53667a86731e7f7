//! The words of the user's that the model says it read for a field.

use std::ops::Range;

use super::ground::asks_for;
use crate::request::{Extractor, Mention, Reader, Reading};
use crate::text::{Kind, Token, same_word, tokens};

/// A longer quote counts for nothing, which bounds the work of looking for it.
const MAX_WORDS: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Quote<'a> {
    /// From `confirmed_by`: the field is repaired only if the quote confirms it.
    Required(&'a str),
    /// From `Guard::with_quotes`: it can settle a field, and otherwise counts for nothing.
    Offered(&'a str),
}

impl Quote<'_> {
    /// Whether the quote is in `text` and, read by itself, asks for `code`.
    pub(super) fn confirms<E: Extractor + ?Sized>(
        self,
        reader: &Reader<'_, E>,
        text: &str,
        code: &E::Code,
    ) -> bool {
        let (Self::Required(quote) | Self::Offered(quote)) = self;
        places(text, quote).next().is_some() && asks_for(reader, quote, code)
    }

    /// Whether, of the values that the message of the mention at `index` names, the quote has the
    /// one that the field holds and no other.
    pub(super) fn picks<E: Extractor + ?Sized>(
        self,
        (reading, reader): (&Reading, &Reader<'_, E>),
        index: usize,
        is_held: impl Fn(&Mention) -> bool,
    ) -> bool {
        let Self::Offered(quote) = self else { return false };
        let mention = reading.mention(index);
        places(reader.text(mention), quote).take(MAX_WORDS).any(|place| {
            let quoted: Vec<_> = reading.named_at(reader, mention.message, &place).collect();
            let held = quoted.iter().find(|mention| is_held(mention));
            // The other readings of the same words are no other value.
            held.is_some_and(|held| quoted.iter().all(|it| it.span == held.span || is_held(it)))
        })
    }
}

/// Where the words of `quote` stand together in `text`, whatever their case and punctuation.
fn places<'a>(text: &'a str, quote: &'a str) -> impl Iterator<Item = Range<usize>> {
    fn words(text: &str) -> impl Iterator<Item = Token> + Clone {
        tokens(text).filter(|token| !matches!(token.kind, Kind::Symbol(_)))
    }
    let quoted: Vec<_> = words(quote).take(MAX_WORDS + 1).map(|word| &quote[word.span()]).collect();
    let mut rest = words(if quoted.len() > MAX_WORDS { "" } else { text });
    std::iter::from_fn(move || Some((rest.clone(), rest.next()?))).filter_map(
        move |(mut here, first)| {
            let mut matched = quoted
                .iter()
                .map(|quoted| here.next().filter(|it| same_word(&text[it.span()], quoted)));
            matched.try_fold(None, |_, word| word.map(Some))?.map(|last| first.start..last.end)
        },
    )
}
