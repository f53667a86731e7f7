//! Reading a vocabulary from a file.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Gazetteer, GazetteerBuilder};

#[derive(Deserialize)]
#[serde(rename = "Gazetteer", expecting = "a vocabulary, with `terms` and `blocking`")]
#[serde(deny_unknown_fields)]
struct Stored<V> {
    terms: Terms<V>,
    #[serde(default)]
    blocking: Vec<String>,
}

/// Keeps every entry of a map, so that `build` sees a key that is given twice.
struct Terms<V>(GazetteerBuilder<V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Terms<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TermsVisitor(PhantomData))
    }
}

struct TermsVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for TermsVisitor<V> {
    type Value = Terms<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from each term to its code")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Terms<V>, A::Error> {
        let mut builder = Gazetteer::builder();
        while let Some(entry) = map.next_entry::<String, V>()? {
            builder = builder.terms([entry]);
        }
        Ok(Terms(builder))
    }
}

/// Reads the same form as a [`Gazetteer`], for a host that adds terms or a lexicon before it builds.
impl<'de, V: Deserialize<'de>> Deserialize<'de> for GazetteerBuilder<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { terms, blocking } = Stored::deserialize(deserializer)?;
        Ok(terms.0.blocking(blocking))
    }
}

/// Reads `{ terms: { term: code }, blocking: [term] }`, and refuses what `build` refuses.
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
