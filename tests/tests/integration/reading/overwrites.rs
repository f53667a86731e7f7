//! Right values that differ from what the request names, and must be left as they are.

use plumb::{Decimal, Editor, Gazetteer, Guard, Message, Outcome, Plumb, Quantity, Request, Typed};

use super::{FLAGGED, known, outcome};
use crate::outcome::{CLEAN, lines};

struct Desk {
    names: Gazetteer<&'static str>,
    other_names: Gazetteer<&'static str>,
    dollars: Quantity,
}

fn desk() -> Desk {
    let names = || {
        let terms = [("Oslo", "OSL"), ("Madrid", "MAD"), ("ORD-1", "ORD-1"), ("ORD-2", "ORD-2")];
        Gazetteer::builder().terms(terms).build().unwrap()
    };
    let dollars = Quantity::builder().unit(1, ["$"]).unit(0.01, ["cents"]).build().unwrap();
    Desk { names: names(), other_names: names(), dollars }
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Named(#[plumb(fidelity = "names", name = "f")] &'static str);

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Refund(#[plumb(fidelity = "dollars", name = "f")] Decimal);

fn answering<'a>(first: &'a str, question: &'a str, answer: &'a str) -> Request<'a> {
    Request::conversation([
        Message::user(first),
        Message::assistant(question),
        Message::user(answer),
    ])
}

#[test]
fn an_answer_to_another_question_repairs_nothing() {
    let request = answering("Cancel one of them", "Which do you want to keep?", "ORD-2");
    assert_eq!(lines(&Named("ORD-1").plumb(request, &desk())), ["flag f"]);

    let question = "You paid $79.94. What was advertised?";
    let request = answering("Refund the difference", question, "$69.94");
    assert_eq!(lines(&Refund(10.into()).plumb(request, &desk())), ["flag f"]);
}

#[test]
fn no_shape_repairs_after_a_tool_has_spoken() {
    let result = Message::tool(r#"{"alt": "Troms\u00f8"}"#);
    let request = Request::conversation([Message::user("Deploy to Oslo"), result]);
    assert_eq!(lines(&Named("Tromsø").plumb(request, &desk())), ["flag f"]);
}

#[test]
fn a_system_prompt_makes_no_conversation() {
    let request = Request::conversation([Message::system("Be brief"), Message::user("to Oslo")]);
    assert_eq!(lines(&Named("x").plumb(request, &desk())), ["correct f x->OSL"]);
}

#[test]
fn a_slip_is_repaired_in_a_conversation() {
    let request = answering("Refund it", "How much?", "950 cents");
    assert_eq!(lines(&Refund(950.into()).plumb(request, &desk())), ["correct f 950->9.5"]);
}

#[test]
fn a_quote_repairs_a_term_until_a_message_follows_the_user() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Quoted {
        quote: &'static str,
        #[plumb(fidelity = "names", confirmed_by = quote, name = "f")]
        city: &'static str,
    }

    let run = |request| lines(&Quoted { quote: "Oslo", city: "x" }.plumb(request, &desk()));
    let mut messages = vec![Message::assistant("Where to?"), Message::user("I guess Oslo")];
    assert_eq!(run(Request::conversation(messages.clone())), ["correct f city x->OSL"]);
    messages.push(Message::tool("The airport is closed"));
    assert_eq!(run(Request::conversation(messages)), ["flag f city"]);
}

#[test]
fn a_quote_is_no_ground_for_an_amount() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Quoted {
        quote: &'static str,
        #[plumb(fidelity = "dollars", confirmed_by = quote, name = "f")]
        sum: u32,
    }

    let report =
        Quoted { quote: "$9", sum: 27 }.plumb("Refund three months of my $9 plan", &desk());
    assert_eq!(lines(&report), ["flag f sum"]);
}

#[test]
fn a_term_in_another_role_is_only_named() {
    for (term, request) in [
        ("Italian", "Order burritos for my Italian class"),
        ("wire", "Pay for the wire with coins"),
        ("bathroom", "The bathroom is fine as it is. It's the corridor that's dark"),
    ] {
        assert_eq!(outcome(&known(&[term]), request, "right"), FLAGGED, "{request}");
    }
}

#[test]
fn words_that_another_fields_extractor_reads_repair_nothing() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Trip {
        #[plumb(fidelity = "names", name = "f")]
        origin: &'static str,
        #[plumb(fidelity = "other_names", name = "f")]
        destination: &'static str,
    }

    let run =
        |destination| lines(&Trip { origin: "BGO", destination }.plumb("fly me to Oslo", &desk()));
    assert_eq!(run("OSL"), ["flag f origin"]);
    assert_eq!(run("x"), ["flag f origin", "flag f destination"]);
}

#[test]
fn cues_tell_apart_the_fields_of_two_extractors() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Trip {
        #[plumb(fidelity = "names", introduced_by = ["from"], name = "f")]
        origin: &'static str,
        #[plumb(fidelity = "other_names", introduced_by = ["to"], name = "f")]
        destination: &'static str,
    }

    let mut trip = Trip { origin: "BGO", destination: "x" };
    assert_eq!(lines(&trip.plumb("fly me to Oslo", &desk())), ["correct f destination x->OSL"]);
}

#[derive(Plumb, Clone, Debug, PartialEq)]
#[plumb(context = Desk)]
struct Disk {
    #[plumb(fidelity = "names", name = "f")]
    city: &'static str,
    #[plumb(clamp(max = 10), name = "c")]
    sizes: Vec<f64>,
    #[plumb(repair = lowercase, name = "r")]
    label: String,
}

fn lowercase(label: &mut Editor<'_, String>, _: &Request<'_>, _: &Desk) {
    label.set(label.to_lowercase());
}

#[test]
fn without_repairs_each_repair_is_one_flag() {
    let guard = Guard::new().without_repairs();
    let disk = Disk { city: "x", sizes: vec![1.0, 11.0], label: "Logs".into() };
    let Ok(Outcome::Review(review)) = guard.check(Typed(disk.clone()), "in Oslo", &desk()) else {
        panic!("expected a review");
    };
    assert_eq!(lines(review.report()), ["flag f city", "flag c sizes[1]", "flag r label"]);
    assert_eq!(*review.value(), disk);

    let right = Disk { city: "OSL", sizes: vec![], label: "logs".into() };
    let Ok(Outcome::Proceed(passed)) = guard.check(Typed(right.clone()), "in Oslo", &desk()) else {
        panic!("expected a pass");
    };
    assert_eq!(lines(passed.report()), CLEAN);

    let unrepairable = Disk { sizes: vec![f64::NAN], ..right };
    assert!(guard.check(Typed(unrepairable), "in Oslo", &desk()).is_err());
}
