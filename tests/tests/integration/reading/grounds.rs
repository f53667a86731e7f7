//! The grounds for a repair beside a plain shape, and what overrules every ground.

use plumb::{CorrectWhen, Gazetteer, Plumb, Quantity, Report, Request, Rule, Rules};

struct Cloud {
    regions: Gazetteer<&'static str>,
    sizes: Quantity,
}

fn cloud() -> Cloud {
    let terms = [("Mumbai", "ap-south-1"), ("Bombay", "ap-south-1"), ("Madrid", "eu-south-2")];
    let regions = Gazetteer::builder().terms(terms).any_of("America", ["us-east-1", "us-west-2"]);
    let sizes = Quantity::builder()
        .unit(1, ["GB"])
        .unit_either([1000, 1024], ["TB", "terabyte"])
        .unit(0.001, ["MB"]);
    Cloud { regions: regions.build().unwrap(), sizes: sizes.build().unwrap() }
}

/// The one finding, as its severity and its message.
fn said(report: &Report) -> String {
    assert!(report.findings().len() <= 1, "{report}");
    report
        .findings()
        .next()
        .map_or("clean".into(), |it| format!("{}: {}", it.severity(), it.message()))
}

macro_rules! run {
    ($field:ident: $ty:ty = $value:expr, $request:expr, $($rule:tt)*) => {{
        #[derive(Plumb)]
        #[plumb(context = Cloud)]
        struct Spec {
            #[plumb($($rule)*)]
            $field: $ty,
        }

        said(&Spec { $field: $value }.plumb($request, &cloud()))
    }};
}

fn region<'a>(value: &'static str, request: impl Into<Request<'a>>) -> String {
    run!(region: &'static str = value, request, fidelity = "regions")
}

fn size(value: u32, request: &str) -> String {
    run!(gb: u32 = value, request, fidelity = "sizes")
}

const ONLY_NAMED: &str =
    "flag: differs from a value that the request names but does not plainly ask for";
const CONFLICT: &str = "flag: the request names another value, but has this one in it too";
const UNCONFIRMED: &str =
    "flag: differs from what the request names, but the model's quote does not confirm it";

#[test]
fn each_repair_says_its_ground() {
    let named = "the Mumbai customer needs it";
    assert_eq!(region("x", "put it in Mumbai"), "correct: the request plainly asks for it");
    assert_eq!(region("x", named), ONLY_NAMED);
    assert_eq!(region("Bombay", named), "correct: held the request's term in place of its code");
    assert_eq!(
        size(2, "we need a two terabyte disk"),
        "correct: held the request's number in the wrong unit"
    );
}

#[test]
fn only_the_quantitys_own_factors_are_slips() {
    assert!(size(500_000, "a 500 GB disk").starts_with("correct"));
    assert_eq!(size(5000, "it is 500 GB and I need ten times that size"), ONLY_NAMED);
    assert_eq!(size(2, "grow it by 2 TB"), ONLY_NAMED);
}

#[test]
fn a_bound_is_no_refusal() {
    for request in ["nothing over 250 GB", "I can't do more than 250 GB", "not above 250 GB"] {
        assert_eq!([size(250, request), size(9, request)], ["clean", ONLY_NAMED], "{request}");
    }
    assert_eq!(size(250, "not 250 GB"), "flag: the request refuses a value");
}

#[test]
fn the_negation_of_a_bound_refuses_no_later_value() {
    assert_eq!(size(250, "nothing over $90 for a 250 GB disk"), "clean");
    assert_eq!(size(250, "don't move it over to 250 GB"), "flag: the request refuses a value");
}

#[test]
fn a_change_of_size_refuses_the_old_one() {
    let request = "resize it from 100 GB to 200 GB";
    assert_eq!([size(200, request), size(100, request)].map(|it| it == "clean"), [true, false]);
}

#[test]
fn a_term_that_is_another_terms_code_is_no_slip() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Ticket(#[plumb(fidelity = "regions")] &'static str);

    let regions = Gazetteer::builder().terms([("high", "P1"), ("urgent", "high")]).build().unwrap();
    let report = Ticket("high").plumb("the load is high", &Cloud { regions, ..cloud() });
    assert_eq!(said(&report), ONLY_NAMED);
}

