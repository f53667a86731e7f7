//! Which days a text stands for. Today is Wednesday 6 January 2027, and that year is left out.

use jiff::civil::date;
use plumb::Dates;

use super::{Desk, assert_rows, check, clean_days, desk, request};

fn assert_days(rows: &[(&str, &str)]) {
    let desk = Desk::default();
    assert_rows(rows, |text| clean_days(&desk, text));
}

#[test]
fn digits_are_read_in_each_order_that_makes_a_date() {
    assert_days(&[
        ("2027-03-05", "03-05"),
        ("at 2027-03-05T09:30:00Z", "03-05"),
        ("2027/3/5", "03-05"),
        ("25.12.2027", "12-25"),
        ("25.12.27.", "12-25"),
        ("12/25", "12-25"),
        ("12-25-2027", "12-25"),
        ("03/04", "03-04 04-03"),
        ("on 4/4/27", "04-04"),
        ("am 24.12. bitte", "12-24"),
        ("on 19.11.", "11-19"),
        ("on 19.11 please", "11-19"),
        ("Book it for 05.03. if you can", "03-05 05-03"),
        ("２０２７－０３－０５", "03-05"),
        ("٢٥/١٢/٢٠٢٧", "12-25"),
        ("请在2027年3月5日送货", "03-05"),
        ("3월 5일에 예약", "03-05"),
    ]);
}

#[test]
fn a_month_is_read_by_its_name() {
    assert_days(&[
        ("March 3rd", "03-03"),
        ("3 Mar", "03-03"),
        ("the 3rd of march, please", "03-03"),
        ("MARCH\u{a0}3, 2028", "2028-03-03"),
        ("Sept. 8", "09-08"),
        ("Nov17", "11-17"),
        ("17-Apr-28", "2028-04-17"),
        ("17APR28", "2028-04-17"),
        ("17 Apr 28", "2028-04-17"),
        ("a table for 2 March 27", "03-27"),
        ("March 3 '28", "2028-03-03"),
        ("may twenty-first", "05-21"),
        ("March 3rd next year", "2028-03-03"),
        ("January 5", "2028-01-05"),
        ("January 6", "01-06"),
        ("29 Feb", "2028-02-29"),
        ("a table for 2 March 5th", "03-05"),
        ("a table for 4 on May 12 at 7", "05-12"),
        ("12 Nov 2 adults", "11-12"),
        ("20 January 9-10am", "01-20"),
        ("12 Nov 7 pm", "11-12"),
        ("3 March 10:30", "03-03"),
        ("Fri 12 Nov", "11-12"),
        ("12 November (Friday)", "11-12"),
        ("March 3,2027", "03-03"),
    ]);
}

#[test]
fn names_are_read_in_other_languages() {
    assert_days(&[
        ("Freitag, den 5. März 2027", "03-05"),
        ("le 1er février", "02-01"),
        ("el 25 de marzo de 2028", "2028-03-25"),
        ("na sexta-feira", "01-08"),
        ("3 Okt.", "10-03"),
        ("5 марта", "03-05"),
        ("14. helmikuuta", "02-14"),
        ("dans 3 jours", "01-09"),
        ("下周五", "01-08 01-15"),
        ("12 października", "10-12"),
        ("vendredi prochain", "01-08 01-15"),
        ("金曜日にお願いします", "01-08"),
        ("après-demain", "01-08"),
        ("mañana por la mañana", "01-07"),
        ("Guten Morgen, bitte übermorgen", "01-08"),
    ]);
}

