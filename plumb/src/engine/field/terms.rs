//! The terms that a unit enum carries on its variants.

use std::sync::OnceLock;

use super::{Choice, Holds};
use crate::engine::run::{AsSource, Label, Phase, Run, Source};
use crate::extract::terms::Gazetteer;

pub trait OwnTerms: Choice + Holds<&'static str> {
    fn table() -> &'static TermTable;
}

/// Terms with the serde names of their variants, compiled on first use.
#[derive(Debug)]
pub struct TermTable {
    terms: &'static [(&'static str, &'static str)],
    blocking: &'static [&'static str],
    gazetteer: OnceLock<Option<Gazetteer<&'static str>>>,
}

impl TermTable {
    pub const fn new(
        terms: &'static [(&'static str, &'static str)],
        blocking: &'static [&'static str],
    ) -> Self {
        Self { terms, blocking, gazetteer: OnceLock::new() }
    }

    /// Terms that do not build block the output.
    pub(crate) fn source(
        &self,
        run: &mut Run<'_>,
        label: &Label,
    ) -> Option<Source<'_, Gazetteer<&'static str>>> {
        let gazetteer = self.gazetteer.get_or_init(|| {
            let builder = Gazetteer::builder().terms(self.terms.iter().copied());
            builder.blocking(self.blocking).build().ok()
        });
        if gazetteer.is_none() && run.phase == Phase::Judge {
            run.fault(label, "the terms do not build: `Gazetteer::builder` on them says why");
        }
        gazetteer.as_ref().map(|gazetteer| gazetteer.as_plumb_extractor(0))
    }
}
