//! Values that the type refuses as written. Each must read the same wherever its struct stands.

use std::fmt::Debug;

use plumb::ParseErrorKind as Kind;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Disk, assert_errors, error, findings, kind, read};

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Level {
    High,
    VeryLow,
    None,
    #[serde(rename = "a")]
    A,
    #[serde(rename = "10")]
    Ten,
    #[serde(rename = "mW")]
    Milliwatt,
    #[serde(rename = "MW")]
    Megawatt,
    Custom {
        percent: u8,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
struct Ticket {
    id: u8,
    level: Option<Level>,
    count: Option<u32>,
    urgent: Option<bool>,
    #[serde(default)]
    title: String,
    #[serde(default)]
    files: Vec<String>,
    #[serde(default)]
    grid: Vec<Vec<u8>>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "tag")]
enum Internal {
    Only(Ticket),
}

#[derive(Debug, Deserialize)]
#[serde(tag = "tag", content = "body")]
enum Adjacent {
    Only(Ticket),
}

#[derive(Debug, Deserialize)]
struct Flat {
    #[serde(flatten)]
    ticket: Ticket,
}

#[derive(Debug, Deserialize)]
struct MaybeFlat {
    #[serde(flatten)]
    ticket: Option<Ticket>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Nothing(()),
    Only(Ticket),
}

type Outcome = Result<(Ticket, Vec<String>), String>;

fn outcome<T: DeserializeOwned + Debug>(text: &str, ticket: fn(T) -> Ticket) -> Outcome {
    let unprefixed = |text: String| text.replace("body.", "");
    let parsed = plumb::parse::<T>(text).map_err(|error| unprefixed(error.to_string()))?;
    let findings = parsed.report.findings().map(|finding| unprefixed(finding.to_string()));
    Ok((ticket(parsed.value), findings.collect()))
}

/// Reads a ticket with these `entries` in every place, and checks that all agree.
#[track_caller]
fn everywhere(entries: &str) -> Outcome {
    let plain = format!(r#"{{"id":0,{entries}}}"#);
    let want = outcome(&plain, |ticket| ticket);
    let internal = format!(r#"{{"id":0,{entries},"tag":"Only"}}"#);
    assert_eq!(outcome(&internal, |Internal::Only(it)| it), want, "internal: {entries}");
    let adjacent = format!(r#"{{"body":{plain},"tag":"Only"}}"#);
    assert_eq!(outcome(&adjacent, |Adjacent::Only(it)| it), want, "adjacent: {entries}");
    assert_eq!(outcome(&plain, |Flat { ticket }| ticket), want, "flattened: {entries}");
    if want.is_ok() {
        let optional = outcome(&plain, |MaybeFlat { ticket }| ticket.unwrap());
        assert_eq!(optional, want, "optional: {entries}");
        let untagged = outcome(&plain, |it| match it {
            Untagged::Only(ticket) => ticket,
            Untagged::Nothing(()) => panic!("an object is not null"),
        });
        assert_eq!(untagged, want, "untagged: {entries}");
    }
    want
}

#[test]
fn one_reading_is_taken_and_recorded() {
    let level = |level| Ticket { level: Some(level), ..Ticket::default() };
    let title = |title: &str| Ticket { title: title.into(), ..Ticket::default() };
    let file = |file: &str| Ticket { files: vec![file.into()], ..Ticket::default() };
    for (entry, want) in [
        (r#""level":"HIGH""#, level(Level::High)),
        (r#""level":"Very low""#, level(Level::VeryLow)),
        (r#""level":"veryLow""#, level(Level::VeryLow)),
        (r#""level":"None""#, level(Level::None)),
        (r#""level":{"Custom":{"percent":5}}"#, level(Level::Custom { percent: 5 })),
        (r#""level":"""#, Ticket::default()),
        (r#""level":"null""#, Ticket::default()),
        (r#""count":"""#, Ticket::default()),
        (r#""count":"None""#, Ticket::default()),
        (r#""urgent":"null""#, Ticket::default()),
        (r#""title":null"#, Ticket::default()),
        (r#""files":null"#, Ticket::default()),
        (r#""title":404"#, title("404")),
        (r#""title":3.10"#, title("3.10")),
        (r#""files":"my plan.md""#, file("my plan.md")),
        (r#""files":"['a.md']""#, file("a.md")),
    ] {
        let (ticket, found) = everywhere(entry).unwrap_or_else(|error| panic!("{entry}: {error}"));
        assert_eq!(ticket, want, "{entry}");
        assert!(
            matches!(&found[..], [slip] if slip.starts_with("correct parse.slip at")),
            "{found:?}"
        );
    }
}

#[test]
fn several_slips_in_one_struct_are_all_mended() {
    let entries = r#""title":null,"level":"High","count":"","urgent":"true","files":7,"grid":null"#;
    let (ticket, found) = everywhere(entries).unwrap();
    let (level, files) = (Some(Level::High), vec!["7".to_owned()]);
    assert_eq!(ticket, Ticket { level, urgent: Some(true), files, ..Ticket::default() });
    assert_eq!(found.len(), 7);
}

#[test]
fn two_readings_or_none_are_an_error() {
    for entry in [
        r#""level":"mw""#,
        r#""level":"a-""#,
        r#""level":"1-0""#,
        r#""level":"highest""#,
        r#""count":"n/a""#,
        r#""files":"a.md, b.md""#,
        r#""files":"""#,
        r#""files":"none""#,
        r#""files":"N/A""#,
        r#""files":"(not applicable)""#,
        r#""files":"No files.""#,
        r#""files":"-""#,
        r#""files":"a.md and b.md""#,
        r#""files":"[\"a.md\"""#,
        r#""grid":[1,2]"#,
        r#""title":["a"]"#,
    ] {
        assert!(everywhere(entry).is_err(), "{entry}");
    }
    // The digits that the model wrote are gone by the time it is a `Value`.
    assert!(plumb::parse_value::<Ticket>(&json!({"id": 0, "title": 3.10})).is_err());
}

#[test]
fn null_is_no_value_for_a_field_without_a_default_or_for_a_map() {
    let message = "`id` has the wrong type: expected an integer";
    assert_errors::<Ticket>(&[(r#"{"id":null}"#, message)]);
    assert_errors::<Internal>(&[(r#"{"tag":"Only","id":null}"#, message)]);
    assert_eq!(kind::<std::collections::BTreeMap<String, u8>>(r#"{"a":null}"#), Kind::WrongType);
    assert_eq!(kind::<Vec<u8>>("[1,null]"), Kind::WrongType);
}

#[test]
fn a_tag_is_a_variant_like_any_other() {
    assert_eq!(error::<Internal>(r#"{"tag":"Other"}"#).variants(), ["Only"]);
    for text in [r#"{"tag":"only","body":{"id":1}}"#, r#"{"body":{"id":1},"tag":"only"}"#] {
        let report = plumb::parse::<Adjacent>(text).unwrap().report;
        assert_eq!(report.corrections().next().unwrap().path(), "tag", "{text}");
    }
    let report = plumb::parse::<Internal>(r#"{"id":1,"tag":"ONLY"}"#).unwrap().report;
    assert_eq!(report.corrections().next().unwrap().path(), "tag");
}

#[test]
fn one_object_is_a_list_of_one() {
    assert_eq!(read(r#"{"gb":2}"#), (vec![Disk { gb: 2 }], vec!["slip ".into()]));
    assert_eq!(kind::<Vec<Disk>>("{}"), Kind::WrongType);
}

#[test]
fn a_calls_wrapper_comes_off_a_type_that_has_no_such_field() {
    for text in [
        r#"{"parameters":{"gb":2}}"#,
        r#"{"name":"resize","arguments":{"gb":2}}"#,
        r#"{"type":"function","name":"resize","parameters":{"gb":2}}"#,
    ] {
        assert_eq!(read(text), (Disk { gb: 2 }, vec!["slip ".into()]), "{text}");
    }
    assert_eq!(read::<Disk>(r#"{"name":"resize","arguments":"{\"gb\":2}"}"#).0, Disk { gb: 2 });
    assert_errors::<Disk>(&[(
        r#"{"arguments":{"gb":[]}}"#,
        "`gb` has the wrong type: expected an integer",
    )]);
    assert_eq!(kind::<Disk>(r#"{"arguments":{"gb":2},"zone":"b"}"#), Kind::MissingField);
    assert!(plumb::parse::<Internal>(r#"{"parameters":{"tag":"Only","id":1}}"#).is_ok());

    #[derive(Debug, Deserialize, PartialEq)]
    struct Job {
        name: Option<String>,
        gb: Option<u32>,
    }
    assert_eq!(read::<Job>(r#"{"parameters":{"gb":2}}"#).0, Job { name: None, gb: Some(2) });
    assert_eq!(
        findings::<Job>(r#"{"name":"a","parameters":{"gb":2}}"#),
        ["unknown_key parameters"]
    );

    #[derive(Debug, Deserialize, PartialEq)]
    struct Run {
        gb: Option<u32>,
        parameters: Option<Vec<u8>>,
    }
    assert_eq!(kind::<Run>(r#"{"parameters":{"gb":2}}"#), Kind::WrongType);
}

#[test]
fn a_flattened_struct_may_deny_unknown_keys() {
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Closed {
        #[serde(flatten)]
        _disk: Disk,
    }
    assert_eq!(kind::<Closed>(r#"{"gb":1,"x":1}"#), Kind::UnknownKey);
}
