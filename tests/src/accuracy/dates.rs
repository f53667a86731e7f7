//! Requests that name a date or a time of day.

use std::fmt::Display;
use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, Time};
use plumb::{Dates, Plumb, Report, Request, Times};
use serde::Deserialize;

use super::field::Outcome;
use super::scores::Scores;
use super::{Error, Sheet, lines};

#[derive(Deserialize)]
struct Case {
    /// Absent where every case is plain.
    kind: Option<String>,
    today: Date,
    request: String,
    right: Right,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Right {
    Date(Date),
    Time(Time),
}

#[derive(Default)]
struct Extractors {
    dates: Dates,
    times: Times,
}

#[derive(Plumb)]
#[plumb(context = Extractors)]
struct OnDate {
    #[plumb(fidelity = "dates")]
    date: Date,
}

#[derive(Plumb)]
#[plumb(context = Extractors)]
struct AtTime {
    #[plumb(fidelity = "times")]
    time: Time,
}

pub fn score_turns(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let [dates, times] = score(path, sheet, "dates")?;
    dates.record(sheet);
    times.record(sheet);
    Ok(())
}

pub fn score_misleading(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let [dates, _] = score(path, sheet, "misleading_dates")?;
    dates.record(sheet);
    Ok(())
}

/// A wrong date is three days late, and a wrong time 90 minutes.
fn score(path: &Path, sheet: &mut Sheet, name: &'static str) -> Result<[Scores; 2], Error> {
    let (mut dates, mut times) = (Scores::new(name), Scores::new("times"));
    let extractors = Extractors::default();
    for Case { kind, today, request: text, right } in &lines::<Case>(path)? {
        let request = Request::new(text).today(*today);
        let on_date = |date| {
            let mut output = OnDate { date };
            outcome(&OnDate::plumb(&mut output, &request, &extractors), output.date)
        };
        let at_time = |time| {
            let mut output = AtTime { time };
            outcome(&AtTime::plumb(&mut output, &request, &extractors), output.time)
        };
        match *right {
            Right::Date(date) if kind.as_ref().is_some_and(|kind| kind != "plain") => {
                dates.misleading(sheet, text, &on_date(date));
            }
            Right::Date(date) => {
                dates.plain(sheet, (text, &date), &on_date(date), &on_date(date + 3.days()));
            }
            Right::Time(time) => {
                times.plain(sheet, (text, &time), &at_time(time), &at_time(time + 90.minutes()));
            }
        }
    }
    Ok([dates, times])
}

/// # Panics
///
/// If a rule has panicked, which must not pass for a flag.
fn outcome<V: Display>(report: &Report, value: V) -> Outcome<V> {
    assert!(!report.is_blocked(), "{report}");
    match (report.corrections().next(), report.flags().next()) {
        (Some(_), _) => Outcome::Repaired(value),
        (None, Some(flag)) => Outcome::Flagged(flag.message().to_owned()),
        (None, None) => Outcome::Silent,
    }
}
