use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use plumb::Plumb;
use serde::Deserialize;

use crate::outcome::{CLEAN, lines};

#[test]
fn one_of_compares_in_nfc_and_an_empty_set_allows_nothing() {
    struct Menu {
        names: Arc<HashSet<String>>,
    }

    #[derive(Plumb)]
    #[plumb(context = Menu)]
    struct Order(#[plumb(one_of = "names")] String);

    let allows = |members: &[&str], value: &str| {
        let names = Arc::new(members.iter().map(|&name| name.to_owned()).collect());
        Order(value.into()).plumb("", &Menu { names }).is_clean()
    };
    assert!(allows(&["caf\u{e9}"], "cafe\u{301}") && allows(&["cafe\u{301}"], "caf\u{e9}"));
    assert!(allows(&["vi\u{ea}\u{323}t"], "vi\u{1ec7}t"));
    assert!(!allows(&["caf\u{e9}"], "cafe") && !allows(&["tea"], "Tea") && !allows(&[], ""));
}

#[test]
fn one_of_takes_numbers_and_enums() {
    #[derive(Plumb, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Tier {
        Basic,
        Gold,
    }

    #[derive(PartialEq)]
    enum Plain {
        A,
        B,
    }

    #[derive(Plumb)]
    struct Spec {
        #[plumb(one_of = [80, 443])]
        ports: Vec<u16>,
        #[plumb(one_of = BTreeSet::from(["basic"]))]
        tiers: [Tier; 2],
        #[plumb(one_of = [Plain::A], severity = "flag")]
        plain: Option<Plain>,
        #[plumb(one_of = [])]
        nothing: Option<String>,
    }

    let (ports, tiers) = (vec![443, 22], [Tier::Basic, Tier::Gold]);
    assert_eq!(
        lines(&Spec { ports, tiers, plain: Some(Plain::B), nothing: None }.plumb("", &())),
        ["block one_of.ports ports[1]", "block one_of.tiers tiers[1]", "flag one_of.plain plain"]
    );
}

#[test]
fn two_rules_on_one_field_have_their_own_names_and_messages() {
    #[derive(Plumb)]
    struct Spec {
        #[plumb(one_of = ["a"], one_of = ["b"], name = "tier.sold", message = "is not sold here")]
        tier: String,
    }

    let report = Spec { tier: "c".into() }.plumb("", &());
    assert_eq!(lines(&report), ["block one_of.tier tier", "block tier.sold tier"]);
    assert_eq!(report.findings().last().unwrap().message(), "is not sold here");
}

#[test]
fn a_claim_needs_a_citation_that_was_retrieved() {
    struct Retrieved {
        ids: Vec<String>,
    }

    #[derive(Plumb)]
    #[plumb(context = Retrieved)]
    struct Answer {
        #[plumb(requires_citation(field = citations), name = "cited")]
        #[plumb(requires_citation(field = citations, sources = "ids"), name = "retrieved")]
        claim: Option<&'static str>,
        citations: Vec<&'static str>,
    }

    let run = |claim, citations| {
        lines(&Answer { claim, citations }.plumb("", &Retrieved { ids: vec!["doc-1".into()] }))
    };
    assert_eq!(run(Some("it rains"), vec!["doc-1", ""]), CLEAN);
    assert_eq!(run(None, vec![]), CLEAN);
    assert_eq!(run(None, vec!["doc-2"]), CLEAN);
    assert_eq!(run(Some(" "), vec![]), CLEAN);
    assert_eq!(
        run(Some("it rains"), vec![" \u{200b}", "\u{ad}", "\u{200e}\u{2063}"]),
        ["block cited claim", "block retrieved claim"]
    );
    assert_eq!(run(Some("it rains"), vec!["doc-1", "doc-2"]), ["block retrieved claim"]);
}

#[test]
fn verbatim_looks_for_each_id_and_amount() {
    #[derive(Plumb)]
    struct Refund {
        #[plumb(verbatim)]
        orders: Vec<String>,
        #[plumb(verbatim)]
        amount: f64,
    }

    let run = |amount| {
        let orders = vec!["ORD-1".to_owned(), "ORD-12".to_owned()];
        lines(&Refund { orders, amount }.plumb("refund $1,200.50 on ORD-12.", &()))
    };
    assert_eq!(run(1200.5), ["block verbatim.orders orders[0]"]);
    assert_eq!(run(200.5), ["block verbatim.orders orders[0]", "block verbatim.amount amount"]);
}
