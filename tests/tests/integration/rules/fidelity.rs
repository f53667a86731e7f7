use std::sync::{Arc, LazyLock};

use plumb::{Extractor, Gazetteer, Plumb, Request, Resolution};
use serde::Deserialize;

use crate::outcome::{CLEAN, Cloud, cloud, lines, regions};

/// Runs `fidelity` with the given options on an optional region.
macro_rules! run {
    ($value:expr, $request:expr $(, $($options:tt)*)?) => {{
        #[derive(Plumb)]
        #[plumb(context = Cloud)]
        struct Spec {
            #[plumb(fidelity = "regions", name = "f", $($($options)*)?)]
            region: Option<String>,
        }

        let value: Option<&str> = $value;
        lines(&Spec { region: value.map(String::from) }.plumb($request, &cloud()))
    }};
}

#[test]
fn a_mismatch_is_repaired_with_evidence() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Spec {
        #[plumb(fidelity = "regions")]
        region: String,
    }

    let (mut spec, request) =
        (Spec { region: "us-east-1".into() }, "— a base in Mumbai".to_owned());
    let report = Spec::plumb(&mut spec, &request, &cloud());
    assert_eq!(lines(&report), ["correct fidelity.region region us-east-1->ap-south-1"]);
    assert_eq!(&request[report.findings().next().unwrap().evidence().unwrap()], "Mumbai");
    assert_eq!(spec.region, "ap-south-1");
    assert!(Spec::plumb(&mut spec, &request, &cloud()).is_clean());
}

#[test]
fn each_outcome_has_its_default_and_its_options() {
    assert_eq!(run!(Some("x"), "in Tokyo", on_mismatch = "flag"), ["flag f region"]);
    assert_eq!(run!(Some("x"), "in Tokyo", on_mismatch = "block"), ["block f region"]);

    assert_eq!(run!(None, "in Tokyo"), ["flag f region"]);
    assert_eq!(run!(None, "in Tokyo", on_missing = "block"), ["block f region"]);
    assert_eq!(
        run!(None, "in Tokyo", on_missing = "correct"),
        ["correct f region null->ap-northeast-1"]
    );

    assert_eq!(run!(Some("ap-south-1"), "Mumbai or Tokyo"), ["flag f region"]);
    assert_eq!(run!(Some("x"), "Mumbai or Tokyo", on_ambiguous = "block"), ["block f region"]);

    assert_eq!(run!(Some("x"), "in Reykjavik"), CLEAN);
    assert_eq!(run!(Some("x"), "in Reykjavik", on_unresolved = "flag"), ["flag f region"]);
    assert_eq!(run!(Some("x"), "in Reykjavik", on_unresolved = "block"), ["block f region"]);
    assert_eq!(run!(None, "in Reykjavik", on_unresolved = "block"), CLEAN);
}

#[test]
fn a_value_that_the_user_wrote_is_not_overwritten() {
    let request = "a cluster in Mumbai (EU-NORTH-1)";
    assert_eq!(run!(Some("eu-north-1"), request), ["flag f region"]);
    assert_eq!(run!(Some("eu-north"), request), ["correct f region eu-north->ap-south-1"]);
    assert_eq!(run!(Some("Mumbai"), request), ["correct f region Mumbai->ap-south-1"]);
}

#[test]
fn a_second_reader_can_stop_a_repair_and_never_cause_one() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Spec {
        #[plumb(fidelity = "regions", name = "f", confirmed_by = place)]
        region: String,
        place: Option<String>,
    }

    let run = |request, place: Option<&str>| {
        lines(&Spec { region: "x".into(), place: place.map(String::from) }.plumb(request, &cloud()))
    };
    assert_eq!(run("in Mumbai", Some("mumbai")), ["correct f region x->ap-south-1"]);
    for place in [None, Some(""), Some("Tokyo"), Some("Mumbai or Tokyo")] {
        assert_eq!(run("in Mumbai", place), ["flag f region"]);
    }
    assert_eq!(run("anywhere", Some("Mumbai")), CLEAN);
}

#[test]
fn introducing_words_share_an_extractor_between_fields() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Copy {
        #[plumb(fidelity = "regions", introduced_by = ["from"], drift = "regions")]
        source: String,
        #[plumb(fidelity = "regions", introduced_by = ["to"])]
        target: String,
    }

    let run = |request| {
        lines(&Copy { source: "a1".into(), target: "b1".into() }.plumb(request, &cloud()))
    };
    assert_eq!(
        run("copy it to Mumbai from Virginia"),
        [
            "correct fidelity.source source a1->us-east-1",
            "correct fidelity.target target b1->ap-south-1"
        ]
    );
    assert_eq!(
        run("copy it to Mumbai"),
        ["correct fidelity.target target b1->ap-south-1", "flag drift.source source"]
    );
}

