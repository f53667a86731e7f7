use std::collections::BTreeMap;

use plumb::{ParseErrorKind as Kind, Severity};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Disk, findings, kind, read};

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    storage_gb: u64,
    ratio: f64,
    weight: f32,
    public: bool,
    name: String,
    disk: Option<Disk>,
    zones: Vec<u8>,
    disks: BTreeMap<String, Disk>,
    extra: Value,
}

#[test]
fn lossless_slips_are_mended_and_recorded() {
    let spec = Spec::default;
    for (text, want, path) in [
        (r#"{"storageGb":"3"}"#, Spec { storage_gb: 3, ..spec() }, "storageGb"),
        (r#"{"storageGb":3.0}"#, Spec { storage_gb: 3, ..spec() }, "storageGb"),
        (r#"{"storageGb":"3.0"}"#, Spec { storage_gb: 3, ..spec() }, "storageGb"),
        (r#"{"storageGb":1e3}"#, Spec { storage_gb: 1000, ..spec() }, "storageGb"),
        (r#"{"storageGb":"18446744073709551615"}"#, Spec { storage_gb: !0, ..spec() }, "storageGb"),
        (r#"{"ratio":"0.10"}"#, Spec { ratio: 0.1, ..spec() }, "ratio"),
        (r#"{"ratio":"0.125"}"#, Spec { ratio: 0.125, ..spec() }, "ratio"),
        (r#"{"ratio":"1200.125"}"#, Spec { ratio: 1200.125, ..spec() }, "ratio"),
        (r#"{"weight":"-2"}"#, Spec { weight: -2.0, ..spec() }, "weight"),
        (r#"{"public":"true"}"#, Spec { public: true, ..spec() }, "public"),
        (r#"{"public":"False"}"#, spec(), "public"),
        (r#"{"disk":"{\"gb\":20}"}"#, Spec { disk: Some(Disk { gb: 20 }), ..spec() }, "disk"),
        (r#"{"zones":"[1, 2]"}"#, Spec { zones: vec![1, 2], ..spec() }, "zones"),
        (r#"{"zones":[1,"2"]}"#, Spec { zones: vec![1, 2], ..spec() }, "zones[1]"),
        (r#""{\"public\":true}""#, Spec { public: true, ..spec() }, ""),
    ] {
        assert_eq!(read(text), (want, vec![format!("slip {path}")]), "{text}");
    }
}

#[test]
fn lossy_forms_are_not_slips() {
    for value in [
        r#""3.5""#,
        "3.5",
        r#""3 nodes""#,
        r#""03""#,
        r#""+3""#,
        r#"" 3""#,
        r#""""#,
        r#""1,000""#,
        r#""2.000""#,
        r#""٣""#,
        "3.0000000000000000001",
        "9007199254740993.0",
        "1e30",
        "1e-400",
        "true",
        "[3]",
    ] {
        let error = super::error::<Spec>(&format!(r#"{{"storageGb":{value}}}"#));
        assert_eq!(
            error.to_string(),
            "`storageGb` has the wrong type: expected an integer",
            "{value}"
        );
    }
    for text in [
        r#"{"ratio":"9007199254740993"}"#,
        r#"{"ratio":"1e999"}"#,
        r#"{"ratio":"NaN"}"#,
        r#"{"ratio":"1.200"}"#,
        r#"{"weight":"-12.125"}"#,
        r#"{"weight":"16777217"}"#,
        r#"{"public":1}"#,
        r#"{"public":"yes"}"#,
        r#"{"name":true}"#,
        r#"{"disk":"{\"gb\":20"}"#,
    ] {
        assert_eq!(kind::<Spec>(text), Kind::WrongType, "{text}");
    }
}

#[test]
fn text_is_never_decoded() {
    let (spec, found) = read::<Spec>(r#"{"name":"{\"gb\":20}","extra":["3"],"public":"true"}"#);
    assert_eq!((spec.name.as_str(), spec.extra), (r#"{"gb":20}"#, json!(["3"])));
    assert_eq!(found, ["slip public"]);
}

#[test]
fn a_slip_names_kinds_and_never_values_or_map_keys() {
    let report = plumb::parse::<Spec>(r#"{"disks":{"secret":{"gb":"7391"}}}"#).unwrap().report;
    let slip = report.findings().next().unwrap();
    assert_eq!(slip.severity(), Severity::Correct);
    assert_eq!(slip.path(), "disks[*].gb");
    assert_eq!((slip.was(), slip.now()), (Some("string"), Some("integer")));
}

#[test]
fn unknown_keys_are_flagged_in_the_order_written() {
    let text = r#"{"pubilc":true,"disk":"{\"gb\":\"1\",\"iops\":{\"a\":1}}","disks":{"a":{"gb":1,"x":null}}}"#;
    let want = [
        "unknown_key pubilc",
        "slip disk",
        "slip disk.gb",
        "unknown_key disk.iops",
        "unknown_key disks[*].x",
    ];
    assert_eq!(findings::<Spec>(text), want);
    assert_eq!(plumb::parse::<Spec>(text).unwrap().report.flags().count(), 3);
}

#[test]
fn an_alias_and_a_field_that_is_declared_ignored_are_known() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Loose {
        #[serde(alias = "size")]
        gb: u32,
        notes: serde::de::IgnoredAny,
    }
    assert_eq!(findings::<Loose>(r#"{"size":"1","notes":{"a":1}}"#), ["slip size"]);
    assert_eq!(kind::<Loose>(r#"{"size":1,"gb":2,"notes":0}"#), Kind::DuplicateKey);
}

#[test]
fn a_present_optional_object_stays_present() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Backup {
        days: u32,
        vault: Option<String>,
        hour: Option<u8>,
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Plan {
        backup: Option<Backup>,
    }
    let backup = Some(Backup { days: 7, vault: None, hour: None });
    assert_eq!(read(r#"{"backup":{"days":7}}"#), (Plan { backup }, vec![]));
}
