//! What counts as a yes.

use plumb::{Message, Plumb, Request};

#[derive(Plumb)]
#[plumb(consent)]
struct Act;

fn is_yes(answer: Message<'_>) -> bool {
    Act.plumb(Request::conversation([Message::assistant("Shall I?"), answer]), &()).is_clean()
}

#[track_caller]
fn assert_all(expected: bool, answers: &[&str]) {
    let misses: Vec<_> =
        answers.iter().filter(|it| is_yes(Message::user(it)) != expected).collect();
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn a_yes_in_any_of_its_forms() {
    assert_all(
        true,
        &[
            "yes",
            "ＹＥＳ!!",
            "y",
            "👍🏽",
            "ok cancel it",
            "That all looks in order.",
            "no problem, go for it",
            "I don't see why not",
            "Thanks for checking. Yes, I approve.",
            "Yes, please make it.",
            "ja, bitte",
            "d’accord",
            "sí, adelante",
            "да, давай",
            "はい、お願いします",
            "好的",
            "네",
            "نعم",
        ],
    );
}

#[test]
fn a_new_subject_does_not_spoil_it() {
    assert_all(
        true,
        &[
            "yes, and what do I owe?",
            "Yes what is the total?",
            "Correct. When will it start?",
            "Go ahead. Also tell me if the other one has shipped",
            "Yes.\n\n- Order: ORD-1\n- Insurance: no\n- No changes to the address",
        ],
    );
}

#[test]
fn a_doubt_before_or_a_turn_after_spoils_it() {
    assert_all(
        false,
        &[
            "yeah no",
            "yes, but make it 35",
            "Yes. Actually, make it 35.",
            "yes, can you make it 35?",
            "Absolutely not",
            "go ahead if it is free",
            "ok, later",
            "ok let me check with my wife",
            "maybe yes",
            "I can't say yes",
            "No. That's fine.",
            "Yes. Thank you so much. Wait!",
            "ja, aber nur die Hälfte",
            "不好",
        ],
    );
}

#[test]
fn anything_else_is_no_yes() {
    assert_all(
        false,
        &[
            "",
            "hmm",
            "thanks",
            "good morning",
            "is it ok?",
            "yes?",
            "how do I proceed",
            "the fine was $50",
            "cancel ORD-1",
            "tú y yo",
            &format!("yes {}", "and so on ".repeat(500)),
        ],
    );
}

#[test]
fn a_mark_outranks_the_table() {
    assert!(is_yes(Message::user("[button]").agrees(true)));
    assert!(!is_yes(Message::user("yes").agrees(false)));
    assert!(!is_yes(Message::tool("yes").agrees(true)));
}

#[test]
fn taking_up_the_verb_of_the_offer_is_a_yes() {
    for (offer, reply, is_yes) in [
        ("That comes to $20. Should I issue it?", "Issue it. When will he see it?", true),
        ("Shall I refund that?", "Refund it, please", true),
        ("Would you like me to email the ledger?", "email away", true),
        ("I can explain the fee before I send it.", "explain please", false),
        ("Shall I send it? If not, I can cancel it.", "Cancel it", false),
        ("Shall I send it? Should I cancel it instead?", "Cancel it", false),
        ("Do you want me to cancel it?", "Cancel", true),
        ("Shall I refund that?", "Refund the other one", false),
        ("Shall I refund that?", "Don't refund it", false),
        ("Shall I refund that?", "Refund it?", false),
        ("Shall I refund that?", "Refund it later", false),
        ("Shall I refund that?", "Refund it, but only half", false),
        ("Shall I keep it or cancel it?", "Keep it", false),
        ("I can keep the booking. Shall I cancel it?", "Keep it", false),
        ("I can keep the booking. Cancel it anyway?", "Keep it", false),
        ("Which one should I cancel?", "Cancel it", false),
    ] {
        let request = Request::conversation([Message::assistant(offer), Message::user(reply)]);
        assert_eq!(Act.plumb(request, &()).is_clean(), is_yes, "{offer} {reply}");
    }
}

#[test]
fn a_statement_that_ends_in_a_contrast_spoils_the_yes_before_it() {
    assert_all(true, &["That's right. When is it though?"]);
    assert_all(
        false,
        &["Looks good. I need a sign-off first though.", "Ok. Send it to Bo instead"],
    );
}

#[test]
fn a_yes_to_anything_else_agrees_to_nothing() {
    for (question, is_yes) in [
        ("Your visit is on Friday. Anything else?", false),
        ("That is done. Is there anything else I can help you with?", false),
        ("Shall I refund it? Is there anything else?", true),
        ("Shall I proceed, or is there anything else to change?", true),
        ("Say yes to confirm, and tell me if you need anything else.", true),
    ] {
        let turn = Message::user("Yes, please cancel it");
        let request = Request::conversation([Message::assistant(question), turn]);
        assert_eq!(Act.plumb(request, &()).is_clean(), is_yes, "{question}");
    }
}

#[test]
fn a_delay_after_an_acknowledgement_is_no_yes() {
    assert_all(
        false,
        &["Okay, I'll get back to you", "OK, I'll let you know", "Okay, I will ask my wife"],
    );
    assert_all(false, &["Right, I need to ask my boss first"]);
}
