//! A marker in every value and key reaches no error and no correction text.

use std::collections::BTreeMap;
use std::error::Error;

use plumb::{Guard, Plumb};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Deserializer, de};

const MARKER: &str = "7391";

/// Quotes the value in each way that serde allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Chatty;

impl<'de> Deserialize<'de> for Chatty {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let found = de::Unexpected::Other(&text);
        Err(match text.len() % 4 {
            0 => de::Error::custom(&text),
            1 => de::Error::invalid_value(found, &text.as_str()),
            2 => de::Error::invalid_length(7391, &format!("struct {text}").as_str()),
            _ => de::Error::unknown_field(&text, &[]),
        })
    }
}

#[derive(Plumb, Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Node {
    #[plumb(bounded(max = 10))]
    n: u16,
    #[plumb(one_of = ["ok"])]
    s: Option<String>,
    #[plumb(nested)]
    list: Vec<Node>,
    #[plumb(nested)]
    map: BTreeMap<String, Node>,
    #[plumb(nested)]
    tagged: Option<Box<Tagged>>,
    other: Option<Box<Other>>,
    chatty: Option<BTreeMap<Chatty, Chatty>>,
}

#[derive(Plumb, Clone, Debug, Deserialize)]
#[serde(tag = "t")]
enum Tagged {
    A(#[plumb(nested)] Node),
    B(#[plumb(nested)] BTreeMap<String, Node>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[expect(dead_code, reason = "only its errors matter")]
enum Other {
    N { n: Option<Chatty> },
    S(Either),
    Map(Open),
    List(BTreeMap<u16, Node>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its errors matter")]
enum Either {
    Map(BTreeMap<String, u8>),
    Fields { n: Option<u8>, s: String },
}

#[derive(Clone, Debug, Deserialize)]
#[expect(dead_code, reason = "only its errors matter")]
struct Open {
    n: Option<u8>,
    #[serde(flatten)]
    rest: BTreeMap<String, Node>,
}

fn answer() -> impl Strategy<Value = String> {
    let leaf =
        r#"7391|-7391|7391\.5|"7391x{0,3}"|"\{\\"7391\\":7391\}"|\{\}"#.prop_map(|text| text);
    let value = leaf.prop_recursive(6, 24, 2, |inner| {
        let entry = ("n|s|list|map|tagged|other|chatty|7391|7391x{1,3}", inner.clone());
        let object = (prop::collection::vec(entry, 1..3), r#"|,"t":"(A|B|7391)""#);
        prop_oneof![
            1 => inner.prop_map(|item| format!("[{item}]")),
            5 => object.prop_map(|(entries, tag)| {
                let entries: Vec<_> = entries.iter().map(|(k, v)| format!(r#""{k}":{v}"#)).collect();
                format!("{{{}{tag}}}", entries.join(","))
            }),
        ]
    });
    let places = [
        "@",
        "7391 ```json\n@\n``` 7391",
        "@ @",
        r#"{"7391":@"#,
        r#"{"map":{"7391":@}}"#,
        r#"{"tagged":{"t":"A","map":{"7391":@}}}"#,
        r#"{"tagged":{"t":"B","7391":@}}"#,
        r#"{"tagged":{"t":"A","other":@}}"#,
        r#"{"tagged":{"t":"A","chatty":@}}"#,
        r#"{"tagged":{"t":"A","other":{"s":@}}}"#,
        r#"{"tagged":{"t":"A","other":{"map":@}}}"#,
        r#"{"other":{"s":@}}"#,
        r#"{"other":{"map":@}}"#,
        r#"{"other":{"list":@}}"#,
    ];
    (prop::sample::select(places.to_vec()), value).prop_map(|(place, it)| place.replace('@', &it))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_that_the_model_wrote_is_shown(answer in answer()) {
        let mut shown = String::new();
        let result = Guard::<Node>::new().reask(answer.as_str(), "", &(), |correction| {
            shown += &format!("{} {correction:?} {:?}", correction.text(), correction.failure());
            Err(answer.as_str().into())
        });
        if let Err(error) = result {
            shown += &format!("{error} {error:#?} {:?}", error.source());
        }
        if let Ok(parsed) = plumb::parse::<Node>(&answer) {
            shown.extend(parsed.report.corrections().map(|slip| format!("{slip:?}")));
        }
        prop_assert!(!shown.contains(MARKER) && !shown.contains("Panicked"), "{}", shown);
    }
}
