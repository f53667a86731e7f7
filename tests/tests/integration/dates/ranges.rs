//! A start and an end that share an extractor.

use jiff::civil::{Date, Time, date, time};
use plumb::{Dates, Plumb};

use super::{Desk, desk, is_clean, request};

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Stay {
    #[plumb(fidelity = "dates", introduced_by = ["from", "arriving"])]
    check_in: Date,
    #[plumb(fidelity = "dates", introduced_by = ["until", "leaving"])]
    check_out: Date,
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Slot {
    #[plumb(fidelity = "times", introduced_by = ["from"])]
    start: Time,
    #[plumb(fidelity = "times", introduced_by = ["to", "until"])]
    end: Time,
}

#[test]
fn each_end_of_a_range_takes_what_it_lacks_from_the_other() {
    let september = (date(2027, 9, 3), date(2027, 9, 7));
    let rows = [
        ("3 to 7 September", september),
        ("a room 3-7 Sept", september),
        ("September 3–7, 2027", september),
        ("between the 3rd and the 7th of September", september),
        ("from Sept 3rd through the 7th", september),
        ("2027-09-03 - 2027-09-07", september),
        ("2027-09-03/2027-09-07", september),
        ("vom 3. bis 7. September", september),
        ("leaving 7 September, arriving 3 September", september),
        ("September 3-7, 2028", (date(2028, 9, 3), date(2028, 9, 7))),
        ("12/25-12/28", (date(2027, 12, 25), date(2027, 12, 28))),
        ("28 Dec to 3 Jan 2030", (date(2029, 12, 28), date(2030, 1, 3))),
        ("28 Dec to 9 Jan", (date(2027, 12, 28), date(2028, 1, 9))),
        ("from the 28th to 2 March", (date(2027, 2, 28), date(2027, 3, 2))),
        ("from Saturday to Thursday", (date(2027, 1, 9), date(2027, 1, 14))),
        ("from Thursday to Friday next week", (date(2027, 1, 14), date(2027, 1, 15))),
        ("from Thursday to Friday next week", (date(2027, 1, 7), date(2027, 1, 15))),
        ("from the 8th to 20 March", (date(2027, 3, 8), date(2027, 3, 20))),
    ];
    let desk = Desk::default();
    for (text, (start, end)) in rows {
        let report = Stay { check_in: start, check_out: end }.plumb(request(text), &desk);
        assert!(is_clean(&report), "{text}: {report}");
        let report = Stay { check_in: end, check_out: start }.plumb(request(text), &desk);
        assert_eq!(report.findings().count(), 2, "{text}: {report}");
    }
}

#[test]
fn a_wrong_year_is_repaired_at_both_ends() {
    let mut stay = Stay { check_in: date(2024, 9, 3), check_out: date(2024, 9, 7) };
    let report =
        stay.plumb(request("We would love to come 3 to 7 September"), &desk(Dates::new().future()));
    assert_eq!((stay.check_in, stay.check_out), (date(2027, 9, 3), date(2027, 9, 7)), "{report}");
}

#[test]
fn a_move_from_one_day_to_another_is_no_range() {
    let (check_in, check_out) = (date(2027, 5, 7), date(2027, 5, 20));
    for text in ["Change the check in from 3 May to 7 May", "Move our arrival from 3 to 7 May"] {
        let mut stay = Stay { check_in, check_out };
        let report = stay.plumb(request(text), &Desk::default());
        assert_eq!((stay.check_in, stay.check_out), (check_in, check_out), "{text}: {report}");
    }
}

#[test]
fn a_range_of_times_shares_its_half_of_the_day() {
    let hour = |hour| time(hour, 0, 0, 0);
    let rows = [
        ("2-4pm", 14, 16),
        ("from 11 to 1 pm", 11, 13),
        ("between 9am and 5", 9, 17),
        ("09:00-17:00", 9, 17),
    ];
    let desk = Desk::default();
    for (text, start, end) in rows {
        let report = Slot { start: hour(start), end: hour(end) }.plumb(text, &desk);
        assert!(is_clean(&report), "{text}: {report}");
        let report =
            Slot { start: hour((start + 12) % 24), end: hour((end + 12) % 24) }.plumb(text, &desk);
        assert_eq!(report.findings().count(), 2, "{text}: {report}");
    }
}
