//! Checks on a vocabulary, for your own tests.
//!
//! `build` refuses a table that cannot behave. These find one that behaves and is wrong. Each
//! returns what it found, so a test asserts that the list is empty.
//!
//! ```
//! use plumb::{Gazetteer, audit};
//!
//! let regions = Gazetteer::builder().terms([("Mumbai", "ap-south-1")]).build()?;
//! assert_eq!(audit::unpublished_codes(&regions, ["ap-south-1", "us-east-1"]), []);
//! # Ok::<(), plumb::BuildError>(())
//! ```

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;

use super::Gazetteer;
use crate::request::Resolution;

/// Something that an audit found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap<V> {
    /// No request can name this code.
    NoTerm(V),
    /// A repair would write a code that does not exist.
    Unpublished {
        /// The term.
        term: String,
        /// Its code.
        code: V,
    },
    /// A request for this term would not be understood.
    Unresolved {
        /// The term.
        term: String,
        /// Its code.
        code: V,
    },
    /// A slip in writing the outer term would resolve to the inner one's code.
    Nested {
        /// The shorter term.
        inner: String,
        /// The term that holds it.
        outer: String,
    },
    /// A text that names nothing would cause a repair or a flag.
    FalseHit {
        /// The term.
        term: String,
        /// The text.
        sample: String,
    },
}

impl<V: fmt::Debug> fmt::Display for Gap<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoTerm(code) => write!(f, "no term has the code {code:?}"),
            Self::Unpublished { term, code } => {
                write!(f, "{term:?} has the code {code:?}, which is not published")
            }
            Self::Unresolved { term, code } => {
                write!(f, "{term:?} does not resolve to its code {code:?}")
            }
            Self::Nested { inner, outer } => {
                write!(f, "{inner:?} lies inside {outer:?}, which has a different code")
            }
            Self::FalseHit { term, sample } => write!(f, "{term:?} fires on {sample:?}"),
        }
    }
}

/// The `published` codes that no term stands for.
#[must_use]
pub fn codes_without_terms<V: Eq + Hash>(
    vocabulary: &Gazetteer<V>,
    published: impl IntoIterator<Item = V>,
) -> Vec<Gap<V>> {
    let named: HashSet<&V> = vocabulary.codes.iter().collect();
    published.into_iter().filter(|code| !named.contains(code)).map(Gap::NoTerm).collect()
}

/// The terms whose code is not among the `published` ones: a typo, or a code that was retired.
#[must_use]
pub fn unpublished_codes<V: Clone + Eq + Hash>(
    vocabulary: &Gazetteer<V>,
    published: impl IntoIterator<Item = V>,
) -> Vec<Gap<V>> {
    let published: HashSet<V> = published.into_iter().collect();
    vocabulary
        .terms()
        .filter(|(_, code)| !published.contains(code))
        .map(|(term, code)| Gap::Unpublished { term: term.into(), code: code.clone() })
        .collect()
}

/// The terms that do not resolve to their own code when put for the `{}` of `request`, which is a
/// request as your users write it: `"deploy to {}"`. Terms with several codes never resolve, and are
/// left out.
#[must_use]
pub fn unresolved_terms<V: Clone + PartialEq + 'static>(
    vocabulary: &Gazetteer<V>,
    request: &str,
) -> Vec<Gap<V>> {
    vocabulary
        .terms()
        .enumerate()
        .filter(|(entry, _)| vocabulary.choice(*entry).is_none())
        .map(|(_, (term, code))| {
            (term, code.clone(), vocabulary.resolve(&request.replace("{}", term)))
        })
        .filter(|(_, code, read)| !matches!(read, Resolution::Resolved(read) if read == code))
        .map(|(term, code, _)| Gap::Unresolved { term: term.into(), code })
        .collect()
}

/// The terms that lie inside a term with a different code, like "Guinea" in "Papua New Guinea".
///
/// The longer term wins where it is written in full, so some are harmless: assert that the list
/// holds just those that you have looked at.
#[must_use]
pub fn nested_terms<V: PartialEq>(vocabulary: &Gazetteer<V>) -> Vec<Gap<V>> {
    let Gazetteer { table, codes, .. } = vocabulary;
    let mut gaps = Vec::new();
    for (outer, code) in vocabulary.terms() {
        let others = table
            .terms_within(outer)
            .into_iter()
            .filter(|inner| codes[*inner] != *code && table.spelling(*inner) != outer);
        gaps.extend(
            others.map(|inner| Gap::Nested {
                inner: table.spelling(inner).into(),
                outer: outer.into(),
            }),
        );
    }
    gaps
}

/// The terms in each of the `samples` that resolves to a code or is ambiguous. Give it ordinary
/// requests that name no value of this vocabulary.
#[must_use]
pub fn false_hits<V: Clone + PartialEq + 'static>(
    vocabulary: &Gazetteer<V>,
    samples: impl IntoIterator<Item: AsRef<str>>,
) -> Vec<Gap<V>> {
    let mut gaps = Vec::new();
    for sample in samples {
        let sample = sample.as_ref();
        if vocabulary.resolve(sample) != Resolution::Unresolved {
            let terms = vocabulary.mentions(sample).map(|mention| mention.term().into());
            gaps.extend(terms.map(|term| Gap::FalseHit { term, sample: sample.into() }));
        }
    }
    gaps
}
