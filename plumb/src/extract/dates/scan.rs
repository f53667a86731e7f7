//! Walks a message once, and hands each place where a date or a time may start to its grammar.

use std::ops::Range;

use smallvec::SmallVec;

use super::day::{Offset, Readings};
use super::phrase::Phrase;
use super::pieces::Link;
use super::words::{Part, Words};
use crate::extract::identifier::{continues_after, continues_before};
use crate::extract::piece::{self, Piece};
use crate::text::{Kind, Token, run_after};

/// A date or a time in a message.
#[derive(Clone, Debug)]
pub(super) struct Item<T> {
    pub(super) span: Range<usize>,
    pub(super) readings: Readings<T>,
    /// It is a stretch of days, a part of today or a holiday, and so never repairs a field.
    pub(super) is_vague: bool,
    pub(super) detail: Detail,
    /// How a date is written, so that it can be counted again from another day than today.
    pub(super) phrase: Option<Phrase>,
}

impl<T> Item<T> {
    /// Whether it is several days, such as "next week". Those count only if no one day is named.
    pub(super) fn is_stretch(&self) -> bool {
        self.is_vague && !self.readings.as_ref().is_ok_and(|days| days.len() == 1)
    }
}

/// How much of a date or a time is written.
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
    /// A time whose hour is past 12, which shows that the writer uses the 24-hour clock.
    LateHour,
    /// A date that needs nothing more, such as "tomorrow", or any other time.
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

    pub(super) fn end(&self) -> usize {
        self.second.as_ref().map_or(&self.first, |(_, second)| second).span.end
    }
}

/// Reads dates, or times.
pub(super) trait Grammar {
    type Value: Copy + PartialEq + 'static;

    const STARTS: Part;

    fn read(&self, first: Piece<'_>) -> Option<Group<Self::Value>>;

    /// Whether a word with this `part` can make a date or a time of a number word before it.
    fn completes_number(part: Part) -> bool;

    /// Whether the token that goes on with `next` is a timestamp, and no identifier.
    fn goes_on_as_timestamp(next: Piece<'_>) -> bool;

    /// Adds to `item` what it means in the light of an `other` item of the same message.
    fn read_beside(_item: &mut Item<Self::Value>, _other: &Item<Self::Value>) {}

    /// Whether a start and an end that `text` writes apart can settle each other's readings.
    fn are_related(_text: &str) -> bool {
        true
    }

    /// Changes the readings of `start` to those that it has before `end`.
    fn read_before(&self, start: &mut Item<Self::Value>, end: &Item<Self::Value>);

    /// The readings that `end` has after `start`: the first such day or time.
    fn read_after(&self, end: &Item<Self::Value>, start: Self::Value) -> Readings<Self::Value>;

    /// `None` if `offset` is in a unit that does not apply, as days do not to a time of day.
    fn moved(value: Self::Value, offset: Offset) -> Option<Self::Value>;
}

/// What a message holds.
#[derive(Debug)]
pub(super) struct Scan<T> {
    pub(super) groups: SmallVec<[Group<T>; 2]>,
}

impl<T: Copy + PartialEq + 'static> Scan<T> {
    /// Stops after `limit` groups.
    pub(super) fn new<G: Grammar<Value = T>>(grammar: &G, text: &str, limit: usize) -> Self {
        let (words, mut at) = (Words::get(), 0);
        let mut groups = SmallVec::<[Group<T>; 2]>::new();
        let mut stretches = SmallVec::<[Group<T>; 2]>::new();
        while let Some(token) = run_after(text, at).filter(|_| groups.len() < limit) {
            at = token.end;
            let may_start = match token.kind {
                Kind::Symbol(_) => false,
                Kind::Number => true,
                Kind::Word | Kind::Unspaced => match words.part(token.key) {
                    part if part.contains(Part::NUMBER) => is_completed::<G>(text, token),
                    part => part.intersects(G::STARTS),
                },
            };
            let group = may_start.then(|| grammar.read(Piece::after(text, token.start)));
            let Some(mut group) = group.flatten().filter(|it| stands_apart::<G>(text, it)) else {
                continue;
            };
            at = group.end();
            if !group.first.is_stretch() {
                groups.last().inspect(|last| G::read_beside(&mut group.first, &last.first));
                groups.push(group);
            } else if stretches.len() < limit {
                stretches.push(group);
            }
        }
        if groups.is_empty() {
            groups = stretches;
        } else if let Some(stretch) = stretches.first() {
            groups.iter_mut().for_each(|group| G::read_beside(&mut group.first, &stretch.first));
        }
        Self { groups }
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &Item<T>> {
        self.groups.iter().flat_map(Group::items)
    }
}

/// Whether one of the next few words can make a date or a time of the number word at `token`.
/// Reading a number is slow, so this spares the grammar most of them.
fn is_completed<G: Grammar>(text: &str, token: Token) -> bool {
    const NEAR_TOKENS: usize = 5;
    let mut end = token.end;
    (0..NEAR_TOKENS).any(|_| {
        let next = run_after(text, end).inspect(|next| end = next.end);
        G::completes_number(next.map_or(Part::empty(), |next| Words::get().part(next.key)))
    })
}

/// Whether the group is no part of an identifier, an address or a longer number.
pub(super) fn stands_apart<G: Grammar>(text: &str, group: &Group<G::Value>) -> bool {
    let (start, end) = (group.first.span.start, group.end());
    // A word may touch a hyphen, or the next sentence: "Friday-night", "tomorrow.Thanks".
    let is_loose_mark = |mark: Piece<'_>, inner: Piece<'_>| {
        inner.kind == piece::Kind::Letters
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
