//! Hands a message's dates or times to the fields. Where two fields are a start and an end, it
//! decides which mention is which, and reads the end after the start.

use std::ops::Range;

use smallvec::SmallVec;

use super::length::{Length, lengths};
use super::pieces::Link;
use super::scan::{Grammar, Group, Item, Scan};
use crate::extract::piece::{Kind, Piece};
use crate::request::calendar::{Ends, Setting, Side};
use crate::request::{Doubt, Form, Found, Owner};

/// How many pieces before a mention are searched for a word such as "back" or "starting".
const CUE_PIECES: usize = 8;

/// An item, with the field that it is for.
struct Placed<T> {
    item: Item<T>,
    setting: Setting,
    form: Form,
}

pub(super) fn tell<G: Grammar>(
    grammar: &G,
    text: &str,
    scan: Scan<G::Value>,
    ends: Option<Ends>,
    found: &mut Found<'_, G::Value>,
) {
    let pair = ends.filter(|ends| ends.is_pair());
    let lengths = pair.map_or(Ok(Vec::new()), |_| lengths(text, &scan));
    let mut placed = SmallVec::<[Placed<G::Value>; 2]>::new();
    for group in scan.groups {
        place(group, text, ends, found, &mut placed);
    }
    if let Some(ends) = pair {
        Pair { grammar, text, ends, found }.tell(placed, lengths);
    } else {
        placed.iter().for_each(|placed| add(placed, found));
    }
}

fn add<T: Copy + PartialEq + 'static>(placed: &Placed<T>, found: &mut Found<'_, T>) {
    let Placed { item, setting, form } = placed;
    let form =
        if item.readings.as_ref().is_ok_and(|it| it.len() > 1) { Form::Choice } else { *form };
    match &item.readings {
        Ok(values) => values.iter().for_each(|it| found.put(&item.span, form, Ok(*it), *setting)),
        Err(doubt) => found.put(&item.span, form, Err(*doubt), *setting),
    }
}

/// Finds the field of each item of `group`, and adds the items to `placed`.
fn place<T: PartialEq + 'static>(
    Group { first, second }: Group<T>,
    text: &str,
    ends: Option<Ends>,
    found: &Found<'_, T>,
    placed: &mut SmallVec<[Placed<T>; 2]>,
) {
    let is_range = matches!(second, Some((Link::Range, _)));
    for item in [first].into_iter().chain(second.map(|(_, item)| item)) {
        let last = placed.last().map(|last| (last.item.span.end, last.setting.owner));
        let mut setting = found.setting_after(&item.span, last);
        if let Some(ends) = ends.filter(|ends| ends.is_pair()) {
            let floor = last.map_or(0, |(end, _)| end);
            match lead(text, floor, item.span.start) {
                Lead::Side(side) if setting.owner == Owner::Unknown => {
                    setting.owner = ends.owner(side);
                }
                Lead::FarPreposition(end) => {
                    let last = Some((end, Owner::Unknown));
                    setting.owner = found.setting_after(&item.span, last).owner;
                }
                _ => {}
            }
        }
        let form = if item.is_vague { Form::Relative } else { Form::Moment };
        placed.push(Placed { item, setting, form });
    }
    // "Move it from Monday to Friday" refuses Monday, and so is no range.
    if let (true, Some(ends), [.., start, end]) = (is_range, ends, &mut placed[..])
        && !start.setting.is_refused
        && !end.setting.is_refused
    {
        (start.setting.owner, end.setting.owner) = (ends.owner(Side::Start), ends.owner(Side::End));
    }
}

enum Lead {
    None,
    /// A word that everyone uses for this side, whether or not a field lists it.
    Side(Side),
    /// A "to" or a "from" that ends at this byte and leads something else: "to Paris, 3 March".
    FarPreposition(usize),
}

/// What leads the mention that starts at byte `start`, in its clause and after byte `floor`.
fn lead(text: &str, floor: usize, start: usize) -> Lead {
    let first = Piece::before(text, start).skipping_back(&[":"]);
    let pieces = std::iter::successors(Some(first), |piece| Some(piece.previous()));
    let clause = pieces.take(CUE_PIECES).take_while(|piece| {
        piece.start >= floor && piece.kind != Kind::Edge && !piece.is_any(&[",", ".", "?", "!"])
    });
    let mut far = None;
    for (distance, piece) in clause.filter(|piece| piece.word() != "the").enumerate() {
        if distance > 0 && piece.is_any(&["to", "from", "between", "by", "through"]) {
            far = far.or(Some(piece.end()));
        } else if let Some(side) = Side::of(piece.word()) {
            return far.map_or(Lead::Side(side), Lead::FarPreposition);
        }
    }
    far.map_or(Lead::None, Lead::FarPreposition)
}

