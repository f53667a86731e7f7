//! Calendar arithmetic around the ends of months and years, checked against chrono.

use chrono::{Datelike, Days, Months, NaiveDate};
use jiff::civil::Date;
use plumb::{Dates, Plumb, Request};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Desk, check, desk, is_clean};

/// Mostly within three days of a month's end. 2100 has no leap day.
fn day() -> impl Strategy<Value = NaiveDate> {
    let year = prop_oneof![2023..2033, 2095..2105];
    let month = prop_oneof![1..=12_u32, Just(1), Just(3)];
    (year, month, prop_oneof![3 => 0..6_u64, 1 => 0..31_u64]).prop_map(|(year, month, days)| {
        NaiveDate::from_ymd_opt(year, month, 1).unwrap() - Days::new(3) + Days::new(days)
    })
}

/// Whether a field is clean with `expected`, and with neither day beside it.
fn reads(text: &str, today: NaiveDate, expected: NaiveDate) -> bool {
    let (desk, request) = (Desk::default(), Request::new(text).today(today));
    let expected: Date = expected.to_string().parse().unwrap();
    let days = [expected.yesterday().unwrap(), expected, expected.tomorrow().unwrap()];
    days.map(|day| is_clean(&check(&desk, &request, day).1)) == [false, true, false]
}

fn first_from(today: NaiveDate, is_it: impl Fn(&NaiveDate) -> bool) -> NaiveDate {
    today.iter_days().find(is_it).unwrap()
}

proptest! {
    #[test]
    fn a_full_date_is_itself_on_any_day(today in day(), day in day()) {
        for format in ["%F", "%B %-d, %Y", "%a %-d %b %Y", "%d.%m.%Y", "%-m/%-d/%Y"] {
            let text = day.format(format).to_string();
            prop_assert!(reads(&text, today, day), "{text}");
        }
    }

    #[test]
    fn a_part_of_a_date_is_the_next_such_day(today in day(), day in day()) {
        let next = first_from(today, |it| (it.month(), it.day()) == (day.month(), day.day()));
        prop_assert!(reads(&day.format("%-d %B").to_string(), today, next));
        let next = first_from(today, |it| it.day() == day.day());
        prop_assert!(reads(&day.format("the %-dth").to_string(), today, next));
        let next = first_from(today, |it| it.weekday() == day.weekday());
        prop_assert!(reads(&day.format("this %A").to_string(), today, next));
    }

    #[test]
    fn a_distance_is_counted_from_today(today in day(), count in 1..400_u32) {
        let is_working = |day: &NaiveDate| day.weekday().num_days_from_monday() < 5;
        let rows = [
            ("tomorrow".to_owned(), today + Days::new(1)),
            (format!("in {count} days"), today + Days::new(count.into())),
            (format!("{count} weeks ago"), today - Days::new(7 * u64::from(count))),
            (format!("in {count} months"), today + Months::new(count)),
            (format!("in {count} working days"), today.iter_days().skip(1).filter(is_working).nth(count as usize - 1).unwrap()),
            ("end of the month".to_owned(), first_from(today, |it| (*it + Days::new(1)).day() == 1)),
            ("the 1st of next month".to_owned(), first_from(today + Days::new(1), |it| it.day() == 1)),
        ];
        for (text, expected) in rows {
            prop_assert!(reads(&text, today, expected), "{text}");
        }
    }

    #[test]
    fn a_second_pass_repairs_nothing(today in day(), day in day(), held in day()) {
        let text = day.format("Book it for %-d %B").to_string();
        let (desk, request) = (desk(Dates::new().future()), Request::new(&text).today(today));
        let (repaired, _) = check(&desk, &request, held.to_string().parse().unwrap());
        prop_assert_eq!(check(&desk, &request, repaired).0, repaired);
    }
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Call {
    #[plumb(fidelity = "dates")]
    #[plumb(fidelity = "times", name = "time")]
    at: jiff::civil::DateTime,
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(19),
        ..ProptestConfig::default()
    })]

    #[test]
    fn only_a_swap_or_a_year_that_is_ruled_out_is_changed(
        (today, written, other) in (day(), day(), day()),
        format in prop::sample::select(&["%F", "%-d %B", "%B %-d, %Y", "%d/%m", "%A", "the %-dth"]),
        frame in prop::sample::select(&["{}", "Book it for {} at 7pm", "Date: {}", "I am away on {}"]),
        (slip, years, hour) in (0..4, -3..=3, 0..24_i8),
        direction in 0..3,
        has_earlier_turn: bool,
    ) {
        let held = match slip {
            0 => written.with_year(today.year() + years),
            1 => NaiveDate::from_ymd_opt(today.year() + years, written.day(), written.month()),
            2 => NaiveDate::from_ymd_opt(written.year(), written.day(), written.month()),
            _ => None,
        };
        let held = held.unwrap_or(other);
        let text = frame.replace("{}", &written.format(format).to_string());
        let request = Request::new(&text).earlier(has_earlier_turn.then_some("Hello")).today(today);
        let dates = [Dates::new(), Dates::new().future(), Dates::new().past()][direction as usize].clone();

        let before = held.to_string().parse::<Date>().unwrap().at(hour, 0, 0, 0);
        let mut call = Call { at: before };
        let _ = call.plumb(&request, &desk(dates));

        let parts = |day: NaiveDate| (day.month(), day.day());
        let has_month = !["%A", "the %-dth"].contains(&format);
        let is_swapped = parts(held) == (written.day(), written.month());
        let is_ruled_out = parts(held) == parts(written)
            && !format.contains("%F") && !format.contains("%Y")
            && [false, held < today, held > today][direction as usize];
        if call.at != before {
            prop_assert!(has_month && (is_swapped || is_ruled_out), "{text}: {before}");
            let now = (call.at.month() as u32, call.at.day() as u32);
            prop_assert_eq!((now, call.at.time()), (parts(written), before.time()));
        }
    }
}

#[test]
fn the_ends_of_the_calendar_cause_no_panic() {
    let texts = [
        "tomorrow",
        "yesterday",
        "next Friday",
        "3 March",
        "in 9999 years",
        "next month",
        "28 Dec to 3 Jan",
    ];
    for today in [Date::MIN, Date::MAX] {
        for text in texts {
            let (_, report) =
                check(&Desk::default(), &Request::new(text).today(today), super::TODAY);
            assert_eq!(report.findings().count(), 1, "{text}");
        }
    }
}
