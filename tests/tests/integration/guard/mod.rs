//! The guard: parsing, rules, abstention, streams and re-asking together.

mod calls;
mod leaks;
mod quotes;
mod reask;

use std::collections::BTreeMap;

use plumb::{
    Failure, Finish, Gazetteer, Guard, GuardError, Outcome, ParseErrorKind, Parser, Plumb, Reply,
    Stop, Verified,
};
use serde::Deserialize;
use serde_json::json;

struct Platform {
    regions: Gazetteer<&'static str>,
}

fn platform() -> Platform {
    let regions = [("Mumbai", "ap-south-1"), ("tier", "named-in-a-correction")];
    Platform { regions: Gazetteer::builder().terms(regions).build().unwrap() }
}

#[derive(Plumb, Clone, Debug, Default, Deserialize, PartialEq)]
#[plumb(context = Platform)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    #[plumb(fidelity = "regions")]
    region: Option<String>,
    #[plumb(one_of = ["basic"], name = "tier.allowed")]
    tier: Option<String>,
    #[plumb(bounded(max = 1024))]
    storage_gb: u32,
    #[plumb(nested)]
    backups: Vec<Backup>,
    #[plumb(nested, sensitive)]
    vaults: BTreeMap<String, Backup>,
}

#[derive(Plumb, Clone, Debug, Deserialize, PartialEq)]
#[plumb(invariant(name = "end_after_start", holds = |it: &Backup| it.end >= it.start))]
struct Backup {
    #[plumb(bounded(max = 30))]
    days: u32,
    start: Option<u8>,
    end: Option<u8>,
}

fn guard() -> Guard<Spec, Platform> {
    Guard::new()
}

#[track_caller]
fn verified(outcome: Result<Outcome<Spec>, GuardError>) -> Verified<Spec> {
    match outcome {
        Ok(Outcome::Proceed(spec)) => spec,
        other => panic!("{other:?}"),
    }
}

fn parse_error(error: &GuardError) -> Option<ParseErrorKind> {
    match error.failure() {
        Failure::Parse(error) => Some(error.kind()),
        _ => None,
    }
}

#[test]
fn parse_findings_lead_the_report() {
    let answer = json!({"region": "us-east-1", "storageGb": "20"});
    let as_text = guard().check(format!("```json\n{answer}\n```"), "in Mumbai", &platform());
    for spec in [as_text, guard().check(&answer, "in Mumbai", &platform())].map(verified) {
        assert_eq!((spec.region.as_deref(), spec.storage_gb), (Some("ap-south-1"), 20));
        let checks: Vec<_> = spec.report().findings().map(|finding| finding.check()).collect();
        assert_eq!(checks, ["parse.slip", "fidelity.region"]);
    }
}

#[test]
fn an_unknown_key_needs_a_review_and_is_hidden_beneath_a_sensitive_field() {
    let answer = r#"{"teir":"gold","vaults":{"a":{"days":1,"hunter2":1}}}"#;
    let Ok(Outcome::Review(review)) = guard().check(answer, "", &platform()) else { panic!() };
    let paths: Vec<_> = review.report().flags().map(|flag| flag.path().to_string()).collect();
    assert_eq!(paths, ["teir", "vaults[*][*]"]);
}

#[test]
fn an_error_names_rules_and_paths_as_data_and_keeps_the_payload_apart() {
    let answer =
        r#"{"tier":"zebra-canary","storageGb":7391,"backups":[{"days":1,"start":2,"end":1}]}"#;
    let error = guard().check(answer, "", &platform()).unwrap_err();
    let broken: Vec<_> =
        error.violations().iter().map(|v| (v.check(), v.path().to_string())).collect();
    assert_eq!(broken[0], ("tier.allowed", "tier".into()));
    assert_eq!(broken[1].1, "storageGb");
    assert_eq!(broken[2], ("end_after_start", "backups[0]".into()));
    assert_eq!(
        (error.stop(), error.attempts(), error.payload()),
        (Stop::NotAskedAgain, 1, Some(answer))
    );
    let printed = format!("{error} {error:?}");
    assert!(
        printed.contains("tier.allowed") && !printed.contains("zebra") && !printed.contains("7391")
    );
}

