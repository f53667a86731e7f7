//! What one extractor has read in a request, and how a field's value stands to it.

use std::cell::Cell;
use std::ops::Range;

use super::answer::Answer;
use super::cues::Cues;
use super::extractor::{Extractor, Resolution};
use super::found::{Found, Mentions};
use super::mention::{Doubt, Form, Mention};
use super::said::Said;
use super::{Request, Role, refusal, shape};

/// An extractor at work for one of the fields that share it.
#[derive(Debug)]
pub(crate) struct Reader<'a, E: ?Sized> {
    pub(crate) extractor: &'a E,
    pub(crate) request: &'a Request<'a>,
    pub(super) fields: &'a [Cues<'a>],
    pub(super) field: usize,
}

impl<'a, E: Extractor + ?Sized> Reader<'a, E> {
    #[inline]
    pub(crate) fn new(
        extractor: &'a E,
        request: &'a Request<'a>,
        fields: &'a [Cues<'a>],
        field: usize,
    ) -> Self {
        Self { extractor, request, fields, field }
    }

    /// The same reader, for a text apart from the request and for this field alone.
    pub(crate) fn of<'b>(&'b self, request: &'b Request<'b>) -> Reader<'b, E> {
        Reader::new(self.extractor, request, &self.fields[self.field..=self.field], 0)
    }

    #[inline]
    pub(crate) fn code<'m>(&'m self, mention: &'m Mention) -> Option<&'m E::Code> {
        mention.code(self.extractor.codes())
    }

    pub(crate) fn text(&self, mention: &Mention) -> &'a str {
        self.request.messages()[mention.message].text()
    }

    /// Whether the words around `span` of `text` refuse what is written there.
    pub(crate) fn refuses(&self, text: &str, span: Range<usize>) -> bool {
        refusal::is_refused_in(text, &span, self.extractor.lexicon().table())
    }

    /// Whether the user turned down what the assistant said in `message`.
    pub(super) fn is_declined(&self, message: usize) -> bool {
        self.answer_to(message) == Answer::No
    }

    /// What the user's first turn after `message` says to it.
    pub(super) fn answer_to(&self, message: usize) -> Answer {
        let turn = self.request.messages()[message..].iter().find(|it| it.role() == Role::User);
        turn.map_or(Answer::Neither, |turn| turn.answer(self.extractor.lexicon().table()))
    }
}

/// How a field's value stands to the request. Each index is that of a mention.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standing {
    /// Nothing that the extractor knows is named.
    Unnamed,
    Agrees,
    Doubtful(Doubt, usize),
    /// One value is named and not refused, and the field holds another.
    Differs(usize),
}

/// The mentions that an extractor has found so far. Messages are read on demand, newest first.
#[derive(Debug)]
pub(crate) struct Reading {
    pub(super) mentions: Mentions,
    /// The messages before this index are unread.
    unread: usize,
    /// How many words have been looked at that might have been mentions.
    looks: Cell<usize>,
    /// Stays set if the extractor panics.
    is_extracting: bool,
}

impl Reading {
    #[inline]
    pub(crate) fn new(request: &Request<'_>) -> Self {
        // What the assistant says after the user's last words has had no answer.
        let unread = request.latest_index().map_or(0, |latest| latest + 1);
        Self { mentions: Mentions::new(), unread, looks: Cell::new(0), is_extracting: false }
    }

    #[inline]
    pub(crate) fn has_panicked(&self) -> bool {
        self.is_extracting
    }

    #[inline]
    pub(crate) fn mention(&self, index: usize) -> &Mention {
        &self.mentions[index]
    }

