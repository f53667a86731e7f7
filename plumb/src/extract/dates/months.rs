//! Days that are written by their place in a month: "March 3rd", "the 6th of next month", "the
//! last Friday of May".

use super::day::{Day, Month, Place, Year};
use super::digits::likely_year;
use super::pieces::{
    Read, count, digits_after, ends_phrase, figure, follows_content, is_led_as_date,
    is_other_number, link, name, small,
};
use super::words::{Name, Spelling};
use crate::extract::numbers::Numeral;
use crate::extract::piece::{Kind, Piece};

const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th", "er", "o", "°"];

/// The number of a day of the month.
#[derive(Clone, Copy, Debug)]
pub(super) struct DayNumber {
    pub(super) number: i8,
    pub(super) is_ordinal: bool,
    pub(super) end: usize,
}

impl DayNumber {
    pub(super) fn read(first: Piece<'_>) -> Option<Self> {
        Self::read_any(first).filter(Self::may_exist)
    }

    fn may_exist(&self) -> bool {
        (1..=31).contains(&self.number)
    }

    /// Reads a number that no month has too, so that "32 March" is flagged and not passed over.
    fn read_any(first: Piece<'_>) -> Option<Self> {
        let day = match (small(first), first.kind) {
            (Some(number), _) => {
                let ending = first.next();
                let is_ordinal = match ending.spaced {
                    true => ending.word() == "th",
                    false => ending.is_any(ORDINAL_ENDINGS),
                };
                Self {
                    number,
                    is_ordinal,
                    end: if is_ordinal { ending.end() } else { first.end() },
                }
            }
            (None, Kind::Letters) => match name(first) {
                Some((Name::Ordinal(number), end)) => Self { number, is_ordinal: true, end },
                _ => {
                    let numeral =
                        Numeral::starting_with(first, None).filter(|it| !it.needs_unit)?;
                    let number = numeral.value.certain().ok()?.to_whole()?.try_into().ok()?;
                    Self { number, is_ordinal: false, end: numeral.span.end }
                }
            },
            _ => return None,
        };
        Some(day)
    }

    pub(super) fn of(self, month: Month) -> Day {
        Day::InMonth(Place::Number(self.number), month)
    }
}

/// Reads "3 Mar", "the 3rd of March 2027", "3. März", "the 6th of next month".
pub(super) fn day_first(first: Piece<'_>) -> Read<Day> {
    let day = DayNumber::read_any(first)?;
    let joint = first.at(day.end);
    let is_joined = joint.is_any(&["of", "de"]) || (day.is_ordinal && joint.word() == "day");
    let next = match joint.word() {
        "day" if is_joined => joint.next().skipping(&["of"]),
        "." | "-" | "/" if !joint.spaced => joint.next(),
        "," | "in" if day.is_ordinal => joint.next(),
        _ if is_joined => joint.next(),
        _ => joint,
    };
    if (day.is_ordinal || is_joined)
        && let Some((month, end)) = relative_month(next)
    {
        return Some((day.of(month), end));
    }
    let (Name::Month(month, spelling), name_end) = name(next)? else { return None };
    let (year, end) = year_after(first, name_end);
    let after = first.at(name_end);
    if let Some(digits) = spaced_short_year(first, after).filter(|_| year == Year::Unstated) {
        return Some((day.of(Month::Named(month, Year::Short(digits))), after.end()));
    }
    let is_sure = is_joined || year != Year::Unstated;
    // In "a table for 2 March 5th" the first number is no day.
    let has_own_day = || {
        let own = DayNumber::read(after).filter(|_| !day.is_ordinal);
        own.is_some_and(|own| {
            let next = first.at(own.end);
            // In "20 January 9-10am" the 9 starts a range of times.
            let is_range = || link(after.start, next).is_some() && first.previous().word() != "for";
            own.is_ordinal || (ends_phrase(next) && !is_other_number(next) && !is_range())
        })
    };
    let is_verb = || {
        let is_name = matches!(next.raw, "May" | "March" | "Mar");
        let leads_verb = after.is_any(&["be", "have", "not", "also", "i", "we", "you"]);
        spelling == Spelling::Doubtful
            && (leads_verb || !(ends_phrase(after) || count(after).is_some()))
            && !(is_name && joint.word() != ".")
            && (leads_verb || !(is_led_as_date(first) || first.previous().is_any(&["to", "-"])))
    };
    let is_day =
        is_sure || ((day.is_ordinal || first.kind == Kind::Digits) && !has_own_day() && !is_verb());
    // In "room 45 March 3" the first number is no day.
    let is_day = is_day && (day.may_exist() || after.kind != Kind::Digits || is_sure);
    is_day.then_some((day.of(Month::Named(month, year)), end))
}

