//! Three vocabularies, and the audits that keep a growing list of terms right.
//!
//! Each keeps what its owner publishes apart from the aliases that you curate. The first part can
//! then be regenerated from its source, and the second is checked against it. The lists are
//! extracts, to show the method.

mod currencies;
mod regions;
mod time_zones;

pub use currencies::CURRENCIES;
use plumb::audit::{self, Gap};
use plumb::{BuildError, Gazetteer};
pub use regions::REGIONS;
pub use time_zones::TIME_ZONES;

/// All three vocabularies.
pub const ALL: [Vocabulary; 3] = [REGIONS, CURRENCIES, TIME_ZONES];

/// Requests that name no region, currency or time zone. Grow this from your own traffic.
pub const ORDINARY_REQUESTS: &[&str] = &[
    "try again with all the disks, and tell us how it went",
    "we won the contract, so make it a real cluster",
    "it won't start, and the top process is the backup",
    "the parcel weighs five pounds",
    "send the report to the central office in the east wing",
    "read the Dublin Core fields from the archive",
    "upgrade to the latest kernel and restart the cache",
    "open https://example.com/europe/london/pricing and sum it up",
];

/// The sources of one gazetteer.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    /// What its codes stand for.
    pub name: &'static str,
    /// Each code with its official name. Both are terms.
    pub published: &'static [(&'static str, &'static str)],
    /// What people write instead, with the code that they mean.
    pub aliases: &'static [(&'static str, &'static str)],
    /// Names that hold a term and mean something else.
    pub blocking: &'static [&'static str],
    /// Terms that are known to lie inside a term with another code, and that term.
    pub nested: &'static [(&'static str, &'static str)],
    /// A typical request for the term `{}`.
    pub request: &'static str,
}

impl Vocabulary {
    /// The gazetteer of the codes, their names and the aliases.
    ///
    /// # Errors
    ///
    /// The entries cannot behave.
    pub fn build(&self) -> Result<Gazetteer<&'static str>, BuildError> {
        Gazetteer::builder()
            .terms(self.published.iter().flat_map(|&(code, name)| [(code, code), (name, code)]))
            .terms(self.aliases.iter().copied())
            .blocking(self.blocking)
            .build()
    }

    /// What every audit finds, less the nested terms that are known.
    ///
    /// # Errors
    ///
    /// The entries cannot behave.
    pub fn audit(&self) -> Result<Vec<Gap<&'static str>>, BuildError> {
        let gazetteer = self.build()?;
        let codes = || self.published.iter().map(|(code, _)| *code);
        let mut gaps = [
            audit::codes_without_terms(&gazetteer, codes()),
            audit::unpublished_codes(&gazetteer, codes()),
            audit::unresolved_terms(&gazetteer, self.request),
            audit::nested_terms(&gazetteer),
            audit::false_hits(&gazetteer, ORDINARY_REQUESTS),
        ]
        .concat();
        gaps.retain(|gap| {
            !matches!(gap, Gap::Nested { inner, outer } if self.nested.contains(&(inner, outer)))
        });
        Ok(gaps)
    }
}
