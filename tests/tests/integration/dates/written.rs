//! `verbatim` on dates and times.

use jiff::civil::{Date, DateTime, date};
use plumb::{Message, Plumb, Request};

use super::{assert_rows, request};

#[derive(Plumb)]
struct Written<T> {
    #[plumb(verbatim)]
    value: T,
}

/// A row is the field's value, a space and the request.
fn assert_written(rows: &[(&str, &str)]) {
    assert_rows(rows, |row| {
        let (value, text) = row.split_once(' ').unwrap();
        let is_blocked = Written { value: value.to_owned() }.plumb(request(text), &()).is_blocked();
        let typed = match (value.len(), value.parse::<DateTime>()) {
            (10, Ok(value)) => {
                Written { value: value.date() }.plumb(request(text), &()).is_blocked()
            }
            (_, Ok(value)) => Written { value }.plumb(request(text), &()).is_blocked(),
            _ => is_blocked,
        };
        assert_eq!(is_blocked, typed, "{row}");
        if is_blocked { "absent" } else { "written" }.to_owned()
    });
}

#[test]
fn a_date_is_found_however_it_is_written() {
    assert_written(&[
        ("2024-05-20 on May 20, 2024", "written"),
        ("2024-05-20 20.05.2024", "written"),
        (r#"2024-05-20 {"departs":"2024-05-20T09:30:00Z"}"#, "written"),
        (r#"2024-05-20 {"note":"moved to\n2024-05-20"}"#, "written"),
        ("2027-05-20 not May 20", "written"),
        ("2027-01-02 the order of January 2", "written"),
        ("2027-01-15 next Friday", "written"),
        ("2027-09-03 3 to 7 September", "written"),
        ("2027-03-05T19:30:00 5 March at 7:30 pm", "written"),
        ("2027-03-05T00:00:00 5 March", "written"),
        ("19:30 half past seven", "written"),
    ]);
}

#[test]
fn another_date_is_not() {
    assert_written(&[
        ("2024-05-21 on May 20, 2024", "absent"),
        ("2026-05-20 May 20", "absent"),
        ("2027-09-05 3 to 7 September", "absent"),
        ("2027-01-12 next week", "absent"),
        ("2024-05-20 ticket 12024-05-20", "absent"),
        ("2024-05-02 2024-05-020", "absent"),
        ("2027-03-05T07:30:00 5 March at 7:30 pm", "absent"),
    ]);
}

#[test]
fn text_is_a_time_only_where_the_words_show_one() {
    assert_written(&[
        ("15:16 John 3:16", "absent"),
        ("03:16 John 3:16", "absent"),
        ("14:10 the score was 2:10", "absent"),
        ("3:16 John 3:16", "written"),
        ("15:16 meet at 3:16", "written"),
        ("15:16 Friday 3:16", "written"),
    ]);
}

#[test]
fn a_date_goes_only_with_the_times_that_are_written_with_it() {
    #[derive(Plumb)]
    struct Slot {
        #[plumb(verbatim, from = ["user", "tool"])]
        at: DateTime,
    }
    let results = [
        r#"["2027-03-05T10:00:00", "2027-03-06T11:00:00"]"#,
        r#"{"out": "2027-03-05 10:00", "back": "2027-03-06 11:00"}"#,
        r#"[{"date": "2027-03-05", "time": "10:00"}, {"time": "11:00", "date": "2027-03-06"}]"#,
        r#"{"d1": "2027-03-05", "d2": "2027-03-06", "t1": "10:00", "t2": "11:00"}"#,
        r#"{"2027-03-05": [{"at": "10:00"}], "2027-03-06": [{"at": "11:00"}]}"#,
        "2027-03-05,10:00\n2027-03-06,11:00",
        "5 March:\n- 10:00\n\n6 March:\n- 11:00",
        "There is 10am on 5 March, or 11am on 6 March.",
    ];
    for result in results {
        let is_written = |(day, hour)| {
            let talk = Request::conversation([Message::user("6 March"), Message::tool(result)]);
            let mut slot = Slot { at: date(2027, 3, day).at(hour, 0, 0, 0) };
            slot.plumb(talk.today(super::TODAY), &()).is_clean()
        };
        let written = [(5, 10), (6, 11), (5, 11), (6, 10)].map(is_written);
        assert_eq!(written, [true, true, false, false], "{result}");
    }
    let mut slot = Slot { at: date(2027, 3, 5).at(19, 0, 0, 0) };
    assert!(slot.plumb(request("7pm").earlier(["a table on 5 March"]), &()).is_clean());
}

#[test]
fn a_date_that_needs_today_says_so() {
    let value: Date = "2027-05-20".parse().unwrap();
    let report = Written { value }.plumb(Request::new("May 20"), &());
    assert!(report.is_blocked() && report.to_string().contains("`Request::today`"), "{report}");
}

#[test]
fn many_dates_are_found_in_many_turns() {
    #[derive(Plumb)]
    struct Days {
        #[plumb(verbatim)]
        days: Vec<Date>,
    }
    let days: Vec<Date> = super::TODAY.series(jiff::Span::new().days(1)).take(100).collect();
    let turns: Vec<_> = days[1..].iter().map(|day| day.strftime("%-d %B %Y").to_string()).collect();
    let report = Days { days }.plumb(request("those").earlier(&turns), &());
    assert_eq!(crate::outcome::lines(&report), ["block verbatim.days days[0]"]);
}

#[test]
fn a_date_is_found_only_in_the_roles_that_the_rule_allows() {
    #[derive(Plumb)]
    struct Flight {
        #[plumb(verbatim, from = ["user", "tool"])]
        day: Date,
    }
    let talk = [
        Message::user("the flight on May 20, 2024"),
        Message::tool(r#"{"next": "2024-05-21T08:00:00", "note": "or 22 May 2024"}"#),
        Message::assistant("There is one on May 23, 2024."),
    ];
    let is_blocked = |day| {
        Flight { day: date(2024, 5, day) }.plumb(Request::conversation(&talk), &()).is_blocked()
    };
    assert_eq!([20, 21, 22, 23, 24].map(is_blocked), [false, false, false, true, true]);
}

#[test]
fn a_result_that_is_a_json_object_keeps_the_order_of_its_keys() {
    #[derive(Plumb)]
    struct Slot {
        #[plumb(verbatim, from = ["tool"])]
        at: DateTime,
    }
    let trip = serde_json::json!({
        "date": "2027-03-05", "time": "10:00", "return_date": "2027-03-06", "return_time": "11:00",
    });
    let talk = plumb::Conversation::from_json(&serde_json::json!([
        {"role": "model", "parts": [{"functionCall": {"name": "trip", "args": {}}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "trip", "response": trip}}]},
    ]));
    let talk = talk.unwrap();
    let is_written =
        |hour| Slot { at: date(2027, 3, 5).at(hour, 0, 0, 0) }.plumb(&talk, &()).is_clean();
    assert_eq!([10, 11].map(is_written), [true, false]);
}
