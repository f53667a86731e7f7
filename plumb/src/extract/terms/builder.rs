use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::error::{BadEntry, BuildError};
use super::phrase::parts;
use super::spellings::Spellings;
use super::table::{LeftOut, MAX_TERM_BYTES, Table};
use super::{Gazetteer, choice_of};
use crate::request::Lexicon;
use crate::text::Key;

/// Collects the entries of a [`Gazetteer`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GazetteerBuilder<V> {
    terms: Spellings,
    codes: Vec<V>,
    blocking: Spellings,
    choices: Vec<Range<usize>>,
    /// The terms that `any_of` was given with no code.
    codeless: Vec<String>,
    lexicon: Lexicon,
}

impl<V> Default for GazetteerBuilder<V> {
    fn default() -> Self {
        let (terms, codes, blocking, choices, codeless, lexicon) = Default::default();
        Self { terms, codes, blocking, choices, codeless, lexicon }
    }
}

impl<V> GazetteerBuilder<V> {
    /// Adds terms, each with its code. A term may be given again with an equal code.
    ///
    /// Write a term as people write it: one in capitals that spells an ordinary word, like `IN`,
    /// counts only where the request has the capitals too.
    pub fn terms(mut self, terms: impl IntoIterator<Item = (impl AsRef<str>, V)>) -> Self {
        let terms = terms.into_iter();
        self.codes.reserve(terms.size_hint().0);
        for (term, code) in terms {
            self.terms.push(term.as_ref());
            self.codes.push(code);
        }
        self
    }

    /// Adds a term that stands for any of several codes, as "New York" does for its airports.
    ///
    /// A field that holds one of them is clean. Any other value is flagged, and never repaired.
    ///
    /// ```
    /// use plumb::{Gazetteer, Resolution};
    ///
    /// let airports = Gazetteer::builder().any_of("New York", ["JFK", "LGA"]).build()?;
    /// assert_eq!(airports.resolve("fly to New York"), Resolution::Ambiguous);
    /// # Ok::<(), plumb::BuildError>(())
    /// ```
    pub fn any_of(mut self, term: impl AsRef<str>, codes: impl IntoIterator<Item = V>) -> Self {
        let (term, first) = (term.as_ref(), self.codes.len());
        self = self.terms(codes.into_iter().map(|code| (term, code)));
        match self.codes.len() - first {
            0 => self.codeless.push(term.to_owned()),
            1 => {}
            _ => self.choices.push(first..self.codes.len()),
        }
        self
    }

    /// Adds longer names that hold a term and mean something else, like "West Virginia".
    pub fn blocking(mut self, terms: impl IntoIterator<Item: AsRef<str>>) -> Self {
        terms.into_iter().for_each(|term| self.blocking.push(term.as_ref()));
        self
    }

    /// Sets the words by which the text around a term is read.
    pub fn lexicon(mut self, lexicon: Lexicon) -> Self {
        self.lexicon = lexicon;
        self
    }
}

impl<V: PartialEq> GazetteerBuilder<V> {
    /// Checks the entries and indexes them.
    ///
    /// # Errors
    ///
    /// Names every [`BadEntry`].
    pub fn build(self) -> Result<Gazetteer<V>, BuildError> {
        let Self { terms: mut spellings, mut codes, blocking, choices, codeless, lexicon } = self;
        blocking.iter().for_each(|term| spellings.push(term));
        // The lexicon's idioms act as blocking terms. A lexicon serves many vocabularies, so it is
        // no mistake if one of its idioms blocks nothing in this one.
        let given = spellings.len();
        lexicon.idioms().iter().for_each(|idiom| spellings.push(idiom));
        codes.shrink_to_fit();
        let (table, left_out) = Table::new(spellings, codes.len(), &lexicon);

        let mut bad: BTreeMap<usize, BadEntry> = idle_blocking(&table, codes.len())
            .map(|entry| {
                (entry, BadEntry::BlocksNothing { blocking: table.spelling(entry).into() })
            })
            .collect();
        let codes_of = |entry| codes.get(choice_of(&choices, entry).unwrap_or(entry..entry + 1));
        for (entry, reason) in left_out {
            bad.extend(fault(&table, codes_of, entry, reason).map(|fault| (entry, fault)));
        }
        bad.retain(|entry, _| *entry < given);
        let codeless = codeless.into_iter().map(|term| BadEntry::NoCodes { term });
        let mut entries: Vec<_> = codeless.chain(bad.into_values()).collect();
        // A term with several codes has an entry for each.
        entries.dedup();
        if !entries.is_empty() {
            return Err(BuildError { entries });
        }
        Ok(Gazetteer { table, codes, choices, lexicon })
    }
}

/// What is wrong with an entry that the table left out, or `None` if it is a harmless repeat.
fn fault<'a, V: PartialEq + 'a>(
    table: &Table,
    codes_of: impl Fn(usize) -> Option<&'a [V]>,
    entry: usize,
    why: LeftOut,
) -> Option<BadEntry> {
    let given = table.spelling(entry);
    Some(match why {
        LeftOut::Empty => BadEntry::Empty { term: given.into() },
        LeftOut::TooLong => BadEntry::TooLong { start: given.chars().take(32).collect() },
        LeftOut::SameAs(first) => {
            let earlier = table.spelling(first);
            match (codes_of(first)?, codes_of(entry)) {
                (first, Some(codes)) if first == codes => return None,
                (_, Some(_)) => BadEntry::Collision { term: given.into(), earlier: earlier.into() },
                (_, None) => {
                    BadEntry::BlockingIsTerm { blocking: given.into(), term: earlier.into() }
                }
            }
        }
    })
}

/// The blocking terms that can never block anything, because they neither hold a term nor overlap
/// the start or the end of one.
fn idle_blocking(table: &Table, terms: usize) -> impl Iterator<Item = usize> {
    let fits = |entry: &usize| table.spelling(*entry).len() <= MAX_TERM_BYTES;
    let mut idle: Vec<usize> = (terms..table.len())
        .filter(|entry| fits(entry) && table.terms_within(table.spelling(*entry)).is_empty())
        .collect();
    if !idle.is_empty() {
        let (mut starts, mut ends) = (HashSet::new(), HashSet::new());
        for term in (0..terms).filter(fits) {
            for (start, end) in halves(table.spelling(term)) {
                starts.insert(start);
                ends.insert(end);
            }
        }
        idle.retain(|entry| {
            !halves(table.spelling(*entry))
                .any(|(start, end)| ends.contains(&start) || starts.contains(&end))
        });
    }
    idle.into_iter()
}

/// The keys of the two sides of each place where `term` can be cut.
fn halves(term: &str) -> impl Iterator<Item = (Key, Key)> {
    parts(term)
        .zip(parts(term).skip(1))
        .filter_map(|(last, next)| Some((last.key, parts(&term[next.token.start..]).last()?.key)))
}
