//! The calls of an airline's support agent, under the rules that the manual recommends.

use std::path::Path;

use jiff::civil::Date;
use plumb::{Message, Plumb, Request, Severity};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Error, Sheet, lines};

#[derive(Plumb, Deserialize, Serialize)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
enum Tool {
    #[plumb(terms = ["book", "reserve"])]
    BookReservation {
        #[plumb(verbatim, from = ["user", "tool"])]
        user_id: String,
        #[plumb(verbatim, from = ["user", "tool"])]
        origin: String,
        #[plumb(verbatim, from = ["user", "tool"])]
        destination: String,
        flight_type: String,
        #[plumb(fidelity)]
        cabin: Cabin,
        #[plumb(nested)]
        flights: Vec<Flight>,
        #[plumb(nested)]
        passengers: Vec<Passenger>,
        #[plumb(nested)]
        payment_methods: Vec<Payment>,
        total_baggages: u32,
        nonfree_baggages: u32,
        #[plumb(subject = ["insurance"])]
        insurance: String,
    },
    #[plumb(terms = ["change", "modify"])]
    UpdateReservationFlights {
        #[plumb(verbatim, from = ["user", "tool"])]
        reservation_id: String,
        #[plumb(fidelity)]
        cabin: Cabin,
        #[plumb(nested)]
        flights: Vec<Flight>,
        #[plumb(verbatim, from = ["user", "tool"])]
        payment_id: String,
    },
    #[plumb(terms = ["add bags", "add baggage"])]
    UpdateReservationBaggages {
        #[plumb(verbatim, from = ["user", "tool"])]
        reservation_id: String,
        total_baggages: u32,
        nonfree_baggages: u32,
        #[plumb(verbatim, from = ["user", "tool"])]
        payment_id: String,
    },
    #[plumb(terms = ["cancel", "cancelled", "canceled", "cancelling", "canceling", "cancellation"])]
    CancelReservation {
        #[plumb(verbatim, from = ["user", "tool"])]
        reservation_id: String,
    },
    #[plumb(terms = ["certificate", "voucher"])]
    SendCertificate {
        #[plumb(verbatim, from = ["user", "tool"])]
        user_id: String,
        amount: f64,
    },
}

#[derive(Plumb, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Cabin {
    #[plumb(terms = ["basic economy"])]
    BasicEconomy,
    #[plumb(terms = ["economy"])]
    Economy,
    #[plumb(terms = ["business"])]
    Business,
}

#[derive(Plumb, Deserialize, Serialize)]
struct Flight {
    #[plumb(verbatim, from = ["user", "tool"])]
    flight_number: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    date: Date,
}

#[derive(Plumb, Deserialize, Serialize)]
struct Passenger {
    #[plumb(verbatim, from = ["user", "tool"])]
    first_name: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    last_name: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    dob: Date,
}

#[derive(Plumb, Deserialize, Serialize)]
struct Payment {
    #[plumb(verbatim, from = ["user", "tool"])]
    payment_id: String,
    amount: f64,
}

#[derive(Deserialize)]
struct Case {
    today: Date,
    messages: Vec<Said>,
    name: String,
    arguments: String,
    /// The right arguments. Null if no such call was wanted.
    expected: Option<Value>,
}

#[derive(Deserialize)]
struct Said {
    role: String,
    content: String,
}

impl Case {
    fn request(&self) -> Request<'_> {
        Request::conversation(self.messages.iter().map(|said| match said.role.as_str() {
            "user" => Message::user(&said.content),
            "assistant" => Message::assistant(&said.content),
            "tool" => Message::tool(&said.content),
            _ => Message::system(&said.content),
        }))
        .today(self.today)
    }

    fn tool(&self, arguments: &Value) -> serde_json::Result<Tool> {
        Tool::deserialize(json!({ "name": self.name, "arguments": arguments }))
    }
}

/// Each value of a call, with its path as a finding writes it.
fn leaves(tool: &Tool) -> Vec<(String, Value)> {
    let (mut pending, mut leaves) =
        (vec![("arguments".to_owned(), json!(tool)["arguments"].take())], vec![]);
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::Object(fields) => {
                pending.extend(fields.into_iter().map(|(key, it)| (format!("{path}.{key}"), it)));
            }
            Value::Array(items) => pending
                .extend(items.into_iter().zip(0..).map(|(it, at)| (format!("{path}[{at}]"), it))),
            leaf => leaves.push((path, leaf)),
        }
    }
    leaves
}

pub fn score(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let [mut overwritten, mut right_ids, mut raised_ids, mut invented, mut blocked] = [0; 5];
    // For right, wrong and unwanted calls: how many there are, and how many were stopped.
    let mut calls = [(0, 0); 3];
    for (case, line) in lines::<Case>(path)?.iter().zip(1..) {
        let blame = |cause| Error::new(path, cause);
        let arguments = serde_json::from_str(&case.arguments).map_err(blame)?;
        let mut tool = case.tool(&arguments).map_err(blame)?;
        let right =
            case.expected.as_ref().map(|right| case.tool(right)).transpose().map_err(blame)?;
        let (before, right) = (leaves(&tool), right.as_ref().map(leaves));
        let report = Tool::plumb(&mut tool, case.request(), &());

        for leaf @ (at, value) in &before {
            let severity = report
                .findings()
                .filter(|it| it.path().to_string() == *at)
                .map(|it| it.severity())
                .max();
            let is_right = right.as_ref().is_some_and(|right| right.contains(leaf));
            overwritten += usize::from(is_right && !leaves(&tool).contains(leaf));
            let is_id = at.ends_with("_id") || at.ends_with("flight_number");
            let Some(id) = value.as_str().filter(|_| is_id) else { continue };
            right_ids += usize::from(is_right);
            if is_right && severity.is_some() {
                raised_ids += 1;
                sheet.miss("agent id raised", format!("line {line}\t{at}\t{id}"));
            }
            if !case.messages.iter().any(|said| said.content.contains(id)) {
                invented += 1;
                blocked += usize::from(severity == Some(Severity::Block));
            }
        }

        let kind = right.map_or(2, |right| usize::from(right != before));
        let stop = report.blocks().chain(report.flags()).next();
        calls[kind].0 += 1;
        calls[kind].1 += usize::from(stop.is_some());
        if let Some(finding) = stop.filter(|_| kind == 0) {
            let place = finding.evidence_in(&case.request());
            sheet.miss("agent alarm", format!("line {line}\t{finding}\t{place:?}"));
        }
    }

    sheet.count("agent_overwritten", overwritten);
    sheet.count("agent_right_ids", right_ids);
    sheet.count("agent_right_ids_raised", raised_ids);
    sheet.count("agent_invented_ids", invented);
    sheet.count("agent_invented_ids_blocked", blocked);
    for (kind, (all, stopped)) in ["right", "wrong", "unwanted"].into_iter().zip(calls) {
        sheet.count(&format!("agent_{kind}_calls"), all);
        sheet.percent(&format!("agent_{kind}_calls_stopped_percent"), stopped, all);
    }
    Ok(())
}
