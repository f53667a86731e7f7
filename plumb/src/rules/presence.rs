//! The rules that ask whether a value is there: in the output, in a set or in the request.

use crate::engine::field::{AllowedBy, CodeField, MemberField, Required, Token, TokenField};
use crate::engine::run::{Label, Phase, Run, Source, address};
use crate::extract::verbatim::Presence;
use crate::reading::{Conclusion, Cues};
use crate::{Extractor, Finding, Severity};

#[inline]
pub fn required(run: &mut Run<'_>, label: &Label, field: &mut impl Required) {
    field.each_none(run, &|run| run.violation(label, "is required"));
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn one_of<F: MemberField<A, D>, A, D>(run: &mut Run<'_>, label: &Label, field: &mut F, set: A) {
    field.values(
        run,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |run, value| {
            if !F::Leaf::is_allowed_by(value, &set, run, label) {
                run.violation(label, "is not one of the allowed values");
            }
        },
    );
}

pub fn verbatim<F: TokenField<D>, D>(run: &mut Run<'_>, label: &Label, field: &mut F) {
    let request = run.request;
    field.values(run, |run, value| {
        value.seek(&mut |needle| match run.memory().written.find(request, needle.0) {
            Presence::Written => {}
            Presence::OtherCase => run.violation(label, "differs in case from the request"),
            Presence::Absent => run.violation(label, "is not written in the request"),
        });
    });
}

/// Only silence is drift. A request in doubt is fidelity's to report, or one cause would have two
/// findings.
pub fn drift<'r, F, E, D>(
    run: &mut Run<'r>,
    label: &Label,
    field: &mut F,
    source: Source<'r, E>,
    cues: Cues<'r>,
) where
    E: Extractor + ?Sized,
    F: CodeField<E::Code, D>,
{
    let role = run.memory().readers.role(&source, cues);
    if run.phase == Phase::Survey {
        run.memory().readers.claim(role, address(field));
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