/// The reading of one message for a start field and an end field.
struct Pair<'a, 'f, G: Grammar> {
    grammar: &'a G,
    text: &'a str,
    ends: Ends,
    found: &'a mut Found<'f, G::Value>,
}

impl<G: Grammar> Pair<'_, '_, G> {
    fn tell(
        &mut self,
        mut placed: SmallVec<[Placed<G::Value>; 2]>,
        mut lengths: Result<Vec<Length>, Doubt>,
    ) {
        let sample = placed.iter().find_map(|it| it.item.readings.as_ref().ok()?.first().copied());
        let earlier = if placed.is_empty() { self.earlier_start(&lengths) } else { None };
        if let Ok(lengths) = &mut lengths {
            let sample = sample.or(earlier.as_ref().map(|starts| starts[0]));
            lengths.retain(|it| sample.and_then(|value| G::moved(value, it.offset)).is_some());
            let is_any_led = lengths.iter().any(|length| length.is_led);
            lengths.retain(|length| length.is_led || !is_any_led);
        }
        self.assign(&mut placed, lengths.as_ref().is_ok_and(|it| !it.is_empty()));
        let sides = [Side::Start, Side::End].map(|side| self.only(&placed, side));
        if let [Some(start), Some(end)] = sides
            && G::are_related(self.text)
        {
            return self.tell_both(placed, start, end);
        }
        let mut first_mentions = SmallVec::<[usize; 2]>::new();
        for placed in &placed {
            first_mentions.push(self.found.len());
            add(placed, self.found);
        }
        let is_named = |side| placed.iter().any(|it| self.is_on(it, side));
        let (known, side) = match (sides, earlier) {
            ([Some(start), _], _) if !is_named(Side::End) => (start, Side::End),
            ([_, Some(end)], _) if !is_named(Side::Start) => (end, Side::Start),
            (_, Some(starts)) => return self.tell_counted(&starts, None, Side::End, lengths),
            _ => return,
        };
        if let Ok(values) = &placed[known].item.readings {
            self.tell_counted(values, Some(first_mentions[known]), side, lengths);
        }
    }

    fn is_on(&self, placed: &Placed<G::Value>, side: Side) -> bool {
        !placed.setting.is_refused && placed.setting.owner == self.ends.owner(side)
    }

    /// The index of the one mention on this side, if there is exactly one.
    fn only(&self, placed: &[Placed<G::Value>], side: Side) -> Option<usize> {
        let mut on_side = (0..placed.len()).filter(|index| self.is_on(&placed[*index], side));
        on_side.next().filter(|_| on_side.next().is_none())
    }

    /// Gives a side to the mentions that have no cue. Two mentions are a start and an end in the
    /// order written. A mention that stands alone or beside a length is the start.
    fn assign(&self, placed: &mut [Placed<G::Value>], has_length: bool) {
        let [start, end] = [Side::Start, Side::End].map(|side| self.ends.owner(side));
        let give = |placed: &mut Placed<G::Value>, owner| {
            if std::mem::replace(&mut placed.setting.owner, owner) != owner {
                // The side is a guess, so nothing but a slip in the field may be repaired.
                placed.form = placed.form.max(Form::Approximate);
            }
        };
        let named = placed.iter_mut().filter(|it| !it.setting.is_refused);
        let mut named: SmallVec<[_; 2]> = named.collect();
        let is_uncued = named.iter().all(|it| it.setting.owner == Owner::Unknown);
        // In a later turn, a lone date may answer a question about either field.
        let is_lone_start = has_length || (self.ends.is_stated && self.found.is_first_turn());
        match &mut named[..] {
            _ if !self.ends.are_all_fields => {}
            [only] if is_uncued && is_lone_start => give(only, start),
            [one, other] if !self.are_alternatives(&one.item.span, &other.item.span) => {
                let is_in_order = match (one.setting.owner, other.setting.owner) {
                    (Owner::Unknown, Owner::Unknown) => true,
                    (one, Owner::Unknown) => one == start && !has_length,
                    (Owner::Unknown, other) => other == end,
                    (first, second) => first == second && one.item.readings != other.item.readings,
                };
                if is_in_order {
                    give(one, start);
                    give(other, end);
                }
            }
            _ => {}
        }
    }

