//! Which field a mention is for, when several share an extractor.

use std::ops::Range;

use smallvec::SmallVec;

use super::class::Class;
use super::lexicon::{Table, keys};
use super::passage::{Break, Passage, Word};
use crate::text::{Kind, same_word};

/// A set of the fields that share an extractor, with one bit each.
pub(crate) type FieldSet = u64;

/// How many words may lie between a cue and its mention.
const WORDS_BETWEEN: usize = 5;
/// A word of this many letters can stand for a longer one in a field's name: "prio".
const SHORTEST_STEM: usize = 4;

/// The words that point to one field: those of its name, and those that `introduced_by` lists.
#[derive(Clone, Copy, Debug)]
pub struct Cues<'a> {
    name: &'a str,
    borrowed: &'a [&'a str],
    owned: &'a [String],
}

impl<'a> Cues<'a> {
    /// The cues of a field with no name and no `introduced_by`.
    pub const NONE: Self = Self { name: "", borrowed: &[], owned: &[] };

    /// Cues that are written in the source.
    pub const fn borrowed(borrowed: &'a [&'a str]) -> Self {
        Self { borrowed, ..Self::NONE }
    }

    /// Cues that are loaded into the context.
    pub const fn owned(owned: &'a [String]) -> Self {
        Self { owned, ..Self::NONE }
    }

    /// Adds the field's name.
    #[must_use]
    pub const fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn listed(self) -> impl Iterator<Item = &'a str> {
        self.borrowed.iter().copied().chain(self.owned.iter().map(String::as_str))
    }

    #[inline]
    pub(crate) fn lists_none(self) -> bool {
        self.borrowed.is_empty() && self.owned.is_empty()
    }

    /// The words of `storage_gb` or `storageGb`.
    pub(super) fn name_words(self) -> impl Iterator<Item = &'a str> {
        self.name.split(['_', '-', ' ']).flat_map(|mut rest| {
            std::iter::from_fn(move || {
                let mut pairs = rest.as_bytes().windows(2);
                let hump = pairs
                    .position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
                let word;
                (word, rest) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
                (!word.is_empty()).then_some(word)
            })
        })
    }

    /// Whether a listed cue is of `class`, as "towards" is of `TO`.
    pub(super) fn lists(self, class: Class, table: &Table) -> bool {
        self.listed().any(|cue| table.english_class(cue).intersects(class))
    }
}

/// Which fields a mention is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// No field at all, if the set is empty.
    Fields(FieldSet),
    /// Nothing says which, so it may be for any.
    Unknown,
}

impl Owner {
    /// The owner of a mention that no cue introduces: the only field, or the one that lists none.
    #[inline]
    pub(super) fn uncued(fields: &[Cues<'_>]) -> Self {
        match fields {
            [] | [_] => Self::Fields(1),
            _ => match fields.iter().position(|cues| cues.lists_none()) {
                Some(field) => Self::Fields(bit(field)),
                None => Self::Unknown,
            },
        }
    }

    #[inline]
    pub(super) fn may_be(self, field: usize) -> bool {
        match self {
            Self::Fields(fields) => fields & bit(field) != 0,
            Self::Unknown => true,
        }
    }
}

/// Fields past the size of a set share its last bit, so their mentions are rivals of each other.
#[inline]
pub(super) fn bit(field: usize) -> FieldSet {
    1 << field.min(FieldSet::BITS as usize - 1)
}

/// Notes on each word which fields it points to. A word that a field lists as its cue no longer
/// counts as a refusing word.
pub(super) fn mark(passage: &mut Passage<'_>, fields: &[Cues<'_>]) {
    let mention = passage.mention;
    for (field, cues) in fields.iter().enumerate() {
        let names: SmallVec<[&str; 4]> = cues.name_words().collect();
        for at in (0..mention).chain(mention + 1..passage.words.len()) {
            let written = passage.written(&passage.words[at]);
            if names.iter().any(|name| is_form_of(written, name)) {
                passage.words[at].names |= bit(field);
            }
            let Some(length) = cues.listed().filter_map(|cue| length_at(passage, at, cue)).max()
            else {
                continue;
            };
            for word in &mut passage.words[at..at + length] {
                word.introduces |= bit(field);
                word.class -= Class::REFUSING | Class::TURNING | Class::ENDS_SCOPE;
            }
        }
    }
}

