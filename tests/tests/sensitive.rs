//! Whatever the output's shape, nothing beneath a `sensitive` field is shown by Plumb.
//!
//! Every value, key, variant and variant's field beneath one has a marker in its name. This is a
//! binary of its own for the same reason as `telemetry`.

mod log;

use std::collections::BTreeMap;
use std::fmt::Debug;

use plumb::{Failure, Fault, Guard, Outcome, Plumb, Report, Request, ToolCall, otel};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tracing_subscriber::layer::SubscriberExt;

use self::log::Log;

const MARKERS: [&str; 2] = ["zebra", "7391"];

fn quoting(value: &impl Debug, _: &Request, _: &impl Sized) -> Option<Fault> {
    Some(Fault::flag(format!("{value:?} is odd")))
}

macro_rules! secret {
    ($name:ident $(, $($tagging:tt)*)?) => {
        #[derive(Debug, Deserialize, Plumb)]
        #[serde(rename_all = "snake_case" $(, $($tagging)*)?)]
        #[expect(clippy::enum_variant_names, reason = "each name holds the marker")]
        enum $name {
            ZebraFields {
                #[plumb(bounded(max = 9))]
                zebra_count: Option<u16>,
                #[plumb(clamp(max = 9))]
                #[serde(default)]
                zebra_map: BTreeMap<String, u16>,
            },
            ZebraInner(#[plumb(nested)] Inner),
            #[plumb(check = |value, request, context| quoting(value, request, context))]
            ZebraUnit,
        }
    };
}
secret!(External);
secret!(Internal, tag = "kind");
secret!(Adjacent, tag = "kind", content = "body");
secret!(Untagged, untagged);

#[derive(Debug, Deserialize, Plumb)]
struct Inner {
    #[plumb(one_of = ["a"], severity = "flag")]
    zebra_text: String,
}

#[derive(Debug, Deserialize, Plumb)]
struct Wrapped(#[plumb(sensitive, nested)] External);

#[derive(Debug, Deserialize, Plumb)]
struct Flat {
    #[plumb(sensitive, nested)]
    #[serde(flatten)]
    secret: External,
}

#[derive(Debug, Default, Deserialize, Plumb)]
#[serde(default)]
struct Patient {
    #[plumb(sensitive, nested)]
    #[serde(alias = "aliased")]
    external: Option<External>,
    #[plumb(sensitive, nested)]
    internal: Option<Internal>,
    #[plumb(sensitive, nested)]
    adjacent: Option<Adjacent>,
    #[plumb(sensitive, nested)]
    untagged: Option<Untagged>,
    #[plumb(sensitive, nested)]
    many: BTreeMap<String, Vec<External>>,
    #[plumb(nested)]
    wrapped: Option<Wrapped>,
    #[plumb(nested)]
    wrapped_again: Option<Wrapped>,
    #[plumb(nested)]
    flat: Option<Flat>,
    #[plumb(nested)]
    relatives: Vec<Patient>,
}

#[derive(Debug, Deserialize, Plumb)]
#[serde(tag = "name", content = "arguments")]
enum Tool {
    Admit(#[plumb(nested)] Patient),
}

fn patient() -> impl Strategy<Value = String> {
    let variant = "zebra_fields|zebra_inner|zebra_unit|ZebraFields|zebra_other";
    let fields = concat!(
        r#"("zebra_count":(1|7391|"7391"|"zebra"),)?("zebra_map":\{"zebra":(7391|"7391"|\[\])\},)?"#,
        r#"("zebra_text":(7391|"zebra"|\[\]),)?("zebra_typo":7391,)?"#,
    );
    let places = vec![
        r#""external":{"V":{F}}"#,
        r#""external":"V""#,
        r#""aliased":{"V":{F}}"#,
        r#""internal":{F"kind":"V"}"#,
        r#""adjacent":{"body":{F},"kind":"V"}"#,
        r#""untagged":{F}"#,
        r#""many":{"zebra":[{"V":{F}}]}"#,
        r#""wrapped":{"V":{F}}"#,
        r#""wrapped_again":{"V":{F}}"#,
        r#""flat":{"V":{F}}"#,
    ];
    (prop::sample::select(places), variant, fields, any::<bool>()).prop_map(
        |(place, variant, fields, is_relative)| {
            let patient = format!("{{{}}}", place.replace('F', &fields).replace('V', &variant));
            if is_relative { format!(r#"{{"relatives":[{patient}]}}"#) } else { patient }
        },
    )
}

fn renderings(report: &Report) -> String {
    let attributes: Vec<_> = report.findings().flat_map(otel::attributes).collect();
    format!("{report} {report:?} {attributes:?} {}", serde_json::to_string(report).unwrap())
}

fn checked<T: Plumb + Debug>(answer: impl plumb::Answer<T>) -> String {
    match Guard::<T>::new().check(answer, "", &()) {
        Ok(outcome) => match &outcome {
            Outcome::Proceed(it) => format!("{outcome:?} {}", renderings(it.report())),
            Outcome::Review(it) => format!("{outcome:?} {}", renderings(it.report())),
            Outcome::Abstained(_) => panic!("the guard allows no abstention"),
        },
        Err(error) => {
            let report = match error.failure() {
                Failure::Blocked(blocked) => renderings(blocked.report()),
                _ => String::new(),
            };
            format!("{error} {error:?} {} {report}", error.correction())
        }
    }
}

fn verified<T: Plumb + Debug + DeserializeOwned>(answer: &str) -> String {
    let Ok(parsed) = plumb::parse::<T>(answer) else { return String::new() };
    let shown = format!("{parsed:?}");
    let verdict = parsed.verify("", &());
    format!("{shown} {verdict:?} {}", renderings(verdict.report()))
}

/// What `work` returns, and every event that it emits.
fn with_events(work: impl FnOnce() -> String) -> String {
    let log = Log::default();
    let writer = log.clone();
    let filter = "info,plumb::values=trace".parse::<tracing_subscriber::filter::Targets>().unwrap();
    let layer = tracing_subscriber::fmt::layer().without_time().with_writer(move || writer.clone());
    let subscriber = tracing_subscriber::registry().with(filter).with(layer);
    let shown = tracing::subscriber::with_default(subscriber, work);
    shown + &log.text()
}

#[test]
fn a_finding_in_a_sensitive_enum_names_the_field_and_the_kind_of_rule() {
    let answer = r#"{"external":{"zebra_fields":{"zebra_count":"7391"}}}"#;
    let shown = with_events(|| verified::<Patient>(answer));
    assert!(shown.contains("plumb.finding.check=bounded "), "{shown}");
    assert!(
        shown.contains("parse.slip plumb.finding.severity=correct plumb.finding.path=external[*]")
    );
}

#[test]
fn an_error_in_a_sensitive_struct_still_names_its_field() {
    #[derive(Debug, Deserialize, Plumb)]
    struct Card {
        #[plumb(length(min = 16))]
        number: String,
    }
    #[derive(Debug, Deserialize, Plumb)]
    struct Pay {
        #[plumb(sensitive, nested)]
        card: Card,
    }
    for answer in [r#"{"card":{}}"#, r#"{"card":{"number":"1"}}"#] {
        assert!(with_events(|| checked::<Pay>(answer)).contains("- `card.number`"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_beneath_a_sensitive_field_is_shown(answer in patient()) {
        let shown = with_events(|| {
            checked::<Patient>(answer.as_str())
                + &checked::<Tool>(ToolCall::new("Admit", &answer))
                + &verified::<Patient>(&answer)
        });
        let shown = shown.to_lowercase();
        prop_assert!(!MARKERS.iter().any(|marker| shown.contains(marker)), "{}", shown);
    }
}
