//! The agent example's loop, on scripted replies.

use jiff::civil::date;
use plumb::Finish;
use plumb_examples::agent::script::{self, TODAY, calls, say};
use plumb_examples::agent::{Console, Desk, MAX_REPLIES_PER_TURN, Status, serve};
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

async fn play(input: &str, replies: Vec<Value>, finish: Finish) -> Played {
    let mut console = Console { input: input.as_bytes(), output: Vec::new(), echo: true };
    let (mut desk, mut requests, mut replies) = (Desk::new(TODAY), Vec::new(), replies.into_iter());
    let model = async |request| {
        requests.push(request);
        Ok((replies.next().unwrap(), finish))
    };
    serve(&mut desk, &mut console, model).await.unwrap();
    assert_eq!(replies.len(), 0, "every reply is asked for");
    Played { desk, requests, transcript: String::from_utf8(console.output).unwrap() }
}

fn look_up() -> Value {
    calls([("look up", "list_bookings", json!({}))])
}

fn cancel(id: &str, booking: &str) -> Value {
    calls([(id, "cancel_booking", json!({"booking": booking}))])
}

#[tokio::test]
async fn the_script_is_stopped_three_times_and_ends_right() {
    let played = play(script::INPUT, script::replies(), Finish::Complete).await;
    for (id, rule) in
        [("2", "consent.cancel_booking"), ("4", "verbatim.deposit"), ("6", "once.refund_deposit")]
    {
        assert!(played.result(id).contains(rule), "{}", played.transcript);
    }
    let bookings: Vec<_> =
        played.desk.bookings.iter().map(|it| (it.status, it.deposit_euros)).collect();
    assert_eq!(bookings, [(Status::Cancelled, 0), (Status::Served, 40)]);
}

#[tokio::test]
async fn the_model_is_given_each_tool_with_a_strict_schema() {
    let played = play("Hello", vec![say("Hello!")], Finish::Complete).await;
    let tools = played.requests[0]["tools"].as_array().unwrap();
    let names: Vec<_> = tools.iter().map(|tool| &tool["function"]["name"]).collect();
    assert_eq!(names, ["list_bookings", "move_booking", "cancel_booking", "refund_deposit"]);
    assert_eq!(tools[1]["function"]["strict"], true);
    assert_eq!(tools[1]["function"]["parameters"]["required"], json!(["booking", "day"]));
}

#[tokio::test]
async fn only_an_open_booking_can_be_cancelled() {
    let replies = vec![look_up(), say("Cancel RT-4790?"), cancel("1", "RT-4790"), say("Sorry.")];
    let played = play("Cancel last week's\nyes", replies, Finish::Complete).await;
    assert!(played.result("1").contains("only a booking that is still open"));
    assert_eq!(played.desk.bookings[1].status, Status::Served);
}

#[tokio::test]
async fn a_year_that_has_gone_is_repaired() {
    let wrong = calls([("1", "move_booking", json!({"booking": "RT-4821", "day": "2024-03-03"}))]);
    let replies = vec![say("Move it?"), wrong, say("Done.")];
    let played = play("RT-4821 is too soon\nyes, to March 3rd", replies, Finish::Complete).await;
    assert_eq!(played.desk.bookings[0].day, date(2027, 3, 3), "{}", played.transcript);
}

#[tokio::test]
async fn a_reply_goes_back_to_the_provider_whole() {
    let mut reply = look_up();
    reply["tool_calls"][0]["extra_content"] = json!({"google": {"thought_signature": "abc"}});
    let played = play("Hello", vec![reply.clone(), say("Hello!")], Finish::Complete).await;
    assert_eq!(played.requests[1]["messages"][2], reply);
}

#[tokio::test]
async fn a_reply_that_is_empty_or_cut_off_is_neither_run_nor_kept() {
    let refusal = json!({"role": "assistant", "content": null, "refusal": "No."});
    for (reply, finish) in [(refusal, Finish::Complete), (look_up(), Finish::CutOff)] {
        let played = play("Hello\nHello?", vec![reply.clone(), reply], finish).await;
        let messages = played.requests[1]["messages"].as_array().unwrap();
        assert_eq!(
            messages.iter().map(|it| &it["role"]).collect::<Vec<_>>(),
            ["system", "user", "user"]
        );
    }
}

#[tokio::test]
async fn an_invented_id_stays_blocked_however_often_it_is_tried() {
    let replies = (0..MAX_REPLIES_PER_TURN).map(|id| cancel(&id.to_string(), "RT-4821")).collect();
    let played = play("Cancel my table", replies, Finish::Complete).await;
    assert_eq!(played.desk.bookings[0].status, Status::Open);
    assert!(played.transcript.contains("could not finish"));
}
