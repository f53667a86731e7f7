//! On clean input, `parse` must agree with `serde_json`.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::read;

#[derive(Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
enum Variant {
    Unit,
    Newtype(i8),
    Tuple(u8, char),
    Struct { a: Option<bool> },
}

#[derive(Debug, Deserialize, Serialize, PartialEq)]
struct Everything {
    variants: Vec<Variant>,
    wide: (u128, i128),
    by_number: BTreeMap<i64, ()>,
    by_flag: BTreeMap<bool, f32>,
    by_variant: BTreeMap<Variant, Option<String>>,
    bytes: std::ffi::CString,
    #[serde(deserialize_with = "borrowed")]
    borrowed: String,
}

fn borrowed<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    <&str>::deserialize(from).map(str::to_owned)
}

#[test]
fn every_shape_of_serde_round_trips() {
    let value = Everything {
        variants: vec![
            Variant::Unit,
            Variant::Newtype(-1),
            Variant::Tuple(1, 'é'),
            Variant::Struct { a: None },
        ],
        wide: (u128::MAX, i128::MIN),
        by_number: [(-1, ())].into(),
        by_flag: [(true, 0.1)].into(),
        by_variant: [(Variant::Unit, Some("\n\"".into()))].into(),
        bytes: c"ab".into(),
        borrowed: "plain".into(),
    };
    let parsed =
        plumb::parse::<Everything>(&serde_json::to_string_pretty(&value).unwrap()).unwrap();
    assert!(parsed.report.is_clean());
    assert_eq!(parsed.value, value);
    assert_eq!(
        read::<Vec<Variant>>(&serde_json::to_string(&value.variants).unwrap()).0,
        value.variants
    );
}

fn json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        "(?s).{0,20}".prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::btree_map("(?s).{0,3}", inner, 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_json_reads_as_itself(value in json()) {
        for text in [value.to_string(), format!("Here:\n```json\n{value:#}\n```\nDone.")] {
            prop_assert_eq!(&plumb::parse::<Value>(&text).unwrap().value, &value);
        }
        prop_assert_eq!(&plumb::parse_value::<Value>(&value).unwrap().value, &value);
    }

    #[test]
    fn floats_are_correctly_rounded(text in r"-?(0|[1-9][0-9]{0,9})\.[0-9]{1,12}") {
        prop_assert_eq!(plumb::parse::<f64>(&text).unwrap().value, text.parse::<f64>().unwrap());
    }

    #[test]
    fn the_same_texts_are_clean_json(middle in r#"([-+.eE01,: ]|"|\\|\\u|d83d|\\ude00|null|true|\[\]|"k":|\n|é){0,7}"#) {
        for text in [format!(r#"{{"a":[{middle}]}}"#), format!(r#"{{"a":"{middle}"}}"#)] {
            let theirs = serde_json::from_str::<Value>(&text);
            let is_clean = plumb::parse::<Value>(&text).is_ok_and(|it| it.report.is_clean());
            prop_assert_eq!(is_clean, theirs.is_ok(), "{}", text);
        }
    }
}
