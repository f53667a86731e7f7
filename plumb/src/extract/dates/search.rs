//! Whether a date or a time is written in a conversation, in any form. This is `verbatim`'s search.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use jiff::civil::{Date, Time};
use memchr::memmem::Finder;

use super::Moment;
use super::clock::Clock;
use super::day::Calendar;
use super::scan::{Detail, Grammar, Group, Scan, stands_apart};
use crate::extract::numbers::Piece;
use crate::request::{Doubt, Message, Request, Role, Roles};

/// The look-ups after which no more search the text, since all of it may as well be read.
const MAX_QUICK_SEARCHES: usize = 32;

/// The user's messages are read first, since they are the shortest and the likeliest.
const READING_ORDER: [Role; 4] = [Role::User, Role::Assistant, Role::System, Role::Tool];

/// Whether the messages hold a date, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dated {
    Absent,
    /// They have dates that cannot be read without today's.
    NeedsToday,
    Written,
}

/// What has been read of one request.
#[derive(Debug, Default)]
pub(crate) struct MomentSearch {
    dates: Values<Date>,
    times: Values<Time>,
    quick_searches: usize,
}

#[derive(Debug)]
struct Values<T> {
    /// The roles that have written each value.
    written: HashMap<T, Roles>,
    /// For each role, how many messages from the end have been passed.
    passed: [usize; 4],
    /// The indexes of the messages that have been read.
    read: HashSet<usize>,
    needs_today: Roles,
}

impl<T> Default for Values<T> {
    fn default() -> Self {
        Self {
            written: HashMap::new(),
            passed: [0; 4],
            read: HashSet::new(),
            needs_today: Roles::default(),
        }
    }
}

/// Whether `value` is ISO text for something that `request` has in any form.
pub(crate) fn is_written(value: &str, request: &Request<'_>) -> bool {
    let find = |moment| MomentSearch::default().find(request, Roles::of(&READING_ORDER), moment);
    Moment::parse(value).map(find) == Some(Dated::Written)
}

impl MomentSearch {
    /// Looks in the messages of the `searched` roles.
    pub(crate) fn find(&mut self, request: &Request<'_>, searched: Roles, moment: Moment) -> Dated {
        let date = moment.date.map(|date| self.find_date(request, searched, date));
        // Midnight is how a day is written into a type that needs a time.
        let time = moment.time.filter(|time| date.is_none() || *time != Time::midnight());
        let time = time.map(|time| {
            self.times.find(request, searched, time, |text| Scan::new(&Clock, text, usize::MAX))
        });
        date.into_iter().chain(time).min().unwrap_or(Dated::Absent)
    }

    fn find_date(&mut self, request: &Request<'_>, searched: Roles, date: Date) -> Dated {
        let calendar = Calendar { today: request.date(), ..Calendar::default() };
        let scan = |text: &str| scan_dates(calendar, text);
        self.quick_searches += 1;
        if self.quick_searches <= MAX_QUICK_SEARCHES && !self.dates.has(date, searched) {
            let messages = request.messages().iter().enumerate().rev();
            let messages = messages.filter(|(_, message)| searched.contains(message.role()));
            if has_iso(messages.clone().map(|(_, message)| message.text()), date) {
                return Dated::Written;
            }
            let hints = Hints::new(date);
            for (index, message) in messages.filter(|(_, message)| hints.are_in(message.text())) {
                self.dates.read(index, message, scan);
                if self.dates.has(date, searched) {
                    break;
                }
            }
        }
        self.dates.find(request, searched, date, scan)
    }
}

/// With no year, a date is the next such day, or the one that this year has had.
fn scan_dates(calendar: Calendar, text: &str) -> Scan<Date> {
    let mut scan = Scan::new(&calendar, text, usize::MAX);
    let lacks_year = |group: &Group<Date>| group.first.detail == Detail::Month;
    if let Some(today) = calendar.today.filter(|_| scan.groups.iter().any(lacks_year)) {
        let past = Scan::new(&Calendar { looks_back: true, ..calendar }, text, usize::MAX);
        scan.groups.extend(past.groups.into_iter().filter(|group| {
            lacks_year(group)
                && group.first.readings.as_ref().is_ok_and(|it| it[0].year() == today.year())
        }));
    }
    scan
}

fn has_iso<'a>(mut texts: impl Iterator<Item = &'a str>, date: Date) -> bool {
    let iso = date.to_string();
    let finder = Finder::new(&iso);
    let is_whole = |text, start| {
        Calendar::default().read(Piece::after(text, start)).is_some_and(|group| {
            group.first.readings.as_deref() == Ok(&[date]) && stands_apart::<Calendar>(text, &group)
        })
    };
    texts.any(|text| finder.find_iter(text.as_bytes()).any(|start| is_whole(text, start)))
}

/// A quick test of whether a message is likely to hold a date, and so is worth reading first: the
/// number of the day stands near the month's name or number.
struct Hints {
    months: [Finder<'static>; 4],
    day: Finder<'static>,
}

impl Hints {
    const NEAR_BYTES: usize = 16;

    fn new(date: Date) -> Self {
        let finder = |text: String| Finder::new(&text).into_owned();
        let (name, number) = (date.strftime("%b").to_string(), date.month());
        let months = [name.to_lowercase(), name, format!("{number}/"), format!("{number:02}.")];
        Self { months: months.map(finder), day: finder(date.day().to_string()) }
    }

    fn are_in(&self, text: &str) -> bool {
        let bytes = text.as_bytes();
        let near = |at: usize| {
            &bytes[at.saturating_sub(Self::NEAR_BYTES)..bytes.len().min(at + Self::NEAR_BYTES)]
        };
        let mut places = self.months.iter().flat_map(|month| month.find_iter(bytes));
        places.any(|at| self.day.find(near(at)).is_some())
    }
}

impl<T: Copy + Eq + Hash> Values<T> {
    fn has(&self, value: T, roles: Roles) -> bool {
        self.written.get(&value).is_some_and(|writers| writers.intersects(roles))
    }

    /// Reads on, the newest message of each role first, until `value` turns up.
    fn find(
        &mut self,
        request: &Request<'_>,
        searched: Roles,
        value: T,
        scan: impl Fn(&str) -> Scan<T>,
    ) -> Dated {
        for role in READING_ORDER.into_iter().filter(|role| searched.contains(*role)) {
            let messages = request.messages().iter().enumerate().rev();
            for (index, message) in messages.skip(self.passed[role as usize]) {
                if self.has(value, searched) {
                    return Dated::Written;
                }
                self.passed[role as usize] += 1;
                if message.role() == role {
                    self.read(index, message, &scan);
                }
            }
        }
        match self.needs_today.intersects(searched) {
            _ if self.has(value, searched) => Dated::Written,
            false => Dated::Absent,
            true => Dated::NeedsToday,
        }
    }

    fn read(&mut self, index: usize, message: &Message<'_>, scan: impl Fn(&str) -> Scan<T>) {
        if !self.read.insert(index) {
            return;
        }
        let role = message.role();
        for item in scan(message.text()).groups.iter().flat_map(Group::items) {
            match &item.readings {
                // "Next week" writes no one of its days.
                Ok(values) if item.is_vague && values.len() > 1 => {}
                Ok(values) => {
                    values.iter().for_each(|it| self.written.entry(*it).or_default().insert(role));
                }
                Err(Doubt::NoToday) => self.needs_today.insert(role),
                Err(_) => {}
            }
        }
    }
}