/// How many words `cue` covers, if it is written at `at`.
fn length_at(passage: &Passage<'_>, at: usize, cue: &str) -> Option<usize> {
    let (first, words) = passage.words[at..].split_first()?;
    let mut keys = keys(cue);
    let head = cue.split([' ', '-']).next()?;
    if keys.next()? != first.key && !is_inflected(passage.written(first), head) {
        return None;
    }
    let count = keys.clone().count();
    // An object may part a verb from its particle: "pick the car up".
    let most_skipped = if count == 1 && first.kind == Kind::Word { 2 } else { 0 };
    let is_rest = |rest: &[Word]| keys.clone().eq(rest.iter().map(|word| word.key));
    let skipped =
        (0..=most_skipped).find(|skip| words.get(*skip..skip + count).is_some_and(is_rest))?;
    Some(1 + skipped + count).filter(|length| !(at..at + length).contains(&passage.mention))
}

/// Whether `word` is `stem` with an English "-s" or "-ing".
fn is_inflected(word: &str, stem: &str) -> bool {
    let with = |stem: &str, ending: &str| {
        word.split_at_checked(stem.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(stem) && rest.eq_ignore_ascii_case(ending)
        })
    };
    stem.len() >= SHORTEST_STEM && (with(stem, "s") || with(stem.trim_end_matches('e'), "ing"))
}

/// Whether `word` is the word `name` of a field's name, its plural, or its start.
pub(super) fn is_form_of(word: &str, name: &str) -> bool {
    let is_start = word.len() >= SHORTEST_STEM
        && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    is_start || is_inflected(word, name) || same_word(word, name)
}

/// The owner of the mention in a marked passage, if a cue says. A cue before byte `floor` belongs
/// to an earlier mention.
pub(super) fn owner(
    passage: &Passage<'_>,
    fields: &[Cues<'_>],
    floor: usize,
    table: &Table,
) -> Option<Owner> {
    let all = (0..fields.len()).fold(0, |all, field| all | bit(field));
    // A word that is in the name of every field does not point to any one of them.
    let pointed = |word: &Word| match word.names {
        names if names == all || word.is(Class::PREPOSITION) => word.introduces,
        names => word.introduces | names,
    };
    let leading = leading_cue(passage, floor, &pointed);
    let trailing = trailing_cue(passage, &pointed);
    match (leading, trailing) {
        (Some(one), Some(other)) if one != Owner::Fields(other) => Some(Owner::Unknown),
        (None, None) => implied(passage, fields, table),
        _ => leading.or(trailing.map(Owner::Fields)),
    }
}

fn leading_cue(
    passage: &Passage<'_>,
    floor: usize,
    pointed: &impl Fn(&Word) -> FieldSet,
) -> Option<Owner> {
    let words = &passage.words;
    let near = passage.mention.saturating_sub(WORDS_BETWEEN + 1)..passage.mention;
    let at = near.rev().find(|at| pointed(&words[*at]) != 0)?;
    let (cue, between) = (&words[at], &words[at + 1..passage.mention]);
    let mut breaks = words[at + 1..=passage.mention].iter().map(|word| word.after);
    let is_parted = breaks.any(|after| after == Break::Comma || after > Break::Colon);
    let is_label = words[at + 1].after == Break::Colon;
    let turns_away = |word: &Word| match cue.is(Class::PREPOSITION) {
        // "To the city of Oslo", but not "to fly on Monday".
        true => word.is(Class::LEADS | Class::FROM | Class::CLAUSAL | Class::AND),
        // "Leaving on Monday", but not "leaving for Oslo".
        false => {
            word.is(Class::TO | Class::FROM | Class::AND) || same_word(passage.written(word), "for")
        }
    };
    if cue.span.start < floor
        || is_parted
        || (is_postposition(passage, cue) && !is_label)
        || between.iter().any(turns_away)
        || (cue.is(Class::TO) && !cue.is(Class::PREPOSITION))
    {
        return None;
    }
    // In "change the origin to Oslo" the "to" is not the destination's.
    let outer = at.checked_sub(1).map(|at| &words[at]).filter(|_| cue.is(Class::TO));
    Some(match outer.filter(|outer| !cue.starts_clause() && pointed(outer) & !pointed(cue) != 0) {
        Some(outer) if outer.names != 0 => Owner::Fields(outer.names),
        Some(_) => Owner::Unknown,
        None => Owner::Fields(pointed(cue)),
    })
}

/// A noun or a particle after the mention: "Oslo as the source", "4 stars", "東京から".
fn trailing_cue(passage: &Passage<'_>, pointed: &impl Fn(&Word) -> FieldSet) -> Option<FieldSet> {
    let clause =
        &passage.words[passage.mention + 1..passage.around(passage.mention, Break::Comma).end];
    let is_link = |word: &Word| {
        word.is(Class::ARTICLE)
            || ["as", "is"].iter().any(|link| same_word(passage.written(word), link))
    };
    let at = clause.iter().position(|word| !is_link(word))?;
    let cue = &clause[at];
    // In "Oslo target: Bergen", the noun "target" introduces Bergen and says nothing of Oslo.
    let next = passage.words.get(passage.mention + at + 2);
    let leads_on = next.is_some_and(|next| match next.after {
        Break::Colon => true,
        Break::Space => {
            !next.is(Class::AND | Class::COURTESY) && cue.names == 0 && !next.is(Class::PREPOSITION)
        }
        _ => false,
    });
    let is_verb = passage.written(cue).ends_with("ing");
    let trails = is_postposition(passage, cue) || (cue.is_content() && !leads_on && !is_verb);
    Some(pointed(cue)).filter(|fields| *fields != 0 && trails)
}

/// Japanese and Korean particles, and Hindi postpositions, follow what they mark.
pub(super) fn is_postposition(passage: &Passage<'_>, cue: &Word) -> bool {
    passage
        .written(cue)
        .starts_with(|c| matches!(c, 'ぁ'..='ゖ' | '가'..='힣' | '\u{900}'..='\u{97f}'))
}

/// The owner that follows from fields which list "from" or "to", where the mention has neither
/// word. "Bound for Oslo" counts as "to Oslo", and "Oslo to Madrid" as "from Oslo". If a field
/// lists only "to", a mention after "from" belongs to no field, and the reverse.
fn implied(passage: &Passage<'_>, fields: &[Cues<'_>], table: &Table) -> Option<Owner> {
    let listing = |class| fields.iter().position(|cues| cues.lists(class, table));
    let owner = |class| listing(class).map(|field| Owner::Fields(bit(field)));
    let nobody = |class| listing(class).filter(|_| fields.len() == 1).map(|_| Owner::Fields(0));
    let clause = passage.around(passage.mention, Break::Comma);
    let before = &passage.words[clause.start..passage.mention];
    let leader = before.iter().rfind(|word| !word.is(Class::ARTICLE));
    let next = passage.words[passage.mention + 1..clause.end].first();
    match leader {
        Some(word) if word.is(Class::TO) => owner(Class::TO).or_else(|| nobody(Class::FROM)),
        Some(word) if word.is(Class::FROM) => owner(Class::FROM).or_else(|| nobody(Class::TO)),
        _ if fields.iter().any(|cues| cues.lists_none()) => None,
        Some(word) if word.is(Class::LEADS) && next.is_some_and(|next| next.is(Class::TO)) => None,
        _ => {
            let from = listing(Class::FROM)?;
            let ends_range = |next: &Word| !next.is_content() && next.introduces & !bit(from) != 0;
            next.is_some_and(ends_range).then_some(Owner::Fields(bit(from)))
        }
    }
}