    fn are_alternatives(&self, one: &Range<usize>, other: &Range<usize>) -> bool {
        let gap = self.text.get(one.end..other.start).unwrap_or_default();
        let mut words = gap.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| word.eq_ignore_ascii_case("or"))
    }

    /// The start that an earlier message gave, for a message that has only a length.
    fn earlier_start(
        &self,
        lengths: &Result<Vec<Length>, Doubt>,
    ) -> Option<SmallVec<[G::Value; 2]>> {
        if lengths.as_ref().is_ok_and(Vec::is_empty) {
            return None;
        }
        let mut scans = self.found.recent().map(|text| Scan::new(self.grammar, text, 1));
        scans.find_map(|scan| scan.groups.into_iter().next())?.first.readings.ok()
    }

    /// Tells of every mention, with the end read after each reading of the start.
    fn tell_both(&mut self, mut placed: SmallVec<[Placed<G::Value>; 2]>, start: usize, end: usize) {
        let Placed { item: last, setting, form } = placed.remove(end);
        let start = start - usize::from(end < start);
        self.grammar.read_before(&mut placed[start].item, &last);
        let mut first_start = 0;
        for (index, placed) in placed.iter().enumerate() {
            first_start = if index == start { self.found.len() } else { first_start };
            add(placed, self.found);
        }
        let starts = placed[start].item.readings.as_deref().unwrap_or_default();
        let mut ends = Vec::new();
        for (index, start) in starts.iter().enumerate() {
            let values = self.grammar.read_after(&last, *start).unwrap_or_default();
            ends.extend(values.into_iter().map(|value| (value, Some(first_start + index))));
        }
        // Two fields that only their order makes a pair may have nothing to do with each other.
        if !self.ends.is_stated {
            let own = last.readings.iter().flatten();
            let own: Vec<_> = own.filter(|own| ends.iter().all(|(end, _)| end != *own)).collect();
            ends.extend(own.into_iter().map(|value| (*value, None)));
        }
        match ends.len() {
            0 => add(&Placed { item: last, setting, form }, self.found),
            1 => self.tell_following(&last.span, form, ends, setting),
            _ => self.tell_following(&last.span, Form::Choice, ends, setting),
        }
    }

    /// Tells of the `side` that follows from a length and from `values`, which are the readings of
    /// the other side. Their mentions start at index `first_mention`, if they are in this message.
    fn tell_counted(
        &mut self,
        values: &[G::Value],
        first_mention: Option<usize>,
        side: Side,
        lengths: Result<Vec<Length>, Doubt>,
    ) {
        let setting = Setting { owner: self.ends.owner(side), is_refused: false };
        let mut lengths = match lengths {
            Ok(lengths) => lengths,
            Err(doubt) => return self.found.put(&(0..0), Form::Choice, Err(doubt), setting),
        };
        lengths.retain(|length| !self.found.setting_after(&length.span, None).is_refused);
        let sign = if side == Side::End { 1 } else { -1 };
        let mut counted = Vec::new();
        for (index, value) in values.iter().enumerate() {
            let offsets = lengths.iter().flat_map(|length| {
                let shorter = length.offset.shortened().filter(|_| length.may_include_end);
                [Some(length.offset), shorter].into_iter().flatten()
            });
            let moved = offsets.filter_map(|offset| G::moved(*value, offset.times(sign)));
            counted.extend(moved.map(|value| (value, first_mention.map(|first| first + index))));
        }
        // As one of several readings, what is counted is never written into a field.
        if let Some(length) = lengths.first() {
            self.tell_following(&length.span, Form::Choice, counted, setting);
        }
    }

    /// Each value comes with the index of the other side's mention that it was counted from.
    fn tell_following(
        &mut self,
        span: &Range<usize>,
        form: Form,
        values: Vec<(G::Value, Option<usize>)>,
        setting: Setting,
    ) {
        for (value, counted_from) in values {
            self.found.put(span, form, Ok(value), setting);
            self.found.count_last_from(counted_from);
        }
    }
}
