//! `verbatim`.

use crate::engine::field::{Token, TokenField};
use crate::engine::run::{Label, Run};
use crate::extract::verbatim::Presence;

pub fn verbatim<F: TokenField<D>, D>(run: &mut Run<'_>, label: &Label, field: &F) {
    let request = run.request;
    field.values(run, |run, value| {
        if run.is_full() {
            return;
        }
        let mut presence = Presence::Absent;
        value.spellings(&mut |spelling| {
            presence = presence.max(run.memory().written.find(request.turns(), spelling.0));
        });
        match presence {
            Presence::Written => {}
            Presence::OtherCase => run.violation(label, "differs in case from the request"),
            Presence::OtherCharacters => run.violation(
                label,
                "has spaces, invisible characters or look-alikes that the request does not",
            ),
            Presence::Absent => run.violation(label, "is not written in the request"),
            Presence::Unsearched => {
                run.fault(label, "was not looked for: the request has too many near matches");
            }
        }
    });
}
