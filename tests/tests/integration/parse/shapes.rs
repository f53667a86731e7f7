//! Large and awkward answers. A search that is not linear would not finish.

use std::collections::HashMap;

use plumb::ParseErrorKind as Kind;
use serde_json::Value;

use super::buffered::{Action, Shape};
use super::{Disk, error, kind};

const MANY: usize = 20_000;

fn joined(item: impl Fn(usize) -> String) -> String {
    (0..MANY).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn runs_of_one_thing() {
    for (unit, want) in [
        ("{", Kind::Truncated),
        ("}", Kind::Malformed),
        ("[", Kind::TooDeep),
        (r#"{"a":"#, Kind::TooDeep),
        ("{}", Kind::SeveralCandidates),
        ("{x ", Kind::Truncated),
        ("{x}", Kind::NoJson),
        ("<a>\n", Kind::Empty),
        ("['\n', ", Kind::TooDeep),
        ("wait, ", Kind::NoJson),
        ("a [1] ", Kind::NoJson),
        ("```\n{}\n```\n", Kind::SeveralCandidates),
        ("```\"\n", Kind::SeveralCandidates),
        ("<think>", Kind::Truncated),
        ("</think>", Kind::Empty),
        ("<a", Kind::NoJson),
    ] {
        assert_eq!(kind::<Disk>(&unit.repeat(10 * MANY)), want, "{unit}");
    }
}

#[test]
fn many_keys() {
    let keys = joined(|key| format!(r#""k{key}":"1""#));
    let map = plumb::parse::<HashMap<String, u8>>(&format!("{{{keys}}}")).unwrap();
    assert_eq!((map.value.len(), map.report.corrections().count()), (MANY, MANY));
    let disk = plumb::parse::<Disk>(&format!(r#"{{"gb":1,{keys}}}"#)).unwrap();
    assert_eq!(disk.report.flags().count(), MANY);
}

#[test]
fn long_lists_and_maps_are_checked_in_full_inside_a_tagged_enum() {
    let steps = joined(|_| r#"{"action":"resize","gb":"3","zoen":"b"}"#.into());
    let batch = format!(r#"{{"action":"batch","steps":[{steps}]}}"#);
    let report = plumb::parse::<Action>(&batch).unwrap().report;
    assert_eq!((report.corrections().count(), report.flags().count()), (MANY, MANY));

    let labels = joined(|key| format!(r#""k{key}":{{"gb":1}}"#));
    let label = |last| format!(r#"{{"action":"label","labels":{{{labels},"z":{last}}}}}"#);
    assert!(plumb::parse::<Action>(&label(r#"{"gb":1}"#)).unwrap().report.is_clean());
    assert_eq!(error::<Action>(&label("{}")).to_string(), "`labels[*].gb` is missing");
}

#[test]
fn keys_that_cannot_all_be_checked_are_flagged() {
    let keys = joined(|key| format!(r#""k{key}":1"#));
    let report = plumb::parse::<Action>(&format!(r#"{{{keys},"action":"stop"}}"#)).unwrap().report;
    assert_eq!(report.flags().count(), MANY);
    let report = plumb::parse::<Shape>(&format!(r#"{{{keys},"id":1}}"#)).unwrap().report;
    assert_eq!(report.flags().last().unwrap().check(), "parse.unchecked");
    let resize = |more| format!(r#"{{{keys},"action":"resize"{more}}}"#);
    assert_eq!(error::<Action>(&resize("")).to_string(), "`gb` is missing");
    assert_eq!(kind::<Action>(&resize(r#","gb":[]"#)), Kind::WrongType);
    assert_eq!(kind::<Shape>(&format!(r#"{{{keys},"id":[]}}"#)), Kind::TooComplex);
}

#[test]
fn nesting_up_to_the_limit() {
    let nest = |inner: &str| r#"{"action":"batch","steps":["#.repeat(63) + inner + &"]}".repeat(63);
    let report = plumb::parse::<Action>(&nest(r#"{"action":"resize","gb":"3"}"#)).unwrap().report;
    assert_eq!((report.findings().len(), report.corrections().count()), (1, 1));
    let deep = r#"{"a":"#.repeat(127) + r#"{"b":1,"b":1}"# + &"}".repeat(127);
    assert_eq!(kind::<Value>(&deep), Kind::DuplicateKey);
}
