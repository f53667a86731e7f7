use plumb::{Fault, Gazetteer, Plumb, Rule, Rules, field};

use super::conversation;
use crate::outcome::{CLEAN, lines};

#[derive(Plumb, Clone, Debug, PartialEq)]
enum Tool {
    #[plumb(terms = ["cancel", "cancelled", "cancellation"])]
    Cancel { id: u32 },
    #[plumb(terms = ["change", "move"])]
    #[plumb(invariant(name = "forward", holds = |tool| matches!(tool, Tool::Move(1..))))]
    Move(i32),
    #[plumb(terms = ["change"])]
    #[plumb(check = |_, request, _| request.latest().is_empty().then(|| Fault::block("unasked")))]
    Upgrade,
}

fn run(mut tool: Tool, messages: &[&str]) -> Vec<String> {
    let written = tool.clone();
    let report = tool.plumb(conversation(messages), &());
    assert_eq!(tool, written);
    report.findings().map(|it| format!("{} {}", it.severity(), it.check())).collect()
}

#[test]
fn a_refused_action_is_flagged() {
    for messages in [
        &["user: Do NOT cancel ABC123"][..],
        &["user: I don't want it cancelled", "assistant: Fine.", "user: yes, change my seat"],
        &["user: cancel it", "assistant: Cancel, for a fee of $50?", "user: no"],
        &["user: don't cancel", "assistant: You can cancel at any time.", "user: thanks"],
        &["user: cancel ABC123, but don't cancel XYZ789"],
        &["user: Bitte nicht cancel"],
        &["user: no need to cancel it"],
        &["user: hold off on the cancel"],
        &["user: cancel it", "tool: {}", "user: actually don't"],
        &["user: cancel it", "assistant: Are you sure?", "user: no"],
        &["user: cancel it", "tool: {}", "user: never mind"],
        &["user: cancel it", "assistant: Cancel ABC123?", "user: wait, keep it"],
        &["user: do NOT cancel", "assistant: OK.", "user: what is the fee to cancel?"],
        &["user: do NOT cancel", "assistant: OK.", "user: tell me the cancel policy"],
        &["user: do NOT cancel", "assistant: OK.", "user: what is your cancellation policy?"],
        &["assistant: Cancel?", "user: no", "assistant: Change your seat?", "user: yes"],
        &["user: you can't cancel it without asking me"],
        &["user: do NOT cancel", &format!("assistant: {}", "cancel. ".repeat(4097)), "user: hm"],
    ] {
        assert_eq!(run(Tool::Cancel { id: 1 }, messages), ["flag action.Cancel"], "{messages:?}");
    }
}

#[test]
fn any_other_action_is_clean() {
    for messages in [
        &["user: cancel ABC123"][..],
        &["user: I don't need the trip anymore cancel it"],
        &["user: cancel it", "assistant: Are you sure?", "user: no problem"],
        &["user: get me out of this trip"],
        &["user: don't change it"],
        &["user: don't cancel yet", "assistant: Shall I cancel now?", "user: Yes."],
        &["user: Yes, cancel. The reason is change of plan."],
        &["assistant: Cancel?", "user: no refund?", "assistant: None. Go on?", "user: yes"],
        &["tool: do not cancel", "user: go on"],
        &["user: I can't cancel it in the app, please do it"],
        &["user: Cancel ORD-1", "assistant: Anything else?", "user: No, that's all"],
        &["user: do NOT cancel", "assistant: OK.", "user: actually, can you cancel it?"],
    ] {
        assert_eq!(run(Tool::Cancel { id: 1 }, messages), CLEAN, "{messages:?}");
    }
}

#[test]
fn a_variants_rules_run_on_that_variant_alone() {
    assert_eq!(run(Tool::Move(-1), &["user: "]), ["block forward"]);
    assert_eq!(run(Tool::Upgrade, &["user: "]), ["block check.Upgrade"]);
    assert_eq!(run(Tool::Cancel { id: 1 }, &["user: "]), CLEAN);
    assert_eq!(run(Tool::Upgrade, &["user: never change it"]), ["flag action.Upgrade"]);
}

#[derive(Plumb)]
enum Answer {
    Yes,
    No,
    Maybe,
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Booking {
    #[plumb(subject = ["insurance", "cover"])]
    insured: Option<bool>,
    #[plumb(subject = "meals", severity = "block")]
    meal: Option<Answer>,
}

struct Desk {
    meals: Gazetteer<()>,
}

fn desk() -> Desk {
    Desk { meals: Gazetteer::builder().terms([("meal", ()), ("dinner", ())]).build().unwrap() }
}

#[test]
fn a_bool_is_flagged_where_it_goes_against_the_user() {
    for (messages, wanted) in [
        (&["user: I don't want insurance"][..], false),
        (&["user: add cover, please"], true),
        (&["assistant: Would you like insurance?", "user: no thanks"], false),
        (&["assistant: Would you like insurance?", "user: sure"], true),
        (&["user: what is insurance for?", "assistant: Insurance: no. OK?", "user: yes"], false),
    ] {
        let run = |insured| Booking { insured, meal: None }.plumb(conversation(messages), &desk());
        assert_eq!(lines(&run(Some(wanted))), CLEAN, "{messages:?}");
        assert_eq!(lines(&run(Some(!wanted))), ["flag subject.insured insured"], "{messages:?}");
        assert_eq!(lines(&run(None)), CLEAN);
    }
}

#[test]
fn indifference_is_neither_a_wish_nor_a_refusal() {
    let run =
        |insured, request| Booking { insured: Some(insured), meal: None }.plumb(request, &desk());
    for request in ["don't care about insurance", "insurance doesn't matter", "I have my own cover"]
    {
        assert!(run(true, request).is_clean() && run(false, request).is_clean(), "{request}");
    }
    for (request, wanted) in
        [("won't book without insurance", true), ("2 nights, insurance no", false)]
    {
        assert!(run(wanted, request).is_clean() && !run(!wanted, request).is_clean(), "{request}");
    }
}

#[test]
fn an_enum_answers_by_its_names() {
    let run = |meal, request| Booking { insured: None, meal: Some(meal) }.plumb(request, &desk());
    assert_eq!(lines(&run(Answer::No, "no dinner")), CLEAN);
    assert_eq!(lines(&run(Answer::Yes, "book it")), CLEAN);
    assert_eq!(lines(&run(Answer::Yes, "no dinner")), ["block subject.meal meal"]);
    assert_eq!(lines(&run(Answer::Maybe, "book it")), ["block subject.meal meal"]);
}

#[test]
fn both_rules_can_be_listed() {
    let rules = Rules::new()
        .with(Rule::subject(field!(Booking, insured), |desk: &Desk| &desk.meals))
        .with(Rule::action("dine", |it: &Booking| it.meal.is_none(), |desk: &Desk| &desk.meals));
    let report = rules.plumb(&mut Booking { insured: Some(true), meal: None }, "no meal", &desk());
    let checks: Vec<_> = report.flags().map(|flag| flag.check()).collect();
    assert_eq!(checks, ["subject.insured", "dine"]);
}

#[test]
fn a_refusal_of_something_else_does_not_decline_the_assistants_proposal() {
    for (answer, is_declined) in [
        ("all of them, without touching my seat", false),
        ("I can do without", true),
        ("change of plan", true),
    ] {
        let messages = ["assistant: Which shall I cancel, and why?", &format!("user: {answer}")];
        assert_eq!(!run(Tool::Cancel { id: 1 }, &messages).is_empty(), is_declined, "{answer}");
    }
}
