//! When a date that differs is repaired, and when it is only flagged.

use jiff::civil::{Date, date};
use plumb::{Dates, Message, Request};

use super::{Desk, TODAY, assert_rows, check, desk, is_clean, request};

/// The date that the field is repaired to, or "clean", or "flag".
fn outcome(desk: &Desk, request: &Request<'_>, held: Date) -> String {
    match check(desk, request, held) {
        (_, report) if is_clean(&report) => "clean".to_owned(),
        (now, report) if report.corrections().count() == 1 => now.to_string(),
        _ => "flag".to_owned(),
    }
}

/// A row is the field's value, a space and the request. A " / " parts the user's messages from the
/// assistant's.
fn assert_outcomes(dates: Dates, rows: &[(&str, &str)]) {
    let desk = desk(dates);
    assert_rows(rows, |row| {
        let (held, text) = row.split_once(' ').unwrap();
        let roles = [Message::user, Message::assistant].into_iter().cycle();
        let talk = roles.zip(text.split(" / ")).map(|(message, text)| message(text));
        outcome(&desk, &Request::conversation(talk).today(TODAY), held.parse().unwrap())
    });
}

fn message(request: &Request<'_>) -> String {
    let (_, report) = check(&Desk::default(), request, date(2027, 3, 3));
    report.flags().map(|flag| flag.message().to_owned()).collect()
}

#[test]
fn a_date_that_the_model_may_have_worked_out_is_only_flagged() {
    let rows = [
        "2027-01-15 Book it for this Friday",
        "2027-01-15 tomorrow, please",
        "2027-01-15 Date: 3 March",
        "2027-01-15 Date: 03/04",
        "2027-06-04 The day before my flight on 5 June",
        "2027-06-08 Book 3 nights from 5 June",
        "2027-01-13 Move my delivery / Which day are you away? / January 12",
        "2028-03-05 Book it for 5 March",
    ];
    assert_outcomes(Dates::new(), &rows.map(|row| (row, "flag")));
    assert_outcomes(Dates::new().future(), &rows.map(|row| (row, "flag")));

    let talk = [Message::user("Move it to Sunday"), Message::tool("No deliveries on Sundays.")];
    let request = Request::conversation(talk).today(TODAY);
    assert_eq!(outcome(&desk(Dates::new().future()), &request, date(2027, 1, 11)), "flag");
}

#[test]
fn no_year_is_repaired_until_a_side_of_today_is_ruled_out() {
    let rows = [
        ("2024-03-01 My subscription started on 1 March", "flag"),
        ("2024-03-05 Book it for 5 March", "flag"),
        ("2028-03-05 明年3月5日", "clean"),
        ("2027-03-05 明年3月5日", "flag"),
    ];
    assert_outcomes(Dates::new(), &rows);
}

#[test]
fn a_year_on_the_side_that_is_ruled_out_is_repaired() {
    let future = [
        ("2024-03-05 My sister says that 5 March suits her", "2027-03-05"),
        ("1970-03-05 Meine Schwester kann am 5. März", "2027-03-05"),
        ("2027-01-05 5 January", "2028-01-05"),
        ("2024-03-05 A table / Which day? We open on 1 March 2027. / 5 March", "2027-03-05"),
        ("2024-03-06 5 March", "flag"),
        ("2024-03-14 the 14th", "flag"),
        ("2024-03-01 the first Monday in March", "flag"),
    ];
    assert_outcomes(Dates::new().future(), &future);
    let past = [("2027-03-05 the order of 5 March", "2026-03-05"), ("2024-03-05 5 March", "flag")];
    assert_outcomes(Dates::new().past(), &past);
}

#[test]
fn a_year_is_not_repaired_if_the_conversation_gives_one() {
    let rows = [
        "2024-03-05 5 March 2027",
        "2024-03-05 It began in 2024, on 5 March",
        "2026-03-05 Last year it was on 5 March",
        "2024-03-05 I'm planning for 2029 / Which day? / 5 March",
        "2024-03-05 When did I join? / In 2024, but which day? / 5 March",
    ];
    assert_outcomes(Dates::new().future(), &rows.map(|row| (row, "flag")));
}

#[test]
fn a_swap_of_day_and_month_is_repaired() {
    let rows = [
        ("2027-05-03 My sister says that 5 March suits her", "2027-03-05"),
        ("2027-05-03 A table for 2 / Which day? / 5 March 2027", "2027-03-05"),
        ("2026-05-03 5 March", "flag"),
    ];
    assert_outcomes(Dates::new(), &rows);
    assert_outcomes(Dates::new().day_first(), &[("2027-03-04 03/04 suits her", "2027-04-03")]);
}

#[test]
fn a_swapped_date_that_may_be_right_is_left() {
    let rows = [
        ("2027-03-04 03/04", "clean"),
        ("2027-03-04 The lease ends on 3 April. Remind me 30 days ahead", "flag"),
        ("2027-03-04 Frist ist der 3. April, bitte 30 Tage vorher erinnern", "flag"),
        ("2027-05-04 We met on 5 April. Follow up after about a month", "flag"),
        ("2027-05-04 We met on 5 April. Follow up the next month", "flag"),
        ("2027-02-03 It is due on 2 March, so start some four weeks ahead", "flag"),
    ];
    assert_outcomes(Dates::new(), &rows);
    assert_outcomes(Dates::new().day_first(), &[("2027-02-03 not 12/25, make it 02/03", "flag")]);

    let talk = [Message::tool(r#"{"free": ["2027-05-03"]}"#), Message::user("I'm away on 5 March")];
    let request = Request::conversation(talk).today(TODAY);
    assert_eq!(outcome(&Desk::default(), &request, date(2027, 5, 3)), "flag");
}

#[test]
fn a_doubt_names_its_cause() {
    const NO_DAY: &str = "the request names a day that does not exist";
    let rows = [
        ("Thursday 3 March", "the request names a weekday that contradicts its date"),
        ("3 March, a Friday", "the request names a weekday that contradicts its date"),
        ("30 February", NO_DAY),
        ("32 March", NO_DAY),
        ("March 32nd", NO_DAY),
        ("on March 45", NO_DAY),
        ("on the 32nd", NO_DAY),
        ("29/02/2027", NO_DAY),
        ("32/03/2027", NO_DAY),
        ("on 13/13", NO_DAY),
        ("2027-13-01", NO_DAY),
        ("any day but 3 March", "the request refuses a value"),
        (
            "Deliver it on Halloween. We are closed on 3 March",
            "the request names more than one value",
        ),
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
fn a_part_of_a_date_can_pick_a_coming_day_that_was_just_named() {
    let rows = [
        ("2027-03-05 A table / Thursday 4 March or Friday 5 March? / Friday", "clean"),
        ("2027-03-05 A table / 4 or 5 March? / the 5th / How many? / two", "clean"),
        ("2027-03-12 A table / Thursday 4 March or Friday 5 March? / Friday", "flag"),
        ("2027-02-18 When is it? / It is on 17 February. / move it to thursday", "flag"),
        ("2020-05-01 I joined on 1 May 2020 / Welcome back. / Book it for Friday", "flag"),
        ("2020-05-01 I joined on 1 May 2020 / Welcome back. / Book it for 1 May", "flag"),
    ];
    assert_outcomes(Dates::new(), &rows);
}

#[test]
fn a_flood_of_older_dates_clears_no_friday() {
    let flood = "1 May 2020, ".repeat(5000);
    let request = request("Book it for Friday").earlier([&flood]);
    for held in [date(2020, 5, 1), date(2027, 6, 4)] {
        assert_eq!(outcome(&Desk::default(), &request, held), "flag");
    }
}
