//! The agent example's loop, on scripted replies.

use async_openai::types::chat::ChatCompletionResponseMessage;
use jiff::civil::date;
use plumb::Finish;
use plumb_examples::agent::script::{self, TODAY, call, say};
use plumb_examples::agent::{Console, Desk, MAX_REPLIES_PER_TURN, serve};
use serde_json::{Value, json};

struct Played {
    desk: Desk,
    /// What the model was sent, each time that it was asked.
    requests: Vec<Value>,
    transcript: String,
}

impl Played {
    /// The result that the model got for a call.
    fn result(&self, id: &str) -> &str {
        let messages = self.requests.last().unwrap()["messages"].as_array().unwrap();
        let result = messages.iter().find(|message| message["tool_call_id"] == id).unwrap();
        result["content"].as_str().unwrap()
    }
}

async fn play(input: &str, replies: Vec<ChatCompletionResponseMessage>, finish: Finish) -> Played {
    let mut console = Console { input: input.as_bytes(), output: Vec::new(), echo: true };
    let (mut desk, mut requests, mut replies) = (Desk::new(TODAY), Vec::new(), replies.into_iter());
    let model = async |request| {
        requests.push(json!(request));
        Ok((replies.next().unwrap(), finish))
    };
    serve(&mut desk, &mut console, model).await.unwrap();
    assert_eq!(replies.len(), 0, "every reply is asked for");
    Played { desk, requests, transcript: String::from_utf8(console.output).unwrap() }
}

fn cancel() -> ChatCompletionResponseMessage {
    call("cancel", "cancel_booking", json!({"booking": "RT-4821"}))
}

#[tokio::test]
async fn the_script_is_blocked_corrected_repaired_and_declined() {
    let played = play(script::INPUT, script::replies(), Finish::Complete).await;
    let blocked = played.result("1");
    assert!(blocked.contains("verbatim") && !blocked.contains("RT-1001"), "{blocked}");
    assert!(played.result("2").contains("RT-4821"));
    assert!(played.result("3").contains("2027-03-03"));
    assert!(played.result("4").contains("declined"));
    assert_eq!(played.desk.bookings, [("RT-4821".into(), date(2027, 3, 3))].into());
    assert_eq!(played.transcript.matches("operator:").count(), 1);
}

#[tokio::test]
async fn the_model_is_given_each_tool_with_a_strict_schema() {
    let played = play("Hello", vec![say("Hello!")], Finish::Complete).await;
    let tools = played.requests[0]["tools"].as_array().unwrap();
    let names: Vec<_> = tools.iter().map(|tool| &tool["function"]["name"]).collect();
    assert_eq!(names, ["list_bookings", "move_booking", "cancel_booking"]);
    assert_eq!(tools[1]["function"]["strict"], true);
    assert_eq!(tools[1]["function"]["parameters"]["required"], json!(["booking", "day"]));
}

#[tokio::test]
async fn a_flagged_call_runs_only_on_the_operators_yes() {
    for (answer, runs) in
        [("y\n", true), (" YES\r\n", true), ("no\n", false), ("\n", false), ("", false)]
    {
        let input = format!("Do not cancel RT-4821\n{answer}");
        let played = play(&input, vec![cancel(), say("Noted.")], Finish::Complete).await;
        assert_eq!(played.desk.bookings.is_empty(), runs, "{answer:?}");
    }
}

#[tokio::test]
async fn a_proposal_that_the_customer_accepts_needs_no_operator() {
    let lookup = call("lookup", "list_bookings", json!({}));
    let replies = vec![lookup, say("Shall I cancel RT-4821?"), cancel(), say("Done.")];
    let played = play("I am ill\nyes please", replies, Finish::Complete).await;
    assert!(played.desk.bookings.is_empty(), "{}", played.transcript);
}

#[tokio::test]
async fn a_call_in_a_reply_that_was_cut_off_is_not_run() {
    let played = play("Cancel RT-4821", vec![cancel(), say("Sorry")], Finish::CutOff).await;
    assert_eq!(played.desk.bookings.len(), 1);
}

#[tokio::test]
async fn an_invented_id_stays_blocked_however_often_it_is_tried() {
    let replies = vec![cancel(); MAX_REPLIES_PER_TURN];
    let played = play("Cancel my table", replies, Finish::Complete).await;
    assert_eq!(played.desk.bookings.len(), 1);
    assert!(played.transcript.contains("could not finish"));
}

#[tokio::test]
async fn a_day_that_nobody_named_waits_for_the_operator() {
    let guess = call("move", "move_booking", json!({"booking": "RT-4821", "day": "2027-05-09"}));
    let played = play("Please move RT-4821", vec![guess, say("To when?")], Finish::Complete).await;
    assert!(played.result("move").contains("declined"), "{}", played.transcript);
}
