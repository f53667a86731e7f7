//! The types that hold a date, and their bounds.

use jiff::civil::{Date, DateTime, Time, date, time};
use plumb::{Plumb, Request, Rule, Rules, Today};
use serde::Deserialize;
use serde_json::json;

use super::{Desk, TODAY, is_clean, request};
use crate::outcome::lines;

/// Checks a field of one type against 5 March at 19:30, repairing whatever differs. Gives the
/// field's JSON and the count of flags.
macro_rules! checked {
    ($field:ty, $held:expr, $($extractor:literal),+) => {{
        #[derive(Plumb)]
        #[plumb(context = Desk)]
        struct Output {
            $(#[plumb(fidelity = $extractor, name = $extractor, correct_when = "named")])+
            at: $field,
        }
        let mut output = Output { at: serde_json::from_value(json!($held)).unwrap() };
        let report = output.plumb(request("Book it on 5 March at 7:30pm"), &Desk::default());
        assert!(!report.is_blocked(), "{report}");
        (json!(output.at), report.flags().count())
    }};
}

#[test]
fn a_repair_changes_only_its_own_part_of_the_field() {
    let (held, right) = ("2024-03-05T18:00:00", (json!("2027-03-05T19:30:00"), 0));
    assert_eq!(checked!(DateTime, held, "dates", "times"), right);
    assert_eq!(checked!(chrono::NaiveDateTime, held, "dates", "times"), right);
    assert_eq!(checked!(jiff02::civil::DateTime, held, "dates", "times"), right);
    assert_eq!(checked!(String, held, "dates", "times"), right);
    assert_eq!(checked!(DateTime, held, "dates"), (json!("2027-03-05T18:00:00"), 0));
    assert_eq!(checked!(String, "2024-03-05 18:00", "times"), (json!("2024-03-05 19:30"), 0));
}

#[test]
fn dates_and_times_are_held_by_each_library_and_by_text() {
    let (day, hour) = ((json!("2027-03-05"), 0), (json!("19:30:00"), 0));
    assert_eq!(checked!(chrono::NaiveDate, "2024-03-05", "dates"), day);
    assert_eq!(checked!(Option<jiff02::civil::Date>, "2024-03-05", "dates"), day);
    assert_eq!(checked!(Box<str>, "2027-05-03", "dates"), day);
    assert_eq!(checked!(String, "5 March", "dates"), day);
    assert_eq!(checked!(chrono::NaiveTime, "18:00:00", "times"), hour);
    assert_eq!(checked!(String, "18:00:00", "times"), hour);
    assert_eq!(checked!(String, "7:30 PM", "times"), (json!("19:30"), 0));
    assert_eq!(checked!(Option<DateTime>, (), "dates"), (json!(null), 1));
}

#[test]
fn text_that_is_not_iso_is_repaired_only_if_nothing_is_lost() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Hour(#[plumb(fidelity = "times", correct_when = "named")] String);

    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Text {
        #[plumb(fidelity = "dates", correct_when = "named")]
        day: String,
    }

    let day = |held: &str| {
        let mut text = Text { day: held.into() };
        let flags = text.plumb(request("make it 5 March 2027"), &Desk::default()).flags().count();
        (text.day, flags)
    };
    let hour = |held: &str| {
        let mut hour = Hour(held.into());
        let flags = hour.plumb(request("make it 7:30pm"), &Desk::default()).flags().count();
        (hour.0, flags)
    };
    for held in ["2027-03-05 7pm", "5 March at noon", "2027-03-05/2027-03-08", "5 March, early"] {
        assert_eq!(day(held), (held.into(), 1));
    }
    for held in ["19:30 CET", "19:30-21:00", "Mar 5 7:30pm", "Friday 19:30"] {
        assert_eq!(hour(held), (held.into(), 1));
    }
    for held in ["", "March 5, 2027", "05/03/2027", "2027-3-5"] {
        assert_eq!(day(held), ("2027-03-05".into(), 0), "{held}");
    }
    for held in ["", "7:30 p.m.", "half past seven", "19h30"] {
        assert_eq!(hour(held), ("19:30".into(), 0), "{held}");
    }
}

#[test]
fn text_whose_other_part_is_broken_is_flagged() {
    let held = "2027-02-30T18:00:00";
    assert_eq!(checked!(String, held, "times"), (json!(held), 1));
}

#[test]
fn a_field_with_a_time_zone_is_compared_and_never_repaired() {
    for (held, flags) in [("2027-03-05T23:30:00+01:00", 0), ("2027-03-06T00:30:00+01:00", 1)] {
        assert_eq!(checked!(String, held, "dates"), (json!(held), flags));
        assert_eq!(
            checked!(chrono::DateTime<chrono::FixedOffset>, held, "dates"),
            (json!(held), flags)
        );
    }
    let held = "2027-05-03T19:30:00Z";
    assert_eq!(checked!(jiff::Timestamp, held, "dates"), (json!(held), 1));
    assert_eq!(checked!(chrono::DateTime<chrono::Utc>, held, "dates"), (json!(held), 1));
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Text {
    #[plumb(fidelity = "dates")]
    day: String,
}

#[test]
fn text_with_the_day_in_the_place_of_the_month_is_repaired() {
    let mut text = Text { day: "2027-25-03".into() };
    let report = text.plumb(request("my sister says that 25/03/2027 suits her"), &Desk::default());
    assert_eq!(lines(&report), ["correct fidelity.day day 2027-25-03->2027-03-25"]);
}

#[test]
fn a_list_holds_the_dates_that_are_named() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Lessons {
        #[plumb(fidelity = "dates")]
        days: Vec<Date>,
    }
    let check =
        |days| Lessons { days }.plumb(request("lessons on 3 and 10 March"), &Desk::default());
    assert!(is_clean(&check(vec![date(2027, 3, 3), date(2027, 3, 10)])));
    assert_eq!(check(vec![date(2027, 3, 3), date(2027, 3, 11)]).flags().count(), 1);
}

#[derive(Plumb)]
struct Booking {
    #[plumb(bounded(min = Today, max = date(2027, 12, 31)))]
    day: String,
    #[plumb(bounded(min = Today))]
    #[plumb(bounded(max = time(17, 0, 0, 0)), name = "closing")]
    start: DateTime,
    #[plumb(clamp(min = time(9, 0, 0, 0)))]
    call: Time,
}

#[test]
fn bounds_compare_the_parts_that_they_have() {
    let booking = |day: &str, start| Booking { day: day.into(), start, call: time(9, 0, 0, 0) };
    let messages = |mut booking: Booking| {
        let report = booking.plumb(request(""), &());
        report.findings().map(|finding| finding.message().to_owned()).collect::<Vec<_>>()
    };
    let start = TODAY.at(0, 0, 0, 0);
    assert_eq!(messages(booking("2027-01-06", start)), [""; 0]);
    assert_eq!(messages(booking("2027-01-05", start)), ["is before the earliest that is allowed"]);
    assert_eq!(messages(booking("20270107", start)), ["is not a date or a time like its bounds"]);
    assert_eq!(
        messages(booking("2028-01-01", TODAY.at(17, 1, 0, 0))),
        ["is after the latest that is allowed"; 2]
    );

    let mut early = Booking { call: time(8, 0, 0, 0), ..booking("2027-01-06", start) };
    assert_eq!(
        lines(&early.plumb(request(""), &())),
        ["correct clamp.call call 08:00:00->09:00:00"]
    );
}

#[test]
fn a_bound_of_today_blocks_without_it() {
    #[derive(Plumb)]
    struct Trip {
        day: chrono::NaiveDate,
    }
    let rules = Rules::<Trip>::new().with(Rule::bounded(Trip::FIELDS.day, |_: &()| Today..));
    let day = chrono::NaiveDate::from_ymd_opt(2027, 1, 6).unwrap();
    assert!(is_clean(&rules.plumb(&mut Trip { day }, Request::new("").today(day), &())));
    let report = rules.plumb(&mut Trip { day }, "", &());
    assert!(report.is_blocked() && report.to_string().contains("`Request::today`"), "{report}");
}

#[test]
fn a_schema_says_that_a_field_is_a_date() {
    #[derive(Plumb, Deserialize, schemars::JsonSchema)]
    struct Days {
        #[plumb(bounded(min = Today))]
        #[schemars(with = "String", extend("format" = "date"))]
        jiff: Date,
        #[plumb(verbatim)]
        older: jiff02::civil::Date,
        #[plumb(verbatim)]
        chrono: chrono::NaiveDate,
    }
    let schema = json!(plumb::Guard::<Days>::new().schema().unwrap());
    for field in ["jiff", "older", "chrono"] {
        assert_eq!(schema["properties"][field]["format"], "date", "{schema}");
    }
}
