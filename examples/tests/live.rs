//! The live example, against a loopback server that plays a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use plumb::{CallbackError, Failure, GuardError, Outcome, Stop};
use plumb_examples::chat::Model;
use plumb_examples::live::{Database, Platform, Tally, plan, tally};
use serde_json::{Value, json};

const REQUEST: &str = "a Postgres staging DB in Mumbai with 500 GB of storage";

/// Serves one response for each choice, and passes on the body of each request. A choice that has
/// an `error` is served as it is, with the status 400.
fn serve(choices: Vec<Value>) -> (Model, Receiver<Value>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}/v1/", listener.local_addr().unwrap());
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for (choice, stream) in choices.into_iter().zip(listener.incoming()) {
            let mut stream = BufReader::new(stream.unwrap());
            let lines = stream.by_ref().lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            assert_eq!(head[0], "POST /v1/chat/completions HTTP/1.1");
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
            let body = stream.by_ref().take(length.unwrap().parse().unwrap());
            sender.send(serde_json::from_reader(body).unwrap()).unwrap();

            let (status, body) = match choice.get("error") {
                Some(_) => ("400 Bad Request", choice),
                None => ("200 OK", json!({"service_tier": "on_demand", "choices": [choice]})),
            };
            let body = body.to_string();
            let head = format!("connection: close\r\ncontent-length: {}", body.len());
            write!(stream.get_mut(), "HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").unwrap();
        }
    });
    (Model::new(&endpoint, "script", "").unwrap(), requests)
}

fn said(content: &str, finish_reason: &str) -> Value {
    let message = json!({"role": "assistant", "content": content});
    json!({"index": 0, "message": message, "finish_reason": finish_reason})
}

async fn run(choices: Vec<Value>) -> (Result<Outcome<Database>, CallbackError>, Vec<Value>) {
    let (model, requests) = serve(choices);
    let result = plan(&model, &Platform::new().unwrap(), REQUEST).await;
    (result, requests.try_iter().collect())
}

async fn error_after(choices: Vec<Value>) -> GuardError {
    *run(choices).await.0.unwrap_err().downcast().unwrap()
}

#[tokio::test]
async fn a_bad_answer_is_asked_again_and_a_wrong_one_is_repaired() {
    let first = r#"{"name":"db","region":"us-east-1","storage_gb":"plenty"}"#;
    let second = r#"{"name":"db","region":"us-east-1","storage_gb":500}"#;
    let (result, requests) = run(vec![said(first, "stop"), said(second, "stop")]).await;
    let Ok(Outcome::Proceed(database)) = result else { panic!("{result:?}") };
    assert_eq!((database.region.as_str(), database.storage_gb), ("ap-south-1", 500));

    let schema = &requests[0]["response_format"]["json_schema"];
    assert_eq!(schema["strict"], true);
    assert_eq!(schema["schema"]["required"], json!(["name", "region", "storage_gb"]));
    let messages = &requests[1]["messages"];
    assert_eq!([&messages[1]["content"], &messages[2]["content"]], [REQUEST, first]);
    assert!(messages[3]["content"].as_str().unwrap().contains("`storage_gb` has the wrong type"));
}

#[tokio::test]
async fn a_cut_off_and_a_refusal_are_passed_on() {
    let cut = error_after(vec![said(r#"{"name":"#, "length")]).await;
    assert!(matches!(cut.failure(), Failure::CutOff));
    let refusal = json!({"index": 0, "message": {"role": "assistant", "refusal": "No."}});
    assert!(matches!(error_after(vec![refusal]).await.failure(), Failure::Refused));
}

#[tokio::test]
async fn an_endpoint_that_breaks_fails_closed() {
    let error = error_after(vec![said("Certainly!", "stop"), json!("no choice")]).await;
    assert_eq!((error.stop(), error.attempts()), (Stop::CallbackFailed, 1));
}

#[tokio::test]
async fn an_answer_that_ends_for_an_unknown_reason_is_not_taken() {
    let whole = r#"{"name":"db","region":"ap-south-1","storage_gb":500}"#;
    assert!(matches!(error_after(vec![said(whole, "abort")]).await.failure(), Failure::CutOff));
}

#[tokio::test]
async fn a_rejected_call_gives_the_status_and_the_reason() {
    let rejection = json!({"error": {"code": 400, "message": "the schema is too large"}});
    let error = run(vec![rejection]).await.0.unwrap_err().to_string();
    assert!(error.contains("400 Bad Request") && error.contains("schema is too large"), "{error}");
}

#[test]
fn there_is_no_default_endpoint() {
    assert!(Model::new("", "any", "").is_err());
}

#[test]
fn recorded_answers_are_tallied() {
    let record = |request: &str, answer: &str| {
        let (region, sizes) = ("ap-south-1", [2000, 2048]);
        json!({"request": request, "answer": answer, "region": region, "storage_gb": sizes})
    };
    let right = r#"{"name":"db","region":"ap-south-1","storage_gb":2048}"#;
    let wrong = r#"{"name":"db","region":"us-east-1","storage_gb":2}"#;
    let records = [
        record("2 TB in Mumbai", right),
        record("2 TB in Mumbai", wrong),
        record("2 TB in Pune", wrong),
        record("2 TB in Mumbai", "Gladly."),
    ];
    let recording =
        records.iter().fold("\u{feff}".to_owned(), |all, it| format!("{all}{it}\r\n\r\n"));
    let want = Tally { right_as_written: 1, right: 2, wrong: 0, flagged: 1, refused: 1 };
    assert_eq!(tally(&recording, false, &Platform::new().unwrap()).unwrap(), want);
}
