//! What a pass allocates. This is a binary of its own, since it replaces the allocator.

use std::collections::{BTreeMap, HashSet};

use allocation_counter::measure;
use plumb::{Fault, Gazetteer, Plumb, Quantity, Request, Resolution, Rule, Rules};

struct Platform {
    regions: Gazetteer<String>,
    zones: Gazetteer<&'static str>,
    sizes: Quantity,
    tiers: HashSet<String>,
    max_gb: u32,
}

fn platform() -> Platform {
    let places = ["Mumbai", "Tokyo", "São Paulo", "東京", "new new new york"];
    Platform {
        regions: Gazetteer::builder().terms(places.map(|p| (p, p.to_owned()))).build().unwrap(),
        zones: Gazetteer::builder().terms([("zone a", "a"), ("zone b", "b")]).build().unwrap(),
        sizes: Quantity::builder().unit(1, ["GB"]).unit(1000, ["TB"]).build().unwrap(),
        tiers: ["caf\u{e9}".to_owned()].into(),
        max_gb: 4000,
    }
}

#[derive(Plumb, Clone)]
#[plumb(context = Platform, invariant(name = "any", holds = |_| true))]
struct Spec {
    #[plumb(fidelity = "regions", confirmed_by = quote, drift = "regions")]
    region: Option<String>,
    #[plumb(verbatim, requires_citation(field = tier, sources = "tiers"))]
    quote: String,
    #[plumb(one_of = "tiers", repair = |_, _, _| {}, check = |_, _, _| None::<Fault>)]
    tier: String,
    #[plumb(fidelity = "sizes", clamp(min = 0.5, max = "max_gb"), sensitive)]
    gb: u32,
    #[plumb(fidelity = |_: &str| Resolution::Resolved(3_u8))]
    nodes: u8,
    #[plumb(bounded(min = 0.01, max = 1e30))]
    prices: BTreeMap<u8, String>,
    #[plumb(nested)]
    replicas: Vec<Replica>,
}

#[derive(Plumb, Clone)]
#[plumb(context = Platform)]
struct Replica {
    #[plumb(fidelity = "zones", required)]
    zone: Option<&'static str>,
    #[plumb(bounded(max = 9))]
    weight: f32,
    #[plumb(verbatim)]
    id: Option<u32>,
}

fn spec(replicas: usize, weight: f32) -> Spec {
    let replica = |index| Replica { zone: Some(["a", "b"][index % 2]), weight, id: None };
    Spec {
        region: Some("São Paulo".into()),
        quote: "São Paulo".into(),
        tier: "cafe\u{301}".into(),
        gb: 1500,
        nodes: 3,
        prices: [(1, "90.10".to_owned())].into(),
        replicas: (0..replicas).map(replica).collect(),
    }
}

const REQUEST: &str =
    "Create a database in São Paulo with 1.5 TB. Put replicas in zone a and zone b.";

#[test]
fn a_clean_pass_allocates_only_for_codes_that_are_in_no_table() {
    let (platform, mut output) = (platform(), spec(1000, 0.5));
    let long = format!("{}{REQUEST}", "Some words before it all. ".repeat(2000));
    let conversation = Request::new("go ahead").earlier([REQUEST]);
    let listed = Rules::derived()
        .with(Rule::bounded(Spec::FIELDS.gb, |platform: &Platform| ..=platform.max_gb))
        .with(Rule::fidelity(Spec::FIELDS.region, |platform: &Platform| &platform.regions));
    let mut passes = || {
        for request in [REQUEST.into(), Request::from(&long), Request::from(&conversation)] {
            let report = output.plumb(&request, &platform);
            assert!(report.is_clean(), "{report}");
            assert!(listed.plumb(&mut output, &request, &platform).is_clean());
        }
    };
    // The word tables are built once, and kept.
    passes();
    // Each of the six passes keeps one amount and one code from a closure.
    assert!(measure(passes).count_total <= 12);
}

/// The most memory that a pass holds at once.
fn peak(request: &str, mut output: Spec) -> u64 {
    let platform = platform();
    measure(|| drop(output.plumb(request, &platform))).bytes_max
}

#[test]
fn memory_grows_no_faster_than_the_request() {
    for piece in ["Tokyo ", "東京", "4 TB ", "a", "9", "\u{301}", "new ", "not ", "\n"] {
        let request = piece.repeat(100_000);
        let peak = peak(&request, spec(2, 0.5));
        assert!(peak < 4 * request.len() as u64, "{piece:?} took {peak} bytes");
    }
}

#[test]
fn memory_grows_in_line_with_the_findings() {
    let [few, many] = [10_000, 100_000].map(|failing| peak(REQUEST, spec(failing, 10.0)));
    assert!(many < 15 * few, "{few} bytes, then {many}");
}

