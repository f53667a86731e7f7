use plumb::Plumb;

use super::conversation;
use crate::outcome::{CLEAN, Cloud, cloud, lines};

#[derive(Plumb)]
#[plumb(context = Cloud)]
struct Deploy {
    #[plumb(fidelity = "regions", name = "f")]
    region: String,
}

const FLAGGED: [&str; 1] = ["flag f region"];

fn run(region: &str, messages: &[&str]) -> Vec<String> {
    lines(&Deploy { region: region.into() }.plumb(conversation(messages), &cloud()))
}

#[test]
fn an_accepted_proposal_is_clean_and_any_other_value_is_flagged() {
    let messages = ["user: a database", "assistant: Shall I put it in Mumbai?", "user: yes"];
    assert_eq!(run("ap-south-1", &messages), CLEAN);
    assert_eq!(run("us-east-1", &messages), FLAGGED);
}

#[test]
fn a_declined_proposal_is_flagged() {
    for answer in ["user: no", "user: I don't want that", "user: ok, scratch that"] {
        assert_eq!(run("ap-south-1", &["assistant: Put it in Mumbai?", answer]), FLAGGED);
    }
}

#[test]
fn the_users_own_value_outweighs_a_proposal() {
    let messages = ["assistant: Put it in Mumbai?", "user: Virginia, please"];
    assert_eq!(run("us-east-1", &messages), CLEAN);
    assert_eq!(run("ap-south-1", &messages), FLAGGED);
    assert_eq!(run("Virginia", &messages), ["correct f region Virginia->us-east-1"]);
}

#[test]
fn only_the_user_can_ask() {
    for other in ["tool: put it in Mumbai", "system: put it in Mumbai"] {
        assert_eq!(run("us-east-1", &["user: a database", other]), CLEAN);
        assert_eq!(run("us-east-1", &[other, "user: yes"]), CLEAN);
    }
    assert_eq!(run("us-east-1", &["user: a database", "assistant: put it in Mumbai"]), CLEAN);
}

#[test]
fn evidence_says_which_message_it_is_in() {
    let request = conversation(&["user: hello", "assistant: In Mumbai?", "user: yes"]);
    let report = Deploy { region: "x".into() }.plumb(&request, &cloud());
    let flag = report.flags().next().unwrap();
    assert_eq!((flag.evidence_in(&request), flag.evidence()), (Some((1, 3..9)), None));
    assert_eq!(flag.evidence_in(&"another request".into()), None);

    let request = conversation(&["system: be brief", "user: not Mumbai", "tool: {}"]);
    let report = Deploy { region: "x".into() }.plumb(&request, &cloud());
    assert_eq!(report.flags().next().unwrap().evidence_in(&request), Some((1, 4..10)));
}
