//! What reading dates needs of a request: today's date, the user's zone, which fields are a start
//! and an end, and some grammar.

use std::ops::Range;

use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};

use super::class::Class;
use super::cues::{Cues, Owner, bit};
pub(crate) use super::found::{MAX_MENTIONS, Setting};
use super::{Code, Doubt, Form, Found, Lexicon, Message, Request, Role};

/// How many messages back a day can be picked from, or a length counted from.
const RECENT_MESSAGES: usize = 4;

/// When and where the user is, as far as the caller has said.
#[derive(Clone, Default)]
pub(super) struct Whereabouts {
    today: Option<Date>,
    zone: Option<TimeZone>,
}

/// A date of jiff's or of chrono's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a date that Plumb knows",
    note = "chrono's `NaiveDate` needs Plumb's feature `chrono`, and a date of jiff 0.2 needs `jiff02`"
)]
pub trait CalendarDate {
    fn to_jiff(self) -> Option<Date>;
}

impl CalendarDate for Date {
    fn to_jiff(self) -> Option<Date> {
        Some(self)
    }
}

/// A time zone, or a fixed offset from UTC.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a time zone that Plumb knows",
    label = "expected a `TimeZone` or an `Offset` of jiff 1, or chrono's `FixedOffset` or `Utc`"
)]
pub trait UserZone {
    fn to_jiff(self) -> Option<TimeZone>;
}

impl UserZone for TimeZone {
    fn to_jiff(self) -> Option<TimeZone> {
        Some(self)
    }
}

impl UserZone for Offset {
    fn to_jiff(self) -> Option<TimeZone> {
        Some(self.to_time_zone())
    }
}

impl<Z: UserZone + Clone> UserZone for &Z {
    fn to_jiff(self) -> Option<TimeZone> {
        self.clone().to_jiff()
    }
}

impl Request<'_> {
    /// Sets the date at the user's place, from which "tomorrow" and "March 3rd" are counted in
    /// every message. Plumb reads no clock. It takes jiff's `Date` or chrono's `NaiveDate`, and
    /// needs the feature `dates`.
    #[must_use]
    pub fn today(mut self, date: impl CalendarDate) -> Self {
        self.whereabouts.today = date.to_jiff();
        self
    }

    /// Sets the user's time zone, in which "4pm" and "tomorrow" are meant. A field that has an
    /// offset from UTC is converted to this zone before it is compared with them. It takes jiff's
    /// `TimeZone` or `Offset`, or chrono's `FixedOffset` or `Utc`, and needs the feature `dates`.
    #[must_use]
    pub fn zone(mut self, zone: impl UserZone) -> Self {
        self.whereabouts.zone = zone.to_jiff();
        self
    }

    pub(crate) fn date(&self) -> Option<Date> {
        self.whereabouts.today
    }

    pub(crate) fn time_zone(&self) -> Option<&TimeZone> {
        self.whereabouts.zone.as_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Start,
    End,
}

impl Side {
    /// The side that a word points to, in a request, a cue or a field's name. "Arrive" and "leave"
    /// are not here, since a stay starts with the one and a journey with the other.
    pub(crate) fn of(word: &str) -> Option<Self> {
        const STARTS: &str = "from between since start starts starting begin begins beginning \
            checkin pick picking pickup collect collected collecting collection outbound";
        const ENDS: &str = "to until till til through by end ends ending finish finishes finishing \
            checkout return returns returned returning back home drop dropping dropoff";
        let has = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        has(STARTS).then_some(Self::Start).or_else(|| has(ENDS).then_some(Self::End))
    }
}

/// Which of the fields that share an extractor are a start and an end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ends {
    /// The indexes of the two fields, of which one may be missing.
    fields: [Option<usize>; 2],
    /// Whether a cue or a name says so, and not only the order of declaration.
    pub(crate) is_stated: bool,
    /// Whether no third field shares the extractor.
    pub(crate) are_all_fields: bool,
}