#[derive(Plumb, Default)]
#[plumb(context = Platform)]
struct Flood {
    #[plumb(bounded(max = 1))]
    keyed: BTreeMap<String, Vec<u8>>,
    #[plumb(clamp(max = 1))]
    clamped: Vec<u8>,
    #[plumb(fidelity = "zones")]
    zones: Vec<&'static str>,
    #[plumb(verbatim, severity = "flag")]
    ids: Vec<&'static str>,
    #[plumb(check = |all, _, _| all.iter().map(|_| Fault::flag("is odd")).collect::<Vec<_>>())]
    checked: Vec<u8>,
    #[plumb(nested)]
    inner: Option<Box<Flood>>,
}

#[test]
fn a_flood_of_findings_is_blocked_within_a_fixed_memory() {
    const CAP: u64 = 40 << 20;
    let floods: [fn(usize) -> Flood; 5] = [
        |size| Flood { keyed: [("k".repeat(size), vec![9; size])].into(), ..Flood::default() },
        |size| Flood { clamped: vec![9; size], ..Flood::default() },
        |size| Flood { zones: vec!["x"; size], ..Flood::default() },
        |size| Flood { ids: vec!["x"; size], ..Flood::default() },
        |size| {
            let bottom = Flood { clamped: vec![9; size], ..Flood::default() };
            (0..120)
                .fold(bottom, |inner, _| Flood { inner: Some(inner.into()), ..Flood::default() })
        },
    ];
    let platform = platform();
    for (kind, flood) in floods.into_iter().enumerate() {
        for size in [100_000, 1_000_000] {
            let mut output = flood(size);
            let peak = measure(|| assert!(output.plumb(REQUEST, &platform).is_blocked())).bytes_max;
            assert!(peak < CAP, "flood {kind} of {size} took {peak} bytes");
        }
    }
}

#[test]
fn no_repair_is_written_past_the_limit_on_findings() {
    let mut flood = Flood { clamped: vec![9; 70_000], checked: vec![0], ..Flood::default() };
    let report = flood.plumb(REQUEST, &platform());
    let written = flood.clamped.iter().filter(|&&value| value == 1).count();
    assert_eq!((written, report.corrections().count()), (65_536, 65_536));
    assert_eq!((report.flags().count(), report.blocks().count()), (0, 1));
}

#[test]
fn a_judging_pass_over_real_types_allocates_nothing() {
    #[derive(Plumb)]
    struct Call {
        #[plumb(verbatim, length(min = 1, max = 9), pattern = "^ORD")]
        order: String,
        #[plumb(verbatim, one_of = ["10.0.0.1"])]
        host: std::net::IpAddr,
        #[plumb(bounded(max = 9), verbatim, length(max = 3))]
        ports: HashSet<u16>,
    }

    let mut call = Call { order: "ORD-7".into(), host: [10, 0, 0, 1].into(), ports: [1, 2].into() };
    let mut pass = || assert!(call.plumb("ord-7 on 10.0.0.1, ports 1 and two", &()).is_clean());
    // The pattern is compiled once, and kept.
    pass();
    assert_eq!(measure(pass).count_total, 0);
}

#[test]
fn a_replay_takes_the_same_memory_for_any_length_of_log() {
    #[derive(Plumb, serde::Deserialize, serde::Serialize)]
    struct Disk(#[plumb(clamp(max = 8))] u32);

    let [short, long] = [100, 10_000].map(|lines| {
        let log = "{\"request\":\"a disk\",\"output\":9,\"expected\":9}\nbad\n".repeat(lines);
        let replay =
            || plumb::replay::Replay::<Disk>::new().run(log.as_bytes(), &(), drop).unwrap();
        measure(|| assert_eq!(replay().rules["clamp.0"].broken, lines as u64)).bytes_max
    });
    assert_eq!(short, long);
}

#[test]
fn a_clean_pass_that_does_allocate_frees_it_all() {
    #[derive(Plumb)]
    struct Name(#[plumb(fidelity = |text: &str| Resolution::Resolved(text.to_owned()))] String);

    #[derive(Plumb)]
    struct Ids(#[plumb(verbatim)] Vec<u32>);

    let (mut name, mut ids) = (Name("7".into()), Ids(vec![7; 10_000]));
    let mut pass = || assert!(name.plumb("7", &()).is_clean() && ids.plumb("7", &()).is_clean());
    // The word tables are built once, and kept.
    pass();
    let allocations = measure(pass);
    assert!(allocations.count_total > 0 && allocations.bytes_current == 0, "{allocations:?}");
}
