//! `requires_citation`.

use crate::engine::field::{Allows, TextField, Textual, is_blank_text};
use crate::engine::run::{Label, Run};

/// What stands behind a claim. Of several citations, the one that is latest here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    Nothing,
    Cited,
    NotRetrieved,
}

pub fn citations<F: TextField<D>, D>(run: &mut Run<'_>, sibling: &F) -> Support {
    support(run, sibling, |_, _| true)
}

pub fn retrieved_citations<F, A, D>(
    run: &mut Run<'_>,
    label: &Label,
    sibling: &F,
    sources: A,
) -> Support
where
    F: TextField<D>,
    A: for<'a> Allows<&'a str>,
{
    support(run, sibling, |run, citation| sources.allows(&citation, run, label))
}

fn support<F: TextField<D>, D>(
    run: &mut Run<'_>,
    sibling: &F,
    was_retrieved: impl Fn(&mut Run<'_>, &str) -> bool,
) -> Support {
    let mut support = Support::Nothing;
    sibling.values(run, |run, citation| {
        support = support.max(citation.with_text(|text| match text {
            text if is_blank_text(text) => Support::Nothing,
            text if was_retrieved(run, text) => Support::Cited,
            _ => Support::NotRetrieved,
        }));
    });
    support
}

pub fn requires_citation<F: TextField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    claim: &F,
    support: Support,
) {
    let mut claims_something = false;
    claim.values(run, |_, claim| claims_something |= !claim.with_text(is_blank_text));
    match support {
        Support::Nothing if claims_something => run.violation(label, "has no citation"),
        Support::NotRetrieved if claims_something => {
            run.violation(label, "cites a source that was not retrieved");
        }
        _ => {}
    }
}
