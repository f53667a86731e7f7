//! Reading a vocabulary from a file.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Gazetteer, GazetteerBuilder};

#[derive(Deserialize)]
#[serde(rename = "Gazetteer", expecting = "a vocabulary, with `terms` and `blocking`")]
#[serde(deny_unknown_fields, bound = "V: Deserialize<'de>")]
struct Stored<V> {
    terms: Entries<V>,
    #[serde(default = "Entries::none")]
    any_of: Entries<Vec<V>>,
    #[serde(default)]
    blocking: Vec<String>,
}

/// Keeps every entry of a map, so that `build` sees a key that is given twice.
struct Entries<V>(Vec<(String, V)>);

impl<V> Entries<V> {
    fn none() -> Self {
        Self(Vec::new())
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<V> {
    type Value = Entries<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from each term to its code")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<V>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}

/// Reads the same form as a [`Gazetteer`], for a caller who adds terms or a lexicon before it builds.
impl<'de, V: Deserialize<'de>> Deserialize<'de> for GazetteerBuilder<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { terms, any_of, blocking } = Stored::deserialize(deserializer)?;
        let builder = Gazetteer::builder().terms(terms.0).blocking(blocking);
        Ok(any_of.0.into_iter().fold(builder, |builder, (term, codes)| builder.any_of(term, codes)))
    }
}

/// Reads `{ terms: { term: code }, any_of: { term: [code] }, blocking: [term] }`, and refuses what `build` refuses.
impl<'de, V: Deserialize<'de> + PartialEq> Deserialize<'de> for Gazetteer<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        GazetteerBuilder::deserialize(deserializer)?.build().map_err(D::Error::custom)
    }
}

#[cfg(feature = "json")]
impl<'de, V: Deserialize<'de> + PartialEq> Gazetteer<V> {
    /// Reads the text of a JSON file. Unlike `serde_json::from_str`, it skips a byte-order mark.
    ///
    /// # Errors
    ///
    /// If the text is not a vocabulary, or has entries that `build` refuses.
    pub fn from_json(text: &'de str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text.strip_prefix('\u{feff}').unwrap_or(text))
    }
}
