//! A `fidelity` rule on a date, against whichtime, which only finds the date.

use chrono::{Datelike, Local, TimeZone};
use jiff::civil::{Date, date};
use plumb::{Dates, Plumb, Request};

use crate::prose::Language;
use crate::rules::prompts;
use crate::timing::{Contender, Sheet};

const TODAY: Date = date(2027, 1, 4);

/// Requests that both libraries read alike.
const REQUESTS: [(&str, Date); 8] = [
    ("Book a table for tomorrow.", date(2027, 1, 5)),
    ("Could the engineer come on March 3rd?", date(2027, 3, 3)),
    ("I would like to leave on 12 February 2027.", date(2027, 2, 12)),
    ("Schedule the upgrade for 2027-04-20, please.", date(2027, 4, 20)),
    ("Remind me about the invoice in 3 days.", date(2027, 1, 7)),
    ("We need the room on Thursday.", date(2027, 1, 7)),
    ("Please deliver the parcel today.", TODAY),
    ("Set the deadline to Jan 29, 2027.", date(2027, 1, 29)),
];

struct Desk {
    dates: Dates,
}

#[derive(Plumb)]
#[plumb(context = Desk)]
struct Visit {
    #[plumb(fidelity = "dates")]
    day: Date,
}

pub fn compare(sheet: &mut Sheet, english: &Language) {
    sheet.comparisons("Dates");
    let (desk, peer) = (Desk { dates: Dates::new() }, whichtime::WhichTime::new());
    let now = Local.with_ymd_and_hms(2027, 1, 4, 12, 0, 0).single();
    let check = |day, text: &str| Visit { day }.plumb(Request::new(text).today(TODAY), &desk);
    for (text, day) in REQUESTS {
        let found = peer.parse_date(text, now).unwrap().unwrap();
        assert_eq!(date(found.year() as i16, found.month() as i8, found.day() as i8), day);
        assert_eq!(check(day, text).findings().len(), 0, "{text}");
        assert_eq!(check(day.tomorrow().unwrap(), text).findings().len(), 1, "{text}");
    }
    for (row, bytes) in [("A date in one sentence", 0), ("A date in 1 KB", 1 << 10)] {
        let prompts = prompts(english, &REQUESTS.repeat(8), bytes, |(text, _)| (*text).to_owned());
        let all = vec![
            Contender::new("Plumb", &prompts, |((_, day), text)| check(*day, text)),
            Contender::new("whichtime", &prompts, |(_, text)| peer.parse(text, now)),
        ];
        sheet.compare(row, all);
    }
}