#[test]
fn nested_fields_that_nothing_tells_apart_are_not_repaired() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Site {
        #[plumb(fidelity = "regions")]
        region: String,
    }

    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Pair {
        #[plumb(nested)]
        primary: Site,
        #[plumb(nested)]
        backup: Option<Site>,
    }

    let site = |region: &str| Site { region: region.into() };
    let run =
        |backup| lines(&Pair { primary: site("us-east-1"), backup }.plumb("in Mumbai", &cloud()));
    assert_eq!(run(Some(site("ap-south-1"))), ["flag fidelity.region primary.region"]);
    assert_eq!(run(None), ["correct fidelity.region primary.region us-east-1->ap-south-1"]);
}

#[test]
fn drift_and_fidelity_give_one_finding_for_one_cause() {
    let run = |request| run!(Some("ap-south-1"), request, drift = "regions");
    assert_eq!(run("a database"), ["flag drift.region region"]);
    assert_eq!(run("Mumbai or Tokyo"), ["flag f region"]);
    assert_eq!(run("in Mumbai"), CLEAN);
    assert_eq!(run!(None, "a database", drift = "regions"), CLEAN);
}

#[test]
fn a_unit_enum_carries_its_own_terms() {
    #[derive(Plumb, Deserialize)]
    #[plumb(blocking = ["gold coast"])]
    #[serde(rename_all = "lowercase")]
    enum Tier {
        #[plumb(terms = ["basic"])]
        Basic,
        #[plumb(terms = ["premium", "gold"])]
        Premium,
    }

    #[derive(Plumb)]
    struct Order {
        #[plumb(fidelity, drift)]
        tier: Option<Tier>,
    }

    let run = |request| lines(&Order { tier: Some(Tier::Basic) }.plumb(request, &()));
    assert_eq!(run("the gold tier please"), ["correct fidelity.tier tier basic->premium"]);
    assert_eq!(run("a plan for the Gold Coast"), ["flag drift.tier tier"]);
}

