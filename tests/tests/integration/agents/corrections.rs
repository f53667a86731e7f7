//! A stopped call costs one more turn: the model does what the correction says, and the call passes.

use plumb::Outcome;

use super::shop::{GET_ORDER, ORDERS, check, findings, talk};
use crate::outcome::CLEAN;

const REFUND: &str = r#"refund {"order": "ORD-1", "items": ["IT-11"], "amount": 20}"#;
const PROPOSAL: [&str; 2] = ["assistant: Refund $20 for IT-11 of ORD-1?", "user: yes"];

/// Stops the call after `lines`, and has a scripted model follow the advice that it is given.
fn assert_loop(lines: &[&str], cause: &str) {
    let correction = match check(REFUND, &talk(lines)) {
        Ok(Outcome::Review(review)) => review.correction(),
        Err(error) => error.correction(),
        Ok(_) => panic!("the call was not stopped"),
    };
    assert!(correction.contains(cause), "{correction}");
    assert!(!["ORD-1", "IT-11", "20"].iter().any(|value| correction.contains(value)));

    let (call, result) = (format!("call: {REFUND}"), format!("tool: {correction}"));
    let mut lines = [lines, &[&call, &result]].concat();
    if correction.contains("Look it up") {
        lines.extend([GET_ORDER, ORDERS]);
    }
    if correction.contains("ask for a yes") || correction.contains("they say yes") {
        assert_ne!(findings(&check(REFUND, &talk(&lines))), CLEAN);
        lines.extend(PROPOSAL);
    }
    assert_eq!(findings(&check(REFUND, &talk(&lines))), CLEAN, "{correction}");
}

#[test]
fn consent() {
    assert_loop(&["user: refund $20", GET_ORDER, ORDERS], "(consent.refund). Tell the user");
}

#[test]
fn consent_to_another_value() {
    let lines = ["user: refund $20", GET_ORDER, ORDERS, "assistant: $20 on ORD-2?", "user: ok"];
    assert_loop(&lines, "- `order`: is not among the values that the user said yes to");
}

#[test]
fn verbatim_from_the_user() {
    let lines = [GET_ORDER, ORDERS, "assistant: Refund it?", "user: yes"];
    assert_loop(&lines, "(verbatim.amount). Show the user this value, and ask for a yes.");
}

#[test]
fn from_a_tool() {
    assert_loop(&PROPOSAL, "- `items[0]`: was not returned by `get_order`");
}

#[test]
fn a_block_and_a_flag_cost_one_round() {
    assert_loop(&["user: refund $20"], "(consent.refund)");
}

#[test]
fn within() {
    let lines = [GET_ORDER, r#"tool: {"id": "ORD-9", "sku": "IT-11"}"#, PROPOSAL[0], PROPOSAL[1]];
    assert_loop(&lines, "needs a record that no tool has returned");
}

#[test]
fn once() {
    let call = format!("call: {REFUND}");
    let lines = [GET_ORDER, ORDERS, PROPOSAL[0], PROPOSAL[1], &call, "tool: done"];
    assert_loop(&lines, "repeats a call that has already run");
}

#[test]
fn only_a_yes_to_the_next_question_asks_for_a_repeat() {
    let call = format!("call: {REFUND}");
    let ran = [GET_ORDER, ORDERS, PROPOSAL[0], PROPOSAL[1], &call, "tool: done"];
    let Ok(Outcome::Review(review)) = check(REFUND, &talk(&ran)) else { panic!("not flagged") };
    let stop = format!("tool: {}", review.correction());
    let after = |lines: &[&str]| {
        findings(&check(REFUND, &talk(&[&ran[..], &[&call, &stop], lines].concat())))
    };

    assert_eq!(after(&["assistant: It is paid. Pay it again?", "user: hm", "user: yes"]), CLEAN);
    for lines in [
        &["assistant: Your refund is on its way.", "user: Great, thanks!"][..],
        &["assistant: Pay it again?", "user: no", "assistant: Send a receipt?", "user: yes"],
    ] {
        assert_eq!(after(lines), ["flag once.refund"], "{lines:?}");
    }
}
