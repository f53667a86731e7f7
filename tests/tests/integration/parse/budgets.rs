//! The limits on values and findings.

use std::cell::Cell;
use std::collections::BTreeMap;

use plumb::{ParseErrorKind as Kind, Parser};
use serde::Deserialize;

use super::Disk;

#[derive(Debug, Deserialize, PartialEq)]
struct Tree {
    #[serde(default)]
    k: Vec<Tree>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(untagged)]
enum Nest {
    Leaf(u32),
    List(Vec<Nest>),
}

fn list(item: &str, count: usize) -> String {
    format!("[{}]", vec![item; count].join(","))
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

/// The number of findings.
fn outcome<T: serde::de::DeserializeOwned>(text: &str) -> Result<usize, Kind> {
    plumb::parse::<T>(text).map(|it| it.report.findings().len()).map_err(|error| error.kind())
}

#[test]
fn every_finding_is_recorded_or_the_answer_is_refused() {
    assert_eq!(outcome::<Vec<u32>>(&list(r#""1""#, 250_000)), Ok(250_000));
    let slips = list(r#""1""#, 250_001);
    assert_eq!(outcome::<Vec<u32>>(&slips), Err(Kind::TooManyFindings));
    assert_eq!(outcome::<Vec<Tree>>(&list(r#"{"":0}"#, 250_001)), Err(Kind::TooManyFindings));
    let roomy = Parser::new().max_bytes(32 << 20).parse::<Vec<u32>>(&slips).unwrap();
    assert_eq!(roomy.report.corrections().count(), 250_001);
}

#[test]
fn deep_findings_count_by_their_paths() {
    let text = |count| nested(r#"[{"k":"#, &list(r#"{"":0}"#, count), "}]", 60);
    assert_eq!(outcome::<Vec<Tree>>(&text(1000)), Ok(1000));
    assert_eq!(outcome::<Vec<Tree>>(&text(40_000)), Err(Kind::TooManyFindings));
}

#[test]
fn a_tree_that_would_be_too_large_is_not_built() {
    let values = list("[[[[[[[[0]]]]]]]]", 500_000);
    assert_eq!(outcome::<Disk>(&format!(r#"{{"gb":1,"x":{values}}}"#)), Err(Kind::TooManyValues));
    assert_eq!(outcome::<Vec<u8>>(&format!(r#""{values}""#)), Err(Kind::TooManyValues));
}

#[test]
fn buffered_values_count_by_their_depth() {
    assert_eq!(
        outcome::<Nest>(&nested("[", &list("1", 200_000), "]", 120)),
        Err(Kind::TooManyValues)
    );
    assert_eq!(outcome::<Nest>(&list("1", 200_000)), Ok(0));
}

/// Each value that is handed to the type is counted, which is steadier than a clock.
#[test]
fn the_work_on_a_flattened_map_grows_in_line_with_its_keys() {
    thread_local!(static READ: Cell<usize> = const { Cell::new(0) });

    struct Counted;
    impl<'de> Deserialize<'de> for Counted {
        fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            READ.set(READ.get() + 1);
            u32::deserialize(input).map(|_| Self)
        }
    }
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only the work of reading it matters")]
    struct Quota {
        total: u32,
        #[serde(flatten)]
        disk: Disk,
        #[serde(flatten)]
        by_team: BTreeMap<String, Counted>,
    }
    #[derive(Deserialize)]
    #[serde(tag = "tool")]
    #[expect(dead_code, reason = "only the work of reading it matters")]
    enum Tool {
        Set(Quota),
    }

    fn work<T: serde::de::DeserializeOwned>(keys: usize, tag: &str) -> usize {
        let teams: String = (0..keys).map(|key| format!(r#""team{key}":1,"#)).collect();
        READ.set(0);
        assert_eq!(outcome::<T>(&format!(r#"{{{teams}"last":"2","gb":1,"total":9{tag}}}"#)), Ok(1));
        READ.get()
    }
    for keys in [200, 2000] {
        assert!(work::<Quota>(10 * keys, "") < 11 * work::<Quota>(keys, ""));
        let tag = r#","tool":"Set""#;
        assert!(work::<Tool>(10 * keys, tag) < 11 * work::<Tool>(keys, tag));
    }
}
