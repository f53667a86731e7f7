//! `terms` on a variant that is a tool, and `subject` on a yes or a no. Neither ever repairs.

use super::consent::ASK_FOR_YES;
use crate::engine::field::{AnswerField, TermTable, YesOrNo};
use crate::engine::run::{Label, Run, Source};
use crate::report::{Evidence, Finding, Severity};
use crate::request::{Cues, Extractor, Topic, Wish};

const MIXED: &str = "the user both names and refuses this";
const UNREAD: &str = "the request says too much about this to be read";

/// The output is a call of the action for which the extractor's terms stand.
pub fn action<'r, E: Extractor + ?Sized>(run: &mut Run<'r>, label: &Label, terms: Source<'r, E>) {
    match wish(run, &terms, Topic::Action) {
        Some((Wish::Refused, evidence)) => {
            flag(run, label, "the user refused this action", evidence);
        }
        Some((Wish::Mixed, evidence)) => flag(run, label, MIXED, evidence),
        Some((Wish::Unread, _)) => flag(run, label, UNREAD, None),
        _ if run.request.is_halted(terms.extractor.lexicon()) => {
            flag(run, label, "the user's latest turn only says no, or to wait", None);
        }
        _ => {}
    }
}

/// The field says whether the user wants the thing for which the extractor's terms stand.
pub fn subject<'r, F, E, D>(run: &mut Run<'r>, label: &Label, field: &F, terms: Source<'r, E>)
where
    E: Extractor + ?Sized,
    F: AnswerField<D>,
{
    let (wish, evidence) = wish(run, &terms, Topic::Thing).unzip();
    field.values(run, |run, value| {
        let wording = match (value.is_yes(), wish) {
            (None, _) => return flag(run, label, "is neither yes nor no", None),
            (_, Some(Wish::Mixed)) => MIXED,
            (_, Some(Wish::Unread)) => UNREAD,
            (Some(true), Some(Wish::Refused)) => "says yes to something that the user refused",
            (Some(false), Some(Wish::Wanted)) => "says no to something that the user named",
            _ => return,
        };
        flag(run, label, wording, evidence.clone().flatten());
    });
}

pub fn action_by_terms(run: &mut Run<'_>, label: &Label, terms: &'static TermTable) {
    if let Some(terms) = terms.source(run, label) {
        action(run, label, terms);
    }
}

pub fn subject_by_terms<F: AnswerField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    terms: &'static TermTable,
) {
    if let Some(terms) = terms.source(run, label) {
        subject(run, label, field, terms);
    }
}

fn wish<'r, E: Extractor + ?Sized>(
    run: &mut Run<'r>,
    terms: &Source<'r, E>,
    topic: Topic,
) -> Option<(Wish, Option<Evidence>)> {
    let (request, readers) = (run.request, &mut run.memory().readers);
    let role = readers.role(terms, Cues::NONE, request);
    let (reading, reader) = readers.open(role, terms.extractor, request)?;
    reading.wish(&reader, topic).map(|(wish, mention)| (wish, mention.evidence(request)))
}

fn flag(run: &mut Run<'_>, label: &Label, wording: &'static str, evidence: Option<Evidence>) {
    let severity = label.severity.unwrap_or(Severity::Flag);
    run.record(
        label,
        Finding::new(severity, wording).with_evidence(evidence).advising(ASK_FOR_YES),
    );
}
