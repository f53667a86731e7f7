use crate::engine::field::CodeField;
use crate::engine::run::{Label, Phase, Run, Source};
use crate::report::{Finding, Severity};
use crate::request::{Cues, Extractor, Standing};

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
    let (request, mut has_value) = (run.request, false);
    let role = run.memory().readers.role(&source, cues, request);
    match run.phase {
        Phase::Survey | Phase::Read => return super::prepare(run, role, source.extractor),
        Phase::Repair => return,
        Phase::Judge => {}
    }
    field.values(run, |_, _| has_value = true);
    if has_value
        && let Some((reading, reader)) = run.memory().readers.open(role, source.extractor, request)
        && let Standing::Unnamed = reading.standing(&reader, |_| false)
    {
        let severity = label.severity.unwrap_or(Severity::Flag);
        run.record(label, Finding::new(severity, "the request names none, so the model chose"));
    }
}