/// Reads the 27 of "20 Jan 27", but not of "a table for 2 Jan 27".
fn spaced_short_year(first: Piece<'_>, digits: Piece<'_>) -> Option<i8> {
    const EARLIEST: i8 = 24;
    let is_year = || {
        let next = digits.next();
        first.kind == Kind::Digits
            && first.previous().word() != "for"
            && !next.is_glued_kind(Kind::Letters)
            && ends_phrase(next)
            && !is_other_number(next)
    };
    small(digits).filter(|year| *year >= EARLIEST && is_year())
}

/// Reads "March 3rd", "Sept. 8, 2027", "August the 7th".
pub(super) fn month_first(first: Piece<'_>) -> Read<Day> {
    let (Name::Month(month, spelling), end) = name(first)? else { return None };
    let joint = first.at(end);
    let is_mark =
        joint.is_glued("-") || joint.is_glued("/") || (joint.is_glued(".") && first.raw.len() <= 4);
    let number = if is_mark { joint.next() } else { joint.skipping(&["the"]) };
    let day = DayNumber::read_any(number)?;
    let (year, end) = year_after(first, day.end);
    let next = first.at(day.end);
    let is_name =
        || first.raw.starts_with(char::is_uppercase) && first.previous().kind == Kind::Letters;
    let is_day = match spelling {
        _ if year != Year::Unstated => true,
        _ if !day.is_ordinal && (is_other_number(next) || joint.word() == "the") => false,
        _ if !day.may_exist() && !day.is_ordinal && !ends_phrase(next) => false,
        _ if number.kind == Kind::Letters => ends_phrase(next),
        Spelling::English => true,
        Spelling::Foreign => !first.raw.is_ascii(),
        Spelling::Doubtful if !first.is_any(&["may", "march", "mar"]) => false,
        Spelling::Doubtful => {
            day.is_ordinal || ends_phrase(next) || is_led_as_date(first) || is_name()
        }
    };
    is_day.then_some((day.of(Month::Named(month, year)), end))
}

/// Reads "the 14th", where no noun follows that it could count.
pub(super) fn ordinal_alone(first: Piece<'_>) -> Read<Day> {
    let day = DayNumber::read_any(first).filter(|day| day.is_ordinal)?;
    let next = first.at(day.end);
    let is_led = match first.kind {
        _ if !day.may_exist() => is_led_as_date(first),
        Kind::Digits => !follows_content(first) || is_led_as_date(first),
        // "I'll take the second" chooses from a list, and names no day.
        _ => first.previous().word() == "the" && (day.number > 3 || is_led_as_date(first)),
    };
    let is_english = first.kind == Kind::Letters || first.next().is_any(&ORDINAL_ENDINGS[..4]);
    let is_alone = next.word() != "of" && (ends_phrase(next) || name(next).is_some());
    (is_led && is_english && is_alone).then_some((day.of(Month::Unstated), day.end))
}

