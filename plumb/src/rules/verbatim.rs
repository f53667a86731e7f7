//! `verbatim`.

use crate::engine::field::{Token, TokenField};
use crate::engine::run::{Label, Run};
use crate::extract::verbatim::Presence;
use crate::report::{Finding, Severity};
use crate::request::{Role, Roles};

/// What to say of a value that is written only by a role that is not allowed.
const ELSEWHERE: [(Role, &str); 4] = [
    (Role::User, "is written by the user, and may not come from there"),
    (Role::Tool, "is written in a tool's result, and may not come from there"),
    (Role::System, "is written in the system prompt, and may not come from there"),
    (Role::Assistant, "is written by the assistant, and may not come from there"),
];

pub fn verbatim<F: TokenField<D>, D>(run: &mut Run<'_>, label: &Label, field: &F, from: &[Role]) {
    field.values(run, |run, value| {
        if run.is_full() {
            return;
        }
        match presence(run, value, from) {
            Presence::Written => {}
            Presence::OtherCase => run.violation(label, "differs in case from the request"),
            Presence::OtherCharacters => run.violation(
                label,
                "has spaces, invisible characters or look-alikes that the request does not",
            ),
            Presence::NeedsZone => {
                let wording =
                    "is in UTC, but the request has a local time and `Request::zone` is not set";
                run.record(label, Finding::new(Severity::Flag, wording));
            }
            Presence::NeedsToday => run.violation(
                label,
                "is not written in full in the request, and `Request::today` is not set",
            ),
            Presence::Absent => {
                let mut others = ELSEWHERE.iter().filter(|(role, _)| !from.contains(role));
                let found = others.find(|(role, _)| {
                    run.request.messages().iter().any(|message| message.role() == *role)
                        && presence(run, value, &[*role]) == Presence::Written
                });
                let nowhere = match from {
                    [Role::User] => "is not written in the request",
                    _ => "is not written in any message that it may come from",
                };
                run.violation(label, found.map_or(nowhere, |it| it.1));
            }
            Presence::Unsearched => {
                run.fault(label, "was not looked for: the request has too many near matches");
            }
        }
    });
}

fn presence(run: &mut Run<'_>, value: &impl Token, from: &[Role]) -> Presence {
    let (request, mut presence) = (run.request, Presence::Absent);
    let from = Roles::of(from);
    value.spellings(&mut |spelling| {
        presence = presence.max(spelling.find_as_moment(run, from));
        if presence != Presence::Written {
            presence = presence.max(run.memory().written.find(request, from, spelling.0));
        }
    });
    presence
}