#[test]
fn abstention_is_opt_in_and_runs_no_rule() {
    let lenient = guard().allow_abstention();
    for (answer, reason) in [
        (r#"{"abstained":true}"#, None),
        (r#"{"reason":null,"abstained":true}"#, None),
        ("```json\n{\"abstained\":true,\"reason\":\"no size\"}\n```", Some("no size")),
        (r#"{"plumb_answer":{"abstained":true,"reason":"no size"}}"#, Some("no size")),
    ] {
        let outcome = lenient.check(answer, "in Mumbai", &platform()).unwrap();
        assert!(!format!("{outcome:?}").contains("no size"));
        assert!(matches!(outcome, Outcome::Abstained(it) if it.reason() == reason), "{answer}");
        assert!(matches!(guard().check(answer, "", &platform()), Ok(Outcome::Review(_))));
    }
    let value = json!({"abstained": true});
    assert!(matches!(lenient.check(value, "", &platform()), Ok(Outcome::Abstained(_))));
}

#[test]
fn an_abstention_with_anything_else_in_it_is_none() {
    for answer in [
        r#"{"abstained":false}"#,
        r#"{"reason":"abstained"}"#,
        r#"{"abstained":true,"storageGb":1}"#,
        r#"{"abstained":true,"reason":1}"#,
        r#"{"abstained":true,"abstained":false}"#,
        r#"{"abstained":true} {"storageGb":1}"#,
        r#"{"abstained":true"#,
    ] {
        let outcome = guard().allow_abstention().check(answer, "", &platform());
        assert!(matches!(outcome, Ok(Outcome::Review(_)) | Err(_)), "{answer}");
    }
}

#[test]
fn only_a_finished_stream_is_judged() {
    let finish = |guard: Guard<_, _>, chunks: &[&str], finish| {
        let mut stream = guard.stream();
        chunks.iter().for_each(|chunk| stream.push(chunk));
        assert_eq!(format!("{stream:?}"), "Stream { .. }");
        guard.check(stream.finish(finish), "", &platform())
    };
    let chunks = [r#"{"storageGb":1"#, "0}"];
    assert_eq!(verified(finish(guard(), &chunks, Finish::Complete)).storage_gb, 10);

    let half = finish(guard(), &chunks[..1], Finish::Complete).unwrap_err();
    assert_eq!(parse_error(&half), Some(ParseErrorKind::Truncated));
    let cut = finish(guard(), &chunks, Finish::CutOff).unwrap_err();
    assert!(matches!(cut.failure(), Failure::CutOff));
    let small = guard().parser(Parser::new().max_bytes(4));
    let large = finish(small, &["{}", " or ", "{}"], Finish::Complete).unwrap_err();
    assert_eq!(parse_error(&large), Some(ParseErrorKind::TooLarge));
}

#[test]
fn a_refusal_has_its_own_error() {
    let error =
        guard().check(Reply::new("I won't.", Finish::Refused), "", &platform()).unwrap_err();
    assert_eq!(error.to_string(), "the model refused to answer");
    assert_eq!(error.payload(), Some("I won't."));
}

#[test]
fn an_unknown_key_is_hidden_beneath_an_alias_of_a_sensitive_field() {
    #[derive(Plumb, Debug, Deserialize)]
    struct Login {
        #[plumb(nested, sensitive)]
        #[serde(alias = "creds")]
        secret: Backup,
    }

    let answer = r#"{"creds":{"days":1,"hunter2":1}}"#;
    let Ok(Outcome::Review(review)) = Guard::<Login, ()>::new().check(answer, "", &()) else {
        panic!()
    };
    assert_eq!(review.report().flags().next().unwrap().path().to_string(), "creds[*]");
}
