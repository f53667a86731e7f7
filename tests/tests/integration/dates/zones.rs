//! Values and words with a time zone.

use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, civil::date};
use plumb::{Message, Plumb, Report, Request, Today};

use super::{Desk, assert_rows, request};

fn kolkata() -> TimeZone {
    TimeZone::posix("IST-5:30").unwrap()
}

fn berlin() -> TimeZone {
    TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap()
}

fn outcome(report: &Report) -> String {
    assert_eq!(report.corrections().count(), 0, "{report}");
    match report.findings().next() {
        None => "clean".to_owned(),
        Some(first) if first.message().contains("`Request::zone`") => {
            format!("{} for want of a zone", first.severity())
        }
        Some(first) => first.severity().to_string(),
    }
}

macro_rules! faithful {
    ($field:ty, $value:expr, $request:expr) => {{
        #[derive(Plumb)]
        #[plumb(context = Desk)]
        struct Call {
            #[plumb(fidelity = "dates")]
            #[plumb(fidelity = "times", name = "time")]
            at: $field,
        }
        outcome(&Call { at: $value.parse().unwrap() }.plumb($request, &Desk::default()))
    }};
}

/// A row is the field's value, a space and the request. Every type must give the same outcome.
fn assert_faithful(zone: Option<&TimeZone>, rows: &[(&str, &str)]) {
    assert_rows(rows, |row| {
        let (value, text) = row.split_once(' ').unwrap();
        let request = zone.into_iter().fold(request(text), Request::zone);
        let outcome = faithful!(String, value, &request);
        assert_eq!(faithful!(chrono::DateTime<chrono::FixedOffset>, value, &request), outcome);
        if zone.is_some() || value.ends_with('Z') {
            assert_eq!(faithful!(Timestamp, value, &request), outcome, "{row}");
            assert_eq!(faithful!(chrono::DateTime<chrono::Utc>, value, &request), outcome);
        }
        outcome
    });
}

#[test]
fn a_value_with_an_offset_is_compared_in_the_users_zone() {
    let rows = [
        ("2027-01-07T10:30:00Z tomorrow at 4pm", "clean"),
        ("2027-01-07T16:00:00+05:30 tomorrow at 4pm", "clean"),
        ("2027-01-06T19:30:00Z tomorrow at 1am", "clean"),
        ("2027-01-07T16:00:00Z tomorrow at 4pm", "flag"),
        ("2027-01-07T16:00:00+09:00 tomorrow at 4pm", "flag"),
        ("2027-01-07T19:30:00Z tomorrow at 1am", "flag"),
    ];
    assert_faithful(Some(&kolkata()), &rows);
    let rows = [
        ("2027-07-01T14:00:00Z 1 July at 4pm", "clean"),
        ("2027-07-01T16:00:00+01:00 1 July at 4pm", "flag"),
    ];
    assert_faithful(Some(&berlin()), &rows);
}

#[test]
fn a_zone_that_the_words_give_comes_first() {
    let rows = [
        ("2027-01-07T23:00:00Z tomorrow at 11pm UTC", "clean"),
        ("2027-01-07T15:00:00Z tomorrow at 4pm CET", "clean"),
        ("2027-01-07T14:00:00Z tomorrow at 4pm (UTC+2)", "clean"),
        ("2027-03-06T07:00:00Z at 2027-03-05T23:00:00-08:00", "clean"),
        ("2027-03-05T18:00:00Z at 2027-03-05 10:00:00-08:00", "clean"),
        ("2027-03-05T10:00:00Z at 2027-03-05T10:00:00-08:00", "flag"),
        ("2027-01-07T10:30:00Z tomorrow at 4pm CET", "flag"),
        ("2027-01-07T10:30:00Z tomorrow at 4pm Tokyo time", "flag"),
    ];
    assert_faithful(Some(&kolkata()), &rows);
    assert_faithful(None, &rows);
}

#[test]
fn without_a_zone_a_local_time_cannot_vouch_for_utc() {
    let rows = [
        ("2027-01-07T16:00:00Z tomorrow at 4pm", "flag for want of a zone"),
        ("2027-01-07T10:30:00Z tomorrow at 4", "flag for want of a zone"),
        ("2027-01-07T16:00:00+01:00 tomorrow at 4pm", "clean"),
        ("2027-01-07T00:00:00Z tomorrow", "clean"),
    ];
    assert_faithful(None, &rows);
}

