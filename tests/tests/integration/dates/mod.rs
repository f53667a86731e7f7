//! `Dates`, `Times` and the fields that hold them.

mod fields;
mod pairs;
mod properties;
mod ranges;
mod reading;
mod repairs;
mod times;
mod written;
mod zones;

use jiff::civil::{Date, date};
use plumb::{Dates, Plumb, Report, Request, Times};

/// A Wednesday.
const TODAY: Date = date(2027, 1, 6);

#[derive(Default)]
struct Desk {
    dates: Dates,
    times: Times,
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Visit {
    #[plumb(fidelity = "dates")]
    date: Date,
}

fn request(text: &str) -> Request<'_> {
    Request::new(text).today(TODAY)
}

fn desk(dates: Dates) -> Desk {
    Desk { dates, times: Times::new() }
}

fn check(desk: &Desk, request: &Request<'_>, held: Date) -> (Date, Report) {
    let mut visit = Visit { date: held };
    let report = visit.plumb(request, desk);
    assert!(!report.is_blocked(), "{report}");
    (visit.date, report)
}

fn is_clean(report: &Report) -> bool {
    report.findings().next().is_none()
}

/// Runs every row, so that one failure hides no other.
fn assert_rows<'a>(rows: &[(&'a str, &str)], read: impl Fn(&'a str) -> String) {
    let results = rows.iter().map(|(text, expected)| (text, expected, read(text)));
    let wrong = results.filter(|(_, expected, got)| got != *expected);
    let wrong: Vec<_> =
        wrong.map(|(text, expected, got)| format!("{text:?}: {got:?}, not {expected:?}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// The days around today with which a field is clean, or "any" if the text names none.
fn clean_days(desk: &Desk, text: &str) -> String {
    let is_clean_with = |day: &Date| is_clean(&check(desk, &request(text), *day).1);
    if is_clean_with(&date(1901, 2, 3)) {
        return "any".to_owned();
    }
    let days = date(2026, 10, 1).series(jiff::Span::new().days(1));
    let days = days.take_while(|day| *day < date(2028, 5, 1)).filter(is_clean_with);
    days.map(|day| day.to_string().replace("2027-", "")).collect::<Vec<_>>().join(" ")
}
