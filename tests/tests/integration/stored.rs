//! Stored reports. The file of each format version is never edited.

use std::collections::BTreeMap;

use plumb::{Fault, Plumb, Report};
use serde_json::Value;

use crate::outcome::{Cloud, cloud};

const VERSION_1: &str = include_str!("../../data/report-v1.json");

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

#[test]
fn version_1_is_what_is_written_and_opens_whole() {
    let stored: Value = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(report()).unwrap(), stored);

    let opened: Report = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(opened, report());
    assert_eq!(opened.to_string(), report().to_string());
    assert_eq!(serde_json::to_value(opened).unwrap(), stored);
}

#[test]
fn a_format_without_null_serves_too() {
    let text = toml::to_string(&report()).unwrap();
    assert_eq!(toml::from_str::<Report>(&text).unwrap(), report());
}

#[test]
fn a_report_that_cannot_be_trusted_is_refused_with_the_cause() {
    for (good, bad, cause) in [
        (r#""version": 1"#, r#""version": 2"#, "format version 2"),
        (r#""version": 1,"#, "", "missing field `version`"),
        (r#""flag""#, r#""note""#, "unknown variant `note`"),
        (r#""was": "us-east-1","#, "", "`was` and `now` together"),
        (r#""end": 9"#, r#""end": 2"#, "ends before it starts"),
    ] {
        let error = serde_json::from_str::<Report>(&VERSION_1.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