/// Reads "end of the month", "the last day of the year", "the first Monday in March".
pub(super) fn by_place(first: Piece<'_>) -> Read<Day> {
    let (place, end) = match first.word() {
        "end" => (Place::Last, first.end()),
        "start" | "beginning" => (Place::Number(1), first.end()),
        word => {
            let (nth, end) = match word {
                "last" => (-1, first.end()),
                _ => DayNumber::read(first)
                    .filter(|it| it.is_ordinal)
                    .map(|it| (it.number, it.end))?,
            };
            let noun = first.at(end);
            match (name(noun), nth) {
                (Some((Name::Weekday(weekday, _), end)), ..=5) => (Place::Nth(nth, weekday), end),
                (_, -1) if noun.word() == "day" => (Place::Last, noun.end()),
                (_, 1) if noun.word() == "day" => (Place::Number(1), noun.end()),
                _ => return None,
            }
        }
    };
    let joint = first.at(end);
    let is_joined =
        joint.word() == "of" || (joint.word() == "in" && matches!(place, Place::Nth(..)));
    let next = is_joined.then(|| joint.next())?;
    let of_year = || {
        let (years, end) = from_now(next, "year")?;
        let month = if matches!(place, Place::Last | Place::Nth(-1, _)) { 12 } else { 1 };
        let year =
            if next.is_any(&["the", "year"]) { Year::Unstated } else { Year::FromNow(years) };
        Some((Month::Named(month, year), end))
    };
    let named = || {
        let (Name::Month(month, _), end) = name(next)? else { return None };
        let (year, end) = year_after(first, end);
        Some((Month::Named(month, year), end))
    };
    let (month, end) = relative_month(next).or_else(of_year).or_else(named)?;
    Some((Day::InMonth(place, month), end))
}

/// How many of `unit` from now "next month" or "the month" is.
pub(super) fn from_now(first: Piece<'_>, unit: &str) -> Read<i8> {
    let first = first.skipping(&["the"]);
    let (count, noun) = match first.word() {
        "this" | "current" => (0, first.next()),
        "next" | "coming" => (1, first.next()),
        "last" => (-1, first.next()),
        _ => (0, first),
    };
    if noun.word() != unit {
        return None;
    }
    let after = noun.next();
    match count == 0 && after.word() == "after" && after.next().word() == "next" {
        true => Some((2, after.next().end())),
        false => Some((count, noun.end())),
    }
}

fn relative_month(first: Piece<'_>) -> Read<Month> {
    let (months, end) = from_now(first, "month")?;
    let is_unstated = months == 0 && first.skipping(&["the"]).word() == "month";
    Some((if is_unstated { Month::Unstated } else { Month::FromNow(months) }, end))
}

/// The year that follows byte `end`, if one does, and where the date then ends.
pub(super) fn year_after(origin: Piece<'_>, end: usize) -> (Year, usize) {
    let joint = origin.at(end);
    let next = joint.skipping(&["."]).skipping(&[",", "of", "de", "del", "in", "-", "/"]);
    // 28 is a year in "17-Apr-28", "17APR28" and "Apr 17 '28", but a day in "Apr 17-28".
    let is_after_name =
        !origin.text[..end].ends_with(|c: char| c.is_ascii_digit()) && origin.kind == Kind::Digits;
    let short = match joint.word() {
        _ if next.word() == "'" && next.spaced => Some(next.next()),
        "-" | "/" if is_after_name && origin.next().word() == joint.word() => {
            digits_after(joint, &["-", "/"])
        }
        _ => Some(joint).filter(|it| is_after_name && !it.spaced),
    };
    // In "5 March, 1500 guests" the number is no year.
    let any_year = || figure(next, 4..=4).filter(|year| *year >= 1000 && ends_phrase(next.next()));
    if let Some(year) =
        likely_year(next).or_else(any_year).filter(|_| !next.next().is_any(&["hours", "hrs", "h"]))
    {
        (Year::Full(year), next.end())
    } else if let Some(digits) = short.filter(|it| figure(*it, 2..=2).is_some()) {
        (small(digits).map_or(Year::Unstated, Year::Short), digits.end())
    } else if let Some((years, end)) = from_now(next, "year").filter(|_| next.word() != "year") {
        (Year::FromNow(years), end)
    } else {
        (Year::Unstated, end)
    }
}
