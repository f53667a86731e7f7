//! A start, an end and a length, read together. Today is Wednesday 6 January 2027.

use jiff::civil::{Date, Time};
use plumb::{Dates, Message, Plumb, Report, Request};

use super::{Desk, TODAY, assert_rows, desk};

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Stay {
    #[plumb(fidelity = "dates", introduced_by = ["from", "check in", "arriving"])]
    check_in: Date,
    #[plumb(fidelity = "dates", introduced_by = ["to", "until", "check out", "leaving"])]
    check_out: Date,
}

/// Only the names say which is the start.
#[derive(Plumb)]
#[plumb(context = Desk)]
struct Hire {
    #[plumb(fidelity = "dates", introduced_by = ["leaving"])]
    return_date: Date,
    #[plumb(fidelity = "dates", introduced_by = ["arriving"])]
    pickup_date: Date,
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Slot {
    #[plumb(fidelity = "times", introduced_by = ["from"])]
    start_time: Time,
    #[plumb(fidelity = "times", introduced_by = ["to", "until"])]
    end_time: Time,
}

/// Splits a row into the start, the end and the request. A " / " parts the user's messages from the
/// assistant's.
fn split(row: &str) -> (&str, &str, Request<'_>) {
    let (start, rest) = row.split_once(' ').unwrap();
    let (end, text) = rest.split_once(' ').unwrap();
    let roles = [Message::user, Message::assistant].into_iter().cycle();
    let talk = roles.zip(text.split(" / ")).map(|(message, text)| message(text));
    (start, end, Request::conversation(talk).today(TODAY))
}

/// Which of the two fields are flagged. Neither may be repaired.
fn flagged(report: &Report, start: &str) -> String {
    assert_eq!(report.flags().count(), report.findings().count(), "{report}");
    let starts = report.flags().filter(|flag| flag.path() == start).count();
    ["clean", "start", "end", "both"][starts + 2 * (report.flags().count() - starts)].to_owned()
}

fn day(month_and_day: &str) -> Date {
    format!("2027-{month_and_day}").parse().unwrap()
}

fn assert_stays(rows: &[(&str, &str)]) {
    let desk = Desk::default();
    assert_rows(rows, |row| {
        let (start, end, request) = split(row);
        let mut stay = Stay { check_in: day(start), check_out: day(end) };
        let outcome = flagged(&stay.plumb(&request, &desk), "check_in");
        let mut hire = Hire { pickup_date: day(start), return_date: day(end) };
        assert_eq!(flagged(&hire.plumb(&request, &desk), "pickup_date"), outcome, "{row}");
        outcome
    });
}

fn assert_slots(rows: &[(&str, &str)]) {
    let desk = Desk::default();
    assert_rows(rows, |row| {
        let (start, end, request) = split(row);
        let mut slot = Slot { start_time: start.parse().unwrap(), end_time: end.parse().unwrap() };
        flagged(&slot.plumb(request, &desk), "start_time")
    });
}

#[test]
fn an_end_follows_from_a_length() {
    assert_stays(&[
        ("01-07 01-09 Milan on Thursday for two nights", "clean"),
        ("01-07 01-10 Milan on Thursday for two nights", "end"),
        ("01-08 01-09 Milan on Thursday for two nights", "start"),
        ("04-10 04-14 4 nights in Prague from April 10", "clean"),
        ("04-10 04-15 4 nights in Prague from April 10", "end"),
        ("07-10 07-17 Porto for a week from July 10, €90 a night", "clean"),
        ("07-10 07-27 from 10 July for two weeks and three days", "clean"),
        ("06-05 06-07 a trip to Athens, June 5, for 3 days", "clean"),
        ("06-05 06-08 a 3-day trip to Athens June 5", "clean"),
        ("06-05 06-09 June 5 for 3 days", "end"),
        ("01-27 01-28 27 January, returning the next day", "clean"),
        ("02-03 02-07 We land 3 Feb and fly back 5 days later", "end"),
        ("02-03 02-05 3 Feb, just for the night", "end"),
        ("03-07 03-10 three nights, leaving on 10 March", "clean"),
        ("03-06 03-10 three nights, leaving on 10 March", "start"),
        ("03-03 03-07 3 March / For how long? / 4 nights", "clean"),
        ("03-03 03-08 3 March / For how long? / 4 nights", "end"),
        ("03-03 03-05 from 3 March, not 4 nights but 2 nights", "clean"),
        ("03-03 03-07 from 3 March, not 4 nights but 2 nights", "end"),
    ]);
    assert_slots(&[
        ("15:00 16:00 3pm for an hour", "clean"),
        ("15:00 17:00 3pm for an hour", "end"),
        ("16:00 17:30 at 4pm, an hour and a half", "clean"),
        ("16:00 17:00 at 4pm, an hour and a half", "end"),
        ("09:00 09:30 9am for half an hour", "clean"),
        ("09:00 10:00 9am for half an hour", "end"),
        ("09:00 11:15 9am for 2 hours 15 minutes", "clean"),
        ("09:00 10:30 9am for 1h30", "clean"),
        ("09:30 11:00 thursday 9.30 for 1 hr 30", "clean"),
        ("09:30 10:30 thursday 9.30 for 1 hr 30", "end"),
        ("09:00 10:00 9am for 1.5 hours", "end"),
        ("09:00 11:00 9am for two hours, with a 15 minute break", "clean"),
        ("23:00 01:00 11pm for 2 hours", "clean"),
        ("15:00 17:00 a two hour slot ending at 5pm", "clean"),
        ("14:00 17:00 a two hour slot ending at 5pm", "start"),
    ]);
}

#[test]
fn an_end_is_counted_from_the_reading_that_the_start_holds() {
    assert_stays(&[
        ("01-08 01-10 next Friday for 2 nights", "clean"),
        ("01-15 01-17 next Friday for 2 nights", "clean"),
        ("01-08 01-17 next Friday for 2 nights", "end"),
    ]);
    assert_slots(&[
        ("15:00 16:00 at 3 for an hour", "clean"),
        ("15:00 04:00 at 3 for an hour", "end"),
        ("09:00 17:00 Friday, 9 to 5", "clean"),
        ("09:00 05:00 Friday, 9 to 5", "end"),
    ]);
}

#[test]
fn two_mentions_with_no_cue_are_in_the_order_written() {
    assert_stays(&[
        ("07-24 08-07 flying in 24 July and leaving 7 August", "clean"),
        ("07-24 08-07 a trip to Rome 24 July, last day 7 August", "clean"),
        ("08-07 07-24 a trip to Rome 24 July, last day 7 August", "both"),
        ("07-24 08-07 I must be home by 7 August, and can go on 24 July", "clean"),
        ("12-23 12-28 Christmas Eve to 28 December", "start"),
        ("07-24 08-07 24 July or 7 August", "both"),
    ]);
}

#[test]
fn an_end_is_the_first_such_moment_after_the_start() {
    assert_stays(&[
        ("01-09 01-14 arriving Saturday, leaving Thursday", "clean"),
        ("01-09 01-07 arriving Saturday, leaving Thursday", "end"),
        ("03-28 04-02 28 March, leaving on the 2nd", "clean"),
        ("03-28 02-02 28 March, leaving on the 2nd", "end"),
        ("03-10 03-12 arriving 10 March, leaving Friday the 12th", "clean"),
        ("06-10 06-14 The wedding is on 12 June. Arriving the 10th, leaving the 14th", "clean"),
    ]);
    assert_slots(&[
        ("09:00 22:00 Book it from 9:00 to 22:00", "clean"),
        ("21:00 22:00 Book it from 9:00 to 22:00", "start"),
        ("10:00 12:30 We start at ten and are done by half past twelve", "clean"),
        ("09:00 08:00 Friday at 9am, back on Sunday at 8", "clean"),
    ]);
}

#[test]
fn a_mention_that_one_field_holds_says_nothing_of_the_other() {
    assert_stays(&[
        ("01-06 01-07 Zurich tonight", "clean"),
        ("01-07 01-06 Zurich tonight", "start"),
        ("01-08 01-11 this weekend", "clean"),
        ("01-07 01-10 this weekend", "start"),
        ("01-06 01-08 My flight home is on Friday", "clean"),
        ("03-03 03-08 3 to 7 March / And the last day? / make it 8 March", "clean"),
        ("03-04 03-08 3 to 7 March / And the last day? / make it 8 March", "start"),
        ("03-03 03-07 3 to 7 March / And the last day? / make it 8 March", "both"),
    ]);
}

#[test]
fn an_end_that_follows_from_a_length_is_never_repaired() {
    let mut stay =
        Stay { check_in: "2024-04-10".parse().unwrap(), check_out: "2024-04-14".parse().unwrap() };
    let request = Request::new("Prague on April 10 for 4 nights").today(TODAY);
    let report = stay.plumb(request, &desk(Dates::new().future()));
    assert_eq!((stay.check_in, stay.check_out.year()), (day("04-10"), 2024));
    assert_eq!(report.flags().count(), 1);
}

#[test]
fn dates_and_times_stop_few_whole_forms() {
    let sheet = plumb_tests::accuracy::score(concat!(env!("CARGO_MANIFEST_DIR"), "/data").as_ref())
        .unwrap();
    let fields =
        ["check_in", "check_out", "pickup_date", "return_date", "date", "start_time", "end_time"];
    let misses = sheet
        .misses()
        .iter()
        .filter(|miss| miss.split(['\t', ':']).nth(1).is_some_and(|field| fields.contains(&field)));
    let requests = Vec::from_iter(misses.filter_map(|miss| miss.rsplit('\t').next()?.get(..17)));
    assert_eq!(requests, ["Conference in Chi", "The budget review"]);
    assert_eq!(
        ["hotel", "bookings"].map(|it| sheet.figure(&format!("{it}_overwritten"))),
        [Some(0.); 2]
    );
}

#[test]
fn two_dates_that_only_share_an_extractor_are_each_read_from_today() {
    #[derive(Plumb)]
    #[plumb(context = Desk)]
    struct Patient {
        #[plumb(fidelity = "dates", introduced_by = ["born"])]
        birth: Date,
        #[plumb(fidelity = "dates", introduced_by = ["appointment"])]
        visit: Date,
    }
    let mut patient = Patient { birth: "1990-03-03".parse().unwrap(), visit: day("06-05") };
    let request = Request::new("born 3 March 1990, appointment on 5 June").today(TODAY);
    assert!(patient.plumb(request, &Desk::default()).is_clean());
}
