//! A whole phrase that names a day, with its weekday and its distance from another.

use std::ops::Range;

use jiff::civil::{Date, Weekday};

use super::day::{Calendar, Day, Month, Offset, Place, Readings, Which, Year};
use super::digits;
use super::months::{self, DayNumber, from_now};
use super::pieces::{Read, count, ends_phrase, is_led_as_date, is_other_number, link, name, unit};
use super::words::{Name, Spelling};
use crate::extract::piece::{Kind, Piece};
use crate::request::Doubt;

/// Words after which a weekday names no one day: "every Friday", "Black Friday".
const NO_DAY_AFTER: &[&str] =
    &["every", "each", "black", "cyber", "good", "easter", "palm", "ash", "santo"];
/// Words after which "morgen" and "mañana" are the morning.
const MORNING_AFTER: &[&str] = &["guten", "am", "jeden", "heute", "goede", "god", "la", "esta"];

#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub(super) span: Range<usize>,
    pub(super) day: Day,
    /// The weekday that is written beside a date.
    weekday: Option<Weekday>,
    pub(super) offset: Option<Offset>,
    /// Whether the offset may be a length of stay: "for 3 days from Monday".
    may_be_duration: bool,
    /// It is a stretch of days, a part of today or a holiday: "next week", "this evening".
    pub(super) is_vague: bool,
}

impl Phrase {
    pub(super) fn new(start: usize, (day, end): (Day, usize)) -> Self {
        let (weekday, offset) = (None, None);
        Self { span: start..end, day, weekday, offset, may_be_duration: false, is_vague: false }
    }

    pub(super) fn read(first: Piece<'_>, calendar: Calendar) -> Option<Self> {
        let counted = with_offset(first).filter(|it| !(calendar.reads_stays && it.may_be_duration));
        counted.or_else(|| plain(first)).or_else(|| {
            vague(first).map(|read| Self { is_vague: true, ..Self::new(first.start, read) })
        })
    }

    pub(super) fn dates(&self, calendar: Calendar) -> Readings<Date> {
        let mut dates = calendar.dates(self.day)?;
        if let Some(weekday) = self.weekday {
            dates.retain(|date| date.weekday() == weekday);
        }
        if dates.is_empty() {
            return Err(Doubt::WrongWeekday);
        }
        let Some(offset) = self.offset else { return Ok(dates) };
        let moved = dates.iter().map(|date| offset.after(*date).ok_or(Doubt::NoSuchDay));
        let starts = dates.iter().filter(|_| self.may_be_duration).copied().map(Ok);
        moved.chain(starts).collect()
    }
}

/// Reads a date, a weekday, or the two together in either order.
fn plain(first: Piece<'_>) -> Option<Phrase> {
    if let Some((day, end)) = date(first) {
        let mut phrase = Phrase::new(first.start, (day, end));
        let joint = first.at(end);
        let next = joint.skipping(&[",", "("]).skipping(&["a"]);
        if let Some((Name::Weekday(weekday, spelling), end)) = name(next)
            && (spelling != Spelling::Doubtful || joint.word() == "(")
            && date_beside_weekday(first.at(end)).is_none()
        {
            let close = first.at(end);
            let end = if joint.word() == "(" && close.word() == ")" { close.end() } else { end };
            (phrase.weekday, phrase.span.end) = (Some(weekday), end);
        }
        return Some(phrase);
    }
    let ((weekday, which, spelling), end) = weekday(first)?;
    if let Some(read) = date_beside_weekday(first.at(end)) {
        return Some(Phrase { weekday: Some(weekday), ..Phrase::new(first.start, read) });
    }
    let (previous, next) = (first.previous(), first.at(end));
    let is_day =
        spelling != Spelling::Doubtful || which != Which::Unstated || is_used_as_day(first, next);
    let mut phrase = Phrase::new(first.start, (Day::Weekday(weekday, which), end));
    if next.word() == "week" && which == Which::Unstated {
        (phrase.offset, phrase.span.end) = (Some(Offset::Days(7)), next.end());
    }
    (is_day && !previous.is_any(NO_DAY_AFTER)).then_some(phrase)
}

