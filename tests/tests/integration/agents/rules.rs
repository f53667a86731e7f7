//! `consent`, `once`, `within`, and `verbatim` in a conversation.

use plumb::{Fault, Guard, Origin, Plumb, Request, Role, Rule, Rules, ToolCall};
use serde::Deserialize;

use super::shop::{GET_ORDER, ORDERS, Tool, check, findings, run, talk};
use crate::outcome::CLEAN;

const CANCEL: &str = r#"cancel {"order": "ORD-1"}"#;
const REFUND: &str = r#"refund {"order": "ORD-1", "items": ["IT-11", "IT-12"], "amount": 55.5}"#;
const AGREED: [&str; 5] =
    ["user: refund it", GET_ORDER, ORDERS, "assistant: Refund $55.50 on ORD-1?", "user: yes"];

fn after(lines: &[&'static str]) -> Vec<&'static str> {
    [&AGREED[..], lines].concat()
}

#[test]
fn an_agreed_call_passes() {
    assert_eq!(run(REFUND, &AGREED), CLEAN);
    assert_eq!(run(REFUND, &after(&[GET_ORDER, ORDERS, "assistant: One moment."])), CLEAN);
}

#[test]
fn a_yes_that_names_another_value_does_not_cover_the_proposed_one() {
    for (yes, is_covered) in [
        ("user: Yes, refund ORD-2", false),
        ("user: yes, $15", false),
        ("user: Yes, ORD-2 and ORD-1", true),
        ("user: yes, $55.50 on ORD-1", true),
        ("user: Yes. ORD-2 came today.", true),
        ("user: yes, and where is ORD-2?", true),
    ] {
        assert_eq!(run(REFUND, &[&AGREED[..4], &[yes]].concat()) == CLEAN, is_covered, "{yes}");
    }
}

#[test]
fn consent_needs_a_yes_to_the_assistant_with_no_question_since() {
    for lines in [
        &["user: cancel ORD-1"][..],
        &["user: yes, cancel ORD-1"],
        &["assistant: Cancel ORD-1?", "user: yes", "assistant: There is a fee. Still?"],
        &["user: ORD-1", "assistant: Cancel it?", "user: yes", "user: wait"],
        &["user: ORD-1", "assistant: Cancel it?", GET_ORDER, "tool: yes"],
    ] {
        assert_eq!(run(CANCEL, lines), ["flag consent.cancel"], "{lines:?}");
    }
}

#[test]
fn consent_covers_the_values_that_were_shown() {
    let asking = |question| run(CANCEL, &[GET_ORDER, ORDERS, question, "user: yes"]);
    assert_eq!(asking("assistant: Cancel ORD-2?"), ["flag consent.cancel"]);
    assert_eq!(asking("assistant: Cancel ORD-2 and ord-1?"), CLEAN);
    assert_eq!(asking("assistant: Cancel the order with IT-11 in it?"), CLEAN);

    let lowered = after(&["assistant: Sorry, only $20 can be refunded. OK?", "user: fine"]);
    assert_eq!(run(REFUND, &lowered), ["flag consent.refund"]);
}

#[test]
fn a_value_that_another_argument_holds_is_no_rival() {
    #[derive(Plumb)]
    #[plumb(consent)]
    struct Transfer {
        #[plumb(verbatim)]
        from: &'static str,
        #[plumb(verbatim)]
        to: &'static str,
    }

    let is_clean = |question| {
        let conversation = talk(&["user: ACC-1, ACC-2, ACC-3", question, "user: yes"]);
        Transfer { from: "ACC-1", to: "ACC-2" }.plumb(&conversation, &()).is_clean()
    };
    assert!(is_clean("assistant: From ACC-1 to your savings?"));
    assert!(!is_clean("assistant: From ACC-1 to ACC-3?"));
}

#[test]
fn once_flags_a_repeat_in_any_order_and_spelling() {
    for earlier in [
        r#"call: refund {"order": "ORD-1", "items": ["IT-11", "IT-12"], "amount": 55.5}"#,
        r#"call: functions.Refund {'items': ['IT-12', 'it-11'], "Order": "ORD-1", "amount": 1,}"#,
    ] {
        assert_eq!(run(REFUND, &after(&[earlier, "tool: done"])), ["flag once.refund"]);
        assert_eq!(run(REFUND, &after(&[earlier])), ["flag once.refund"]);
    }
    let other = r#"call: refund {"order": "ORD-1", "items": ["IT-11"], "amount": 55.5}"#;
    assert_eq!(run(REFUND, &after(&[other, "tool: done"])), CLEAN);
}

#[test]
fn a_failed_call_did_not_happen() {
    let again = |result| run(CANCEL, &after(&[r#"call: cancel {"order": "ORD-1"}"#, result]));
    for result in ["tool: Error: timed out", "tool: ERROR", r#"tool: {"error": {"code": 7}}"#] {
        assert_eq!(again(result), CLEAN, "{result}");
    }
    for result in ["tool: errors: none", r#"tool: {"error": null}"#, r#"tool: {"error": false}"#] {
        assert_eq!(again(result), ["flag once.cancel"], "{result}");
    }

    let mut conversation = talk(&after(&[r#"call: cancel {"order": "ORD-1"}"#, "tool: busy"]));
    conversation.mark_failed("2").unwrap();
    assert_eq!(findings(&check(CANCEL, &conversation)), CLEAN);
}

#[test]
fn a_failed_result_vouches_for_no_value() {
    let lines = [GET_ORDER, "tool: Error: no order ORD-1", "assistant: Cancel it?", "user: yes"];
    assert_eq!(run(CANCEL, &lines), ["block verbatim.order"]);
}

#[test]
fn once_compares_a_typed_value_too() {
    let conversation = talk(&after(&[r#"call: cancel {"order": "ORD-1"}"#, "tool: done"]));
    let report = Tool::Cancel { order: "ORD-1".into() }.plumb(&conversation, &());
    assert_eq!(report.flags().map(|it| it.check()).collect::<Vec<_>>(), ["once.cancel"]);
}

#[test]
fn a_struct_is_one_tool_and_need_not_be_serialisable() {
    #[derive(Deserialize)]
    struct Opaque(#[allow(dead_code)] String);

    #[derive(Plumb, Deserialize)]
    #[plumb(once)]
    struct Cancel {
        #[allow(dead_code)]
        order: Opaque,
    }

    let conversation = talk(&[r#"call: cancel {"order": "ORD-1"}"#, "tool: done"]);
    let call = ToolCall::new("Cancel", r#"{"order": "ORD-1"}"#);
    let outcome = Guard::<Cancel>::new().check(call, &conversation, &());
    assert!(matches!(outcome, Ok(plumb::Outcome::Review(_))));
    assert!(Cancel { order: Opaque("ORD-2".into()) }.plumb(&conversation, &()).is_blocked());
}

#[test]
fn within_blocks_an_item_of_another_record() {
    let refund = r#"refund {"order": "ORD-1", "items": ["IT-21"], "amount": 55.5}"#;
    assert_eq!(run(refund, &AGREED), ["block verbatim.items"]);

    let keyed = r#"tool: {"ORD-1": {"items": ["IT-11", "IT-12"]}, "ORD-2": {"items": ["IT-21"]}}"#;
    let lines = [GET_ORDER, keyed, AGREED[3], AGREED[4]];
    assert_eq!(run(REFUND, &lines), CLEAN);
    assert_eq!(run(refund, &lines), ["block verbatim.items"]);
}

#[test]
fn within_looks_in_older_records_too() {
    let status = r#"tool: {"id": "ORD-1", "status": "paid"}"#;
    assert_eq!(run(REFUND, &after(&[GET_ORDER, status])), CLEAN);
}

#[test]
fn from_can_name_one_tool() {
    let lines = [r#"call: search {"query": "x"}"#, ORDERS, AGREED[3], AGREED[4]];
    assert_eq!(run(REFUND, &lines), ["block verbatim.items"; 2]);
}

#[test]
fn verbatim_takes_what_the_user_said_yes_to() {
    let mail =
        |answer| run(r#"mail {"to": "a@x.example"}"#, &["assistant: To a@x.example?", answer]);
    assert_eq!(mail("user: yes"), CLEAN);
    assert_eq!(mail("user: who is that?"), ["block verbatim.to"]);
}

#[test]
fn verbatim_flags_a_value_that_is_refused_in_favour_of_another() {
    let mail = |turn| run(r#"mail {"to": "old@a.example"}"#, &[turn]);
    assert_eq!(mail("user: to new@a.example, not old@a.example"), ["flag verbatim.to"]);
    assert_eq!(mail("user: I don't get anything at old@a.example"), CLEAN);
    assert_eq!(mail("user: move it from old@a.example to new@a.example"), CLEAN);
}

#[test]
fn the_calls_of_one_reply_are_checked_in_order() {
    let call = r#"call: cancel {"order": "ORD-1"}"#;
    let outcomes = Guard::new().check_calls(&talk(&after(&[call, call])), &());
    let outcomes: Vec<_> = outcomes.iter().map(|(id, it)| (&**id, findings(it).join(""))).collect();
    assert_eq!(outcomes, [("2", String::new()), ("3", "flag once.cancel".into())]);
}

#[test]
fn a_check_can_ask_for_the_newest_record() {
    #[derive(Plumb)]
    struct Cancel(#[plumb(check = is_open)] &'static str);

    fn is_open(order: &str, request: &Request<'_>, _: &()) -> Option<Fault> {
        let record = request.record(order);
        record.is_none_or(|it| it["status"] != "open").then(|| Fault::block("is not open"))
    }

    let (open, shipped) =
        (r#"tool: {"id": "ORD-1", "status": "open"}"#, r#"tool: [{"id": "ORD-1"}]"#);
    let is_blocked = |lines: &[&str]| Cancel("ORD-1").plumb(&talk(lines), &()).is_blocked();
    assert!(!is_blocked(&[GET_ORDER, shipped, GET_ORDER, open]));
    assert!(is_blocked(&[GET_ORDER, open, GET_ORDER, shipped]));

    let conversation = talk(&[GET_ORDER, open]);
    let request = Request::from(&conversation);
    assert_eq!(request.calls()[0].arguments()["order"], "ORD-1");
    assert_eq!(request.result_of(&request.calls()[0]), request.results().next());
}

#[test]
fn listed_rules_find_what_derived_ones_do() {
    let (fields, is_refund) = (Tool::FIELDS.Refund, |it: &Tool| matches!(it, Tool::Refund { .. }));
    let rules = Rules::new()
        .with(Rule::verbatim_from(fields.order, [Role::User, Role::Tool]))
        .with(Rule::verbatim_within(fields.items, [Origin::tool("get_order")], fields.order))
        .with(Rule::verbatim(fields.amount))
        .with(Rule::consent("refund", is_refund))
        .with(Rule::once("refund", is_refund).by(fields.order).by(fields.items));
    let repeat = r#"call: refund {"order": "ORD-1", "items": ["IT-11", "IT-12"]}"#;
    let other = [GET_ORDER, ORDERS, "assistant: $55.50 on ORD-2?", "user: ok"];
    for lines in [&AGREED[..], &AGREED[..4], &after(&[repeat]), &other, &AGREED[3..]] {
        let (conversation, (name, arguments)) = (talk(lines), REFUND.split_once(' ').unwrap());
        let listed = Guard::with_rules(rules.clone()).check(
            ToolCall::new(name, arguments),
            &conversation,
            &(),
        );
        assert_eq!(findings(&listed), run(REFUND, lines), "{lines:?}");
    }
}
