use std::cell::Cell;

use plumb::{Gazetteer, Plumb, Resolution};

use crate::outcome::{CLEAN, Cloud, cloud, lines};

#[derive(Plumb)]
#[plumb(context = Cloud)]
struct Spread {
    #[plumb(fidelity = "regions", name = "f")]
    regions: Vec<&'static str>,
}

fn run(regions: &[&'static str], request: &str) -> Vec<String> {
    lines(&Spread { regions: regions.to_vec() }.plumb(request, &cloud()))
}

#[test]
fn a_list_that_agrees_as_a_set_is_clean() {
    assert_eq!(run(&["ap-northeast-1", "ap-south-1"], "in Mumbai and Tokyo"), CLEAN);
    assert_eq!(run(&["ap-south-1", "ap-south-1"], "two in Mumbai"), CLEAN);
    assert_eq!(run(&["x", "y"], "anywhere"), CLEAN);
}

#[test]
fn a_list_that_disagrees_is_flagged_and_left() {
    assert_eq!(run(&["ap-south-1", "us-east-1"], "in Mumbai and Tokyo"), ["flag f regions[1]"]);
    assert_eq!(run(&["ap-south-1", "us-east-1"], "one in Mumbai"), ["flag f regions[1]"]);
    assert_eq!(run(&["ap-south-1", "ap-south-1"], "in Mumbai and Tokyo"), ["flag f regions"]);
    assert_eq!(run(&["ap-south-1"], "in Mumbai and Tokyo"), ["flag f regions[0]"]);
    assert_eq!(run(&[], "in Mumbai"), ["flag f regions"]);
}

#[test]
fn doubt_about_a_list_is_one_flag() {
    assert_eq!(run(&["ap-south-1", "ap-northeast-1"], "Mumbai or Tokyo"), ["flag f regions"]);
    assert_eq!(run(&["ap-south-1", "x"], "anywhere but Mumbai"), ["flag f regions"]);
}

#[test]
fn the_only_item_of_a_list_is_repaired() {
    assert_eq!(run(&["x"], "in Mumbai"), ["correct f regions[0] x->ap-south-1"]);
}

#[test]
fn the_variants_of_a_list_of_calls_share_one_set() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    enum Call {
        Create(#[plumb(fidelity = "regions")] &'static str),
        Scale(#[plumb(fidelity = "regions")] &'static str),
        Notify,
    }

    let request = "create one in Mumbai and scale the one in Tokyo";
    let mut calls = [Call::Create("ap-south-1"), Call::Scale("ap-northeast-1")];
    assert_eq!(lines(&calls.plumb(request, &cloud())), CLEAN);
    let mut calls = [Call::Create("x"), Call::Notify];
    assert_eq!(lines(&calls.plumb("in Mumbai", &cloud())), ["flag fidelity.0 [0].Create"]);
}

#[test]
fn a_thousand_items_and_two_rules_share_one_scan() {
    struct Counting<'a> {
        read: &'a dyn Fn(&str) -> Resolution<String>,
    }

    #[derive(Plumb)]
    #[plumb(context = Counting<'_>)]
    struct Item {
        #[plumb(fidelity = "read", drift = "read")]
        zone: String,
    }

    let scans = Cell::new(0);
    let read = |_: &str| {
        scans.set(scans.get() + 1);
        Resolution::Resolved("a".to_owned())
    };
    let mut items: Vec<_> = (0..1000).map(|_| Item { zone: "a".into() }).collect();
    assert!(items.plumb("", &Counting { read: &read }).is_clean());
    assert_eq!(scans.get(), 1);
}

#[test]
fn empty_items_follow_on_missing_and_a_list_shows_no_evidence() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Site(#[plumb(fidelity = "regions", on_missing = "block", sensitive)] Option<String>);

    let run = |request| [Site(None), Site(None)].plumb(request, &cloud());
    assert_eq!(lines(&run("in Mumbai")), ["block fidelity.0"]);
    let evidence: Vec<_> = run("not in Mumbai").findings().map(|flag| flag.evidence()).collect();
    assert_eq!(evidence, [None]);
}

#[test]
fn inner_lists_and_options_are_tallied_with_the_outermost() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Groups(#[plumb(fidelity = "regions")] Vec<Vec<Option<&'static str>>>);

    let mut groups = Groups(vec![vec![Some("ap-south-1"), None], vec![Some("ap-northeast-1")]]);
    assert_eq!(lines(&groups.plumb("in Mumbai and Tokyo", &cloud())), CLEAN);
}

#[test]
fn a_request_may_name_a_hundred_values() {
    struct Stock {
        parts: Gazetteer<usize>,
    }

    #[derive(Plumb)]
    #[plumb(context = Stock)]
    struct Order(#[plumb(fidelity = "parts")] Vec<usize>);

    let names: Vec<_> = (0..100).map(|part| format!("part{part}")).collect();
    let stock = Stock { parts: Gazetteer::builder().terms(names.iter().zip(0..)).build().unwrap() };
    let request = format!("send {}", names.join(", "));
    assert_eq!(lines(&Order((0..100).collect()).plumb(&request, &stock)), CLEAN);
    assert_eq!(lines(&Order((0..99).collect()).plumb(&request, &stock)), ["flag fidelity.0"]);
}

#[test]
fn two_fields_of_an_item_must_pair_values_as_the_request_does() {
    struct Names {
        regions: Gazetteer<&'static str>,
        tiers: Gazetteer<&'static str>,
    }

    #[derive(Plumb)]
    #[plumb(context = Names)]
    struct Node {
        #[plumb(fidelity = "regions")]
        region: &'static str,
        #[plumb(fidelity = "tiers")]
        tier: &'static str,
    }

    let same =
        |terms: [&'static str; 2]| Gazetteer::builder().terms(terms.map(|it| (it, it))).build();
    let names = Names {
        regions: same(["oslo", "madrid"]).unwrap(),
        tiers: same(["gold", "basic"]).unwrap(),
    };
    let is_clean = |nodes: [(&'static str, &'static str); 2]| {
        let mut nodes = nodes.map(|(region, tier)| Node { region, tier });
        nodes.plumb("gold in Oslo and basic in Madrid", &names).is_clean()
    };
    assert!(is_clean([("oslo", "gold"), ("madrid", "basic")]));
    assert!(is_clean([("madrid", "basic"), ("oslo", "gold")]));
    assert!(!is_clean([("oslo", "basic"), ("madrid", "gold")]));
}