/// Whether "sat" or "sun" is a weekday here. It is if a word such as "on" leads it, if a time or
/// another weekday follows, if it has a capital, or if it stands alone.
fn is_used_as_day(word: Piece<'_>, next: Piece<'_>) -> bool {
    let previous = word.previous();
    let is_capitalised =
        word.raw.starts_with(char::is_uppercase) && word.raw.ends_with(char::is_lowercase);
    let is_alone = previous.kind == Kind::Edge && next.kind != Kind::Letters;
    let is_timed = (next.kind == Kind::Digits && is_other_number(next.next()))
        || next.is_any(&["morning", "afternoon", "evening", "night"]);
    let is_weekday = |piece| matches!(name(piece), Some((Name::Weekday(..), _)));
    let is_linked = link(word.start, next).is_some_and(|(_, other)| is_weekday(other))
        || (link(0, previous).is_some() && is_weekday(previous.previous()));
    let is_led = is_led_as_date(word) || previous.is_any(&["for", "to", "back"]);
    previous.word() != "the"
        && (is_timed || is_linked || (ends_phrase(next) && (is_led || is_capitalised || is_alone)))
}

fn date(first: Piece<'_>) -> Read<Day> {
    match name(first) {
        Some((Name::Month(..), _)) => months::month_first(first),
        Some((Name::FromToday(days), end)) => {
            let is_morning =
                first.is_any(&["morgen", "manana"]) && first.previous().is_any(MORNING_AFTER);
            (!is_morning).then_some((Day::FromToday(days), end))
        }
        Some((Name::Weekday(..) | Name::Holiday(..), _)) => None,
        _ => (first.kind == Kind::Digits)
            .then(|| digits::read(first))
            .flatten()
            .or_else(|| months::day_first(first))
            .or_else(|| months::by_place(first))
            .or_else(|| months::ordinal_alone(first)),
    }
}

/// Reads the date in "Fri 12 Nov", "Friday, the 12th" or "Freitag, den 12. November".
fn date_beside_weekday(joint: Piece<'_>) -> Read<Day> {
    let first = joint.skipping(&["."]).skipping(&[","]).skipping(&["the", "den", "le", "dem"]);
    let ordinal = || {
        let day = DayNumber::read(first).filter(|day| day.is_ordinal)?;
        ends_phrase(first.at(day.end)).then_some((day.of(Month::Unstated), day.end))
    };
    date(first).or_else(ordinal)
}

/// Reads "Friday", "next Friday", "Friday next week", "next week on Friday".
fn weekday(first: Piece<'_>) -> Read<(Weekday, Which, Spelling)> {
    let week = from_now(first, "week").filter(|(weeks, _)| *weeks != 0 || first.word() == "this");
    let (which, next) = match (week, first.word()) {
        (Some((weeks, end)), _) => {
            (Which::OfWeek(weeks), first.at(end).skipping(&[","]).skipping(&["on"]))
        }
        (_, "this") if first.next().word() == "past" => (Which::Last, first.next().next()),
        (_, "this") => (Which::This, first.next().skipping(&["coming"])),
        (_, "coming") => (Which::This, first.next()),
        (_, "next") => (Which::Next, first.next()),
        (_, "last") => (Which::Last, first.next()),
        _ => (Which::Unstated, first),
    };
    let (Name::Weekday(weekday, spelling), end) = name(next)? else { return None };
    let after = first.at(end).skipping(&["morning", "afternoon", "evening", "night"]);
    let week = after.skipping(&[",", "of", "in"]);
    let (which, end) = match from_now(week, "week") {
        Some((weeks, end)) if weeks != 0 || week.word() == "this" => (Which::OfWeek(weeks), end),
        _ if after.word() == "after" && after.next().word() == "next" => {
            (Which::OfWeek(2), after.next().end())
        }
        // "Vendredi prochain" and "el próximo viernes" have the two readings of "next Friday".
        _ if spelling == Spelling::Foreign => (foreign_which(first.previous(), after), end),
        _ => (which, end),
    };
    Some(((weekday, which, spelling), end))
}

fn foreign_which(before: Piece<'_>, after: Piece<'_>) -> Which {
    const NEXT: &[&str] =
        &["nachst", "prochain", "proxim", "prossim", "volgend", "nasta", "следующ", "下"];
    let is_next = |piece: Piece<'_>| NEXT.iter().any(|stem| piece.word().starts_with(stem));
    if is_next(before) || is_next(after) { Which::Next } else { Which::Unstated }
}

