//! Which times of day a text stands for.

use jiff::civil::{Time, time};
use plumb::Plumb;

use super::{Desk, assert_rows, is_clean};

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Table {
    #[plumb(fidelity = "times")]
    time: Time,
}

/// Each row has the times with which a field is clean, or "any" if its text names none.
fn assert_times(rows: &[(&str, &str)]) {
    let desk = Desk::default();
    assert_rows(rows, |text| {
        let is_clean_with = |time: &Time| is_clean(&Table { time: *time }.plumb(text, &desk));
        if is_clean_with(&time(3, 33, 33, 0)) {
            return "any".to_owned();
        }
        let times = Time::midnight().series(jiff::Span::new().minutes(5)).filter(is_clean_with);
        times.map(|time| time.to_string()[..5].to_owned()).collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn a_time_is_read_in_digits_and_in_words() {
    assert_times(&[
        ("7pm", "19:00"),
        ("7 P.M.", "19:00"),
        ("12am", "00:00"),
        ("12:15 pm", "12:15"),
        ("19:30", "19:30"),
        ("07:30", "07:30"),
        ("7.30pm", "19:30"),
        ("730pm", "19:30"),
        ("at 1900 hours", "19:00"),
        ("2027-03-05T09:30:00-05:00", "09:30"),
        ("2027-03-05T10:30Z", "10:30"),
        ("seven thirty in the evening", "19:30"),
        ("half past four in the afternoon", "16:30"),
        ("quarter to 12 in the morning", "11:45"),
        ("a quarter to 1 pm", "12:45"),
        ("ten past six tonight", "18:10"),
        ("tomorrow morning at 7", "07:00"),
        ("tonight at 8", "20:00"),
        ("1 at night", "01:00"),
        ("noon", "12:00"),
        ("12 noon", "12:00"),
        ("midnight", "00:00"),
        ("a table for 2 at 7pm", "19:00"),
        ("March 5 - 7pm", "19:00"),
        ("à 19h30", "19:30"),
        ("um 19 Uhr", "19:00"),
        ("19時半に", "19:30"),
    ]);
}

#[test]
fn an_hour_with_no_half_of_the_day_has_two_readings() {
    assert_times(&[
        ("at 7", "07:00 19:00"),
        ("7:30", "07:30 19:30"),
        ("six o'clock", "06:00 18:00"),
        ("at half seven", "07:30 19:30"),
        ("Good morning, at 7 on Friday", "07:00 19:00"),
    ]);
}

#[test]
fn other_numbers_are_no_time() {
    let texts = [
        "a table for 7",
        "for 2 tonight",
        "at 7 Elm Road",
        "at 20%",
        "look at 3",
        "it costs 7.30",
        "for 2h",
        "a 1 night stay",
        "5 to 6 people",
        "a 16:9 screen",
        "until 5 March",
        "I am 7",
    ];
    assert_times(&texts.map(|text| (text, "any")));
}

#[test]
fn a_time_that_differs_is_only_flagged() {
    let rows = [
        ("Book it for 7pm", time(18, 0, 0, 0)),
        ("Book a taxi for my flight at 9am", time(6, 0, 0, 0)),
        ("Make it 7 10 pm", time(19, 10, 0, 0)),
        ("Book it from 9:00 to 22:00", time(9, 0, 0, 0)),
    ];
    for (text, held) in rows {
        let mut table = Table { time: held };
        let report = table.plumb(text, &Desk::default());
        assert_eq!((table.time, report.flags().count()), (held, 1), "{text}");
    }
}
