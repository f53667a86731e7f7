//! Whether a date or a time is written in a conversation, in any form. This is `verbatim`'s search.

use std::collections::HashMap;

use jiff::civil::{Date, Time};
use jiff::tz::Offset;
use memchr::memmem::Finder;

use super::Moment;
use super::clock::{Clock, is_plainly_time};
use super::day::{Calendar, Order};
use super::rows::dates_of_times;
use super::scan::{Detail, Grammar, Group, Item, Scan, stands_apart};
use super::zone::Zone;
use crate::extract::piece::Piece;
use crate::extract::verbatim::{Presence, Scope};
use crate::request::{Doubt, Message, Request, Role};

/// After this many look-ups, reading every date costs less than searching the text for each.
const MAX_QUICK_SEARCHES: usize = 32;

/// The user's messages are read first, since they are the shortest and the likeliest.
const READING_ORDER: [Role; 4] = [Role::User, Role::Assistant, Role::System, Role::Tool];

/// Something that a message writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fact {
    Date(Date),
    Time(Time, On, Frame),
    /// A date that cannot be read without today's.
    NeedsToday,
}

/// The day with which a time is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum On {
    Date(Date),
    /// A person has written the time with no date, as in an answer to "What time?".
    NoDate,
    /// With a date or without.
    Either,
    /// Like `Either`, and the words around it show that it is a time, unlike those of "John 3:16".
    Plainly,
}

/// The clock on which a time is recorded. A time is recorded as written, and by its zone too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    AsWritten,
    Local,
    Named,
    Utc,
}

/// What has been read of one request.
#[derive(Debug, Default)]
pub(crate) struct MomentSearch {
    /// The indexes of the messages that have written each fact.
    written: HashMap<Fact, Vec<usize>>,
    /// For dates and for times, and for each role, how many messages from the end have been passed.
    passed: [[usize; 4]; 2],
    quick_searches: usize,
    /// How "03/04" is read. With `None` it writes both days.
    order: Option<Order>,
}

/// Whether any message of `request` has `moment`.
pub(crate) fn is_written(moment: Moment, request: &Request<'_>) -> bool {
    is_written_in_order(moment, request, None)
}

pub(super) fn is_written_in_order(
    moment: Moment,
    request: &Request<'_>,
    order: Option<Order>,
) -> bool {
    let mut search = MomentSearch { order, ..MomentSearch::default() };
    search.find(request, &Scope::all_of(request, &READING_ORDER), moment, false)
        == Presence::Written
}

impl MomentSearch {
    /// Looks in the messages of `from`. A value that `is_text` may be no time at all, so
    /// it matches only what is plainly one.
    pub(crate) fn find(
        &mut self,
        request: &Request<'_>,
        from: &Scope<'_>,
        moment: Moment,
        is_text: bool,
    ) -> Presence {
        let local = Zone::Local.shows(moment, request);
        let mut facts = Vec::new();
        // Midnight is how a day is written into a type that needs a time.
        let days = [moment].into_iter().chain(local.into_iter().flatten());
        let days = days.filter(|it| it.time.is_none_or(|time| time == Time::midnight()));
        facts.extend(days.filter_map(|it| it.date).map(Fact::Date));
        let mut is_found = facts.iter().any(|fact| self.has(request, from, *fact));
        let mut has = |moment, frame| self.has_time(request, from, (moment, frame), is_text);
        is_found = is_found
            || match moment.offset {
                None => has(moment, Frame::AsWritten),
                Some(offset) => {
                    has(moment.at(Offset::UTC), Frame::Utc)
                        || local.into_iter().flatten().any(|local| has(local, Frame::Local))
                        || (offset != Offset::UTC && has(moment, Frame::Named))
                }
            };
        if is_found {
            Presence::Written
        } else if local.is_none() && has(moment, Frame::Local) {
            Presence::NeedsZone
        } else if moment.date.is_some() && self.has(request, from, Fact::NeedsToday) {
            Presence::NeedsToday
        } else {
            Presence::Absent
        }
    }

    fn has_time(
        &mut self,
        request: &Request<'_>,
        from: &Scope<'_>,
        (moment, frame): (Moment, Frame),
        is_text: bool,
    ) -> bool {
        let Some(time) = moment.time else { return false };
        let mut has = |fact| self.has(request, from, fact);
        match moment.date {
            None => has(Fact::Time(time, if is_text { On::Plainly } else { On::Either }, frame)),
            Some(date) => {
                has(Fact::Time(time, On::Date(date), frame))
                    || (has(Fact::Time(time, On::NoDate, frame)) && has(Fact::Date(date)))
            }
        }
    }

