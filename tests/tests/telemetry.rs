//! Attributes and events. This is a binary of its own: a pass on a thread with no subscriber can
//! make `tracing` remember that nobody listens.

mod log;

use opentelemetry::KeyValue;
use opentelemetry::trace::{Span, Tracer, TracerProvider};
use opentelemetry_sdk::trace::{InMemorySpanExporter, SdkTracerProvider};
use plumb::{Gazetteer, Plumb, Rules, otel};
use tracing_subscriber::layer::SubscriberExt;

use self::log::Log;

struct Cloud {
    regions: Gazetteer<&'static str>,
}

fn cloud() -> Cloud {
    Cloud { regions: Gazetteer::builder().terms([("mumbai", "ap-south-1")]).build().unwrap() }
}

#[derive(Plumb, Clone)]
#[plumb(context = Cloud)]
struct Spec {
    #[plumb(fidelity = "regions")]
    region: String,
    #[plumb(clamp(max = 5), sensitive)]
    pin: u32,
    #[plumb(bounded(max = 8))]
    gb: u32,
}

fn spec() -> Spec {
    Spec { region: "x\nINFO forged".into(), pin: 7391, gb: 9 }
}

const EXPECTED: [&str; 3] = [
    r"check=fidelity.region severity=correct path=region was=x\nINFO forged now=ap-south-1",
    "check=clamp.pin severity=correct path=pin",
    "check=bounded.gb severity=block path=gb",
];

/// The finding attributes of each event that `work` gets exported.
fn exported(work: impl FnOnce(opentelemetry_sdk::trace::Tracer)) -> Vec<String> {
    let exporter = InMemorySpanExporter::default();
    let provider = SdkTracerProvider::builder().with_simple_exporter(exporter.clone()).build();
    work(provider.tracer("test"));
    let spans = exporter.get_finished_spans().unwrap();
    assert!(
        !format!("{:?}", spans[0].events.iter().map(|e| &e.attributes).collect::<Vec<_>>())
            .contains("7391")
    );
    let pair = |pair: &KeyValue| {
        Some(format!("{}={}", pair.key.as_str().strip_prefix("plumb.finding.")?, pair.value))
    };
    let events = spans[0].events.iter();
    events
        .map(|event| event.attributes.iter().filter_map(pair).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn attributes_go_to_an_sdk_as_they_are() {
    let events = exported(|tracer| {
        let mut span = tracer.start("deploy");
        for finding in &spec().dry_run("in Mumbai", &cloud()) {
            let pairs = otel::attributes(finding).map(|(key, value)| KeyValue::new(key, value));
            span.add_event("finding", pairs.collect());
        }
    });
    assert_eq!(events, EXPECTED);
}

#[test]
fn each_finding_is_one_event_and_a_dry_run_is_none() {
    let log = Log::default();
    let writer = log.clone();
    let events = exported(|tracer| {
        let subscriber = tracing_subscriber::registry()
            .with(tracing_opentelemetry::layer().with_tracer(tracer))
            .with(
                tracing_subscriber::fmt::layer().without_time().with_writer(move || writer.clone()),
            );
        tracing::subscriber::with_default(subscriber, || {
            let _span = tracing::info_span!("deploy").entered();
            assert!(spec().dry_run("in Mumbai", &cloud()).is_blocked());
            assert!(Rules::derived().dry_run(&spec(), "in Mumbai", &cloud()).is_blocked());
            assert!(spec().plumb("in Mumbai", &cloud()).is_blocked());
        });
    });
    assert_eq!(events, EXPECTED.map(|event| event.split(" was=").next().unwrap()));

    let log = log.text();
    let levels: Vec<_> = log.lines().map(|line| line.split_whitespace().next().unwrap()).collect();
    assert_eq!(levels, ["INFO", "INFO", "WARN"], "{log}");
    assert!(!log.contains("7391"), "{log}");
}

#[test]
fn values_and_keys_are_logged_only_where_their_target_is_named() {
    #[derive(Plumb)]
    struct Quotas(#[plumb(clamp(max = 5))] std::collections::BTreeMap<&'static str, u32>);

    let logged = |filter: &str| {
        let log = Log::default();
        let writer = log.clone();
        let subscriber = tracing_subscriber::registry()
            .with(filter.parse::<tracing_subscriber::filter::Targets>().unwrap())
            .with(
                tracing_subscriber::fmt::layer().without_time().with_writer(move || writer.clone()),
            );
        tracing::subscriber::with_default(subscriber, || {
            assert!(!Quotas([("zebra", 7391)].into()).plumb("", &()).is_clean());
        });
        let log = log.text();
        (log.lines().count(), log.contains("zebra"), log.contains("7391"))
    };
    for filter in ["info", "trace", "plumb=trace"] {
        assert_eq!(logged(filter), (1, false, false), "{filter}");
    }
    assert_eq!(logged("info,plumb::values=trace"), (2, true, true));
}
