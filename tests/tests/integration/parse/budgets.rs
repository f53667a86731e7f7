//! The limits on values and findings.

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