    /// The newest message that speaks of the field decides. The assistant's counts as a proposal,
    /// which can agree with the field and never differ from it.
    #[inline]
    pub(crate) fn standing<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        holds: impl Fn(&E::Code) -> bool,
    ) -> Standing {
        self.standing_by(reader, |mention| reader.code(mention).is_some_and(&holds))
    }

    /// Like `standing`, for a field whose comparison needs the whole mention.
    #[inline]
    pub(crate) fn standing_by<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        is_held: impl Fn(&Mention) -> bool,
    ) -> Standing {
        // What to say unless an older message agrees with the field.
        let mut fallback = Standing::Unnamed;
        let mut next = 0;
        while let Some(group) = self.group(reader, next) {
            next = group.end;
            let said = Said::new(&self.mentions, group, reader.field);
            let Some((first, mention)) = said.all().next() else { continue };
            let held = said.all().filter(|(_, mention)| is_held(mention));
            let doubt = if reader.request.messages()[mention.message].role() == Role::Assistant {
                let is_proposed = held.clone().any(|(_, mention)| !mention.is_refused);
                match (is_proposed, reader.answer_to(mention.message)) {
                    _ if said.is_cut_short() => Doubt::TooMany,
                    (true, Answer::Yes | Answer::Neither) => return Standing::Agrees,
                    (true, Answer::No) => Doubt::Declined,
                    (true, Answer::Unread) => Doubt::LongAnswer,
                    (false, Answer::No) => continue,
                    (false, _) if said.named().next().is_some() => Doubt::NotProposed,
                    (false, _) => continue,
                }
            } else if let Some((refused, _)) = held.clone().find(|(_, mention)| mention.is_refused)
            {
                return Standing::Doubtful(Doubt::Refused, refused);
            } else if said.named().next().is_some() {
                return said.compare(&is_held);
            } else {
                Doubt::Refused
            };
            if let Standing::Unnamed = fallback {
                fallback = Standing::Doubtful(doubt, first);
            }
        }
        fallback
    }

    /// Gives the one value that the latest turn asks for to `take`.
    pub(crate) fn resolve<E: Extractor + ?Sized, T>(
        &mut self,
        reader: &Reader<'_, E>,
        take: impl FnOnce(&E::Code) -> T,
    ) -> Resolution<T> {
        match self.standing(reader, |_| false) {
            Standing::Unnamed => Resolution::Unresolved,
            Standing::Differs(index) if self.is_asked(reader, index) => reader
                .code(&self.mentions[index])
                .map_or(Resolution::Ambiguous, |code| Resolution::Resolved(take(code))),
            _ => Resolution::Ambiguous,
        }
    }

    /// Whether the message of the mention at `index` asks for it in a plain shape.
    pub(crate) fn is_asked<E: Extractor + ?Sized>(
        &self,
        reader: &Reader<'_, E>,
        index: usize,
    ) -> bool {
        let mention = &self.mentions[index];
        let Some(span) = mention.span.clone().filter(|_| mention.form != Form::Asked) else {
            return true;
        };
        let others = self.mentions.iter().filter(|other| other.message == mention.message);
        let settled = others.filter(|other| other.is_refused || !other.owner.may_be(reader.field));
        shape::is_asked(
            reader.text(mention),
            (span, mention.form),
            settled.filter_map(|other| other.span.clone()),
            reader.fields[reader.field],
            reader.extractor.lexicon().table(),
        )
    }

    /// Whether the user, in any turn, named or accepted what the field holds, for this field or
    /// for none in particular.
    pub(crate) fn was_ever_named<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        holds: impl Fn(&E::Code) -> bool,
    ) -> bool {
        while self.group(reader, self.mentions.len()).is_some() {}
        let is_users = |message: usize| {
            reader.request.messages()[message].role() == Role::User || !reader.is_declined(message)
        };
        let held = || {
            let own = self.mentions.iter().filter(|mention| mention.owner.may_be(reader.field));
            own.filter(|mention| {
                reader.code(mention).is_some_and(&holds) && is_users(mention.message)
            })
        };
        let is_cut_short = self.mentions.last().is_some_and(Mention::is_past_limit);
        is_cut_short || held().next().is_some_and(|newest| !newest.is_refused)
    }

    /// Reads as far back as the newest message that has a mention.
    pub(crate) fn read_newest<E: Extractor + ?Sized>(&mut self, reader: &Reader<'_, E>) {
        self.group(reader, 0);
    }

    /// Whether a mention that may be for `field` overlaps `span` of a message that has been read.
    pub(crate) fn has_mention_at(&self, field: usize, message: usize, span: &Range<usize>) -> bool {
        self.overlapping(message, span).any(|mention| mention.owner.may_be(field))
    }

    /// The mentions that overlap `span` of a message, may be for the reader's field and are not
    /// refused.
    pub(crate) fn named_at<E: ?Sized>(
        &self,
        reader: &Reader<'_, E>,
        message: usize,
        span: &Range<usize>,
    ) -> impl Iterator<Item = &Mention> {
        self.overlapping(message, span).filter(|it| it.owner.may_be(reader.field) && !it.is_refused)
    }

    /// Whether `span` of a message that has been read overlaps a mention, as the 4 of "4 TB" does.
    pub(crate) fn covers(&self, message: usize, span: &Range<usize>) -> bool {
        self.overlapping(message, span).next().is_some()
    }

    fn overlapping(&self, message: usize, span: &Range<usize>) -> impl Iterator<Item = &Mention> {
        let first = self.mentions.partition_point(|mention| mention.message > message);
        let own = self.mentions[first..].iter().take_while(move |it| it.message == message);
        own.filter(|mention| {
            mention.span.as_ref().is_some_and(|it| it.start < span.end && span.start < it.end)
        })
    }

    /// The indexes of the mentions of the next message that has any, which start at `start`.
    #[inline]
    pub(super) fn group<E: Extractor + ?Sized>(
        &mut self,
        reader: &Reader<'_, E>,
        start: usize,
    ) -> Option<Range<usize>> {
        let Reader { extractor, request, .. } = *reader;
        while self.mentions.len() == start {
            self.unread = self.unread.checked_sub(1)?;
            let message = &request.messages()[self.unread];
            if matches!(message.role(), Role::User | Role::Assistant) {
                let mut found = Found::new(reader, self.unread, &mut self.mentions, &self.looks);
                self.is_extracting = true;
                extractor.extract(message.text(), &mut found);
                self.is_extracting = false;
                if found.finish() {
                    self.unread = 0;
                }
            }
        }
        let rest = &self.mentions[start..];
        Some(start..start + rest.partition_point(|mention| mention.message == rest[0].message))
    }
}
