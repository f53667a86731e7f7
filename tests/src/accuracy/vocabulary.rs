//! A labelled set's vocabularies, each put on a derived field.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use plumb::{Gazetteer, Plumb, Report};
use serde::Deserialize;

use super::{Error, document};

/// What the field holds before Plumb runs: a value that no vocabulary or request has.
const WRONG: &str = "zzwrongzz";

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

struct Vocabulary {
    terms: Gazetteer<String>,
    cues: Vec<String>,
    other_cues: Vec<String>,
}

#[derive(Plumb)]
#[plumb(context = Vocabulary)]
struct Alone {
    #[plumb(fidelity = "terms", introduced_by = "cues")]
    value: String,
}

#[derive(Plumb)]
#[plumb(context = Vocabulary)]
struct WithSibling {
    #[plumb(fidelity = "terms", introduced_by = "cues")]
    value: String,
    #[plumb(fidelity = "terms", introduced_by = "other_cues")]
    sibling: String,
}

/// What Plumb does to a field that holds a wrong value.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Repaired(String),
    /// With the finding's message.
    Flagged(String),
    Silent,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repaired(code) => write!(f, "={code}"),
            Self::Flagged(message) => write!(f, "ambiguous ({message})"),
            Self::Silent => f.write_str("unresolved"),
        }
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
            let terms =
                Gazetteer::builder().terms(listing.terms).blocking(listing.blocking).build();
            let terms = terms.map_err(|cause| Error::new(&path, format!("{name}: {cause}")))?;
            Ok((name, Vocabulary { terms, cues: listing.cues, other_cues: listing.other_cues }))
        };
        let listings: BTreeMap<String, Listing> = document(&path)?;
        Ok(Self { cases, named: listings.into_iter().map(build).collect::<Result<_, _>>()? })
    }

    pub fn run(&self, name: &str, request: &str) -> Result<Outcome, Error> {
        let unknown = || Error::new(self.cases, format!("no vocabulary is named {name}"));
        let vocabulary = self.named.get(name).ok_or_else(unknown)?;
        let (report, value) = if vocabulary.other_cues.is_empty() {
            let mut out = Alone { value: WRONG.to_owned() };
            (out.plumb(request, vocabulary), out.value)
        } else {
            let mut out = WithSibling { value: WRONG.to_owned(), sibling: WRONG.to_owned() };
            (out.plumb(request, vocabulary), out.value)
        };
        // Nothing here blocks but a panic, which must not pass for a flag.
        if report.is_blocked() {
            return Err(Error::new(self.cases, format!("a rule failed on {request:?}")));
        }
        Ok(outcome(&report, value))
    }
}

fn outcome(report: &Report, value: String) -> Outcome {
    if value != WRONG {
        return Outcome::Repaired(value);
    }
    let finding = report.findings().find(|finding| finding.path() == "value");
    finding.map_or(Outcome::Silent, |finding| Outcome::Flagged(finding.message().to_string()))
}
