//! A table of terms, matched as whole words.

pub mod audit;
mod boundary;
mod builder;
mod error;
mod listing;
mod nodes;
mod phrase;
mod search;
mod sieve;
mod spellings;
#[cfg(feature = "serde")]
mod stored;
mod table;

use std::fmt;
use std::ops::Range;

pub use builder::GazetteerBuilder;
pub use error::{BadEntry, BuildError};
use search::Search;
use table::{Hit, Table};

use crate::request::{Code, Extractor, Found, Lexicon, Resolution};

/// A vocabulary: the terms that people write, each with the code that it stands for.
///
/// Terms match as whole words, whatever their case, width, accents and separators, and the longest
/// match wins. A blocking term is a longer name that holds a term and means something else.
///
/// ```
/// use plumb::{Gazetteer, Resolution};
///
/// let regions = Gazetteer::builder()
///     .terms([("São Paulo", "sa-east-1"), ("Virginia", "us-east-1")])
///     .blocking(["West Virginia"])
///     .build()?;
///
/// assert_eq!(regions.resolve("deploy to sao-paulo"), Resolution::Resolved("sa-east-1"));
/// assert_eq!(regions.resolve("deploy to West Virginia"), Resolution::Unresolved);
/// # Ok::<(), plumb::BuildError>(())
/// ```
#[derive(Clone)]
pub struct Gazetteer<V> {
    table: Table,
    /// The code of each term. The table's entries after these are blocking terms.
    codes: Vec<V>,
    /// The entries of each term that has several codes, in order. The table finds the first.
    choices: Vec<Range<usize>>,
    lexicon: Lexicon,
}

impl<V> Gazetteer<V> {
    /// Starts an empty vocabulary.
    pub fn builder() -> GazetteerBuilder<V> {
        GazetteerBuilder::default()
    }

    /// Every term as it was given, with its code.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&str, &V)> {
        self.codes.iter().enumerate().map(|(entry, code)| (self.table.spelling(entry), code))
    }

    /// Every place where `text` holds a term, from left to right, once for each of its codes.
    ///
    /// The words around a term are not read: "not Mumbai" mentions Mumbai. Use
    /// [`resolve`](Self::resolve) to learn what a text asks for.
    ///
    /// ```
    /// let cities = plumb::Gazetteer::builder().terms([("oslo", 47)]).build()?;
    /// let mention = cities.mentions("to OSLO").next().unwrap();
    /// assert_eq!((mention.code(), mention.span()), (&47, 3..7));
    /// # Ok::<(), plumb::BuildError>(())
    /// ```
    pub fn mentions(&self, text: &str) -> impl Iterator<Item = Mention<'_, V>> {
        Search::new(&self.table, text).flat_map(move |hit| {
            let term = self.table.spelling(hit.entry);
            let entries = self.choice(hit.entry).unwrap_or(hit.entry..hit.entry + 1);
            self.codes[entries].iter().map(move |code| Mention { term, code, hit })
        })
    }

    /// The entries of the term that `entry` belongs to, if that has several codes.
    #[inline]
    fn choice(&self, entry: usize) -> Option<Range<usize>> {
        choice_of(&self.choices, entry)
    }
}

#[inline]
fn choice_of(choices: &[Range<usize>], entry: usize) -> Option<Range<usize>> {
    let next = choices.get(choices.partition_point(|entries| entries.end <= entry))?;
    next.contains(&entry).then(|| next.clone())
}

impl<V: Clone + PartialEq + 'static> Gazetteer<V> {
    /// What `text` asks for, once the words around each term are read.
    pub fn resolve(&self, text: &str) -> Resolution<V> {
        Extractor::resolve(self, text)
    }
}

impl<V: PartialEq + 'static> Extractor for Gazetteer<V> {
    type Code = V;

    fn extract(&self, text: &str, found: &mut Found<'_, V>) {
        for hit in Search::new(&self.table, text) {
            let span = hit.start..hit.end;
            if !hit.listing.is_mention(text, &span, found) {
                continue;
            }
            match self.choice(hit.entry) {
                _ if !hit.clear => found.unclear(span),
                Some(entries) => found.any_of(span, entries.map(Code::Listed)),
                None => found.listed(span, hit.entry),
            }
            if found.is_full() {
                break;
            }
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn codes(&self) -> &[V] {
        &self.codes
    }
}

impl<V> fmt::Debug for Gazetteer<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gazetteer")
            .field("terms", &self.codes.len())
            .field("blocking", &(self.table.len() - self.codes.len()))
            .finish_non_exhaustive()
    }
}

/// A place where a text holds a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention<'a, V> {
    term: &'a str,
    code: &'a V,
    hit: Hit,
}

impl<'a, V> Mention<'a, V> {
    /// The term, as the vocabulary writes it.
    pub fn term(&self) -> &'a str {
        self.term
    }

    /// The term's code.
    pub fn code(&self) -> &'a V {
        self.code
    }

    /// The bytes of the text that hold the term.
    pub fn span(&self) -> Range<usize> {
        self.hit.start..self.hit.end
    }

    /// False if the term may be part of something else: it shares words with a blocking term, or
    /// carries a sign, as `UTC` does in "UTC+2".
    pub fn is_clear(&self) -> bool {
        self.hit.clear
    }
}
