//! Each promise as a property, over generated requests, vocabularies and outputs.

mod world;

use std::collections::BTreeSet;

use plumb::{Plumb, Report, Severity, Verdict, otel};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use self::world::{MARKER, Order, SECRET, World, world};

/// Each leaf of a JSON value, under its path as a finding spells it.
fn leaves(value: &Value, path: &str, into: &mut BTreeSet<(String, String)>) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                leaves(item, &format!("{path}[{index}]"), into);
            }
        }
        Value::Object(entries) => {
            for (key, item) in entries {
                let inner = match path {
                    "" => key.clone(),
                    "quotas" | "call.weights" => format!("{path}[{key}]"),
                    "vault" => "vault[*]".to_owned(),
                    _ => format!("{path}.{key}"),
                };
                leaves(item, &inner, into);
            }
        }
        leaf => drop(into.insert((path.to_owned(), leaf.to_string()))),
    }
}

fn changed_paths(before: &Order, after: &Order) -> BTreeSet<String> {
    let [before, after] = [before, after].map(|order| {
        let mut order = serde_json::to_value(order).unwrap();
        // Its keys are hidden, so its values are told apart by being one leaf.
        order["vault"] = serde_json::json!({ "all": order["vault"].to_string() });
        let mut found = BTreeSet::new();
        leaves(&order, "", &mut found);
        found
    });
    before.symmetric_difference(&after).map(|(path, _)| path.clone()).collect()
}

fn everything_shown(report: &Report) -> String {
    let attributes: Vec<_> = report.findings().flat_map(otel::attributes).collect();
    format!("{report} {report:?} {attributes:?} {}", serde_json::to_string(report).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_repair_writes_only_what_the_latest_turn_names(world in world()) {
        let (_, report) = world.run();
        for repair in report.corrections().filter(|repair| repair.check().starts_with("fidelity.region")) {
            let evidence = &world.latest[repair.evidence().unwrap()];
            let codes: Vec<_> = world.shop.places.mentions(evidence).map(|m| m.code().clone()).collect();
            prop_assert_eq!(codes, [repair.now().unwrap()]);
        }
        for flag in report.flags().filter(|flag| flag.check().starts_with("fidelity")) {
            prop_assert!(!flag.message().contains("code-"), "{}", flag);
        }
    }

    #[test]
    fn the_output_changes_exactly_where_a_correction_says(world in world()) {
        let (output, report) = world.run();
        let recorded: BTreeSet<_> = report.corrections().map(|repair| repair.path().to_string()).collect();
        prop_assert_eq!(changed_paths(&world.order, &output), recorded, "{}", report);
    }

    #[test]
    fn an_unblocked_value_passes_every_blocking_rule(world in world()) {
        let (order, report) = world.run();
        let is_sold = |tier: &String| world.shop.tiers.iter().any(|sold| sold.nfc().eq(tier.nfc()));
        let passes = order.tier.iter().all(is_sold)
            && (0.0..=1.0).contains(&order.ratio)
            && (1..=world.shop.max_gb).contains(&order.storage_gb)
            && order.replicas.iter().all(|replica| replica.nodes <= 9)
            && order.call.is_allowed()
            && !order.note.contains('!');
        prop_assert_eq!(!report.is_blocked(), passes, "{}", report);
    }

    #[test]
    fn the_same_input_gives_the_same_report(world in world()) {
        let ((output, report), (again, repeated)) = (world.run(), world.run());
        prop_assert_eq!(report, repeated);
        prop_assert_eq!(format!("{:?}", changed_paths(&output, &again)), "{}");
    }

    #[test]
    fn a_second_run_repairs_nothing(world in world()) {
        let (order, first) = world.run();
        let repaired = World { order, ..world };
        let (output, second) = repaired.run();
        prop_assert_eq!(second.corrections().count(), 0, "{}\n{}", first, second);
        prop_assert!(changed_paths(&repaired.order, &output).is_empty());
        prop_assert_eq!(first.is_blocked(), second.is_blocked());
    }

    #[test]
    fn only_a_panic_of_the_hosts_own_is_reported_and_none_escapes(world in world()) {
        let (order, report) = world.run();
        let panics = report.findings().filter(|finding| finding.message().contains("panicked"));
        let panics: Vec<_> = panics.map(|finding| (finding.check(), finding.severity())).collect();
        let expected = order.note.contains('!').then_some(("check.note", Severity::Block));
        prop_assert_eq!(panics, Vec::from_iter(expected));
    }

    #[test]
    fn the_verdict_follows_the_worst_finding(world in world()) {
        let worst = world.run().1.findings().map(|finding| finding.severity()).max();
        let verdict = world.order.clone().verify(world.request(), &world.shop);
        prop_assert!(matches!(
            (worst, verdict),
            (None | Some(Severity::Correct), Verdict::Proceed(_))
                | (Some(Severity::Flag), Verdict::Review(_))
                | (Some(Severity::Block), Verdict::Blocked(_))
        ), "{:?}", worst);
    }

    #[test]
    fn evidence_slices_the_latest_turn(world in world()) {
        for evidence in world.run().1.findings().filter_map(|finding| finding.evidence()) {
            prop_assert!(world.latest.get(evidence).is_some_and(|text| !text.is_empty()));
        }
    }

    #[test]
    fn no_value_leaks(world in world()) {
        let verdict = world.order.clone().verify(world.request(), &world.shop);
        let report = verdict.report();
        prop_assert!(!everything_shown(report).contains(SECRET), "{}", report);
        prop_assert_eq!(report.to_string().lines().count(), report.findings().len() + 1);
        if let Verdict::Blocked(error) = verdict {
            prop_assert!(!format!("{error} {error:?}").contains(MARKER), "{}", error);
        }
    }
}