/// Reads "in two weeks", "3 days ago", "a week on Thursday", "the day after tomorrow".
fn with_offset(first: Piece<'_>) -> Option<Phrase> {
    let (lead, (count, unit)) = match count(first) {
        Some((count, end)) => (first, (count, first.at(end))),
        None if first.is_any(&["day", "week", "fortnight", "month", "year"]) => {
            let article = first.previous();
            (if article.is_any(&["a", "the"]) { article } else { first }, (1, first))
        }
        None => return None,
    };
    let is_of_days = |(offset, _): &(Offset, usize)| !matches!(offset, Offset::Minutes(_));
    let (offset, end) = self::unit(unit).filter(is_of_days).filter(|_| !is_night(unit))?;
    let (offset, joint) = (offset.times(count.into()), first.at(end));
    let is_counted = !lead.is_any(&["the", unit.word()]);
    let from_today = |offset, end| Phrase {
        offset: Some(offset),
        ..Phrase::new(lead.start, (Day::FromToday(0), end))
    };
    let anchored = |sign| {
        let anchor = plain(joint.skipping(&["from", "after", "on", "before"]).skipping(&["the"]))?;
        // "The week before 5 June" names no single day, and "a week on 5 June" is a stay.
        let is_distance = match joint.word() {
            "on" => offset != Offset::Days(count.into()) && matches!(anchor.day, Day::Weekday(..)),
            _ => is_counted || unit.word() == "day",
        };
        let is_stay = !joint.is_any(&["after", "before"]) && lead.previous().word() == "for";
        (is_distance && anchor.offset.is_none()).then(|| Phrase {
            span: lead.start..anchor.span.end,
            offset: Some(offset.times(sign)),
            may_be_duration: is_stay
                || (joint.word() == "from"
                    && unit.word() == "days"
                    && anchor.day != Day::FromToday(0)),
            ..anchor
        })
    };
    let phrase = match joint.word() {
        "ago" if is_counted => Some(from_today(offset.times(-1), joint.end())),
        "from" if is_counted && joint.next().word() == "now" => {
            Some(from_today(offset, joint.next().end()))
        }
        "from" | "after" | "on" => anchored(1),
        // "A week today" is a week from today.
        "today" | "tomorrow" if offset != Offset::Days(count.into()) => anchored(1),
        "before" => anchored(-1),
        _ => None,
    };
    phrase.or_else(|| {
        let time = joint.skipping(&["'"]).skipping(&["s"]);
        let is_ahead =
            is_counted && lead.previous().is_any(&["in", "dans", "en", "em", "tra", "fra", "over"]);
        let mut phrase = from_today(offset, if time.word() == "time" { time.end() } else { end });
        // After a label, as in "Date: in two weeks", the "in" is part of the value.
        if lead.previous().previous().word() == ":" {
            phrase.span.start = lead.previous().start;
        }
        is_ahead.then_some(phrase)
    })
}

/// Whether a unit is the night, which measures a stay and never the distance to a day.
pub(super) fn is_night(unit: Piece<'_>) -> bool {
    unit.is_any(&["night", "nights", "nacht", "nachte", "nachten", "nuit", "nuits"])
        || unit.is_any(&["noche", "noches", "noites", "notti"])
}

/// Reads a stretch of days, a part of today, or a holiday.
fn vague(first: Piece<'_>) -> Read<Day> {
    if let Some((Name::Holiday(month, day), end)) = name(first) {
        let day = Day::InMonth(Place::Number(day), Month::Named(month, Year::Unstated));
        return ends_phrase(first.at(end)).then_some((day, end));
    }
    if let Some((Name::Month(month, spelling), end)) = name(first) {
        let (year, end) = months::year_after(first, end);
        let is_led = first.previous().skipping_back(&["-"]).is_any(&["in", "mid", "early", "late"]);
        let is_month = is_led && (spelling == Spelling::English || first.is_any(&["may", "march"]));
        return is_month.then_some((Day::Throughout(Month::Named(month, year)), end));
    }
    let next = first.next();
    match (first.word(), next.word()) {
        ("this", "morning" | "afternoon" | "evening") => Some((Day::FromToday(0), next.end())),
        ("last", "night") if first.previous().word() != "the" => {
            Some((Day::FromToday(-1), next.end()))
        }
        ("month", "end") => Some((Day::InMonth(Place::Last, Month::Unstated), next.end())),
        ("end", "of") => {
            let of_week = from_now(next.next(), "week")
                .map(|(weeks, end)| (Day::InWeek(Weekday::Friday, weeks), end));
            of_week.or_else(|| {
                from_now(next.next(), "day").map(|(days, end)| (Day::FromToday(days), end))
            })
        }
        // "The last week" and "the next month" are counted from some other day.
        ("this" | "next" | "last", _) if first.previous().word() != "the" => {
            let week = |unit, day| {
                from_now(first, unit).map(|(weeks, end)| (Day::InWeek(day, weeks), end))
            };
            week("week", Weekday::Monday).or_else(|| week("weekend", Weekday::Friday)).or_else(
                || {
                    from_now(first, "month")
                        .map(|(months, end)| (Day::Throughout(Month::FromNow(months)), end))
                },
            )
        }
        _ => None,
    }
}
