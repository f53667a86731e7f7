//! `verbatim`: the value is written in a message that it may come from.

use std::borrow::Cow;

use super::consent::{self, SHOW_AND_ASK};
use crate::engine::field::{Token, TokenField};
use crate::engine::run::{Label, Run};
use crate::extract::verbatim::{Presence, Refusal, Scope};
use crate::report::{Finding, Severity};
use crate::request::{Origin, Role, Roles};

pub(super) const LOOK_UP: &str = "Look it up, and use the value that the tool returns.";
pub(super) const UNSEARCHED: &str = "was not looked for: the request has too many near matches";

/// What to say of a value that is written only by a role that is not allowed.
const ELSEWHERE: [(Role, &str); 4] = [
    (Role::User, "is written by the user, and may not come from there"),
    (Role::Tool, "is written in a tool's result, and may not come from there"),
    (Role::System, "is written in the system prompt, and may not come from there"),
    (Role::Assistant, "is written by the assistant, and may not come from there"),
];

pub fn verbatim<F: TokenField<D>, D>(run: &mut Run<'_>, label: &Label, field: &F, from: &[Origin]) {
    field.values(run, |run, value| {
        judge(run, label, value, from);
    });
}

/// Judges one value, and returns whether it is written where it may be.
pub(super) fn judge(run: &mut Run<'_>, label: &Label, value: &dyn Token, from: &[Origin]) -> bool {
    if run.is_full() {
        return false;
    }
    let request = run.request;
    let is_users = from.iter().any(|origin| origin.role == Role::User);
    let mut roles = from.iter().fold(Roles::default(), |roles, origin| roles.with(origin.role));
    if is_users {
        roles = roles.with(Role::Assistant);
    }
    // What the user said yes to is as good as what they wrote.
    let counts = |index: usize| {
        let message = &request.messages()[index];
        from.iter().any(|origin| origin.includes(message))
            || (message.role() == Role::Assistant && request.is_agreed(index))
    };
    let scope = Scope { messages: 0..request.messages().len(), roles, counts: &counts };
    let wording: Cow<'static, str> = match presence(run, value, &scope) {
        (Presence::Written, index) => {
            if !flag_refusal(run, label, value, index) {
                consent::check_shown(run, label, value);
            }
            return true;
        }
        (Presence::Unsearched, _) => {
            run.fault(label, UNSEARCHED);
            return false;
        }
        (Presence::OtherCase, _) => "differs in case from the request".into(),
        (Presence::OtherCharacters, _) => {
            "has spaces, invisible characters or look-alikes that the request does not".into()
        }
        (Presence::NeedsZone, _) => {
            let wording =
                "is in UTC, but the request has a local time and `Request::zone` is not set";
            run.record(label, Finding::new(Severity::Flag, wording));
            return true;
        }
        (Presence::NeedsToday, _) => {
            "is not written in full in the request, and `Request::today` is not set".into()
        }
        (Presence::Absent, _) => why_absent(run, value, from),
    };
    let finding = Finding::new(label.severity.unwrap_or_default(), wording);
    run.record(label, finding.advising(if is_users { SHOW_AND_ASK } else { LOOK_UP }));
    false
}

/// How the messages in scope hold the value, with the index of the newest one that does.
pub(super) fn presence(
    run: &mut Run<'_>,
    value: &dyn Token,
    scope: &Scope<'_>,
) -> (Presence, usize) {
    let (request, mut best) = (run.request, (Presence::Absent, 0));
    value.spellings(&mut |spelling| {
        best = best.max((spelling.find_as_moment(run, scope), usize::MAX));
        if best.0 != Presence::Written {
            best = best.max(run.memory().search.find(request, scope, spelling.0));
        }
    });
    best
}

fn why_absent(run: &mut Run<'_>, value: &dyn Token, from: &[Origin]) -> Cow<'static, str> {
    let request = run.request;
    let tools: Vec<_> = from.iter().filter_map(|origin| origin.tool.as_deref()).collect();
    if tools.len() == from.len() && !tools.is_empty() {
        return format!("was not returned by `{}`", tools.join("` or `")).into();
    }
    let mut others = ELSEWHERE.iter().filter(|(role, _)| !from.contains(&Origin::from(role)));
    let found = others.find(|(role, _)| {
        presence(run, value, &Scope::all_of(request, &[*role])).0 == Presence::Written
    });
    let nowhere = match from {
        [Origin { role: Role::User, .. }] => "is not written in the request",
        _ => "is not written in any message that it may come from",
    };
    found.map_or(nowhere, |(_, wording)| wording).into()
}

/// Flags the value, and returns true, if the message at `index` is a turn of the user's that
/// refuses it or is too long to be read for that.
fn flag_refusal(run: &mut Run<'_>, label: &Label, value: &dyn Token, index: usize) -> bool {
    let request = run.request;
    let Some(turn) = request.messages().get(index).filter(|it| it.role() == Role::User) else {
        return false;
    };
    let mut refusal = Refusal::None;
    value.spellings(&mut |spelling| {
        if let Refusal::None = refusal {
            refusal = run.memory().search.refusal((index, turn.text()), spelling.0);
        }
    });
    let (wording, evidence) = match refusal {
        Refusal::None => return false,
        Refusal::At(bytes) => (
            "the user refused this value in favour of another",
            Some(request.evidence(index, bytes)),
        ),
        Refusal::Unread => ("is in a turn that is too long to be read for a refusal", None),
    };
    let finding = Finding::new(Severity::Flag, wording).with_evidence(evidence);
    run.record(label, finding.advising(SHOW_AND_ASK));
    true
}
