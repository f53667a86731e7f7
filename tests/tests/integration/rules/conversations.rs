use plumb::{Plumb, Report, Request};

use crate::outcome::{CLEAN, Cloud, cloud, lines};

#[derive(Plumb)]
#[plumb(context = Cloud)]
struct Spec {
    #[plumb(fidelity = "regions", name = "f", on_unresolved = "block")]
    #[plumb(drift = "regions")]
    region: String,
}

fn run(region: &str, turns: &[&str]) -> Report {
    let (latest, earlier) = turns.split_last().unwrap();
    Spec { region: region.into() }.plumb(Request::new(latest).earlier(earlier), &cloud())
}

#[test]
fn only_a_slip_is_repaired_after_an_earlier_turn() {
    let turns = ["in Virginia", "make it Mumbai"];
    assert_eq!(lines(&run("Mumbai", &turns)), ["correct f region Mumbai->ap-south-1"]);
    assert_eq!(lines(&run("x", &turns)), ["flag f region"]);
    assert_eq!(lines(&run("us-east-1", &turns)), ["flag f region"]);
    assert_eq!(lines(&run("ap-south-1", &turns)), CLEAN);
}

#[test]
fn an_earlier_turn_that_disagrees_flags_without_evidence() {
    let report = run("us-east-1", &["in Virginia", "in Mumbai", "with backups", "go ahead"]);
    assert_eq!(lines(&report), ["flag f region"]);
    assert_eq!(report.findings().next().unwrap().evidence(), None);
    assert_eq!(lines(&run("ap-south-1", &["anywhere but Mumbai", "go ahead"])), ["flag f region"]);
}

#[test]
fn an_earlier_turn_is_evidence() {
    assert_eq!(lines(&run("ap-south-1", &["in Virginia", "in Mumbai", "go ahead"])), CLEAN);
    assert_eq!(
        lines(&run("x", &["hello", "go ahead"])),
        ["block f region", "flag drift.region region"]
    );

    #[derive(Plumb)]
    struct Order(#[plumb(verbatim)] &'static str);

    let request = Request::new("cancel it").earlier(vec!["about ORD-7".to_owned()]);
    assert!(Order("ORD-7").plumb(&request, &()).is_clean());
    assert!(Order("ORD-8").plumb(request, &()).is_blocked());
}

#[test]
fn a_value_written_in_an_earlier_turn_is_not_overwritten() {
    let turns = ["a database in eu-north-1", "it is for our Mumbai team"];
    assert_eq!(lines(&run("eu-north-1", &turns)), ["flag f region"]);
}

#[test]
fn a_request_past_the_size_limit_gets_one_block() {
    let mut spec = Spec { region: "x".into() };
    let request = Request::new("in Mumbai").earlier(["hello"]);
    assert_eq!(lines(&spec.plumb(request.clone().max_bytes(13), &cloud())), ["block request.size"]);
    assert_eq!(lines(&spec.plumb(&" ".repeat((16 << 20) + 1), &cloud())), ["block request.size"]);
    assert_eq!(spec.region, "x");
    assert_eq!(lines(&spec.plumb(request.max_bytes(14), &cloud())), ["flag f region"]);
}
