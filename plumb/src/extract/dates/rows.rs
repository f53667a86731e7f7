//! Which dates of a message go with which times, so that one row's date cannot take another's time.

use std::ops::Range;

use jiff::civil::{Date, Time};

use super::scan::{Group, Scan};

/// Past this depth, an object is taken to follow the one that it is in.
const MAX_DEPTH: usize = 256;

/// A sentence, a line or a JSON object, with the indexes of its groups in the order written.
#[derive(Default)]
struct Row {
    entries: Vec<Entry>,
    /// The last date so far in this row, in the object around it or in the sentences before it.
    last_date: Option<usize>,
}

#[derive(Clone, Copy)]
enum Entry {
    Date(usize),
    Time(usize),
}

/// For each group of `times`, the indexes of the groups of `dates` that it is written with.
pub(super) fn dates_of_times(
    text: &str,
    dates: &Scan<Date>,
    times: &Scan<Time>,
) -> Vec<Vec<usize>> {
    let mut dates_of = vec![Vec::new(); times.groups.len()];
    let mut entries = Vec::from_iter(spans(&dates.groups, Entry::Date));
    entries.extend(spans(&times.groups, Entry::Time));
    entries.sort_by_key(|(span, _)| span.start);

    let (mut row, mut outer, mut at) = (Row::default(), Vec::<Row>::new(), 0);
    for (span, entry) in entries {
        let gap = text.get(at..span.start).unwrap_or_default();
        for (index, byte) in gap.bytes().enumerate() {
            let fresh = Row { entries: Vec::new(), last_date: row.last_date };
            if byte == b'{' && outer.len() < MAX_DEPTH {
                outer.push(std::mem::replace(&mut row, fresh));
            } else if byte == b'}' {
                std::mem::replace(&mut row, outer.pop().unwrap_or_default()).close(&mut dates_of);
            } else if byte == b'{' || (outer.is_empty() && ends_sentence(text, at + index)) {
                std::mem::replace(&mut row, fresh).close(&mut dates_of);
            }
        }
        match (entry, row.entries.last()) {
            (Entry::Time(time), Some(Entry::Date(date))) if gap.eq_ignore_ascii_case("t") => {
                dates_of[time].push(*date);
            }
            (Entry::Time(_), _) => row.entries.push(entry),
            (Entry::Date(date), _) => {
                row.entries.push(entry);
                row.last_date = Some(date);
            }
        }
        at = at.max(span.end);
    }
    outer.into_iter().chain([row]).for_each(|row| row.close(&mut dates_of));
    dates_of
}

fn spans<T>(
    groups: &[Group<T>],
    entry: fn(usize) -> Entry,
) -> impl Iterator<Item = (Range<usize>, Entry)> {
    groups.iter().enumerate().map(move |(index, it)| (it.first.span.start..it.end(), entry(index)))
}

fn ends_sentence(text: &str, at: usize) -> bool {
    match text.as_bytes()[at..] {
        [b'\n' | b';', ..] => true,
        [b'.', b' ', ..] if text[..at].ends_with(".m") => false,
        [b'.' | b'?' | b'!', b' ', next, ..] => next.is_ascii_uppercase(),
        _ => false,
    }
}

impl Row {
    /// Dates and times take turns in a row, and each run of dates goes with the run of times beside
    /// it. A row with no date takes the last date before it, as a list does its heading.
    fn close(self, dates_of: &mut [Vec<usize>]) {
        let is_date = |entry: &Entry| matches!(entry, Entry::Date(_));
        let runs = Vec::from_iter(self.entries.chunk_by(|a, b| is_date(a) == is_date(b)));
        let heading = Vec::from_iter(self.last_date.map(Entry::Date));
        for index in (0..runs.len()).step_by(2) {
            let before = index.checked_sub(1).map(|before| runs[before]);
            let other = runs.get(index + 1).copied().or(before).unwrap_or(&heading);
            pair_runs(runs[index], other, dates_of);
        }
    }
}

/// Two runs of the same length pair off in order. Otherwise each date goes with each time.
fn pair_runs(one: &[Entry], other: &[Entry], dates_of: &mut [Vec<usize>]) {
    /// Two longer runs are no row, and all of their pairs would be too many to keep.
    const MAX_SHORTER_RUN: usize = 8;
    let mut pair = |one: &Entry, other: &Entry| match (*one, *other) {
        (Entry::Date(date), Entry::Time(time)) | (Entry::Time(time), Entry::Date(date)) => {
            dates_of[time].push(date);
        }
        _ => {}
    };
    if one.len() == other.len() {
        one.iter().zip(other).for_each(|(one, other)| pair(one, other));
    } else if one.len().min(other.len()) <= MAX_SHORTER_RUN {
        one.iter().for_each(|one| other.iter().for_each(|other| pair(one, other)));
    }
}
