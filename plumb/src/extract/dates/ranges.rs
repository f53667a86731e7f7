//! Two days that are joined, and what each leaves for the other to say: "3 to 7 September".

use jiff::civil::Date;
use smallvec::SmallVec;

use super::day::{Calendar, Day, Month, Place, Which, Year};
use super::months::{DayNumber, year_after};
use super::phrase::Phrase;
use super::pieces::{Link, ends_phrase, is_other_number, link};
use super::scan::{Detail, Grammar, Group, Item};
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

    /// "Next week, say Friday", or "next month, on the 14th".
    fn read_within(item: &mut Item<Date>, stretch: &Item<Date>) {
        let (Ok(dates), Ok(days)) = (&mut item.readings, &stretch.readings) else { return };
        let (date, detail) = (dates[0], item.detail);
        let is_alike = |day: &Date| match detail {
            Detail::Weekday => day.weekday() == date.weekday(),
            Detail::Day => day.day() == date.day(),
            _ => false,
        };
        add_readings(dates, days.iter().copied().filter(is_alike));
    }
}

impl Calendar {
    fn item(self, phrase: &Phrase) -> Item<Date> {
        Item {
            span: phrase.span.clone(),
            readings: phrase.dates(self),
            is_loose: phrase.is_loose,
            is_vague: phrase.is_vague,
            detail: detail(phrase),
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
        let is_label = joint.spaced
            && lead.is_any(&["#", "no", "number", "room", "table", "order", "booking"]);
        let is_day = is_led || (day.number < last && !is_label && month != Month::Unstated);
        let phrase = Phrase::new(first.start, (day.of(Month::Unstated), day.end));
        is_day.then(|| self.join(phrase, link, second))
    }

    /// The end that says less is the nearest such day to the other.
    fn join(self, first: Phrase, link: Link, second: Phrase) -> Group<Date> {
        let (mut start, mut end) = (self.item(&first), self.item(&second));
        match (start.detail, end.detail) {
            (Detail::Weekday, Detail::Week) => self.count_back(&first, &mut start, &end),
            (Detail::Day | Detail::Month, other) if other > start.detail => {
                self.count_back(&first, &mut start, &end);
            }
            (one, other) if other <= Detail::Month && (link == Link::Range || other < one) => {
                self.count_on(second, &mut end, &start);
            }
            _ => {}
        }
        Group { first: start, second: Some((link, end)) }
    }

    fn count_back(self, phrase: &Phrase, start: &mut Item<Date>, end: &Item<Date>) {
        let counted = match end.readings.as_deref() {
            Ok([end]) => phrase.dates(Self { today: Some(*end), looks_back: true, ..self }),
            Ok(_) => return,
            Err(doubt) => Err(*doubt),
        };
        match (start.detail, &mut start.readings, counted) {
            // "From Thursday to Friday next week" may start this week.
            (Detail::Weekday, Ok(dates), Ok(counted)) => add_readings(dates, counted),
            (.., counted) => (start.readings, start.detail) = (counted, end.detail),
        }
    }

    fn count_on(self, mut phrase: Phrase, end: &mut Item<Date>, start: &Item<Date>) {
        let Ok(&[first]) = start.readings.as_deref() else { return };
        if let Day::Weekday(weekday, _) = phrase.day {
            phrase.day = Day::Weekday(weekday, Which::This);
        }
        let counted = phrase.dates(Self { today: Some(first), looks_back: false, ..self });
        // "From Friday to Monday" and "from 9 May to the 5th" may move something to an earlier day.
        end.is_loose |= end.detail < start.detail;
        match (&mut end.readings, counted) {
            (Ok(dates), Ok(counted)) if end.detail == start.detail && dates[0] < first => {
                add_readings(dates, counted);
            }
            (_, counted) => end.readings = counted,
        }
    }
}

fn add_readings(dates: &mut SmallVec<[Date; 2]>, more: impl IntoIterator<Item = Date>) {
    dates.extend(more);
    dates.sort_unstable();
    dates.dedup();
}

fn detail(phrase: &Phrase) -> Detail {
    match phrase.day {
        _ if phrase.offset.is_some() => Detail::Other,
        Day::Weekday(_, Which::Unstated) => Detail::Weekday,
        Day::Weekday(_, Which::OfWeek(_)) => Detail::Week,
        Day::InMonth(_, Month::Unstated) => Detail::Day,
        Day::InMonth(_, Month::Named(_, year)) | Day::Digits(.., year) => match year {
            Year::Unstated => Detail::Month,
            _ => Detail::Year,
        },
        _ => Detail::Other,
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
