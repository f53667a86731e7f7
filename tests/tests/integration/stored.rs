//! Stored reports. The file of each format version is never edited.

use std::collections::BTreeMap;

use plumb::{Fault, Plumb, Report, Request};
use serde_json::Value;

use crate::outcome::{Cloud, cloud};

const VERSION_1: &str = include_str!("../../data/report-v1.json");
const VERSION_2: &str = include_str!("../../data/report-v2.json");

fn report() -> Report {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    #[plumb(check = |_, _, _| Some(Fault::block("1 quota is too few")))]
    struct Spec {
        #[plumb(fidelity = "regions", message = "set to what the request names")]
        region: String,
        #[plumb(clamp(max = 5), sensitive)]
        pin: u32,
        #[plumb(bounded(max = 1), severity = "flag")]
        quotas: BTreeMap<&'static str, Vec<u8>>,
    }

    let quotas = [("a.b\n", vec![2])].into();
    Spec { region: "us-east-1".into(), pin: 7391, quotas }.plumb("in Mumbai", &cloud())
}

/// Its evidence is in an earlier turn, which version 1 could not say.
fn report_of_conversation() -> Report {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Spec {
        #[plumb(fidelity = "regions", message = "differs")]
        region: String,
    }

    Spec { region: "us-east-1".into() }.plumb(Request::new("go").earlier(["in Mumbai"]), &cloud())
}

#[test]
fn version_1_opens_whole() {
    let opened: Report = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(opened, report());
    assert_eq!(opened.to_string(), report().to_string());
}

#[test]
fn version_2_is_what_is_written_and_opens_whole() {
    let stored: Value = serde_json::from_str(VERSION_2).unwrap();
    assert_eq!(serde_json::to_value(report_of_conversation()).unwrap(), stored);
    assert_eq!(serde_json::from_value::<Report>(stored).unwrap(), report_of_conversation());
}

#[test]
fn each_version_opens_from_a_format_without_keys() {
    let open = |text: &str| serde_json::from_str::<Report>(text).unwrap();
    let first = open(r#"[1, [["f", "flag", "region", "differs", null, null, [3, 9]]]]"#);
    assert_eq!(first.findings().next().unwrap().evidence(), Some(3..9));
    let second =
        r#"[2, [["fidelity.region", "flag", "region", "differs", null, null, [3, 9, 0]]]]"#;
    assert_eq!(open(second), report_of_conversation());
}

#[test]
fn a_format_without_null_serves_too() {
    let text = toml::to_string(&report()).unwrap();
    assert_eq!(toml::from_str::<Report>(&text).unwrap(), report());
}

#[test]
fn a_report_that_cannot_be_trusted_is_refused_with_the_cause() {
    for (good, bad, cause) in [
        (r#""version": 1"#, r#""version": 3"#, "format version 3"),
        (r#""version": 1,"#, "", "missing field `version`"),
        (r#""flag""#, r#""note""#, "unknown variant `note`"),
        (r#""was": "us-east-1","#, "", "`was` and `now` together"),
        (r#""end": 9"#, r#""end": 2"#, "ends before it starts"),
    ] {
        let error = serde_json::from_str::<Report>(&VERSION_1.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
