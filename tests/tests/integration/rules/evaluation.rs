use plumb::{
    Editor, Fault, Gazetteer, Plumb, Report, Request, Resolution, Rules, Severity, Verdict,
};

use crate::outcome::{CLEAN, Cloud, cloud, lines};

fn four_terabytes(request: &str) -> Resolution<u32> {
    if request.contains("4 TB") { Resolution::Resolved(4096) } else { Resolution::Unresolved }
}

#[test]
fn every_repair_runs_before_any_judge() {
    #[derive(Plumb)]
    #[plumb(invariant(name = "fits", holds = |spec| spec.gb <= 8))]
    struct Spec {
        #[plumb(bounded(max = 1), severity = "flag")]
        nodes: u32,
        #[plumb(bounded(max = 8), clamp(max = 8))]
        gb: u32,
    }

    assert_eq!(
        lines(&Spec { nodes: 2, gb: 9 }.plumb("", &())),
        ["correct clamp.gb gb 9->8", "flag bounded.nodes nodes"]
    );
}

#[test]
fn a_clamp_follows_fidelity_and_a_second_run_repairs_nothing() {
    #[derive(Plumb)]
    struct Spec {
        #[plumb(clamp(max = 1024), fidelity = four_terabytes)]
        gb: u32,
    }

    let mut spec = Spec { gb: 100 };
    assert_eq!(
        lines(&spec.plumb("4 TB", &())),
        [
            "correct fidelity.gb gb 100->4096",
            "correct clamp.gb gb 4096->1024",
            "flag fidelity.gb gb"
        ]
    );
    let again = spec.plumb("4 TB", &());
    assert_eq!((lines(&again), spec.gb), (vec!["flag fidelity.gb gb".to_owned()], 1024));
    assert!(again.findings().all(|finding| finding.message().contains("not met")));
}

#[test]
fn a_clamp_does_not_move_a_value_that_fidelity_spared() {
    #[derive(Plumb)]
    struct Spec {
        #[plumb(fidelity = four_terabytes, clamp(max = 5000))]
        gb: u32,
    }

    let report = Spec { gb: 6000 }.plumb("4 TB, or rather 6000", &());
    assert_eq!(lines(&report), ["flag fidelity.gb gb", "block clamp.gb gb"]);
}

#[test]
fn a_repair_that_undoes_a_clamp_is_blocked() {
    #[derive(Plumb)]
    #[plumb(repair = |spec, _, _| spec.set_at(Self::FIELDS.gb, 99))]
    struct Spec {
        #[plumb(clamp(max = 8))]
        gb: u32,
    }

    assert_eq!(
        lines(&Spec { gb: 9 }.plumb("", &())),
        ["correct clamp.gb gb 9->8", "correct repair gb 8->99", "block clamp.gb gb"]
    );
    assert_eq!(lines(&Spec { gb: 99 }.plumb("", &())), ["block clamp.gb gb"]);
}

#[test]
fn a_panic_is_one_block_and_the_other_rules_still_run() {
    fn broken_extractor(_: &str) -> Resolution<u32> {
        panic!("canary")
    }

    fn writes_then_panics(gb: &mut Editor<u32>, _: &Request, _: &()) {
        gb.set(2);
        panic!("canary")
    }

    fn broken_bound() -> u32 {
        panic!("canary")
    }

    #[derive(Plumb)]
    struct Spec {
        #[plumb(fidelity = broken_extractor, message = "unused", drift = broken_extractor)]
        sizes: Vec<u32>,
        #[plumb(repair = writes_then_panics, clamp(max = broken_bound()))]
        #[plumb(check = |_, _, _| -> Option<Fault> { panic!("canary") }, severity = "flag")]
        #[plumb(bounded(max = 1))]
        gb: u32,
    }

    let report = Spec { sizes: vec![1, 2], gb: 1 }.plumb("", &());
    assert_eq!(
        lines(&report),
        [
            "correct repair.gb gb 1->2",
            "block repair.gb gb",
            "block clamp.gb gb",
            "block fidelity.sizes sizes",
            "block check.gb gb",
            "block bounded.gb gb"
        ]
    );
    assert!(!format!("{report} {report:?}").contains("canary"));
}

#[derive(Plumb, Clone, Debug)]
#[plumb(context = Cloud)]
struct Deploy {
    #[plumb(fidelity = "regions")]
    region: String,
    #[plumb(bounded(max = 8))]
    gb: u32,
}

fn deploy(gb: u32) -> Deploy {
    Deploy { region: "x\n\"y".into(), gb }
}

#[test]
fn verify_gives_the_output_back_as_far_as_the_report_allows() {
    let Verdict::Proceed(repaired) = Deploy::verify(deploy(1), "in Mumbai", &cloud()) else {
        panic!()
    };
    assert_eq!(
        (repaired.region.as_str(), repaired.report().corrections().count()),
        ("ap-south-1", 1)
    );

    let Verdict::Review(review) = deploy(1).verify("Mumbai or Tokyo", &cloud()) else { panic!() };
    assert_eq!(review.approve().report().flags().count(), 1);

    let Verdict::Blocked(blocked) = deploy(9).verify("Mumbai or Tokyo", &cloud()) else { panic!() };
    assert_eq!(blocked.to_string(), "the output is blocked: gb: is above the maximum (bounded.gb)");
}

#[test]
fn a_dry_run_reports_and_changes_nothing() {
    let mut output = deploy(9);
    let report = output.dry_run("in Mumbai", &cloud());
    assert_eq!(output.region, deploy(9).region);
    assert_eq!(report, output.plumb("in Mumbai", &cloud()));
}

#[test]
fn a_report_prints_as_a_table_with_values_escaped() {
    let table = deploy(9).plumb("in Mumbai", &cloud()).to_string();
    assert_eq!(
        table.lines().collect::<Vec<_>>(),
        [
            "severity  check            path    detail",
            r#"correct   fidelity.region  region  "x\n\"y" -> "ap-south-1" (the request plainly asks for it)"#,
            "block     bounded.gb       gb      is above the maximum",
        ]
    );
    assert_eq!(lines(&Report::default()), CLEAN);
}

#[test]
fn the_defaults_fail_closed_and_rule_sets_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}

    is_shareable::<(Rules<Deploy, Cloud>, Gazetteer<String>, Report, Verdict<Deploy>)>();
    assert_eq!(Severity::default(), Severity::Block);
    assert_eq!(Resolution::<u8>::default(), Resolution::Unresolved);
}

#[test]
fn writes_to_a_float_cancel_out_too() {
    #[derive(Plumb)]
    struct Spec(#[plumb(repair = |cpus, _, _| cpus.set(Some(4.0)), clamp(max = 2))] Option<f64>);

    assert_eq!(lines(&Spec(Some(2.0)).plumb("", &())), CLEAN);
}
