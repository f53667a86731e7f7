use plumb::{Gazetteer, Resolution};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Region {
    Zurich,
    Virginia,
}

const JSON: &str = r#"{
  "blocking": ["West Virginia"],
  "terms": { "Zürich": "zurich", "Virginia": "virginia" }
}"#;

const TOML: &str = r#"blocking = ["West Virginia"]

[terms]
"Zürich" = "zurich"
Virginia = "virginia"
"#;

fn from_json(text: &str) -> Result<Gazetteer<Region>, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn from_toml(text: &str) -> Result<Gazetteer<Region>, String> {
    toml::from_str(text).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_reads_as_clean(regions: Result<Gazetteer<Region>, String>) {
    let regions = regions.unwrap();
    assert_eq!(regions.resolve("deploy to Zürich"), Resolution::Resolved(Region::Zurich));
    assert_eq!(regions.resolve("deploy to Virginia"), Resolution::Resolved(Region::Virginia));
    assert_eq!(regions.resolve("deploy to West Virginia"), Resolution::Unresolved);
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let savings: [fn(&str) -> String; 4] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("\n\n{}", text.replace('\n', "\n \n")),
        |text| text.replace('ü', "u\u{308}"),
    ];
    for save in savings {
        assert_reads_as_clean(from_json(&save(JSON)));
        assert_reads_as_clean(from_toml(&save(TOML)));
    }
}

#[test]
fn a_byte_order_mark_is_skipped() {
    assert_reads_as_clean(from_toml(&format!("\u{feff}{TOML}")));
    assert_reads_as_clean(
        Gazetteer::from_json(&format!("\u{feff}{JSON}")).map_err(|e| e.to_string()),
    );
}

#[test]
fn blocking_terms_are_optional() {
    assert_eq!(from_json(r#"{"terms": {"Zürich": "zurich"}}"#).unwrap().terms().len(), 1);
}

#[test]
fn bad_files_get_an_error_that_names_the_cause() {
    for (result, cause) in [
        (
            from_json(r#"{"terms": {"a": "zurich", "a": "virginia"}}"#),
            r#""a" and "a" match the same"#,
        ),
        (from_json(r#"{"terms": {}, "terms": {}}"#), "duplicate field `terms`"),
        (from_json(r#"{"terms": {}, "blockers": []}"#), "unknown field `blockers`"),
        (from_json(r#"{"blocking": []}"#), "missing field `terms`"),
        (from_json(r#"{"terms": ["Zürich"]}"#), "a map from each term to its code"),
        (from_json(r#"{"terms": {"Oslo": "oslo"}}"#), "unknown variant `oslo`"),
        (from_json(r#"{"terms": {"": "zurich"}, "blocking": ["x"]}"#), "2 bad entries"),
        (from_toml("[terms]\na = 'zurich'\na = 'virginia'"), "duplicate key"),
        (from_toml("[terms]\n'ü' = 'zurich'\n'u\u{308}' = 'virginia'"), "different codes"),
    ] {
        let error = result.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_may_give_a_term_several_codes() {
    let text = r#"{"terms": {"Zürich": "zurich"}, "any_of": {"abroad": ["zurich", "virginia"]}}"#;
    let regions = from_json(text).unwrap();
    assert_eq!(regions.resolve("deploy to Zürich"), Resolution::Resolved(Region::Zurich));
    assert_eq!(regions.resolve("abroad"), Resolution::Ambiguous);
}
