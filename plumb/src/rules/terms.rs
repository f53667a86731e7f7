//! `fidelity` and `drift` without an extractor, which read by the terms on the field's own enum.

use super::{Fidelity, drift, fidelity};
use crate::engine::field::{Access, OwnTerms, TermsField};
use crate::engine::run::{Label, Run};
use crate::request::Cues;

pub fn fidelity_by_terms<'r, F: TermsField<D>, D>(
    run: &mut Run<'r>,
    label: &'r Label,
    field: Access<'_, F>,
    cues: Cues<'r>,
    options: &Fidelity,
    quote: Option<&str>,
) {
    if let Some(source) = F::Leaf::table().source(run, label) {
        fidelity::<F, _, D>(run, label, field, source, cues, options, quote);
    }
}

pub fn drift_by_terms<'r, F: TermsField<D>, D>(
    run: &mut Run<'r>,
    label: &Label,
    field: &F,
    cues: Cues<'r>,
) {
    if let Some(source) = F::Leaf::table().source(run, label) {
        drift::<F, _, D>(run, label, field, source, cues);
    }
}
