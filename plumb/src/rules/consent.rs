//! `consent`: the call was put to the user, with these values, and the user said yes.

use std::collections::HashMap;
use std::ops::Range;

use rust_decimal::Decimal;

use super::verbatim::{UNSEARCHED, presence};
use crate::engine::field::Token;
use crate::engine::run::{Label, Round, Run, address};
use crate::extract::verbatim::{Presence, Scope, Sought, others_of_form};
use crate::report::{Evidence, Finding, Severity};
use crate::request::{Role, Roles};

pub(super) const ASK_FOR_YES: &str =
    "Tell the user what this call will do, with its ids and amounts, and ask for a yes.";
pub(super) const SHOW_AND_ASK: &str = "Show the user this value, and ask for a yes.";

/// The yes that covers the fields whose rules are running.
struct Agreement {
    label: Label,
    /// The messages from the proposal to the yes.
    exchange: Range<usize>,
    /// Whether the user's turn has values, which are all a part of the yes.
    yes_has_values: bool,
    /// Each value that the exchange shows, in small letters, with the argument that holds it.
    shown: HashMap<String, Argument>,
    unshown: Vec<Unshown>,
}

/// An argument is known by the address of its `verbatim` rule.
type Argument = usize;

/// A value that the exchange does not show, though it shows `others` of the same form.
struct Unshown {
    argument: Argument,
    others: Vec<String>,
    /// The index of its finding.
    finding: usize,
}

/// It is called before the rules of the call's fields, and again after them.
pub fn consent(run: &mut Run<'_>, label: &Label, round: Round) {
    let (request, exchange) = (run.request, run.request.agreement());
    let state = run.memory().state::<Option<Agreement>>();
    if round == Round::Opening {
        let (label, shown, unshown) = (label.clone(), HashMap::new(), Vec::new());
        *state = exchange.map(|exchange| {
            let yes = &request.messages()[exchange.end - 1];
            let yes_has_values = yes.text().contains(|c: char| c.is_ascii_digit() || c == '@')
                && yes.has_one_subject();
            Agreement { label, exchange, yes_has_values, shown, unshown }
        });
        return;
    }
    if let Some(Agreement { shown, unshown, .. }) = state.take() {
        // Only now is it known which of the others are the values of the call's other arguments.
        for Unshown { argument, others, finding } in unshown {
            if others.iter().all(|other| shown.get(other).is_some_and(|it| *it != argument)) {
                run.retract(finding);
            }
        }
    }
    if exchange.is_none() {
        let turn = Some(request.latest()).filter(|turn| !turn.is_empty());
        let evidence = turn.map(|turn| Evidence { message: None, bytes: 0..turn.len() });
        let finding = flag(label, "the user has not said yes to this call").with_evidence(evidence);
        run.record(label, finding.advising(ASK_FOR_YES));
    }
}

/// Flags a `verbatim` value if the exchange that ended in the yes shows others of its form, and
/// does not show this one. A short yes with values of that form covers only those, so
/// "yes, ORD-2" does not cover ORD-1.
pub(super) fn check_shown(run: &mut Run<'_>, rule: &Label, value: &dyn Token) {
    let Some(mut agreement) =
        run.memory().known_state::<Option<Agreement>>().and_then(Option::take)
    else {
        return;
    };
    let (argument, roles) = (address(rule), Roles::of(&[Role::User, Role::Assistant]));
    let exchange = Scope { messages: agreement.exchange.clone(), roles, counts: &|_| true };
    let (request, turn) = (run.request, agreement.exchange.end - 1);
    let text_of = |index: usize| (index, request.messages()[index].text());
    let others = match presence(run, value, &exchange) {
        (Presence::Written, index) => {
            value.spellings(&mut |spelling| {
                agreement.shown.insert(plain(&spelling.0.text()), argument);
            });
            let may_differ = index < turn && agreement.yes_has_values;
            may_differ.then(|| others_shown(run, value, &[text_of(turn)])).flatten()
        }
        (Presence::Unsearched, _) => {
            run.fault(&agreement.label, UNSEARCHED);
            None
        }
        _ => {
            let said =
                exchange.messages.filter(|it| roles.contains(request.messages()[*it].role()));
            others_shown(run, value, &Vec::from_iter(said.map(text_of)))
        }
    };
    if let Some((evidence, others)) = others {
        agreement.unshown.push(Unshown { argument, others, finding: run.findings.len() });
        let finding = flag(&agreement.label, "is not among the values that the user said yes to");
        run.record(&agreement.label, finding.with_evidence(Some(evidence)).advising(SHOW_AND_ASK));
    }
    *run.memory().state() = Some(agreement);
}

/// The other values of this one's form in `texts`, and the place of the first. Each text comes with
/// the index of its message.
fn others_shown(
    run: &mut Run<'_>,
    value: &dyn Token,
    texts: &[(usize, &str)],
) -> Option<(Evidence, Vec<String>)> {
    let (request, mut first, mut others) = (run.request, None, Vec::new());
    value.spellings(&mut |spelling| {
        let sought = as_money(run, spelling.0).unwrap_or(spelling.0);
        for &(index, text) in texts {
            // Past the limit, the next look-up blocks the output.
            run.memory().search.charge(8 * text.len());
            for bytes in others_of_form(text, sought) {
                others.push(plain(&text[bytes.clone()]));
                first.get_or_insert_with(|| request.evidence(index, bytes));
            }
        }
    });
    Some((first?, others))
}

/// The text of an id or of a number, in the one form in which they are compared here.
fn plain(value: &str) -> String {
    let number = value.replace(',', "").parse::<Decimal>();
    number.map_or_else(
        |_| value.trim_start_matches('#').to_lowercase(),
        |it| it.normalize().to_string(),
    )
}

/// The number as a sum of money, if it has decimals or some message writes it with a currency.
fn as_money(run: &mut Run<'_>, sought: Sought<'_>) -> Option<Sought<'static>> {
    let (request, number) = (run.request, sought.text().parse::<Decimal>().ok()?);
    let everywhere = Scope::all_of(request, &[Role::User, Role::Assistant]);
    let is_money = !number.is_integer()
        || run.memory().search.find(request, &everywhere, Sought::Money(number)).0
            == Presence::Written;
    is_money.then_some(Sought::Money(number))
}

fn flag(label: &Label, wording: &'static str) -> Finding {
    Finding::new(label.severity.unwrap_or(Severity::Flag), wording)
}
