use super::Gazetteer;
use super::error::{BadEntry, BuildError};
use super::table::{Added, Spellings, Table};
use crate::Lexicon;
use crate::text::tokens;

/// Collects the entries of a [`Gazetteer`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GazetteerBuilder<V> {
    terms: Spellings,
    codes: Vec<V>,
    blocking: Spellings,
    lexicon: Option<Box<Lexicon>>,
}

impl<V> Default for GazetteerBuilder<V> {
    fn default() -> Self {
        let (terms, blocking) = Default::default();
        Self { terms, codes: Vec::new(), blocking, lexicon: None }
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

    /// Adds longer names that hold a term and mean something else, like "West Virginia".
    pub fn blocking(mut self, terms: impl IntoIterator<Item: AsRef<str>>) -> Self {
        terms.into_iter().for_each(|term| self.blocking.push(term.as_ref()));
        self
    }

    /// Sets the words by which the text around a term is read.
    pub fn lexicon(mut self, lexicon: Lexicon) -> Self {
        self.lexicon = Some(Box::new(lexicon));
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
        let Self { terms: mut spellings, codes, blocking, lexicon } = self;
        blocking.iter().for_each(|term| spellings.push(term));

        let mut entries = Vec::new();
        let table = Table::new(spellings, codes.len(), |table, entry, added| {
            entries.extend(fault(table, &codes, entry, added));
        });
        if !entries.is_empty() {
            return Err(BuildError { entries });
        }
        // The first request should not pay for this.
        Lexicon::standard();
        Ok(Gazetteer { table, codes, lexicon })
    }
}

fn fault<V: PartialEq>(table: &Table, codes: &[V], entry: usize, added: Added) -> Option<BadEntry> {
    let spelling = |entry| table.spelling(entry).to_owned();
    match added {
        Added::Empty => Some(BadEntry::Empty { term: spelling(entry) }),
        Added::TooLong => {
            Some(BadEntry::TooLong { start: table.spelling(entry).chars().take(32).collect() })
        }
        Added::New => (table.is_blocking(entry) && !holds_a_term(table, table.spelling(entry)))
            .then(|| BadEntry::BlocksNothing { blocking: spelling(entry) }),
        Added::SameAs(earlier) => match (codes.get(earlier)?, codes.get(entry)) {
            (earlier, Some(code)) if earlier == code => None,
            (_, Some(_)) => {
                Some(BadEntry::Collision { term: spelling(entry), earlier: spelling(earlier) })
            }
            (_, None) => Some(BadEntry::BlockingIsTerm {
                blocking: spelling(entry),
                term: spelling(earlier),
            }),
        },
    }
}

fn holds_a_term(table: &Table, blocking: &str) -> bool {
    let mut holds = false;
    for token in tokens(blocking) {
        table.each_at(blocking, token.start, |hit| holds |= !table.is_blocking(hit.entry));
    }
    holds
}
