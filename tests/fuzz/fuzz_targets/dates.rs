//! `Dates`, `Times` and the search for a date behind `verbatim`. The input is a text field's
//! value, `|`, and a request. Its length chooses today's date.

#![no_main]

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use plumb::{Dates, Plumb, Request, Times, Today};

const TODAYS: [Date; 5] =
    [date(2027, 1, 6), date(2028, 2, 29), date(2026, 12, 31), Date::MIN, Date::MAX];

struct Desk {
    dates: Dates,
    times: Times,
}

static DESKS: LazyLock<[Desk; 2]> = LazyLock::new(|| {
    [Dates::new(), Dates::new().day_first().past()].map(|dates| Desk { dates, times: Times::new() })
});

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Stay {
    #[plumb(fidelity = "dates", introduced_by = ["from"])]
    start: String,
    #[plumb(fidelity = "dates", introduced_by = ["until"])]
    end: Date,
    #[plumb(fidelity = "times")]
    time: String,
}

#[derive(Plumb)]
struct Written {
    #[plumb(verbatim, bounded(min = Today))]
    value: String,
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (value, text) = input.split_once('|').unwrap_or(("", input));
    let request = Request::new(text).today(TODAYS[input.len() % TODAYS.len()]);
    for desk in &*DESKS {
        let mut stay = Stay { start: value.into(), end: date(2024, 3, 5), time: value.into() };
        let report = stay.plumb(&request, desk);
        assert!(!report.is_blocked(), "only a panic blocks: {report}");
        let again = stay.plumb(&request, desk);
        assert_eq!(again.corrections().count(), 0, "a second pass repairs: {again}");
    }
    let _ = Written { value: value.into() }.plumb(&request, &());
});
