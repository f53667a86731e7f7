use std::error::Error;
use std::future::{pending, ready};
use std::sync::Arc;
use std::time::Duration;

use plumb::{Failure, Finish, Guard, GuardError, Outcome, ParseErrorKind, Reply, Stop, Typed};
use serde_json::json;

use super::{Platform, Spec, guard, parse_error, platform, verified};

/// Plays `answers` in turn, and returns the result with each correction text.
fn play(
    guard: Guard<Spec, Platform>,
    request: &str,
    answers: &[&str],
) -> (Result<Outcome<Spec>, GuardError>, Vec<String>) {
    let mut texts = Vec::new();
    let result = guard.reask(answers[0], request, &platform(), |correction| {
        texts.push(correction.text().to_owned());
        assert_eq!(correction.attempts(), texts.len());
        assert_eq!(*correction.answer(), answers[texts.len() - 1]);
        Ok(answers[texts.len()])
    });
    (result, texts)
}

fn causes(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("- ")).collect()
}

#[test]
fn attempts_count_the_first_answer_and_failures_of_both_kinds() {
    let answers = [r#"{"tier":"gold"}"#, "no", r#"{"tier":"silver"}"#, "{}"];
    let (result, texts) = play(guard().attempts(3), "", &answers);
    let error = result.unwrap_err();
    assert_eq!((texts.len(), error.attempts(), error.stop()), (2, 3, Stop::AttemptsSpent));
    assert!(error.to_string().starts_with("gave up after 3 attempts: "), "{error}");
    assert_eq!(error.violations()[0].check(), "tier.allowed");
    for attempts in [0, 1] {
        assert_eq!(
            play(guard().attempts(attempts), "", &answers[..1]).0.unwrap_err().attempts(),
            1
        );
    }
}

#[test]
fn a_repair_a_flag_or_an_abstention_is_not_asked_again() {
    for answer in [r#"{"region":"us-east-1"}"#, r#"{"teir":1}"#, r#"{"abstained":true}"#] {
        assert!(play(guard().allow_abstention(), "in Mumbai", &[answer]).0.is_ok());
    }
}

#[test]
fn every_answer_is_judged_against_the_original_request() {
    let answers = [r#"{"tier":"gold"}"#, r#"{"region":"us-east-1"}"#];
    let (result, texts) = play(guard(), "in Mumbai", &answers);
    assert!(texts[0].contains("tier"), "which the vocabulary would read as a region");
    assert_eq!(verified(result).region.as_deref(), Some("ap-south-1"));
}

#[test]
fn a_correction_lists_each_cause_of_the_latest_answer_once() {
    let answers =
        [r#"{"tier":"gold"}"#, r#"{"storageGb":7391}"#, r#"{"storageGb":"plenty"}"#, "{}"];
    let (result, texts) = play(guard().attempts(4), "", &answers);
    assert!(verified(result).report().is_clean());
    let lines: Vec<_> = texts.iter().map(|text| causes(text)).collect();
    assert!(
        matches!(lines[0][..], [line] if line.starts_with("`tier`: ") && line.ends_with("(tier.allowed)"))
    );
    assert!(
        matches!(lines[1][..], [line] if line.starts_with("`storageGb`: ") && !line.contains("tier"))
    );
    assert_eq!(lines[2], ["`storageGb` has the wrong type: expected an integer"]);
    assert!(!texts[0].contains("basic"), "it supplies no value");
}

#[test]
fn a_correction_stays_short_however_much_fails() {
    let answer = json!({"backups": vec![json!({"days": 99}); 30_000]}).to_string();
    let (_, texts) = play(guard(), "", &[&answer, "{}"]);
    let [line] = causes(&texts[0])[..] else { panic!("{}", texts[0]) };
    assert!(
        line.starts_with(
            "`backups[0].days`, `backups[1].days`, `backups[2].days` and 29997 more: "
        )
    );
    assert!(texts[0].len() < 300);
}

#[test]
fn twelve_broken_rules_are_twelve_short_lines() {
    let rules = (0..12).fold(plumb::Rules::new(), |rules, rule| {
        rules.with(plumb::Rule::invariant(format!("rule{rule}"), |spec: &Spec| spec.tier.is_none()))
    });
    let answer = json!({"tier": "x".repeat(30_000)}).to_string();
    let (_, texts) = play(Guard::with_rules(rules), "", &[&answer, "{}"]);
    assert_eq!(causes(&texts[0]).len(), 12);
    assert!(texts[0].len() < 1000);
}

#[test]
fn a_repeated_answer_fails_closed() {
    let gold = r#"{"tier":"gold"}"#;
    for answers in [&[gold, gold][..], &[gold, "no", gold]] {
        let error = play(guard().attempts(9), "", answers).0.unwrap_err();
        assert_eq!((error.stop(), error.attempts()), (Stop::RepeatedAnswer, answers.len()));
        assert_eq!(error.violations()[0].check(), "tier.allowed");
    }
}

#[test]
fn a_failing_callback_fails_closed_and_its_error_is_kept_apart() {
    let error =
        guard().reask("zebra", "", &platform(), |it| Err(format!("400: {}", it.answer()).into()));
    let error = error.unwrap_err();
    assert_eq!((error.stop(), error.attempts()), (Stop::CallbackFailed, 1));
    assert_eq!(parse_error(&error), Some(ParseErrorKind::NoJson));
    assert_eq!(error.callback_error().unwrap().to_string(), "400: zebra");
    assert!(!format!("{error} {error:?}").contains("zebra") && error.source().is_none());
}

#[test]
fn a_refusal_ends_the_asking() {
    let first = Reply::new("no", Finish::Complete);
    let error = guard().reask(first, "", &platform(), |_| Ok(Reply::new("", Finish::Refused)));
    let error = error.unwrap_err();
    assert!(matches!(error.failure(), Failure::Refused));
    assert_eq!((error.stop(), error.attempts()), (Stop::NotAskedAgain, 2));
}

#[test]
fn typed_answers_are_compared_as_they_were_before_repair() {
    let gold =
        Spec { region: Some("us-east-1".into()), tier: Some("gold".into()), ..Spec::default() };
    let same =
        guard().reask(Typed(gold.clone()), "in Mumbai", &platform(), |it| Ok(it.answer().clone()));
    assert_eq!(same.unwrap_err().stop(), Stop::RepeatedAnswer);

    let mended = guard().reask(Typed(gold), "in Mumbai", &platform(), |it| {
        Ok(Typed(Spec { tier: None, ..it.answer().0.clone() }))
    });
    assert_eq!(verified(mended).region.as_deref(), Some("ap-south-1"));
}

#[tokio::test]
async fn the_future_can_be_spawned() {
    let task = tokio::spawn(async {
        let (guard, platform, request) = (guard(), platform(), String::from("in Mumbai"));
        let ask = |correction: plumb::Correction<String>| async move {
            tokio::task::yield_now().await;
            Ok(correction.answer().replace("gold", "basic"))
        };
        let first = r#"{"region":"x","tier":"gold"}"#.to_owned();
        guard.reask_async(first, &request, &platform, ask).await
    });
    assert_eq!(verified(task.await.unwrap()).tier.as_deref(), Some("basic"));
}

#[tokio::test]
async fn dropping_the_future_drops_the_call_and_leaves_the_guard_as_it_was() {
    let (guard, platform, call) = (guard(), platform(), Arc::new(()));
    let stuck = guard.reask_async("no", "", &platform, |_| {
        let call = Arc::clone(&call);
        async move {
            let _held = call;
            pending().await
        }
    });
    assert!(tokio::time::timeout(Duration::from_millis(1), stuck).await.is_err());
    assert_eq!(Arc::strong_count(&call), 1);
    assert!(guard.reask_async("no", "", &platform, |_| ready(Ok("{}"))).await.is_ok());
}
