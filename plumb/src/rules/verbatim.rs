//! `verbatim`.

use crate::engine::field::{Token, TokenField};
use crate::engine::run::{Label, Run};
#[cfg(feature = "dates")]
use crate::extract::dates::{Dated, MomentSearch};
use crate::extract::verbatim::Presence;
#[cfg(feature = "dates")]
use crate::request::Role;

pub fn verbatim<F: TokenField<D>, D>(run: &mut Run<'_>, label: &Label, field: &F) {
    let request = run.request;
    field.values(run, |run, value| {
        if run.is_full() {
            return;
        }
        let mut presence = Presence::Absent;
        value.spellings(&mut |spelling| {
            #[cfg(feature = "dates")]
            if let Some(moment) = spelling.moment() {
                match run.memory().state::<MomentSearch>().find(
                    request,
                    |role| role == Role::User,
                    moment,
                ) {
                    Dated::Written => return presence = Presence::Written,
                    Dated::NeedsToday => presence = presence.max(Presence::NeedsToday),
                    Dated::Absent => {}
                }
            }
            presence = presence.max(run.memory().written.find(request.turns(), spelling.0));
        });
        match presence {
            Presence::Written => {}
            Presence::OtherCase => run.violation(label, "differs in case from the request"),
            Presence::OtherCharacters => run.violation(
                label,
                "has spaces, invisible characters or look-alikes that the request does not",
            ),
            #[cfg(feature = "dates")]
            Presence::NeedsToday => run.violation(
                label,
                "is not written in full in the request, and `Request::today` is not set",
            ),
            Presence::Absent => run.violation(label, "is not written in the request"),
            Presence::Unsearched => {
                run.fault(label, "was not looked for: the request has too many near matches");
            }
        }
    });
}
