//! `drift`.

use crate::engine::field::CodeField;
use crate::engine::run::{Label, Phase, Run, Source};
use crate::reading::{Conclusion, Cues};
use crate::{Extractor, Finding, Severity};

/// Only silence is drift. A request in doubt is fidelity's to report, or one cause would have two
/// findings.
pub fn drift<'r, F, E, D>(
    run: &mut Run<'r>,
    label: &Label,
    field: &F,
    source: Source<'r, E>,
    cues: Cues<'r>,
) where
    E: Extractor + ?Sized,
    F: CodeField<E::Code, D>,
{
    let role = run.memory().readers.role(&source, cues);
    if run.phase == Phase::Survey {
        let field = run.field_id();
        run.memory().readers.claim(role, field);
    }
    if run.phase != Phase::Judge {
        return;
    }
    let (request, mut has_value) = (run.request, false);
    field.values(run, |_, _| has_value = true);
    if has_value
        && let Some(said) = run.memory().readers.said(role, source.extractor, request)
        && let Conclusion::Nothing = said.conclusion()
    {
        let severity = label.severity.unwrap_or(Severity::Flag);
        run.record(label, Finding::new(severity, "the request names none, so the model chose"));
    }
}