#[derive(Plumb)]
struct Written {
    #[plumb(verbatim, from = ["user", "tool"])]
    value: String,
}

#[test]
fn a_time_with_an_offset_and_no_date_is_read() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Table(#[plumb(fidelity = "times", verbatim)] String);

    let check =
        |value: &str, request| outcome(&Table(value.into()).plumb(request, &Desk::default()));
    assert_eq!(check("19:30:00+01:00", request("at 7:30pm")), "clean");
    assert_eq!(check("19:30:00+02:00", request("at 7:30pm").zone(berlin())), "clean");
    assert_eq!(check("14:00:00Z", request("at 7:30pm").zone(kolkata())), "clean");
    assert_eq!(check("19:30:00+01:00", request("at 7:30pm").zone(kolkata())), "flag");
}

#[test]
fn verbatim_reads_a_value_whole() {
    let rows = [
        ("10:00 meet at 10:00", "clean"),
        ("10:00[anytext] meet at 10:00", "block"),
        ("10:00+01:00[Any/Text] meet at 10:00", "block"),
        ("10:00+01:00[u-ca=text] meet at 10:00", "block"),
        ("10:00+99:99 meet at 10:00", "block"),
        ("2027-03-05T10:00:00+24:00 5 March at 10:00", "block"),
        ("2027-03-05T10:00:00Z 5 March at 10:00", "flag for want of a zone"),
        ("2027-03-05T18:00:00Z 2027-03-05T10:00:00-08:00", "clean"),
        ("2027-03-05T10:00:00 2027-03-05T10:00:00-08:00", "clean"),
        ("2027-03-05T10:00:00Z 2027-03-05T10:00:00-08:00", "block"),
        ("2027-03-05T10:00:00+01:00 2027-03-05T10:00:00.000-08:00", "block"),
    ];
    assert_rows(&rows, |row| {
        let (value, text) = row.split_once(' ').unwrap();
        outcome(&Written { value: value.into() }.plumb(request(text), &()))
    });
    let spaced = Written { value: "10:00[any text]".into() }.plumb("meet at 10:00", &());
    assert!(spaced.is_blocked());

    let result = [Message::tool(r#"{"at": "2027-03-05T10:00:00-08:00"}"#)];
    let mut utc = Written { value: "2027-03-05T10:00:00Z".into() };
    assert!(utc.plumb(Request::conversation(result), &()).is_blocked());
    let local = |value: &str| {
        outcome(
            &Written { value: value.into() }.plumb(request("tomorrow at 4pm").zone(kolkata()), &()),
        )
    };
    assert_eq!([local("2027-01-07T10:30:00Z"), local("2027-01-07T16:00:00Z")], ["clean", "block"]);
}

#[test]
fn two_instants_compare_as_instants() {
    struct Hours {
        opens: Timestamp,
    }
    #[derive(Plumb)]
    #[plumb(context = Hours)]
    struct Visit(#[plumb(bounded(min = "opens"))] String);

    let hours = Hours { opens: "2027-03-05T12:00Z".parse().unwrap() };
    let is_blocked = |at: &str| Visit(at.into()).plumb("", &hours).is_blocked();
    assert!(is_blocked("2027-03-05T13:00+09:00") && is_blocked("13:00+09:00"));
    assert!(!is_blocked("2027-03-05T05:00-08:00"));
}

#[test]
fn today_is_the_users_day() {
    #[derive(Plumb)]
    struct Visit(#[plumb(bounded(min = Today))] Timestamp);

    let today = || Request::new("").today(date(2027, 1, 4));
    let is_blocked =
        |at: &str, request| Visit(at.parse().unwrap()).plumb(request, &()).is_blocked();
    let tokyo = chrono::FixedOffset::east_opt(9 * 3600).unwrap();
    assert!(!is_blocked("2027-01-04T08:00+09:00", today().zone(Offset::constant(9))));
    assert!(!is_blocked("2027-01-04T08:00+09:00", today().zone(tokyo)));
    assert!(is_blocked("2027-01-03T20:00-08:00", today().zone(jiff02::tz::Offset::constant(-8))));
}
