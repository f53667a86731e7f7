//! Times of day: "7pm", "19:30", "half past four in the afternoon", "noon".

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::Time;
use smallvec::SmallVec;

use super::day::{Calendar, Offset, Readings};
use super::length::lengths;
use super::pieces::{Link, Read, count, digits_after, ends_phrase, figure, link, name, small};
use super::scan::{Detail, Grammar, Group, Item, Scan};
use super::words::{Name, Part, Spelling};
use crate::extract::numbers::measure;
use crate::extract::piece::{Kind, Piece};
use crate::request::Doubt;

/// Words after which a bare number is an hour.
const HOUR_LEADS: &[&str] = &["at", "@", "until", "till", "til"];
/// Words after which "9h30" is a time of day, and not a length of time.
const FOREIGN_LEADS: &[&str] = &["a", "as", "vers", "um", "at", "de", "das"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Half {
    Morning,
    Afternoon,
    Evening,
    Night,
    /// The hour is of the 24-hour clock.
    Exact,
}

#[derive(Clone, Debug)]
struct Face {
    span: Range<usize>,
    hour: i8,
    /// How long after the hour the time is. It is negative in "quarter to five".
    seconds_past: i32,
    half: Option<Half>,
    /// Whether the words are a time wherever they stand, as "7:30" is and "7" is not.
    is_sure: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    /// The fields are a start and an end, so two bare numbers such as "9 to 5" may be times.
    pub(super) expects_range: bool,
}

impl Grammar for Clock {
    type Value = Time;

    const STARTS: Part = Part::STARTS_TIME;

    fn read(&self, first: Piece<'_>) -> Option<Group<Time>> {
        let face = Face::read(first)?;
        let joint = first.at(face.span.end);
        // The "-05:00" after a timestamp, or after a time with seconds, is its zone.
        let has_seconds = first.text[face.span.clone()].matches(':').count() == 2;
        let is_zone = |second: &Face| {
            let is_short = first.text[second.span.clone()].matches(':').count() < 2;
            first.previous().is_glued("t") || (has_seconds && is_short && joint.is_glued("-"))
        };
        let may_start = face.is_sure || is_led(first) || (self.expects_range && opens_range(first));
        let second = link(first.start, joint).and_then(|(link, next)| {
            let second = Face::read(next).filter(|second| !is_zone(second))?;
            let is_bare_end = may_start && ends_hour(first.at(second.span.end));
            (second.is_sure || is_bare_end).then_some((link, second))
        });
        let Some((link, second)) = second else {
            let is_expected = first.previous().is_any(&["from", "by"])
                || (face.seconds_past > 0 && opens_range(first));
            let may_be_hour = is_led(first) || (self.expects_range && is_expected);
            let is_time = face.is_sure || (may_be_hour && ends_hour(joint));
            let sign = first.previous();
            let is_zone = sign.is_glued("+")
                || (sign.is_glued("-")
                    && (sign.previous().is_glued_kind(Kind::Digits)
                        || sign.previous().is_any(&["utc", "gmt"])));
            return (is_time && !is_zone).then(|| Group { first: face.item(), second: None });
        };
        // In "a table for 2 and 7pm" and "March 5 - 7pm" the first number is no hour.
        let lead = first.previous();
        let is_hour = is_led(first)
            || lead.is_any(&["from", "between"])
            || (link == Link::Range && may_start)
            || (link == Link::Range
                && !matches!(name(lead), Some((Name::Month(..), _)))
                && lead.word() != "for");
        if !face.is_sure && !is_hour {
            return None;
        }
        let (mut start, mut end) = (face.item(), second.item());
        if link == Link::Range {
            self.read_before(&mut start, &end);
            if let Ok(&[start]) = start.readings.as_deref() {
                end.readings = self.read_after(&end, start);
            }
        }
        Some(Group { first: start, second: Some((link, end)) })
    }

    fn completes_number(part: Part) -> bool {
        !part.contains(Part::NUMBER)
    }

    fn goes_on_as_timestamp(next: Piece<'_>) -> bool {
        next.word() == "z" || digits_after(next, &[".", "+", "-"]).is_some()
    }

    /// Times on different days say nothing of each other.
    fn are_related(text: &str) -> bool {
        let dates = Scan::new(&Calendar::default(), text, 2);
        let is_in_days = |offset| !matches!(offset, Offset::Minutes(_) | Offset::Days(0));
        dates.items().count() < 2
            && lengths(text, &dates).is_ok_and(|it| !it.iter().any(|it| is_in_days(it.offset)))
    }

    /// Beside "22:00", "9:00" is on the 24-hour clock too. Otherwise the start takes the reading
    /// that makes the range shorter.
    fn read_before(&self, start: &mut Item<Time>, end: &Item<Time>) {
        if let (Ok(times), Ok(&[last])) = (&mut start.readings, end.readings.as_deref()) {
            match end.detail {
                Detail::LateHour => times.sort_by_key(|time| !(1..=12).contains(&time.hour())),
                _ => times.sort_by_key(|time| seconds_until(*time, last)),
            }
            times.truncate(1);
        }
    }

    fn read_after(&self, end: &Item<Time>, start: Time) -> Readings<Time> {
        let times = end.readings.clone()?.into_iter();
        Ok(times.min_by_key(|time| seconds_until(start, *time)).into_iter().collect())
    }

    fn moved(time: Time, offset: Offset) -> Option<Time> {
        let Offset::Minutes(minutes) = offset else { return None };
        Some(time.wrapping_add(SignedDuration::from_mins(minutes.into())))
    }
}

/// How long it is from `start` until the clock next shows `end`.
fn seconds_until(start: Time, end: Time) -> i64 {
    const DAY: i64 = 24 * 60 * 60;
    (end.duration_since(start).as_secs() - 1).rem_euclid(DAY) + 1
}

/// Whether a range of bare numbers at `first` stands where times do: "from 9 to 5", "Friday 2-3".
fn opens_range(first: Piece<'_>) -> bool {
    let lead = first.previous();
    match name(lead) {
        // After "12 Feb" the numbers are hours, and after "Feb" they are days.
        Some((Name::Month(..), _)) => lead.previous().kind == Kind::Digits,
        Some(_) => true,
        None if lead.kind == Kind::Digits => {
            matches!(name(lead.previous()), Some((Name::Month(..), _)))
        }
        None => {
            lead.kind == Kind::Edge
                || lead.is_any(&["from", "between", ",", "st", "nd", "rd", "th"])
        }
    }
}

/// Whether the words show that `item` is a time, and no verse, score or ratio such as "3:16".
pub(super) fn is_plainly_time(text: &str, item: &Item<Time>) -> bool {
    let first = Piece::after(text, item.span.start);
    let lead = first.previous();
    item.readings.as_ref().is_ok_and(|times| times.len() == 1)
        || text[item.span.clone()].contains(char::is_alphabetic)
        || is_led(first)
        || opens_range(first)
        || lead.is_any(&["by", "for", "to", "it", "\""])
}

impl Face {
    fn read(first: Piece<'_>) -> Option<Self> {
        let mut face = with_minutes_first(first).or_else(|| with_hour_first(first))?;
        let next = first.at(face.span.end);
        if let Some((half, end)) = half_after(next, || face.is_sure || is_led(first)) {
            (face.half, face.span.end, face.is_sure) = (Some(half), end, true);
        } else if let Some(half) = half_before(first).filter(|_| face.half.is_none()) {
            face.is_sure |= ends_hour(next);
            face.half = Some(half);
        }
        (0..=24).contains(&face.hour).then_some(face)
    }

    fn item(&self) -> Item<Time> {
        let (hour, early) = (self.hour, self.hour % 12);
        let hours: &[i8] = match self.half {
            _ if hour == 0 || hour > 12 => &[hour % 24],
            Some(Half::Exact) => &[hour],
            Some(Half::Morning) if hour == 12 && self.seconds_past < 0 => &[12],
            Some(Half::Morning) => &[early],
            Some(Half::Night) if early < 5 => &[early],
            Some(Half::Evening) if hour == 12 => &[0],
            Some(_) => &[early + 12],
            None => &[early, early + 12],
        };
        let past = SignedDuration::from_secs(self.seconds_past.into());
        let times =
            hours.iter().map(|hour| Some(Time::new(*hour, 0, 0, 0).ok()?.wrapping_add(past)));
        let readings = times.collect::<Option<SmallVec<_>>>().ok_or(Doubt::Unclear);
        let detail = if hour > 12 { Detail::LateHour } else { Detail::Other };
        Item { span: self.span.clone(), readings, is_vague: false, detail, phrase: None }
    }
}

/// Reads "half past four", "a quarter to 2", "ten minutes after six", "at half seven".
fn with_minutes_first(first: Piece<'_>) -> Option<Face> {
    let (minutes, end) = match first.word() {
        "half" => (30, first.end()),
        "quarter" => (15, first.end()),
        _ => count(first).filter(|(minutes, _)| (1..60).contains(minutes))?,
    };
    let unit = first.at(end);
    let joint = unit.skipping(&["minutes", "minute", "mins", "min", "-"]);
    // "From ten to six" is a range, and not ten minutes before six.
    let is_minutes = first.word() == "quarter"
        || unit.word().starts_with("min")
        || (first.kind == Kind::Letters
            && minutes % 5 == 0
            && !first.previous().is_any(&["from", "between"]));
    let (sign, next) = match joint.word() {
        "past" => (1, joint.next().skipping(&["-"])),
        "after" if is_minutes => (1, joint.next()),
        "to" | "till" | "til" | "before" if is_minutes => (-1, joint.next()),
        _ if first.word() == "half" && is_led(first) => (1, joint),
        _ => return None,
    };
    let hour = with_hour_first(next).filter(|it| it.seconds_past == 0 && it.hour <= 12)?;
    let is_sure = hour.is_sure
        || ((joint.word() == "past" || first.word() == "quarter")
            && measure(first.at(hour.span.end)).is_none());
    let span = first.start..hour.span.end;
    Some(Face { span, seconds_past: sign * 60 * i32::from(minutes), is_sure, ..hour })
}

/// Reads "19:30", "7.30", "730pm", "seven thirty", "7 o'clock", "19h30", "7時半", "noon".
fn with_hour_first(first: Piece<'_>) -> Option<Face> {
    let face = |hour: i16, seconds_past, end, is_sure| {
        // A leading zero shows the 24-hour clock.
        let half = first.word().starts_with('0').then_some(Half::Exact);
        Some(Face {
            span: first.start..end,
            hour: hour.try_into().ok()?,
            seconds_past,
            half,
            is_sure,
        })
    };
    let exact = |face: Face| Face { half: Some(Half::Exact), ..face };
    let sixtieths = |piece| figure(piece, 2..=2).filter(|it| *it < 60).map(i32::from);
    let (hour, end) = match first.word() {
        "noon" | "midday" => return face(12, 0, first.end(), true).map(exact),
        "midnight" => return face(0, 0, first.end(), true).map(exact),
        _ => count(first)?,
    };
    let next = first.at(end);
    if first.kind == Kind::Digits && first.word().len() > 2 {
        let is_military =
            first.word().len() == 4 && next.is_any(&["hours", "hrs", "h"]) && is_led(first);
        let is_time = hour % 100 < 60 && (is_military || meridiem(next).is_some());
        let face = face(
            hour / 100,
            60 * i32::from(hour % 100),
            if is_military { next.end() } else { end },
            true,
        );
        return face.filter(|_| is_time).map(|face| if is_military { exact(face) } else { face });
    }
    let (seconds, end, is_sure) = if let Some(minutes) = digits_after(next, &[":", "."]) {
        let past = 60 * sixtieths(minutes)?;
        if let Some(seconds) = digits_after(minutes.next(), &[":"]) {
            return face(hour, past + sixtieths(seconds)?, seconds.end(), true).map(exact);
        }
        if first.previous().is_glued("t") {
            return face(hour, past, minutes.end(), true).map(exact);
        }
        (past, minutes.end(), next.word() == ":")
    } else if let Some((minutes, end)) = minutes_after_counter(next) {
        (60 * minutes, end, true)
    } else if next.word() == "h" && first.kind == Kind::Digits {
        let minutes = Some(next.next()).filter(|it| !it.spaced && sixtieths(*it).is_some());
        let is_time = first.previous().is_any(FOREIGN_LEADS) || (hour > 12 && minutes.is_some());
        let past = 60 * minutes.and_then(sixtieths).unwrap_or(0);
        return face(hour, past, minutes.unwrap_or(next).end(), true)
            .filter(|_| is_time)
            .map(exact);
    } else {
        spoken_minutes(first, next)
            .map_or((0, end, false), |(minutes, end)| (60 * minutes, end, false))
    };
    let next = first.at(end);
    let clock = next.next().skipping(&["'", "\"", "`"]);
    match next.word() {
        "o" if clock.word() == "clock" => face(hour, seconds, clock.end(), true),
        "oclock" | "uhr" | "uur" => face(hour, seconds, next.end(), true),
        "noon" | "midday" if hour == 12 => face(12, seconds, next.end(), true).map(exact),
        "midnight" if hour == 12 => face(0, seconds, next.end(), true),
        "ish" | "h" | "hrs" if is_sure || next.word() == "ish" => {
            face(hour, seconds, next.end(), true)
        }
        _ => face(hour, seconds, end, is_sure),
    }
}

/// Reads the "thirty" of "seven thirty", the "oh five" of "seven oh five", the 30 of "7 30 pm".
fn spoken_minutes(hour: Piece<'_>, next: Piece<'_>) -> Read<i32> {
    let first = next.skipping(if hour.kind == Kind::Letters { &["-"] } else { &[] });
    let (minutes, end) = count(first.skipping(&["oh"]))?;
    let is_minutes = match (hour.kind, first.kind) {
        (Kind::Letters, Kind::Letters) => (first.word() == "oh") == (minutes < 10),
        (Kind::Digits, Kind::Digits) => {
            minutes > 12 && meridiem(hour.at(end)).is_some() && is_led(hour)
        }
        _ => false,
    };
    (is_minutes && minutes < 60).then_some((minutes.into(), end))
}

/// The minutes after a Chinese, Japanese or Korean counter of hours, which may be none.
fn minutes_after_counter(counter: Piece<'_>) -> Read<i32> {
    let next = matches!(counter.raw, "時" | "点" | "點" | "时" | "시").then(|| counter.next())?;
    match (next.raw, small(next)) {
        ("間" | "间" | "간", _) => None,
        ("半" | "반", _) => Some((30, next.end())),
        (_, Some(minutes @ ..60)) => Some((minutes.into(), next.end())),
        _ => Some((0, counter.end())),
    }
}

fn meridiem(first: Piece<'_>) -> Read<Half> {
    let half = if first.word().starts_with('a') { Half::Morning } else { Half::Afternoon };
    match first.word() {
        // In "um 7 am Montag", "am" is German for "on".
        "am" if matches!(name(first.next()), Some((Name::Weekday(_, Spelling::Foreign), _))) => {
            None
        }
        "am" | "pm" => Some((half, first.end())),
        "a" | "p" => {
            let letter = first.next().skipping(&["."]);
            (letter.word() == "m").then(|| (half, letter.end()))
        }
        _ => None,
    }
}

fn part_of_day(word: Piece<'_>) -> Option<Half> {
    match word.word() {
        "morning" | "morgens" => Some(Half::Morning),
        "afternoon" | "nachmittags" => Some(Half::Afternoon),
        "evening" | "abends" => Some(Half::Evening),
        "night" | "tonight" => Some(Half::Night),
        _ => None,
    }
}

/// Reads "pm", "in the evening", "tonight" or "tomorrow morning" after a number. The last two count
/// only if `is_hour` says that the number is an hour, since "for 2 tonight" counts people.
fn half_after(next: Piece<'_>, is_hour: impl Fn() -> bool) -> Read<Half> {
    meridiem(next).or_else(|| {
        let is_joined = next.is_any(&["in", "at"]);
        let is_day = || {
            next.word() == "this"
                || matches!(name(next), Some((Name::FromToday(1) | Name::Weekday(..), _)))
        };
        let word = match is_joined || is_day() {
            true => next.next().skipping(&["the"]).skipping(&["early", "late"]),
            false => next,
        };
        Some((part_of_day(word).filter(|_| is_joined || is_hour())?, word.end()))
    })
}

/// Reads the part of the day before a time: "evening 5:30", "tomorrow morning at 7".
fn half_before(first: Piece<'_>) -> Option<Half> {
    let lead = first
        .previous()
        .skipping_back(&["a"])
        .skipping_back(&["around", "about"])
        .skipping_back(&["at", "by"]);
    part_of_day(lead).filter(|_| lead.previous().word() != "good")
}

fn is_led(first: Piece<'_>) -> bool {
    let lead = first.previous().skipping_back(&["a"]);
    let outer = lead.skipping_back(&["about", "around"]);
    // "Look at 3" and "priced at 20" name no hour.
    let is_other =
        || outer.previous().is_any(&["look", "looking", "priced", "capped", "rated", "valued"]);
    lead.is_any(&["around", "before", "after"]) || (outer.is_any(HOUR_LEADS) && !is_other())
}

/// Whether a bare number before `next` can be an hour: "at 7 on Friday", but not "at 7 Elm Road".
fn ends_hour(next: Piece<'_>) -> bool {
    match name(next) {
        Some((Name::Month(..), _)) => false,
        Some((Name::Weekday(..) | Name::FromToday(_), _)) => true,
        _ => next.word() != "of" && ends_phrase(next) && !next.is_glued_kind(Kind::Letters),
    }
}
