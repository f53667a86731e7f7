//! Tool calls through the guard, after one sentence and after a long conversation.

use plumb::{Guard, Message, Outcome, Plumb, Request, ToolCall};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::matching::{Places, gazetteer};
use crate::prose::{Language, Random};
use crate::timing::{Contender, Sheet};

#[derive(Plumb, Deserialize, JsonSchema)]
#[plumb(context = Places)]
#[serde(tag = "name", content = "arguments", rename_all = "snake_case")]
enum Tool {
    /// Moves a database.
    Relocate {
        #[plumb(fidelity = "names")]
        place: usize,
        #[plumb(bounded(max = 1024))]
        storage_gb: u32,
    },
    /// Ships an order.
    Ship(#[plumb(nested)] Box<Shipment>),
    /// Ends the conversation.
    Stop,
}

#[derive(Plumb, Deserialize, JsonSchema)]
#[plumb(context = Places)]
struct Shipment {
    #[plumb(fidelity = "names")]
    place: usize,
    #[plumb(verbatim)]
    customer: String,
    #[plumb(verbatim)]
    email: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    order: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    parcel: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    payment: String,
    #[plumb(verbatim, from = ["user", "tool"])]
    price: f64,
    #[plumb(pattern = "^[A-Z]{6}$")]
    voucher: String,
    #[plumb(length(max = 80))]
    note: String,
    #[plumb(bounded(min = 1, max = 9))]
    boxes: u8,
}

const USERS_FACTS: &str = "I am customer C-20417, and my address is kim.berg@example.com.";
const TOOLS_FACTS: &str =
    r#"{"order": "ORD-77310", "parcel": "PK48151", "payment": "card_9921", "price": 1249.5}"#;

pub fn time(sheet: &mut Sheet, english: &Language) {
    let random = &mut Random(10);
    let names = english.names(1_000, random);
    let places = &Places { names: gazetteer(&names) };
    let guard = Guard::<Tool, _>::new();
    let proceeds = |name: &str, arguments: &str, request: &Request<'_>| {
        let outcome = guard.check(ToolCall::new(name, arguments), request, places);
        assert!(matches!(outcome.unwrap(), Outcome::Proceed(_)));
    };

    let calls: Vec<(String, String)> = (0..1_000)
        .map(|place| {
            let arguments = json!({"place": place, "storage_gb": place});
            (arguments.to_string(), english.request(&names[place], random))
        })
        .collect();
    let row = "`guard.check` of a call of 2 fields, one sentence";
    sheet.time(Contender::new(row, &calls, |(arguments, request)| {
        proceeds("relocate", arguments, &Request::new(request));
    }));

    let arguments = json!({
        "place": 0, "customer": "C-20417", "email": "kim.berg@example.com", "order": "ORD-77310",
        "parcel": "PK48151", "payment": "card_9921", "price": 1249.5, "voucher": "QWERTY",
        "note": "Leave it at the door", "boxes": 2,
    })
    .to_string();
    for (row, count, bytes, facts_at) in [
        ("`guard.check` of a call of 10 fields, 6 messages of 2 KB in all", 6, 2 << 10, 0),
        ("The same, 200 messages of 1 MB in all, with the values in the first", 200, 1 << 20, 0),
        ("The same, 200 messages of 1 MB in all, with the values in the last", 200, 1 << 20, 195),
    ] {
        let request = [conversation(english, &names[0], count, bytes / count, facts_at)];
        sheet.time(Contender::new(row, &request, |request| proceeds("ship", &arguments, request)));
    }

    sheet.time(Contender::new("`guard.tools()` for 3 tools of 12 fields", &[()], |()| {
        assert_eq!(Guard::<Tool, Places>::new().tools().unwrap().len(), 3);
    }));
}

/// The user, the assistant and a tool speak in turn. The call's values are all in the round that
/// starts with the message `facts_at`.
fn conversation(
    english: &Language,
    place: &str,
    count: usize,
    bytes_each: usize,
    facts_at: usize,
) -> Request<'static> {
    let (write, random) = (english.writer(), &mut Random(11));
    let opening = format!("{} {USERS_FACTS}", english.request(place, random));
    Request::conversation((0..count).map(|at| match at % 3 {
        0 => Message::user(write(if at == facts_at { &opening } else { "" }, bytes_each, random)),
        1 => Message::assistant(write("", bytes_each, random)),
        _ if at == facts_at + 2 => Message::tool(write(TOOLS_FACTS, bytes_each, random)),
        _ => Message::tool(
            json!({"id": at * 7919, "text": write("", bytes_each, random)}).to_string(),
        ),
    }))
}