#[test]
fn a_day_is_counted_from_today() {
    assert_days(&[
        ("today", "01-06"),
        ("this evening", "01-06"),
        ("tmrw", "01-07"),
        ("tomorrow's train", "01-07"),
        ("the day after tomorrow", "01-08"),
        ("the day before yesterday", "01-04"),
        ("in two weeks", "01-20"),
        ("in a fortnight", "01-20"),
        ("in twenty-one days' time", "01-27"),
        ("in 3 business days", "01-11"),
        ("in 5 working days", "01-13"),
        ("10 days ago", "2026-12-27"),
        ("a month from now", "02-06"),
        ("a week from tomorrow", "01-14"),
        ("a week today", "01-13"),
        ("the 14th", "01-14"),
        ("in March, on the 14th", "01-14 03-14"),
        ("by month end", "01-31"),
        ("on the 5th itself", "02-05"),
        ("the 12th may work", "01-12"),
        ("on the second", "02-02"),
        ("the 6th of next month", "02-06"),
        ("end of the month", "01-31"),
        ("the end of February", "02-28"),
        ("the start of next year", "2028-01-01"),
        ("the first Monday in March", "03-01"),
        ("the last Friday of this month", "01-29"),
        ("on Christmas Eve", "12-24"),
    ]);
}

#[test]
fn a_weekday_has_each_reading_that_people_give_it() {
    assert_days(&[
        ("Friday", "01-08"),
        ("on sat", "01-09"),
        ("a table for sat", "01-09"),
        ("move it to sun", "01-10"),
        ("sat evening", "01-09"),
        ("Sat works for me", "01-09"),
        ("this Friday", "01-08"),
        ("Wednesday", "01-06 01-13"),
        ("next Friday", "01-08 01-15"),
        ("next Wednesday", "01-13"),
        ("last Monday", "2026-12-28 01-04"),
        ("Friday next week", "01-15"),
        ("next week on Tuesday", "01-12"),
        ("I'm free next week, say Friday", "01-08 01-15"),
        ("Sunday this week", "01-10"),
        ("a week on Thursday", "01-14"),
        ("next Friday, the 15th", "01-15"),
        ("Friday 03/05", "03-05"),
        ("this weekend", "01-08 01-09 01-10"),
    ]);
}

#[test]
fn other_senses_are_no_date() {
    let texts = [
        "May I have 3 tickets?",
        "those 2 may be enough",
        "we march 5 miles",
        "she sat in the sun",
        "I took the SAT",
        "wait a second",
        "I'll take the second",
        "the first one",
        "the 3rd floor on 5th Avenue",
        "my 2nd time here",
        "a 1/2 inch drill",
        "3/4 of the team",
        "open 24/7",
        "version 1.2.27",
        "10.0.12.25",
        "invoice INV-2027-03-05",
        "backup_2027-03-05.tar",
        "write to friday@example.com",
        "the Black Friday sale",
        "2 out of 3",
        "it costs $19.11.",
        "part 1234-56-78",
        "for my 40th",
        "for 3 days",
    ];
    assert_days(&texts.map(|text| (text, "any")));
}

#[test]
fn a_year_far_from_now_is_read() {
    let rows = [
        ("1850-03-05", 1850),
        ("5 March 1850", 1850),
        ("March 5, 9999", 9999),
        ("9999-03-05", 9999),
        ("05.03.1850", 1850),
        ("5 March, 1500 guests", 2027),
    ];
    for (text, year) in rows {
        let is_clean =
            |year| check(&Desk::default(), &request(text), date(year, 3, 5)).1.is_clean();
        assert!(is_clean(year) && !is_clean(if year == 2027 { 1500 } else { 2027 }), "{text}");
    }
}

#[test]
fn the_host_sets_the_order_and_the_direction() {
    let (day_first, month_first) =
        (desk(Dates::new().day_first()), desk(Dates::new().month_first()));
    assert_rows(&[("03/04", "04-03"), ("12/25", "12-25")], |text| clean_days(&day_first, text));
    assert_rows(&[("03/04", "03-04"), ("25/12", "12-25")], |text| clean_days(&month_first, text));

    let past = desk(Dates::new().past());
    let rows = [
        ("12 Nov", "2026-11-12"),
        ("the 14th", "2026-12-14"),
        ("Friday", "01-01"),
        ("tomorrow", "01-07"),
    ];
    assert_rows(&rows, |text| clean_days(&past, text));
}
