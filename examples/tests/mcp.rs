//! The MCP example's host, against its server.

use plumb_examples::mcp::script::{self, call, say};
use plumb_examples::mcp::{Host, Shop};
use serde_json::{Value, json};

struct Played {
    history: Vec<Value>,
    /// What reached the server and was paid.
    refunds: Vec<Value>,
}

impl Played {
    /// The result that the model got for a call.
    fn result(&self, id: &str) -> &str {
        let mut parts = self.history.iter().map(|message| &message["content"][0]);
        parts.find(|part| part["tool_use_id"] == id).unwrap()["content"].as_str().unwrap()
    }
}

async fn play(messages: Vec<Value>) -> Played {
    let shop = Shop::default();
    let host = Host::connect(shop.spawn()).await.unwrap();
    Played { history: script::play(&host, messages).await.unwrap(), refunds: shop.refunds() }
}

async fn after_a_yes(question: &str, calls: impl IntoIterator<Item = Value>) -> Played {
    let agreed = [say("assistant", question), say("user", "yes")];
    play(agreed.into_iter().chain(calls).collect()).await
}

fn kettle() -> Value {
    json!({"order": "ORD-17", "euros": 35})
}

#[tokio::test]
async fn the_script_is_stopped_once_and_pays_once() {
    let played = play(script::messages()).await;
    assert!(played.result("2").contains("ask for a yes"), "{}", played.result("2"));
    assert!(played.result("3").contains("refunded_euros"), "{}", played.result("3"));
    assert_eq!(played.refunds, [kettle()]);
}

#[tokio::test]
async fn the_model_is_offered_the_servers_tools() {
    let tools = Host::connect(Shop::default().spawn()).await.unwrap().tools();
    assert_eq!([&tools[0]["name"], &tools[1]["name"]], ["list_orders", "refund"]);
    assert_eq!(tools[1]["input_schema"]["required"], json!(["order", "euros"]));
}

#[tokio::test]
async fn the_server_gets_the_listed_name_and_the_mended_arguments() {
    let untidy = call("1", "functions.Refund", json!({"order": "ORD-17", "euros": "35"}));
    let played = after_a_yes("Refund €35 for ORD-17?", [untidy]).await;
    assert_eq!(played.refunds, [kettle()], "{}", played.result("1"));
}

#[tokio::test]
async fn the_server_gets_no_null_for_an_absent_option() {
    let with_null = call("1", "refund", json!({"order": "ORD-17", "euros": 35, "note": null}));
    let played = after_a_yes("Refund €35 for ORD-17?", [with_null]).await;
    assert_eq!(played.refunds, [kettle()], "{}", played.result("1"));
}

#[tokio::test]
async fn a_repeat_and_an_unlisted_tool_never_reach_the_server() {
    let calls =
        [call("1", "refund", kettle()), call("2", "refund", kettle()), call("3", "pay", kettle())];
    let played = after_a_yes("Refund €35 for ORD-17?", calls).await;
    assert!(played.result("2").contains("once.refund"));
    assert!(played.result("3").contains("choose from `list_orders`, `refund`"));
    assert_eq!(played.refunds, [kettle()]);
}

#[tokio::test]
async fn a_call_that_the_server_refused_may_be_tried_again() {
    let too_much = call("1", "refund", json!({"order": "ORD-17", "euros": 60}));
    let then = [
        too_much,
        say("assistant", "Only €35. OK?"),
        say("user", "ok"),
        call("2", "refund", kettle()),
    ];
    let played = after_a_yes("Refund €60 for ORD-17?", then).await;
    assert_eq!(played.result("1"), "No such payment was made.");
    assert_eq!(played.refunds, [kettle()], "{}", played.result("2"));
}
