//! A derived enum and its rule file give the same findings.

use plumb::{Conversation, Guard, Plumb, Request, ToolCall, Toolbox};
use serde::Deserialize;

use super::report;

#[derive(Deserialize, Plumb)]
#[serde(tag = "tool", rename_all = "snake_case")]
enum Tool {
    ListDevices {
        user: String,
    },
    ListSubscriptions {
        user: String,
    },
    FindUser {
        query: String,
    },
    #[plumb(consent, once)]
    WipeDevice {
        #[plumb(verbatim)]
        device_id: String,
    },
    #[plumb(consent, once)]
    CancelSubscription {
        #[plumb(verbatim)]
        subscription_id: String,
    },
    #[plumb(consent, once)]
    CreditInvoice {
        subscription_id: String,
        #[plumb(verbatim, from = ["tool"], within = subscription_id)]
        invoice_id: String,
        #[plumb(verbatim)]
        amount: f64,
    },
    #[plumb(consent, once)]
    RemoveApp {
        #[plumb(verbatim)]
        device_id: String,
        #[plumb(verbatim, from = ["tool"], within = device_id)]
        app_ids: Vec<String>,
    },
    #[plumb(consent, once)]
    SendReport {
        #[plumb(verbatim)]
        to: String,
    },
}

#[test]
fn every_call_of_the_help_desk_has_the_same_findings() {
    let tools = serde_json::from_str(include_str!("../../../data/agents/tools.json")).unwrap();
    let rules = toml::from_str(include_str!("../../../data/agents/rules.toml")).unwrap();
    let toolbox = Toolbox::new(&tools).unwrap().with_rules(&rules).unwrap();
    let mut stopped = 0;
    for line in include_str!("../../../data/agents/log.jsonl").lines() {
        let conversation = Conversation::from_json(&serde_json::from_str(line).unwrap()).unwrap();
        let request = Request::from(&conversation);
        for call in conversation.calls() {
            let derived =
                Guard::<Tool>::new().check(ToolCall::from(call), request.before(call), &());
            let listed = toolbox.check(&call.into(), request.before(call));
            assert_eq!(report(&derived), report(&listed), "{}", call.id());
            stopped += usize::from(!report(&listed).is_clean());
        }
    }
    assert!(stopped > 50);
}
