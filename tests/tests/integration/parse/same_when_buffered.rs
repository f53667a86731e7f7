//! A struct reads the same whether serde hands it our deserializer or a buffered copy.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
struct Body {
    count: u8,
    ratio: f64,
    on: bool,
    name: String,
    inner: Option<Box<Body>>,
    list: Vec<Body>,
    map: BTreeMap<String, Body>,
}

#[derive(Deserialize)]
#[serde(tag = "tag")]
enum Internal {
    Only(Body),
}

#[derive(Deserialize)]
#[serde(tag = "tag", content = "body")]
enum Adjacent {
    Only(Body),
}

#[derive(Deserialize)]
struct Flat {
    #[serde(flatten)]
    body: Body,
}

/// The entries of a `Body`, with slips, unknown keys and now and then a fault, which holds 300.
fn entries() -> impl Strategy<Value = String> {
    let plain = (
        r#"("count":(1|"2"|3\.0),)?("ratio":(1|"0\.5"),)?("on":(true|"true"),)?"#,
        r#"("name":"(1|true|\{\})",)?("typo":(1|"1"|\{"count":1\}),)?"#,
    );
    let fault = r#""(count|name|inner|list)":(300|\{"count":300\}|\[1,300\]),"#;
    let leaf = prop_oneof![30 => plain.prop_map(|(a, b)| a + &b), 1 => fault];
    let object = |entries: &String| format!("{{{}}}", entries.trim_end_matches(','));
    leaf.clone().prop_recursive(3, 30, 4, move |inner| {
        let members = prop::collection::vec(inner, 1..7);
        (leaf.clone(), members, 0..4).prop_map(move |(own, members, shape)| {
            let objects = members.iter().map(object);
            let keyed = objects.clone().enumerate().map(|(key, it)| format!(r#""{key}":{it}"#));
            own + &match shape {
                0 => format!(r#""inner":{}"#, object(&members[0])),
                1 => format!(r#""inner":{:?}"#, object(&members[0])),
                2 => format!(r#""list":[{}]"#, objects.collect::<Vec<_>>().join(",")),
                _ => format!(r#""map":{{{}}}"#, keyed.collect::<Vec<_>>().join(",")),
            }
        })
    })
}

/// The body with its findings, or the error, as if the body were the whole answer.
fn outcome<T: DeserializeOwned>(
    text: &str,
    body: fn(T) -> Body,
) -> Result<(Body, Vec<String>), String> {
    let unprefixed = |text: String| text.replace("body.", "");
    plumb::parse::<T>(text).map_err(|error| unprefixed(error.to_string())).map(|parsed| {
        let findings = parsed.report.findings().map(|finding| unprefixed(finding.to_string()));
        (body(parsed.value), findings.collect::<Vec<_>>())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn values_findings_and_errors_agree(entries in entries()) {
        // Of two faults, either may be the one reported.
        prop_assume!(entries.matches("300").count() < 2);
        let entries = entries.trim_end_matches(',');
        let comma = if entries.is_empty() { "" } else { "," };
        let plain = format!("{{{entries}}}");
        let internal = format!(r#"{{{entries}{comma}"tag":"Only"}}"#);
        let adjacent = format!(r#"{{"body":{plain},"tag":"Only"}}"#);

        let want = outcome(&plain, |body| body);
        prop_assert_eq!(&want, &outcome(&plain, |Flat { body }| body));
        prop_assert_eq!(&want, &outcome(&internal, |Internal::Only(body)| body));
        prop_assert_eq!(&want, &outcome(&adjacent, |Adjacent::Only(body)| body));
    }
}
