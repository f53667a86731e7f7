//! A labelled set's vocabularies, each put on a field of its own name.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use plumb::{Gazetteer, Request, Rules};
use serde::Deserialize;

use super::field::{Outcome, Output, fidelity};
use super::{Error, document};

/// A value that no vocabulary or request has.
pub const WRONG: &str = "zzwrongzz";
/// The field that has a vocabulary's `other_cues`.
const SIBLING: &str = "sibling";

#[derive(Deserialize)]
struct Listing {
    terms: BTreeMap<String, String>,
    #[serde(default)]
    blocking: Vec<String>,
    #[serde(default)]
    cues: Vec<String>,
    #[serde(default)]
    other_cues: Vec<String>,
}

pub struct Vocabulary {
    pub terms: Gazetteer<String>,
    /// The last part of the vocabulary's name, which is the field's.
    field: String,
    rules: Rules<Output<String>, Gazetteer<String>>,
    /// The same rules, with `confirmed_by`.
    confirmed: Rules<Output<String>, Gazetteer<String>>,
}

impl Vocabulary {
    fn new(name: &str, listing: Listing) -> Result<Self, plumb::BuildError> {
        let field = name.rsplit('.').next().unwrap_or(name).to_owned();
        let rules = |is_confirmed: bool| {
            let rule = fidelity!(field).introduced_by(&listing.cues);
            let rules = Rules::new().with(if is_confirmed {
                rule.confirmed_by(Output::FIELDS.quote)
            } else {
                rule
            });
            match &listing.other_cues[..] {
                [] => rules,
                cues => rules.with(fidelity!(SIBLING).introduced_by(cues)),
            }
        };
        let (rules, confirmed) = (rules(false), rules(true));
        let terms = Gazetteer::builder().terms(listing.terms).blocking(listing.blocking).build()?;
        Ok(Self { terms, field, rules, confirmed })
    }

    /// What Plumb does to a field that holds `value`.
    pub fn run<'a>(
        &self,
        request: impl Into<Request<'a>>,
        value: &str,
        quote: Option<&str>,
    ) -> Outcome<String> {
        let mut output = Output::new(&self.field, value.to_owned(), quote.unwrap_or_default());
        output.fields.insert(SIBLING.to_owned(), WRONG.to_owned());
        let rules = if quote.is_some() { &self.confirmed } else { &self.rules };
        let report = rules.plumb(&mut output, request, &self.terms);
        output.outcome(&self.field, &report)
    }
}

/// The `vocabularies.json` beside a file of cases.
pub struct Vocabularies<'a> {
    cases: &'a Path,
    named: HashMap<String, Vocabulary>,
}

impl<'a> Vocabularies<'a> {
    pub fn beside(cases: &'a Path) -> Result<Self, Error> {
        let path = cases.with_file_name("vocabularies.json");
        let build = |(name, listing): (String, Listing)| {
            let vocabulary = Vocabulary::new(&name, listing);
            let vocabulary =
                vocabulary.map_err(|cause| Error::new(&path, format!("{name}: {cause}")))?;
            Ok((name, vocabulary))
        };
        let listings: BTreeMap<String, Listing> = document(&path)?;
        Ok(Self { cases, named: listings.into_iter().map(build).collect::<Result<_, _>>()? })
    }

    pub fn get(&self, name: &str) -> Result<&Vocabulary, Error> {
        self.named
            .get(name)
            .ok_or_else(|| Error::new(self.cases, format!("no vocabulary is named {name}")))
    }
}
