//! Fields that share an extractor, and lists.

use plumb::Plumb;

use super::{Known, cities, known};

#[derive(Plumb)]
#[plumb(context = Known)]
struct Trip {
    #[plumb(fidelity = "terms", introduced_by = ["from", "leave", "origin", "pick up", "から"])]
    origin: String,
    #[plumb(fidelity = "terms", introduced_by = ["to", "destination", "まで"])]
    destination: String,
}

/// Each field after a pass: its repair, `?` if it is flagged, or `-`.
fn trip(request: &str) -> [String; 2] {
    let mut trip = Trip { origin: "-".into(), destination: "-".into() };
    let report = trip.plumb(request, &cities());
    let is_flagged = |field: &str| report.flags().any(|flag| flag.path() == field);
    let shown = |field, value| if is_flagged(field) { "?".to_owned() } else { value };
    [shown("origin", trip.origin), shown("destination", trip.destination)]
}

#[track_caller]
fn assert_trips(rows: &[(&str, [&str; 2])]) {
    for (request, expected) in rows {
        assert_eq!(trip(request), *expected, "{request}");
    }
}

#[test]
fn a_cue_gives_a_mention_to_its_field() {
    assert_trips(&[
        ("fly from Oslo to Madrid", ["Oslo", "Madrid"]),
        ("fly to the city of Madrid", ["-", "?"]),
        ("origin: Oslo\ndestination: Madrid", ["Oslo", "Madrid"]),
        ("Madrid is the destination", ["-", "?"]),
        ("pick the car up in Oslo", ["Oslo", "-"]),
        ("東京から大阪まで", ["東京", "大阪"]),
    ]);
}

#[test]
fn a_cue_casts_no_doubt_of_its_own() {
    assert_trips(&[("move it from Oslo", ["Oslo", "-"]), ("we're leaving Oslo", ["Oslo", "-"])]);
}

#[test]
fn from_and_to_are_implied() {
    assert_trips(&[("bound for Madrid", ["-", "Madrid"]), ("Oslo to Madrid", ["Oslo", "Madrid"])]);
}

#[test]
fn a_mention_without_a_cue_is_flagged_for_both() {
    assert_trips(&[("Oslo", ["?", "?"]), ("I want to stay in Oslo", ["?", "?"])]);
}

#[test]
fn a_doubt_stays_with_its_field() {
    assert_trips(&[
        ("fly from Oslo, but not to Madrid", ["Oslo", "?"]),
        ("change the origin to Oslo", ["?", "-"]),
        ("find somewhere similar to Madrid", ["-", "?"]),
    ]);
}

#[test]
fn a_field_without_cues_takes_what_no_cue_introduces() {
    #[derive(Plumb)]
    #[plumb(context = Known)]
    struct Restore {
        #[plumb(fidelity = "terms", introduced_by = ["from"])]
        source: String,
        #[plumb(fidelity = "terms")]
        region: String,
    }

    let mut out = Restore { source: "-".into(), region: "-".into() };
    assert_eq!(out.plumb("restore it in Madrid from Oslo", &cities()).flags().count(), 0);
    assert_eq!([out.source, out.region], ["Oslo", "Madrid"]);
}

#[derive(Plumb)]
#[plumb(context = Known)]
struct Lone {
    #[plumb(fidelity = "terms", introduced_by = ["from", "stars"])]
    value: String,
}

fn lone(known: &Known, request: &str) -> String {
    let mut out = Lone { value: "-".into() };
    assert_eq!(out.plumb(request, known).flags().count(), 0, "{request}");
    out.value
}

#[test]
fn a_lone_field_takes_what_its_cue_does_not_point_away_from() {
    assert_eq!(lone(&cities(), "use Oslo"), "Oslo");
    assert_eq!(lone(&cities(), "copy it from Oslo to Madrid"), "Oslo");
    assert_eq!(lone(&cities(), "copy it to Madrid"), "-");
}

#[test]
fn a_bare_digit_needs_a_cue() {
    let digits = known(&["3", "4"]);
    assert_eq!(lone(&digits, "3 nights, stars: 4"), "4");
    assert_eq!(lone(&digits, "a hotel with 4 stars for 3 nights"), "4");
    assert_eq!(lone(&digits, "a hotel for 3 nights"), "-");
}

#[test]
fn a_list_wants_every_value_that_is_asked_for() {
    #[derive(Plumb)]
    #[plumb(context = Known)]
    struct Replicas {
        #[plumb(fidelity = "terms")]
        regions: Vec<String>,
    }

    let is_clean = |request| {
        let mut out = Replicas { regions: vec!["Oslo".into(), "Madrid".into()] };
        out.plumb(request, &cities()).findings().count() == 0
    };
    assert!(is_clean("Oslo and Madrid"));
    assert!(is_clean("use Oslo and Madrid, not Paris"));
    assert!(is_clean("replicas in:\n- Oslo\n- Madrid\n- Oslo"));
    assert!(!is_clean("Oslo or Madrid"));
    assert!(!is_clean("Oslo, Madrid and Paris"));
    assert!(!is_clean("Oslo, not Madrid"));
}