/// Whether a cue or a field's name says what a bare number or a word of grammar is the value of:
/// "stars: 4", "set the scope to all", "4 stars".
pub(super) fn is_named_outright(passage: &Passage<'_>) -> bool {
    let is_cue = |word: &Word| word.is_own() && !word.is(Class::PREPOSITION);
    let clause: Range<usize> = passage.around(passage.mention, Break::Comma);
    let next = passage.words[passage.mention + 1..clause.end].first();
    let is_link = |word: &Word| {
        word.is(Class::TO)
            || ["is", "of", "be"].iter().any(|link| same_word(passage.written(word), link))
    };
    let leader = passage.before().iter().rfind(|word| !is_link(word) || word.introduces != 0);
    let is_led = leader.is_some_and(|word| is_cue(word) || word.introduces != 0)
        && passage.words[passage.mention].after < Break::Line
        && passage.words[passage.mention].after != Break::Comma;
    next.is_some_and(is_cue)
        || (is_led
            && !next
                .is_some_and(|next| next.is_content() || next.is(Class::ARTICLE | Class::OWNER)))
}

/// Whether only "and", "or" or a comma parts the mention from the one that ends at byte `floor`.
pub(super) fn continues_list(passage: &Passage<'_>, floor: usize) -> bool {
    let between = passage.words[..=passage.mention].iter().filter(|word| word.span.start >= floor);
    let joins = |word: &Word| word.is(Class::AND | Class::OR | Class::ARTICLE);
    between.clone().all(|word| word.after <= Break::Comma) && between.rev().skip(1).all(joins)
}
