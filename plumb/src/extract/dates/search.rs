//! Whether a date or a time is written in a conversation, in any form. This is `verbatim`'s search.

use std::collections::HashMap;

use jiff::civil::{Date, Time};
use memchr::memmem;

use super::Moment;
use super::clock::Clock;
use super::day::Calendar;
use super::scan::{Grammar, Scan, stands_apart};
use crate::extract::numbers::Piece;
use crate::request::{Doubt, Request, Role};

/// The look-ups after which no more search the text, since all of it may as well be read.
const MAX_QUICK_SEARCHES: usize = 32;

/// A set of roles, with one bit each.
type RoleSet = u8;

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
    written: HashMap<T, RoleSet>,
    /// For each role, how many messages from the end have been passed.
    passed: [usize; 4],
    needs_today: RoleSet,
}

impl<T> Default for Values<T> {
    fn default() -> Self {
        Self { written: HashMap::new(), passed: [0; 4], needs_today: 0 }
    }
}

impl MomentSearch {
    /// Looks in the messages of the roles that `is_searched` accepts.
    pub(crate) fn find(
        &mut self,
        request: &Request<'_>,
        is_searched: impl Fn(Role) -> bool,
        moment: Moment,
    ) -> Dated {
        let date = moment.date.map(|date| self.find_date(request, &is_searched, date));
        // Midnight is how a day is written into a type that needs a time.
        let time = moment.time.filter(|time| date.is_none() || *time != Time::midnight());
        let time = time.map(|time| {
            self.times.find(request, &is_searched, time, |text| Scan::new(&Clock, text, usize::MAX))
        });
        date.into_iter().chain(time).min().unwrap_or(Dated::Absent)
    }

    fn find_date(
        &mut self,
        request: &Request<'_>,
        is_searched: &impl Fn(Role) -> bool,
        date: Date,
    ) -> Dated {
        let calendar = Calendar { today: request.date(), ..Calendar::default() };
        self.quick_searches += 1;
        if self.quick_searches <= MAX_QUICK_SEARCHES {
            let iso = date.to_string();
            let finder = memmem::Finder::new(&iso);
            let messages = request.messages().iter().rev().filter(|it| is_searched(it.role()));
            let is_whole = |text, start| {
                let group = calendar.read(Piece::after(text, start));
                group.is_some_and(|it| {
                    it.first.readings.as_deref() == Ok(&[date])
                        && stands_apart::<Calendar>(text, &it)
                })
            };
            let mut texts = messages.map(|message| message.text());
            if texts.any(|text| finder.find_iter(text.as_bytes()).any(|at| is_whole(text, at))) {
                return Dated::Written;
            }
        }
        self.dates.find(request, is_searched, date, |text| {
            // With no year, a date is the next such day, or the one that this year has had.
            let mut scan = Scan::new(&calendar, text, usize::MAX);
            if let Some(today) = calendar.today.filter(|_| !scan.groups.is_empty()) {
                let past = Scan::new(&Calendar { looks_back: true, ..calendar }, text, usize::MAX);
                scan.groups.extend(past.groups.into_iter().filter(|group| {
                    group.first.readings.as_ref().is_ok_and(|it| it[0].year() == today.year())
                        && group.first.has_month
                }));
            }
            scan
        })
    }
}

impl<T: Copy + Eq + std::hash::Hash> Values<T> {
    /// Reads on, the user's messages first and the newest first, until `value` turns up.
    fn find(
        &mut self,
        request: &Request<'_>,
        is_searched: &impl Fn(Role) -> bool,
        value: T,
        scan: impl Fn(&str) -> Scan<T>,
    ) -> Dated {
        let roles = [Role::User, Role::Assistant, Role::System, Role::Tool].into_iter().enumerate();
        let roles = roles.filter(|(_, role)| is_searched(*role));
        let searched = roles.clone().fold(0, |set, (index, _)| set | 1 << index);
        let is_written =
            |this: &Self| this.written.get(&value).is_some_and(|by| by & searched != 0);
        for (index, role) in roles {
            for message in request.messages().iter().rev().skip(self.passed[index]) {
                if is_written(self) {
                    return Dated::Written;
                }
                self.passed[index] += 1;
                if message.role() == role {
                    self.add(&scan(message.text()), 1 << index);
                }
            }
        }
        match self.needs_today & searched {
            _ if is_written(self) => Dated::Written,
            0 => Dated::Absent,
            _ => Dated::NeedsToday,
        }
    }

    fn add(&mut self, scan: &Scan<T>, role: RoleSet) {
        for item in scan.groups.iter().flat_map(|group| group.items()) {
            match &item.readings {
                // "Next week" writes no one of its days.
                Ok(values) if item.is_vague && values.len() > 1 => {}
                Ok(values) => {
                    values.iter().for_each(|it| *self.written.entry(*it).or_default() |= role)
                }
                Err(Doubt::NoToday) => self.needs_today |= role,
                Err(_) => {}
            }
        }
    }
}
