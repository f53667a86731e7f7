//! Two days that are joined, and what each leaves for the other to say: "3 to 7 September".

use jiff::civil::Date;

use super::day::{Calendar, Day, Month, Place, Which, Year};
use super::months::{DayNumber, year_after};
use super::phrase::Phrase;
use super::pieces::{Link, ends_phrase, is_other_number, link};
use super::scan::{Grammar, Group, Item};
use super::words::Part;
use crate::extract::numbers::{Kind, Piece};

impl Grammar for Calendar {
    type Value = Date;

    const STARTS: Part = Part::STARTS_DATE;
    const SHIFTS: Part = Part::SHIFTS_DATE;

    fn read(&self, first: Piece<'_>) -> Option<Group<Date>> {
        let Some(mut phrase) = Phrase::read(first) else { return self.after_bare_number(first) };
        let article = first.previous();
        if article.word() == "the" {
            phrase.span.start = article.start;
        }
        let second = link(first.start, first.at(phrase.span.end)).and_then(|(link, next)| {
            let second = Phrase::read(next).filter(|it| !it.is_vague && !phrase.is_vague);
            Some((link, second.or_else(|| bare_number_after(&phrase, link, next))?))
        });
        Some(match second {
            Some((link, second)) => self.join(phrase, link, second),
            None => Group { first: self.item(&phrase), second: None },
        })
    }

    fn goes_on_as_timestamp(next: Piece<'_>) -> bool {
        next.word() == "t" && next.next().is_glued_kind(Kind::Digits)
    }
}

impl Calendar {
    fn item(self, phrase: &Phrase) -> Item<Date> {
        let is_reckoned = phrase.offset.is_some() && !matches!(phrase.day, Day::FromToday(_));
        Item {
            span: phrase.span.clone(),
            readings: phrase.dates(self),
            is_loose: is_reckoned || phrase.is_vague || phrase.skips_weekends(),
            is_vague: phrase.is_vague,
            has_month: matches!(phrase.day, Day::InMonth(_, Month::Named(..)) | Day::Digits(..)),
        }
    }

    /// "3 to 7 September", whose first number is a day only because of the second.
    fn after_bare_number(self, first: Piece<'_>) -> Option<Group<Date>> {
        let day = DayNumber::read(first).filter(|_| first.kind == Kind::Digits)?;
        let joint = first.at(day.end);
        let (link, next) = link(first.start, joint.skipping(&["."]))?;
        let second =
            Phrase::read(next).filter(|it| it.offset.is_none() && next.word().len() <= 2)?;
        let Day::InMonth(Place::Number(last), month) = second.day else { return None };
        // In "move booking 12 to 7 September" and "room 3 - 7 September" the number is no day.
        let lead = first.previous();
        let is_led = lead.is_any(&["from", "between", "vom", "du", "del", "dal", "van"]);
        let is_label = lead.is_any(&["#", "no", "number", "room", "table", "order", "booking"]);
        let is_day = is_led || (day.number < last && !is_label && month != Month::Unstated);
        let phrase = Phrase::new(first.start, (day.of(Month::Unstated), day.end));
        is_day.then(|| self.join(phrase, link, second))
    }

    fn join(self, first: Phrase, link: Link, mut second: Phrase) -> Group<Date> {
        let mut items = [self.item(&first), self.item(&second)];
        let only = |item: &Item<Date>| {
            item.readings.as_ref().ok().filter(|it| it.len() == 1).map(|it| it[0])
        };
        let from = |date, looks_back| Self { today: Some(date), looks_back, ..self };
        match (detail(first.day), detail(second.day)) {
            // The end that says less is the nearest such day to the other.
            (one, other)
                if one < other && one > Detail::Weekday
                    || (one, other) == (Detail::Weekday, Detail::Week) =>
            {
                if let Some(end) = only(&items[1]) {
                    items[0] = from(end, true).item(&first);
                } else if items[1].readings.is_err() {
                    items[0].readings.clone_from(&items[1].readings.clone());
                }
            }
            (one, other) if other <= Detail::Month && (link == Link::Range || other < one) => {
                if let Some(start) = only(&items[0]) {
                    if let Day::Weekday(weekday, _) = second.day {
                        second.day = Day::Weekday(weekday, Which::This);
                    }
                    let counted = from(start, false).item(&second).readings;
                    // "From Friday to Monday" may move something to this Monday.
                    let is_move = one == other && link == Link::Range;
                    items[1].readings = match (counted, &items[1].readings) {
                        (Ok(mut dates), Ok(alone)) if is_move && alone[0] < start => {
                            dates.push(alone[0]);
                            Ok(dates)
                        }
                        (counted, _) => counted,
                    };
                }
            }
            _ => {}
        }
        let [first, second] = items;
        Group { first, second: Some((link, second)) }
    }
}

/// How much of a date is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Weekday,
    Day,
    Month,
    Week,
    All,
}

fn detail(day: Day) -> Detail {
    match day {
        Day::Weekday(_, Which::Unstated) => Detail::Weekday,
        Day::Weekday(_, Which::OfWeek(_)) => Detail::Week,
        Day::InMonth(_, Month::Unstated) => Detail::Day,
        Day::InMonth(_, Month::Named(_, Year::Unstated)) | Day::Digits(.., Year::Unstated) => {
            Detail::Month
        }
        _ => Detail::All,
    }
}

/// The 7 of "September 3 to 7".
fn bare_number_after(first: &Phrase, link: Link, number: Piece<'_>) -> Option<Phrase> {
    let Day::InMonth(Place::Number(start), Month::Named(month, Year::Unstated)) = first.day else {
        return None;
    };
    let day = DayNumber::read(number).filter(|_| number.kind == Kind::Digits)?;
    let next = number.at(day.end);
    let is_day = day.number > start
        && !is_other_number(next)
        && (ends_phrase(next) || (link == Link::Range && !number.spaced));
    let (year, end) = year_after(number, day.end);
    is_day.then(|| Phrase::new(number.start, (day.of(Month::Named(month, year)), end)))
}