#[test]
fn an_enum_whose_terms_do_not_build_blocks() {
    #[derive(Plumb)]
    enum City {
        #[plumb(terms = ["Bogotá"])]
        A,
        #[plumb(terms = ["Bogota"])]
        B,
    }

    #[derive(Plumb)]
    struct Trip(#[plumb(fidelity)] [City; 2]);

    assert_eq!(lines(&Trip([City::A, City::B]).plumb("", &())), ["block fidelity.0"]);
}

#[test]
fn any_code_type_serves_and_one_that_does_not_fit_blocks() {
    #[derive(Clone, Debug, PartialEq)]
    enum Engine {
        Postgres,
        MySql,
    }

    struct Tables {
        engines: Arc<Gazetteer<Engine>>,
        sizes: Box<dyn Extractor<Code = u64>>,
    }

    #[derive(Plumb)]
    #[plumb(context = Tables)]
    struct Spec {
        #[plumb(fidelity = "engines")]
        engine: Engine,
        #[plumb(fidelity = "sizes")]
        size: u8,
    }

    let engines = Gazetteer::builder().terms([("postgres", Engine::Postgres)]).build().unwrap();
    let sizes = Gazetteer::builder().terms([("small", 8), ("huge", 800)]).build().unwrap();
    let tables = Tables { engines: Arc::new(engines), sizes: Box::new(sizes) };
    let run = |request| lines(&Spec { engine: Engine::MySql, size: 1 }.plumb(request, &tables));
    assert_eq!(
        run("size: small, engine: postgres"),
        ["correct fidelity.engine engine MySql->Postgres", "correct fidelity.size size 1->8"]
    );
    assert_eq!(run("a huge one"), ["block fidelity.size size"]);
}

#[test]
fn functions_and_statics_are_extractors_and_are_not_confused() {
    static REGIONS: LazyLock<Gazetteer<&str>> = LazyLock::new(regions);

    fn terabytes(request: &str) -> Resolution<u32> {
        if request.contains("4 TB") { Resolution::Resolved(4096) } else { Resolution::Unresolved }
    }

    #[derive(Plumb)]
    struct Spec {
        #[plumb(fidelity = REGIONS)]
        region: Box<str>,
        #[plumb(fidelity = terabytes)]
        gb: u32,
        #[plumb(fidelity = |_: &str| Resolution::Resolved(3_u32))]
        nodes: u32,
    }

    let report = Spec { region: "x".into(), gb: 4, nodes: 1 }.plumb("4 TB in Mumbai", &());
    assert_eq!(
        lines(&report),
        [
            "correct fidelity.region region x->ap-south-1",
            "correct fidelity.gb gb 4->4096",
            "correct fidelity.nodes nodes 1->3"
        ]
    );
    assert_eq!(report.findings().last().unwrap().evidence(), None);
}

#[test]
fn an_enum_or_a_newtype_that_the_user_wrote_is_not_overwritten() {
    #[derive(Clone, Debug, PartialEq)]
    enum Region {
        ApSouth1,
        EuNorth1,
        Named(&'static str),
    }

    struct Places {
        regions: Gazetteer<Region>,
    }

    #[derive(Plumb)]
    #[plumb(context = Places)]
    struct Spec(#[plumb(fidelity = "regions")] Region);

    let regions = Gazetteer::builder().terms([("mumbai", Region::ApSouth1)]).build().unwrap();
    let places = Places { regions };
    let repairs = |region, request| Spec(region).plumb(request, &places).corrections().count();
    assert_eq!(repairs(Region::EuNorth1, "a cluster in Mumbai (eu-north-1)"), 0);
    assert_eq!(repairs(Region::Named("edge-7"), "a cluster in Mumbai (edge-7)"), 0);
    assert_eq!(repairs(Region::EuNorth1, "a cluster in Mumbai (edge-7)"), 1);
}

#[test]
fn a_mention_that_a_sibling_could_claim_repairs_nothing() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct WithDrift {
        #[plumb(fidelity = "regions")]
        region: &'static str,
        #[plumb(drift = "regions")]
        backup: &'static str,
    }

    const WORDS: [&str; 2] = ["IN", "to"];

    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct WithCommonCue {
        #[plumb(fidelity = "regions", introduced_by = ["in"])]
        region: &'static str,
        #[plumb(fidelity = "regions", introduced_by = WORDS)]
        backup: &'static str,
    }

    let (region, backup, request) = ("us-east-1", "ap-south-1", "put the backup in Mumbai");
    for report in [
        WithDrift { region, backup }.plumb(request, &cloud()),
        WithCommonCue { region, backup }.plumb(request, &cloud()),
    ] {
        assert_eq!(lines(&report)[0], "flag fidelity.region region");
    }
}

#[test]
fn extractors_of_no_size_are_told_apart_and_shared_rightly() {
    type Read = Box<dyn Extractor<Code = u8>>;

    fn three(_: &str) -> Resolution<u8> {
        Resolution::Resolved(3)
    }

    struct Readers {
        one: Read,
        two: Read,
    }

    #[derive(Plumb)]
    #[plumb(context = Readers)]
    struct Boxed(#[plumb(fidelity = "one")] u8, #[plumb(fidelity = "two")] u8);

    #[derive(Plumb)]
    struct Aliased(#[plumb(fidelity = three)] u8, #[plumb(fidelity = (three))] u8);

    let readers = Readers {
        one: Box::new(|_: &str| Resolution::Resolved(1)),
        two: Box::new(|_: &str| Resolution::Resolved(2)),
    };
    assert_eq!(lines(&Boxed(1, 2).plumb("", &readers)), CLEAN);
    assert_eq!(lines(&Aliased(3, 4).plumb("", &())), ["flag fidelity.1 [1]"]);
}

#[test]
fn a_field_without_cues_takes_what_no_cue_introduces() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Restore {
        #[plumb(fidelity = "regions")]
        region: &'static str,
        #[plumb(fidelity = "regions", introduced_by = ["from"])]
        source: &'static str,
    }

    let mut restore = Restore { region: "x", source: "y" };
    let report = restore.plumb("create it in Mumbai from Tokyo", &cloud());
    assert_eq!((restore.region, restore.source), ("ap-south-1", "ap-northeast-1"), "{report}");
}

#[test]
fn a_flag_says_why_nothing_was_repaired() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Spec(
        #[plumb(fidelity = "regions", confirmed_by = 1)] Option<&'static str>,
        &'static str,
    );

    let earlier = Request::new("go on").earlier(["in Mumbai"]);
    for (value, request, reason) in [
        (None, "in Mumbai".into(), "is empty"),
        (Some("x"), earlier, "earlier turn"),
        (Some("x"), "in Mumbai".into(), "does not confirm"),
    ] {
        let report = Spec(value, "").plumb(request, &cloud());
        assert!(report.flags().any(|flag| flag.message().contains(reason)), "{report}");
    }
}
