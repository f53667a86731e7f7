//! Days that are read by other days, such as the two of "3 to 7 September".

use jiff::civil::Date;

use super::day::{Calendar, Day, Month, Offset, Place, Readings, Which, Year};
use super::months::{DayNumber, year_after};
use super::phrase::Phrase;
use super::pieces::{Link, ends_phrase, is_other_number, link};
use super::scan::{Detail, Grammar, Group, Item, Scan};
use super::words::Part;
use crate::extract::piece::{Kind, Piece};

impl Grammar for Calendar {
    type Value = Date;

    const STARTS: Part = Part::STARTS_DATE;

    fn read(&self, first: Piece<'_>) -> Option<Group<Date>> {
        let Some(mut phrase) = Phrase::read(first, *self) else {
            return self.after_bare_number(first);
        };
        let article = first.previous();
        if article.word() == "the" {
            phrase.span.start = article.start;
        }
        let second = link(first.start, first.at(phrase.span.end)).and_then(|(link, next)| {
            let second = Phrase::read(next, *self).filter(|it| !it.is_vague && !phrase.is_vague);
            Some((link, second.or_else(|| bare_number_after(&phrase, link, next))?))
        });
        Some(match second {
            Some((link, second)) => self.join(phrase, link, second),
            None => Group { first: self.item(phrase), second: None },
        })
    }

    fn completes_number(part: Part) -> bool {
        part.intersects(Part::STARTS_DATE | Part::UNIT)
    }

    fn goes_on_as_timestamp(next: Piece<'_>) -> bool {
        next.word() == "t" && next.next().is_glued_kind(Kind::Digits)
    }

    /// "Next week, say Friday", "next month, on the 14th", "it is on 12 June, so come on the 10th".
    fn read_beside(item: &mut Item<Date>, other: &Item<Date>) {
        let (Ok(dates), Ok(days)) = (&item.readings, &other.readings) else { return };
        let (date, detail) = (dates[0], item.detail);
        if other.is_stretch() {
            item.add_readings(days.iter().copied().filter(|day| detail.is_alike(*day, date)));
        } else if detail == Detail::Day && matches!(other.detail, Detail::Month | Detail::Year) {
            let in_month = |day: &Date| Date::new(day.year(), day.month(), date.day()).ok();
            item.add_readings(days.iter().filter_map(in_month));
        }
    }

    /// A start that says less than its end may be the last such day before the end.
    fn read_before(&self, start: &mut Item<Date>, end: &Item<Date>) {
        if start.detail <= Detail::Month
            && (start.detail.max(Detail::Day) < end.detail && end.detail <= Detail::Year)
            && let Some(Ok(counted)) = self.count_back(start, end)
        {
            start.add_readings(counted);
        }
    }

    fn read_after(&self, end: &Item<Date>, start: Date) -> Readings<Date> {
        match &end.phrase {
            Some(phrase) if end.detail <= Detail::Month => {
                phrase.dates(Self { today: Some(start), looks_back: false, ..*self })
            }
            _ => end.readings.clone(),
        }
    }

    fn moved(date: Date, offset: Offset) -> Option<Date> {
        offset.after(date)
    }
}

impl Calendar {
    fn item(self, phrase: Phrase) -> Item<Date> {
        Item {
            span: phrase.span.clone(),
            readings: phrase.dates(self),
            is_vague: phrase.is_vague,
            detail: detail(&phrase),
            phrase: Some(phrase),
        }
    }

    /// "3 to 7 September", whose first number is a day only because of the second.
    fn after_bare_number(self, first: Piece<'_>) -> Option<Group<Date>> {
        let day = DayNumber::read(first).filter(|_| first.kind == Kind::Digits)?;
        let joint = first.at(day.end);
        let (link, next) = link(first.start, joint.skipping(&["."]))?;
        let second =
            Phrase::read(next, self).filter(|it| it.offset.is_none() && next.word().len() <= 2)?;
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

    /// Of two days that are joined, the one that says less is the nearest such day to the other.
    fn join(self, first: Phrase, link: Link, second: Phrase) -> Group<Date> {
        let (mut start, mut end) = (self.item(first), self.item(second));
        match (start.detail, end.detail) {
            // "From Thursday to Friday next week" may start this week or the next.
            (Detail::Weekday, Detail::Week) => self.read_before(&mut start, &end),
            (Detail::Day | Detail::Month, other) if other > start.detail => {
                if let Some(counted) = self.count_back(&start, &end) {
                    (start.readings, start.detail) = (counted, end.detail);
                }
            }
            (one, other) if other <= Detail::Month && (link == Link::Range || other < one) => {
                if let Ok(&[first]) = start.readings.as_deref() {
                    let counted = self.read_after(&end, first);
                    // "From Friday to Monday" may move something to an earlier day.
                    let may_go_back = end.readings.as_ref().is_ok_and(|it| it[0] < first);
                    match counted {
                        Ok(counted) if one == other && may_go_back => end.add_readings(counted),
                        counted => end.readings = counted,
                    }
                }
            }
            _ => {}
        }
        Group { first: start, second: Some((link, end)) }
    }

    /// The last day before `end` that `start` can be, unless `end` has several readings.
    fn count_back(self, start: &Item<Date>, end: &Item<Date>) -> Option<Readings<Date>> {
        match end.readings.as_deref() {
            Ok([end]) => Some(start.phrase.as_ref()?.dates(self.back_from(*end))),
            Ok(_) => None,
            Err(doubt) => Some(Err(*doubt)),
        }
    }

    /// Lets "Friday" stand for a Friday that one of the `recent` messages names, and likewise "the
    /// 4th" and "March 3". Only a day on the calendar's side of today counts.
    pub(super) fn recall<'a>(self, scan: &mut Scan<Date>, recent: impl Iterator<Item = &'a str>) {
        /// The dates of one message that are recalled. A day past them is flagged.
        const MAX_GROUPS: usize = 64;
        let is_partial = |group: &Group<Date>| group.first.detail <= Detail::Month;
        let Some(today) = self.today.filter(|_| scan.groups.iter().any(is_partial)) else { return };
        let mut named = Vec::new();
        for earlier in recent.map(|text| Scan::new(&self, text, MAX_GROUPS)) {
            let items = earlier.items().filter(|item| !item.is_stretch());
            named.extend(items.flat_map(|item| item.readings.iter().flatten().copied()));
        }
        named.retain(|day| self.is_on_its_side(*day, today));
        for Group { first: item, .. } in &mut scan.groups {
            let (Ok(&[date, ..]), detail) = (item.readings.as_deref(), item.detail) else {
                continue;
            };
            let is_near =
                |day: &Date| detail == Detail::Month || (day.year() - today.year()).abs() <= 1;
            let alike = named.iter().copied().filter(|day| detail.is_alike(*day, date));
            item.add_readings(alike.filter(is_near));
        }
    }
}

impl Detail {
    /// Whether two days are the same in the parts that are written.
    fn is_alike(self, one: Date, other: Date) -> bool {
        match self {
            Self::Weekday => one.weekday() == other.weekday(),
            Self::Day => one.day() == other.day(),
            Self::Month => (one.month(), one.day()) == (other.month(), other.day()),
            _ => false,
        }
    }
}

impl Item<Date> {
    pub(super) fn add_readings(&mut self, more: impl IntoIterator<Item = Date>) {
        let Ok(dates) = &mut self.readings else { return };
        for date in more {
            if !dates.contains(&date) {
                dates.push(date);
            }
        }
    }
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

/// Reads the 7 of "September 3 to 7".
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
