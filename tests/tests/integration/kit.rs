//! Each kind of bad rule set, and of bad case, fails the test kit.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use plumb::testing::{self, Case, Coverage, Expected};
use plumb::{Fault, Plumb, Rule, Rules};

#[derive(Plumb, Clone, Debug, PartialEq)]
struct Disk {
    #[plumb(clamp(max = 8))]
    gb: u32,
    #[plumb(nested)]
    spare: Option<Spare>,
}

#[derive(Plumb, Clone, Debug, PartialEq)]
struct Spare(#[plumb(bounded(max = 1), name = "spare.ratio")] f64);

fn disk(gb: u32) -> Disk {
    Disk { gb, spare: None }
}

fn clamped() -> Case<'static, Disk> {
    Case::new("clamped", "", disk(9)).output(disk(8))
}

fn repair() -> Expected {
    Expected::corrected("clamp.gb", "gb", 9, 8)
}

fn failure<T>(test: impl FnOnce() -> T) -> String {
    let payload = panic::catch_unwind(AssertUnwindSafe(test)).err().expect("the kit should fail");
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap().to_owned()
}

#[track_caller]
fn assert_fails(case: Case<'static, Disk>, reason: &str) {
    let message = failure(|| testing::run(&(), [case]));
    assert!(message.contains(reason), "{message}");
}

#[test]
fn a_failure_shows_what_was_expected_and_what_happened() {
    let wrong = clamped().output(disk(7)).finding(Expected::corrected("clamp.gb", "gb", 9, 7));
    let message = failure(|| testing::run(&(), [clamped().finding(repair()), wrong]));
    let expected = r#"1 of 2 cases failed

case "clamped":
  expected, but not found: correct clamp.gb at gb: "9" -> "7"
  found, but not expected: correct clamp.gb at gb: "9" -> "8" (lowered to the maximum)
  the output differs:
    Disk {
  -     gb: 7,
  +     gb: 8,
        spare: None,
    }
  (- expected, + actual)
"#;
    assert_eq!(message, expected);
}

#[test]
fn anything_undeclared_or_misdeclared_fails() {
    assert_fails(clamped(), "found, but not expected");
    assert_fails(Case::new("", "", disk(9)).finding(repair()), "the output differs");
    assert_fails(clamped().finding(repair()).finding(repair()), "expected, but not found");
    for wrong in [
        Expected::corrected("clamp", "gb", 9, 8),
        Expected::corrected("clamp.gb", "", 9, 8),
        Expected::corrected_in_secret("clamp.gb", "gb"),
        Expected::flagged("clamp.gb", "gb"),
    ] {
        assert_fails(clamped().finding(wrong), "expected, but not found");
    }
    assert_fails(clamped().finding(repair().message_contains("minimum")), "should contain");
    assert_fails(clamped().finding(repair().message_omits("maximum")), "should omit");
    assert!(failure(|| testing::run::<Disk, ()>(&(), [])).contains("no cases"));
}

#[test]
fn a_repair_that_never_settles_fails() {
    let doubling = Rule::repair(Disk::FIELDS.gb, |gb, _, _| gb.set(**gb * 2));
    let case = Case::new("", "", disk(1)).output(disk(2)).rules(Rules::new().with(doubling));
    assert_fails(case.finding(Expected::corrected("repair.gb", "gb", 1, 2)), "not idempotent");
}

#[test]
fn a_rule_that_changes_its_mind_fails() {
    let has_run = AtomicBool::new(false);
    let fickle = Rule::check(Disk::FIELDS.gb, move |_, _, _| {
        has_run.swap(true, Ordering::Relaxed).then(|| Fault::flag("now it matters"))
    });
    assert_fails(Case::new("", "", disk(1)).rules(Rules::new().with(fickle)), "not deterministic");
}

#[test]
fn a_write_behind_the_editors_back_fails() {
    #[derive(Plumb, Clone, Debug, PartialEq)]
    struct Sly(#[plumb(check = |cell, _, _| { cell.set(0); None })] Cell<u8>);

    let message = failure(|| testing::run(&(), [Case::new("", "", Sly(Cell::new(1)))]));
    assert!(message.contains("the output differs"), "{message}");
}

fn coverage_without_the_nested_rule() -> Coverage {
    testing::run(&(), [clamped().finding(repair().message_contains("maximum").message_omits("9"))])
}

#[test]
fn coverage_fails_on_dead_rules_and_stale_exemptions() {
    let coverage = coverage_without_the_nested_rule();
    coverage.assert_all_fired_except(["spare.ratio"]);
    assert!(failure(|| coverage.assert_all_fired()).contains("`spare.ratio` never fired"));
    let except = |rule| failure(|| coverage.assert_all_fired_except(["spare.ratio", rule]));
    assert!(except("clamp.gb").contains("`clamp.gb` is exempt, but fired"));
    assert!(except("clamp.mb").contains("`clamp.mb` is exempt, but is no rule"));
}

#[test]
fn coverage_spans_the_rule_sets_that_cases_bring() {
    let with_nan = Disk { gb: 1, spare: Some(Spare(f64::NAN)) };
    let own = Rules::new().with(Rule::invariant("tenant.any", |_| true));
    let cases = [
        clamped().finding(repair()),
        Case::new("", "", with_nan).finding(Expected::blocked("spare.ratio", "spare")),
        Case::new("", "", disk(9)).rules(own),
    ];
    testing::run(&(), cases).assert_all_fired_except(["tenant.any"]);
}

#[test]
fn a_failure_shows_no_sensitive_value() {
    #[derive(Plumb, Clone, Debug, PartialEq)]
    struct Card(#[plumb(sensitive, clamp(max = 5000))] u32);

    let cases = [Case::new("is left alone", "", Card(7391))];
    let failure = panic::catch_unwind(AssertUnwindSafe(|| testing::run(&(), cases)));
    let message = *failure.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("the output differs"), "{message}");
    assert!(!message.contains("7391") && !message.contains("5000"), "{message}");
}
