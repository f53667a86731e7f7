//! A path reads as the JSON that serde would take.

use plumb::Plumb;
use serde::{Deserialize, Serialize};

use crate::outcome::lines;

fn paths(mut output: impl Plumb) -> Vec<String> {
    output.plumb("", &()).findings().map(|finding| finding.path().to_string()).collect()
}

/// Follows the one finding's path through the value's JSON, to the 9 that broke the rule.
fn assert_leads_to_the_fault(output: impl Plumb + Serialize, expected: &str) {
    let json = serde_json::to_value(&output).unwrap();
    assert_eq!(paths(output), [expected]);
    let steps = expected.split(['.', '[', ']']).filter(|step| !step.is_empty());
    let pointer: String = steps.map(|step| format!("/{step}")).collect();
    assert_eq!(json.pointer(&pointer), Some(&9.into()), "{expected} in {json}");
}

macro_rules! cases {
    ($($case:literal => $field:literal, $variant:literal;)*) => {
        #[test]
        fn every_rename_all_is_followed() {$({
            #[derive(Plumb, Serialize)]
            #[serde(rename_all = $case)]
            struct Spec {
                #[plumb(bounded(max = 1))]
                storage_gb: u32,
            }

            #[derive(Plumb, Serialize)]
            #[serde(rename_all = $case)]
            enum Action {
                ResizeVM(#[plumb(bounded(max = 1))] u32),
            }

            assert_leads_to_the_fault(Spec { storage_gb: 9 }, $field);
            assert_leads_to_the_fault(Action::ResizeVM(9), $variant);
        })*}
    };
}

cases! {
    "lowercase" => "storage_gb", "resizevm";
    "UPPERCASE" => "STORAGE_GB", "RESIZEVM";
    "PascalCase" => "StorageGb", "ResizeVM";
    "camelCase" => "storageGb", "resizeVM";
    "snake_case" => "storage_gb", "resize_v_m";
    "SCREAMING_SNAKE_CASE" => "STORAGE_GB", "RESIZE_V_M";
    "kebab-case" => "storage-gb", "resize-v-m";
    "SCREAMING-KEBAB-CASE" => "STORAGE-GB", "RESIZE-V-M";
}

#[test]
fn a_rename_wins_and_the_deserialize_side_counts() {
    #[derive(Plumb, Deserialize)]
    #[serde(deny_unknown_fields, bound(deserialize = ""))]
    #[serde(rename_all(serialize = "UPPERCASE", deserialize = "camelCase"))]
    struct Spec {
        #[serde(default, rename = "az")]
        #[plumb(one_of = ["a"])]
        zone: String,
        #[serde(alias = "x", rename(serialize = "out", deserialize = "in"))]
        #[plumb(one_of = ["a"])]
        split: String,
        #[serde(rename(serialize = "out_only"))]
        #[plumb(one_of = ["a"])]
        other_name: String,
    }

    let mut spec: Spec = serde_json::from_str(r#"{"az":"z","in":"z","otherName":"z"}"#).unwrap();
    assert_eq!(
        lines(&spec.plumb("", &())),
        ["block one_of.zone az", "block one_of.split in", "block one_of.other_name otherName"]
    );
}

#[derive(Plumb, Serialize)]
struct Disk {
    #[plumb(bounded(max = 1))]
    gb: u32,
}

#[test]
fn flatten_transparent_and_newtypes_add_no_segment() {
    #[derive(Plumb, Serialize)]
    struct Flat {
        #[serde(flatten)]
        #[plumb(nested)]
        disk: Disk,
    }

    #[derive(Plumb, Serialize)]
    #[serde(transparent)]
    struct Clear {
        #[plumb(nested)]
        disk: Disk,
    }

    #[derive(Plumb, Serialize)]
    struct Newtype(#[plumb(nested)] Disk);

    assert_leads_to_the_fault(Flat { disk: Disk { gb: 9 } }, "gb");
    assert_leads_to_the_fault(Clear { disk: Disk { gb: 9 } }, "gb");
    assert_leads_to_the_fault(Newtype(Disk { gb: 9 }), "gb");
}

#[test]
fn a_tuple_is_an_array_without_its_skipped_fields() {
    #[derive(Plumb, Serialize)]
    struct Triple(u32, #[serde(skip)] u32, #[plumb(bounded(max = 1))] u32);

    assert_leads_to_the_fault(Triple(0, 0, 9), "[1]");
}

#[test]
fn each_kind_of_enum_tag_is_followed() {
    macro_rules! assert_tagging {
        ($(#[$tagging:meta])? $resize:literal, $attach:literal) => {{
            #[derive(Plumb, Serialize)]
            #[serde(rename_all = "snake_case", rename_all_fields = "camelCase")]
            $(#[$tagging])?
            enum Action {
                Resize {
                    #[plumb(bounded(max = 1))]
                    size_gb: u32,
                },
                Attach(#[plumb(nested)] Disk),
                Stop,
                #[serde(untagged, rename_all = "UPPERCASE")]
                Other {
                    #[plumb(bounded(max = 1))]
                    count: u32,
                },
            }

            assert_leads_to_the_fault(Action::Resize { size_gb: 9 }, $resize);
            assert_leads_to_the_fault(Action::Attach(Disk { gb: 9 }), $attach);
            assert_leads_to_the_fault(Action::Other { count: 9 }, "COUNT");
            assert!(paths(Action::Stop).is_empty());
        }};
    }

    assert_tagging!("resize.sizeGb", "attach.gb");
    assert_tagging!(
        #[serde(tag = "tool")]
        "sizeGb",
        "gb"
    );
    assert_tagging!(
        #[serde(tag = "tool", content = "args")]
        "args.sizeGb",
        "args.gb"
    );
    assert_tagging!(
        #[serde(untagged)]
        "sizeGb",
        "gb"
    );
}