impl Ends {
    /// Cues decide first, then names. Of two fields it is enough that one says which it is, and if
    /// neither does then the first is the start.
    fn of(fields: &[Cues<'_>]) -> Option<Self> {
        if fields.iter().all(|cues| cues.lists_none()) {
            return None;
        }
        let with = |side, particle: &str| {
            let points = |word: &str| Side::of(word) == Some(side);
            let by_cue = fields.iter().position(|cues| cues.listed().any(points));
            let is_named = |cues: &Cues<'_>| {
                cues.name_words().any(points) || cues.name_words().last() == Some(particle)
            };
            by_cue.or_else(|| fields.iter().position(is_named))
        };
        let (start, end) = (with(Side::Start, "in"), with(Side::End, "out"));
        let (are_all_fields, is_stated) = (fields.len() == 2, start != end);
        let fields = match (start, end) {
            _ if !are_all_fields => is_stated.then_some([start, end])?,
            (Some(1), None | Some(0)) | (None, Some(0)) => [Some(1), Some(0)],
            _ => [Some(0), Some(1)],
        };
        Some(Self { fields, is_stated, are_all_fields })
    }

    pub(crate) fn is_pair(self) -> bool {
        self.fields.iter().all(Option::is_some)
    }

    pub(crate) fn owner(self, side: Side) -> Owner {
        Owner::Fields(self.fields[side as usize].map_or(0, bit))
    }
}

impl<'a, V: PartialEq + 'static> Found<'a, V> {
    pub(crate) fn today(&self) -> Option<Date> {
        self.request.date()
    }

    pub(crate) fn ends(&self) -> Option<Ends> {
        Ends::of(self.fields)
    }

    /// What the user and the assistant said shortly before this message, newest first.
    pub(crate) fn recent(&self) -> impl Iterator<Item = &'a str> + use<'a, V> {
        let earlier = self.request.messages()[..self.message].iter().rev();
        let said = earlier.filter(|it| matches!(it.role(), Role::User | Role::Assistant));
        said.take(RECENT_MESSAGES).map(Message::text)
    }

    pub(crate) fn is_first_turn(&self) -> bool {
        self.recent().next().is_none()
    }

    /// The index that the next mention will have.
    pub(crate) fn len(&self) -> usize {
        self.mentions.len()
    }

    /// Adds a mention whose setting the extractor has settled.
    pub(crate) fn put(
        &mut self,
        span: &Range<usize>,
        form: Form,
        code: Result<V, Doubt>,
        setting: Setting,
    ) {
        if !self.is_full() {
            self.push(Some(span.clone()), form, code.map(Code::owned), setting);
        }
    }

    /// Notes that the last mention was counted from the mention at `index`.
    pub(crate) fn count_last_from(&mut self, index: Option<usize>) {
        if let Some(last) = self.mentions.last_mut() {
            last.counted_from = index.and_then(|index| index.try_into().ok());
        }
    }
}

fn class(word: &str) -> Class {
    Lexicon::STANDARD.table().english_class(word)
}

/// Whether the lexicon gives an English word any part.
pub(crate) fn is_function_word(word: &str) -> bool {
    !class(word).is_empty()
}

/// Whether a folded word after a number goes on with the sentence, and is no noun that the number
/// counts.
pub(crate) fn continues_sentence(word: &str) -> bool {
    const NOUNS: &str = "one class morning evening building meeting wedding booking showing \
        screening thing order book set show stop change";
    const OTHERS: &str = "works suits sounds seems looks might may again sharp inclusive onwards \
        onward there here today tomorrow tonight don doesn isn won let thank as itself anyway \
        anytime any preferred";
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    let is_grammar = !(class(word) - Class::TIME - Class::COMMON - Class::ABBREVIATION).is_empty();
    let is_inflected = word.len() > 4 && (word.ends_with("ing") || word.ends_with("ly"));
    if is_grammar || is_inflected { !is_among(NOUNS) } else { is_among(OTHERS) }
}
