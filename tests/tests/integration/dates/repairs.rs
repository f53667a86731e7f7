//! When a date that differs is repaired, and when it is only flagged.

use jiff::civil::date;
use plumb::{Dates, Message, Request};

use super::{Desk, TODAY, assert_rows, check, desk, is_clean, request};

/// A row is the field's value, a space and the request. Gives the new value, or "flag".
fn outcome(desk: &Desk, row: &str) -> String {
    let (held, text) = row.split_once(' ').unwrap();
    match check(desk, &request(text), held.parse().unwrap()) {
        (_, report) if is_clean(&report) => "clean".to_owned(),
        (now, report) if report.corrections().count() == 1 => now.to_string(),
        _ => "flag".to_owned(),
    }
}

fn assert_outcomes(rows: &[(&str, &str)]) {
    let desk = Desk::default();
    assert_rows(rows, |row| outcome(&desk, row));
}

fn message(request: &Request<'_>) -> String {
    let (_, report) = check(&Desk::default(), request, date(2027, 3, 3));
    report.flags().map(|flag| flag.message().to_owned()).collect()
}

#[test]
fn a_plain_request_repairs() {
    assert_outcomes(&[
        ("2027-01-15 Book it for this Friday", "2027-01-08"),
        ("2027-01-15 tomorrow, please", "2027-01-07"),
        ("2027-01-15 Date: 3 March", "2027-03-03"),
        ("2027-01-15 Move it from Thursday to Monday", "2027-01-11"),
        ("2027-01-15 Not Friday, make it the 14th", "2027-01-14"),
        ("2027-01-15 Book a table for March 3rd at 7pm", "2027-03-03"),
        ("2027-01-15 Book it in two weeks", "2027-01-20"),
        ("2027-01-15 in two weeks", "2027-01-20"),
        ("2027-01-15 Date: in two weeks", "2027-01-20"),
    ]);
}

#[test]
fn a_wrong_year_or_a_swap_repairs_wherever_the_date_is_named() {
    assert_outcomes(&[
        ("2024-03-05 My sister says that 5 March suits her", "2027-03-05"),
        ("2026-03-05 My sister says that 5 March suits her", "2027-03-05"),
        ("2028-03-05 My sister says that 5 March 2027 suits her", "2027-03-05"),
        ("2027-05-03 My sister says that 5 March suits her", "2027-03-05"),
        ("2027-03-06 My sister says that 5 March suits her", "flag"),
        ("2024-03-05 Meine Schwester kann am 5. März", "2027-03-05"),
    ]);
}

#[test]
fn a_year_that_the_request_may_mean_is_not_overwritten() {
    assert_outcomes(&[
        ("2026-12-20 Show the orders on 20 December", "flag"),
        ("2026-03-05 The parcel arrived on 5 March", "flag"),
        ("2026-03-05 Das Paket ist am 5. März nicht bei mir angekommen", "flag"),
        ("1965-03-25 25/03/65", "flag"),
        ("2029-03-05 In 2029, book it for 5 March", "flag"),
        ("2028-03-05 It starts on 5 March 2027 and ends a year later", "flag"),
        ("2027-06-02 Sie ist am 2. Juni 2020 geboren, bitte zum Geburtstag liefern", "flag"),
        ("2027-06-02 We married on 2 June 2020, send flowers when it comes round", "flag"),
    ]);
}

#[test]
fn a_date_that_another_is_reckoned_from_never_repairs() {
    assert_outcomes(&[
        ("2027-06-04 The day before my flight on 5 June", "flag"),
        ("2024-06-05 The day before my flight on 5 June", "flag"),
        ("2027-06-08 Book 3 nights from 5 June", "flag"),
        ("2027-06-04 Deliver it before 5 June", "flag"),
        ("2027-06-04 the day before 5 June", "clean"),
        ("2027-06-05 the day before 5 June", "flag"),
        ("2027-06-05 a room for 3 days from 5 June", "clean"),
        ("2027-03-03 Book it for next week", "flag"),
        ("2027-03-15 March please. Make it the 15th", "flag"),
        ("2027-01-15 Book it for the second Friday", "flag"),
        ("2027-01-29 Book the last Friday", "flag"),
        ("2027-03-05 Move it from 9 March to the 5th", "flag"),
    ]);
}

#[test]
fn two_readings_repair_nothing_until_the_host_sets_the_order() {
    assert_outcomes(&[("2027-09-09 Date: 03/04", "flag"), ("2027-09-09 next Friday", "flag")]);
    let desk = desk(Dates::new().day_first());
    assert_eq!(outcome(&desk, "2027-03-04 my sister says that 03/04 suits her"), "2027-04-03");
}

#[test]
fn a_doubt_names_its_cause() {
    let rows = [
        ("Thursday 3 March", "the request names a weekday that contradicts its date"),
        ("3 March, a Friday", "the request names a weekday that contradicts its date"),
        ("30 February", "the request names a day that does not exist"),
        ("29/02/2027", "the request names a day that does not exist"),
        ("2027-13-01", "the request names a day that does not exist"),
        ("any day but 3 March", "the request refuses a value"),
        ("3 or 4 March", "the request names more than one value"),
    ];
    assert_rows(&rows, |text| message(&request(text)));
}

#[test]
fn without_today_only_a_full_date_is_checked() {
    for text in ["tomorrow", "March 3rd", "Friday", "3/3"] {
        assert!(message(&Request::new(text)).contains("`Request::today` is not set"), "{text}");
    }
    assert_eq!(message(&Request::new("March 3rd, 2027")), "");
}

#[test]
fn an_accepted_proposal_agrees_and_an_earlier_turn_only_flags() {
    let talk =
        [Message::user("Friday?"), Message::assistant("I have 3 March."), Message::user("ok")];
    assert_eq!(message(&Request::conversation(&talk).today(TODAY)), "");
    let request = request("for two people").earlier(["Book it for 5 March"]);
    assert_eq!(message(&request), "differs from what an earlier turn names");
}

#[test]
fn a_date_that_a_tool_has_since_given_is_not_overwritten() {
    for result in [r#"{"free": "2027-03-03T10:00:00"}"#, "The first free day is March 3rd."] {
        let talk = [Message::user("Book it for Friday"), Message::tool(result)];
        let wording = message(&Request::conversation(talk).today(TODAY));
        assert_eq!(wording, "the request names another value, but has this one in it too");
    }
}

#[test]
fn a_day_that_may_be_counted_from_the_conversation_is_never_overwritten() {
    for (earlier, latest, held, is_named) in [
        (
            Message::assistant("It is on 17 February."),
            "move it to thursday",
            date(2027, 2, 18),
            false,
        ),
        (Message::user("book lunch the week after next"), "tuesday", date(2027, 1, 19), false),
        (Message::user("Move it to 3 March"), "the 4th please", date(2027, 3, 4), false),
        (Message::user("I'm planning for 2028"), "add it on March 3", date(2028, 3, 3), false),
        (
            Message::assistant("Thursday 4 March or Friday 5 March?"),
            "Friday",
            date(2027, 3, 5),
            true,
        ),
    ] {
        let request = Request::conversation([earlier, Message::user(latest)]).today(TODAY);
        let (now, report) = check(&Desk::default(), &request, held);
        assert_eq!((now, report.is_clean()), (held, is_named), "{latest}");
    }
    let (now, _) = check(&Desk::default(), &request("tonight at midnight"), date(2027, 1, 7));
    assert_eq!(now, date(2027, 1, 7));
}