    /// Reads on, the newest message of each role first, until `fact` turns up.
    fn has(&mut self, request: &Request<'_>, from: &Scope<'_>, fact: Fact) -> bool {
        let counts = |index: usize| {
            let message = &request.messages()[index];
            from.roles.contains(message.role()) && from.has(index) && !message.has_failed()
        };
        let holders = self.written.get(&fact);
        if holders.is_some_and(|holders| holders.iter().any(|index| counts(*index))) {
            return true;
        }
        if let Fact::Date(date) = fact
            && self.quick_searches < MAX_QUICK_SEARCHES
        {
            self.quick_searches += 1;
            let messages = request.messages().iter().enumerate().rev();
            let mut messages = messages.filter(|(_, message)| from.roles.contains(message.role()));
            let finder = Finder::new(&date.to_string()).into_owned();
            if messages.any(|(index, it)| has_iso(it.text(), &finder, date) && counts(index)) {
                return true;
            }
        }
        let calendar = Calendar { today: request.date(), order: self.order, ..Calendar::default() };
        let is_time = matches!(fact, Fact::Time(..));
        for role in READING_ORDER.into_iter().filter(|role| from.roles.contains(*role)) {
            let passed = self.passed[usize::from(is_time)][role as usize];
            for (index, message) in request.messages().iter().enumerate().rev().skip(passed) {
                self.passed[usize::from(is_time)][role as usize] += 1;
                let mut has_fact = false;
                let note = |noted| {
                    has_fact |= noted == fact;
                    let holders = self.written.entry(noted).or_default();
                    holders.extend(Some(index).filter(|_| holders.last() != Some(&index)));
                };
                if message.role() == role {
                    read(message, calendar, is_time, note);
                }
                if has_fact && counts(index) {
                    return true;
                }
            }
        }
        false
    }
}

/// Notes the dates of `message`, and its times too if asked.
fn read(message: &Message<'_>, calendar: Calendar, with_times: bool, mut note: impl FnMut(Fact)) {
    let text = message.text();
    let dates = scan_dates(calendar, text);
    dates.groups.iter().flat_map(days).for_each(|date| note(Fact::Date(date)));
    if dates.items().any(|item| item.readings == Err(Doubt::NoToday)) {
        note(Fact::NeedsToday);
    }
    if !with_times {
        return;
    }
    let times = Scan::new(&Clock::default(), text, usize::MAX);
    for (group, indexes) in times.groups.iter().zip(dates_of_times(text, &dates, &times)) {
        let mut on = vec![On::Either];
        on.extend(is_plainly_time(text, &group.first).then_some(On::Plainly));
        on.extend((indexes.is_empty() && message.role() != Role::Tool).then_some(On::NoDate));
        on.extend(indexes.iter().flat_map(|index| days(&dates.groups[*index])).map(On::Date));
        let zone = Zone::after(text, group.end());
        for time in group.items().flat_map(|item| item.readings.iter().flatten()) {
            for on in &on {
                note(Fact::Time(*time, *on, Frame::AsWritten));
                note(in_zone(*time, *on, zone));
            }
        }
    }
}

fn in_zone(time: Time, on: On, zone: Zone) -> Fact {
    let offset = match zone {
        Zone::Local => return Fact::Time(time, on, Frame::Local),
        Zone::Named => return Fact::Time(time, on, Frame::Named),
        Zone::Offset(offset) => Some(offset),
    };
    let date = if let On::Date(date) = on { Some(date) } else { None };
    let utc = Moment { date, time: Some(time), offset }.at(Offset::UTC);
    Fact::Time(utc.time.unwrap_or(time), utc.date.map_or(on, On::Date), Frame::Utc)
}

/// The days that a group writes. "Next week" writes none of its seven.
fn days(group: &Group<Date>) -> impl Iterator<Item = Date> {
    group
        .items()
        .filter(|item| !item.is_stretch())
        .flat_map(|it| it.readings.iter().flatten().copied())
}

/// With no year, a date is the next such day, or the one that this year has had.
fn scan_dates(calendar: Calendar, text: &str) -> Scan<Date> {
    let mut scan = Scan::new(&calendar, text, usize::MAX);
    let add_this_year = |item: &mut Item<Date>| {
        let Some((today, phrase)) = calendar.today.zip(item.phrase.as_ref()) else { return };
        if let (Detail::Month, Ok(mut past)) =
            (item.detail, phrase.dates(calendar.back_from(today)))
        {
            past.retain(|date| date.year() == today.year());
            item.add_readings(past);
        }
    };
    for Group { first, second } in &mut scan.groups {
        [first].into_iter().chain(second.as_mut().map(|(_, item)| item)).for_each(add_this_year);
    }
    scan
}

/// `iso` finds the ISO text of `date`.
fn has_iso(text: &str, iso: &Finder<'_>, date: Date) -> bool {
    iso.find_iter(text.as_bytes()).any(|start| {
        Calendar::default().read(Piece::after(text, start)).is_some_and(|group| {
            group.first.readings.as_deref() == Ok(&[date]) && stands_apart::<Calendar>(text, &group)
        })
    })
}
