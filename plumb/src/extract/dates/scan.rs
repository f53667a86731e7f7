//! Walks a message once, and hands each place where a date or a time may start to its grammar.

use std::ops::Range;

use smallvec::SmallVec;

use super::day::Readings;
use super::digits::full_year;
use super::pieces::Link;
use super::words::{Part, Words};
use crate::extract::numbers::{self, Piece, continues_after, continues_before};
use crate::request::{Code, Form, Found};
use crate::text::{Kind, run_after};

/// A date or a time in a message.
#[derive(Clone, Debug)]
pub(super) struct Item<T> {
    pub(super) span: Range<usize>,
    pub(super) readings: Readings<T>,
    /// It is reckoned from another day, or stands for a stretch of them, and so never repairs.
    pub(super) is_loose: bool,
    /// It counts only in a message that has no other item.
    pub(super) is_vague: bool,
    pub(super) detail: Detail,
}

/// How much of a date is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Weekday,
    Day,
    /// A day and its month.
    Month,
    /// A weekday and its week.
    Week,
    /// A day, its month and its year.
    Year,
    /// It needs nothing more, as "tomorrow" does not, or it is a time.
    Other,
}

/// One item, or two that are joined: "3 to 7 September".
#[derive(Clone, Debug)]
pub(super) struct Group<T> {
    pub(super) first: Item<T>,
    pub(super) second: Option<(Link, Item<T>)>,
}

impl<T> Group<T> {
    pub(super) fn items(&self) -> impl Iterator<Item = &Item<T>> {
        [&self.first].into_iter().chain(self.second.iter().map(|(_, second)| second))
    }

    fn end(&self) -> usize {
        self.second.as_ref().map_or(&self.first, |(_, second)| second).span.end
    }
}

/// Reads dates, or times.
pub(super) trait Grammar {
    type Value: Copy + PartialEq + 'static;

    const STARTS: Part;
    const SHIFTS: Part;

    fn read(&self, first: Piece<'_>) -> Option<Group<Self::Value>>;

    /// Whether the token that goes on with `next` is a timestamp, and no identifier.
    fn goes_on_as_timestamp(next: Piece<'_>) -> bool;

    /// Adds to `item` what it means within a `stretch` that the message names apart from it.
    fn read_within(_item: &mut Item<Self::Value>, _stretch: &Item<Self::Value>) {}
}

/// What a message holds.
#[derive(Debug)]
pub(super) struct Scan<T> {
    pub(super) groups: SmallVec<[Group<T>; 2]>,
    /// Whether a word outside the groups hints at a value that is reckoned from them.
    is_shifted: bool,
}

impl<T: Copy + PartialEq + 'static> Scan<T> {
    /// Stops after `limit` groups.
    pub(super) fn new<G: Grammar<Value = T>>(grammar: &G, text: &str, limit: usize) -> Self {
        let (words, mut at) = (Words::get(), 0);
        let mut scan = Self { groups: SmallVec::new(), is_shifted: false };
        let mut vague = SmallVec::<[Group<T>; 2]>::new();
        while let Some(token) = run_after(text, at).filter(|_| scan.groups.len() < limit) {
            at = token.end;
            let part = match token.kind {
                Kind::Symbol(_) => continue,
                Kind::Number => G::STARTS,
                Kind::Word | Kind::Unspaced => words.part(token.key),
            };
            if part.intersects(G::STARTS) {
                let first = Piece::after(text, token.start);
                if let Some(group) = grammar.read(first).filter(|it| stands_apart::<G>(text, it)) {
                    at = group.end();
                    match group.first.is_vague {
                        true if vague.len() < limit => vague.push(group),
                        true => {}
                        false => scan.groups.push(group),
                    }
                    continue;
                }
                // A year that stands apart may be the date's.
                scan.is_shifted |=
                    G::SHIFTS.contains(Part::SHIFTS_DATE) && full_year(first).is_some();
            }
            scan.is_shifted |= part.intersects(G::SHIFTS);
        }
        scan.is_shifted |= !vague.is_empty();
        if scan.groups.is_empty() {
            scan.groups = vague;
        } else if let Some(stretch) = vague.first() {
            scan.groups
                .iter_mut()
                .for_each(|group| G::read_within(&mut group.first, &stretch.first));
        }
        scan
    }

    pub(super) fn tell(self, found: &mut Found<'_, T>) {
        for Group { first, second } in self.groups {
            let range = match &second {
                Some((Link::Range, last)) => Some((first.span.clone(), last.span.clone())),
                _ => None,
            };
            for Item { span, readings, is_loose, .. } in
                [first].into_iter().chain(second.map(|it| it.1))
            {
                let form = if self.is_shifted || is_loose { Form::Relative } else { Form::Name };
                match readings.as_deref() {
                    Ok([value]) => found.add(span, form, Ok(Code::owned(*value))),
                    Ok(values) => found.any_of(span, values.iter().copied().map(Code::owned)),
                    Err(doubt) => found.add(span, form, Err(*doubt)),
                }
            }
            if let Some((start, end)) = range {
                found.join_as_range(&start, &end);
            }
        }
    }
}

/// Whether the group is no part of an identifier, an address or a longer number.
pub(super) fn stands_apart<G: Grammar>(text: &str, group: &Group<G::Value>) -> bool {
    let (start, end) = (group.first.span.start, group.end());
    // A word may touch a hyphen, or the next sentence: "Friday-night", "tomorrow.Thanks".
    let is_loose_mark = |mark: Piece<'_>, inner: Piece<'_>| {
        inner.kind == numbers::Kind::Letters
            && (mark.word() == "-"
                || (mark.word() == "." && mark.next().raw.starts_with(char::is_uppercase)))
    };
    let starts_apart = || {
        let before = Piece::before(text, start);
        // JSON writes a line break as "\n", and ISO a time as "T09:30".
        let is_escape = before.raw.len() == 1 && text[..before.start].ends_with('\\');
        let is_time = G::STARTS.contains(Part::STARTS_TIME) && before.raw == "T";
        is_escape || is_time || is_loose_mark(before, Piece::after(text, start))
    };
    let ends_apart = || {
        let next = Piece::after(text, end);
        G::goes_on_as_timestamp(next) || is_loose_mark(next, Piece::before(text, end))
    };
    (!continues_before(text, start) || starts_apart())
        && (!continues_after(text, end) || ends_apart())
}