#[test]
fn a_quote_repairs_any_request_and_nothing_else_does() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Spec {
        #[plumb(fidelity = "regions", confirmed_by = place)]
        region: &'static str,
        place: &'static str,
    }

    let run = |request, place| said(&Spec { region: "x", place }.plumb(request, &cloud()));
    let story = "Latency has been awful for weeks, so I think the Mumbai region suits us better.";
    for quote in ["Mumbai", "the mumbai region."] {
        assert_eq!(run(story, quote), "correct: the model's quote confirms what the request names");
    }
    for quote in ["", "Bombay", "in Mumbai", story] {
        assert_eq!(run(story, quote), UNCONFIRMED, "{quote}");
    }
    assert_eq!(run("Replicate the Mumbai database to Sweden", "Sweden"), UNCONFIRMED);
    assert_eq!(run("put it in Mumbai", "it"), UNCONFIRMED);
    assert_eq!(run("anywhere but Mumbai", "Mumbai"), "flag: the request refuses a value");
}

#[test]
fn correct_when_named_repairs_the_only_value_that_is_not_refused() {
    let run = |request| run!(region: &'static str = "x", request, fidelity = "regions", correct_when = "named");
    assert_eq!(
        run("the Mumbai customer needs it"),
        "correct: it is the only value that the request names"
    );
    assert!(run("not Mumbai").starts_with("flag") && run("Mumbai, Madrid").starts_with("flag"));
    for request in ["add another 100 GB", "at least 100 GB", "40 to 100 GB", "100 GB each"] {
        assert_eq!(
            run!(gb: u32 = 7, request, fidelity = "sizes", correct_when = "named"),
            ONLY_NAMED
        );
    }

    #[derive(Plumb)]
    struct Listed {
        region: &'static str,
    }

    let rule = Rule::fidelity(Listed::FIELDS.region, |cloud: &Cloud| &cloud.regions);
    let rules = Rules::new().with(rule.correct_when(CorrectWhen::Named));
    let mut listed = Listed { region: "x" };
    assert_eq!(
        rules.plumb(&mut listed, "the Mumbai customer needs it", &cloud()).corrections().count(),
        1
    );
}

#[test]
fn a_term_with_several_codes_passes_each_and_repairs_to_none() {
    assert_eq!(
        [region("us-east-1", "in America"), region("us-west-2", "in America")],
        ["clean"; 2]
    );
    assert_eq!(
        region("x", "in America"),
        "flag: is none of the values that the request's words can stand for"
    );
    assert_eq!(region("us-west-2", "not in America"), "flag: the request refuses a value");
    let list = |value| run!(regions: Vec<&'static str> = value, "in America and Madrid", fidelity = "regions");
    assert_eq!(list(vec!["eu-south-2", "us-west-2"]), "clean");
    assert_eq!(list(vec!["us-east-1", "us-west-2"]), "flag: lacks a value that the request names");
}

#[test]
fn a_value_that_the_user_named_or_wrote_in_any_turn_is_never_overwritten() {
    let run = |value, earlier| {
        let request = Request::new("send the invoice to Mumbai").earlier([earlier]);
        run!(region: &'static str = value, request, fidelity = "regions", correct_when = "named")
    };
    assert_eq!(run("eu-south-2", "deploy to Madrid"), CONFLICT);
    assert_eq!(run("eu-north-1", "deploy to eu-north-1"), CONFLICT);
    assert!(run("eu-south-2", "do not deploy to Madrid").starts_with("correct"));
    assert!(run("eu-north-1", "do not deploy to eu-north-1").starts_with("correct"));
}

#[test]
fn an_amount_that_is_a_change_or_anothers_is_left_alone() {
    struct Host {
        amounts: Quantity,
    }

    #[derive(Plumb)]
    #[plumb(context = Host)]
    struct Setting(#[plumb(fidelity = "amounts")] u32);

    let host = Host {
        amounts: Quantity::builder().unit(1, ["%", "degree", "$", "checked bag"]).build().unwrap(),
    };
    for (request, right) in [
        ("turn the volume up 10%", 60),
        ("turn the heat up 2 degrees", 60),
        ("Refund A-17 and charge me $500 for the new one", 30),
        ("I'd like 2 checked bags added.", 3),
    ] {
        assert_eq!(said(&Setting(right).plumb(request, &host)), ONLY_NAMED, "{request}");
    }
    assert!(said(&Setting(60).plumb("set the lamp to 40%", &host)).starts_with("correct"));
}
