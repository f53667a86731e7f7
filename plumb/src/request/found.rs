use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use super::cues::{self, Cues, Owner};
use super::extractor::{Extractor, Resolution};
use super::lexicon::Table;
use super::mention::{Code, Doubt, Form, Mention};
use super::passage::Passage;
use super::reading::Reader;
use super::{refusal, shape};

/// The most mentions that one extractor reads in a request. One with more is in doubt.
pub(crate) const MAX_MENTIONS: usize = 4096;

/// How many bare numbers and words of grammar are looked at in a request. Later ones count as
/// mentions unseen, so that a flood of them soon reaches that limit.
const MAX_LOOKS: usize = 1 << 15;

pub(super) type Mentions = SmallVec<[Mention; 4]>;

/// Takes an [`Extractor`]'s mentions, and reads the words around each.
pub struct Found<'a, V> {
    text: &'a str,
    message: usize,
    fields: &'a [Cues<'a>],
    words: &'a Table,
    codes: &'a [V],
    mentions: &'a mut Mentions,
    looks: &'a Cell<usize>,
    /// The mentions before this index belong to other messages.
    first: usize,
    #[cfg(feature = "dates")]
    today: Option<jiff::civil::Date>,
}

/// What the words around a mention say of it.
#[derive(Clone, Copy)]
struct Setting {
    owner: Owner,
    is_refused: bool,
}

impl<'a, V: PartialEq + 'static> Found<'a, V> {
    #[inline]
    pub(super) fn new<E: Extractor<Code = V> + ?Sized>(
        reader: &Reader<'a, E>,
        message: usize,
        mentions: &'a mut Mentions,
        looks: &'a Cell<usize>,
    ) -> Self {
        let Reader { extractor, request, fields, .. } = *reader;
        let (text, first) = (request.messages()[message].text(), mentions.len());
        Self {
            text,
            message,
            fields,
            words: extractor.lexicon().table(),
            codes: extractor.table(),
            mentions,
            looks,
            first,
            #[cfg(feature = "dates")]
            today: request.today,
        }
    }

    /// The bytes `span` of the text name `code`. The words around them decide whether the text
    /// asks for it, only names it, or refuses it.
    ///
    /// A span that is not a part of the text makes the request ambiguous.
    pub fn mention(&mut self, span: Range<usize>, code: V) {
        self.add(span, Form::Name, Ok(Code::owned(code)));
    }

    /// Like [`mention`](Self::mention), for an extractor that has itself made sure that the text
    /// asks for `code`. Plumb then looks only for a refusal.
    pub fn asked(&mut self, span: Range<usize>, code: V) {
        self.add(span, Form::Asked, Ok(Code::owned(code)));
    }

    /// The bytes `span` of the text name a value that cannot be read as exactly one code.
    pub fn unclear(&mut self, span: Range<usize>) {
        self.add(span, Form::Name, Err(Doubt::Unclear));
    }

    #[inline]
    pub(crate) fn add(&mut self, span: Range<usize>, form: Form, code: Result<Code, Doubt>) {
        if self.is_full() {
            return;
        }
        if self.text.get(span.clone()).is_none() {
            return self.push_unplaced(Err(Doubt::Unclear));
        }
        let setting = self.setting(&span);
        self.push(Some(span), form, code, setting);
    }

    /// The text at `span` has several readings, and each is right.
    pub(crate) fn any_of(&mut self, span: Range<usize>, codes: impl IntoIterator<Item = Code>) {
        let setting = self.setting(&span);
        for code in codes {
            self.push(Some(span.clone()), Form::Choice, Ok(code), setting);
        }
    }

    /// Whether a bare number or a word of grammar stands as a value: it is quoted, or a field's
    /// cue or name says what it is the value of.
    pub(crate) fn stands_as_value(&self, span: &Range<usize>) -> bool {
        if self.looks.replace(self.looks.get() + 1) >= MAX_LOOKS {
            return true;
        }
        let passage = self.passage(span);
        passage.is_quoted || cues::is_named_outright(&passage)
    }

    /// Whether the text has nothing but courtesies beside `span`.
    pub(crate) fn stands_alone(&self, span: &Range<usize>) -> bool {
        shape::stands_alone(self.text, span.clone(), self.words)
    }

    /// Whether further mentions are dropped, so that the extractor may as well stop.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.mentions.len() > MAX_MENTIONS
    }

    /// The extractor has read the whole text by itself.
    pub(super) fn conclude(&mut self, resolution: Resolution<V>) {
        match resolution {
            Resolution::Resolved(code) => self.push_unplaced(Ok(Code::owned(code))),
            Resolution::Ambiguous => self.push_unplaced(Err(Doubt::Unclear)),
            Resolution::Unresolved => {}
        }
    }

    fn passage(&self, span: &Range<usize>) -> Passage<'a> {
        let reach = refusal::reach(self.text, span, self.words);
        let mut passage = Passage::new(self.text, reach, span.clone(), self.words);
        cues::mark(&mut passage, self.fields);
        passage
    }

    #[inline]
    fn setting(&self, span: &Range<usize>) -> Setting {
        let Self { text, fields, words, .. } = *self;
        let is_refused = refusal::is_under_refusing_heading(text, span, words);
        let mut setting = Setting { owner: Owner::uncued(fields), is_refused };
        let has_cues = fields.iter().any(|cues| !cues.lists_none());
        if has_cues {
            let passage = self.passage(span);
            let last = self.mentions[self.first..].last().and_then(|last| last.span.as_ref());
            let floor = last.map_or(0, |last| last.end);
            setting.is_refused |= refusal::is_refused(&passage);
            setting.owner = cues::owner(&passage, fields, floor, words)
                .or_else(|| self.owner_of_list(&passage, floor))
                .unwrap_or(setting.owner);
        } else {
            setting.is_refused |= refusal::is_refused_in(text, span, words);
        }
        setting
    }

    /// In "to Oslo or Madrid" the second mention belongs where the first does.
    fn owner_of_list(&self, passage: &Passage<'_>, floor: usize) -> Option<Owner> {
        let last = self.mentions[self.first..].last()?;
        cues::continues_list(passage, floor).then_some(last.owner)
    }

    fn push_unplaced(&mut self, code: Result<Code, Doubt>) {
        let owner = if self.fields.len() > 1 { Owner::Unknown } else { Owner::Fields(1) };
        self.push(None, Form::Asked, code, Setting { owner, is_refused: false });
    }

    #[inline]
    fn push(
        &mut self,
        span: Option<Range<usize>>,
        form: Form,
        code: Result<Code, Doubt>,
        Setting { owner, is_refused }: Setting,
    ) {
        let (message, identity) = (self.message, self.mentions.len());
        let mut mention = Mention { message, span, code, identity, form, owner, is_refused };
        if identity >= MAX_MENTIONS {
            (mention.code, mention.is_refused) = (Err(Doubt::TooMany), false);
            mention.owner = Owner::Fields(!0);
        }
        let code = mention.code(self.codes);
        let earlier = &self.mentions[self.first..];
        if let Some(equal) = earlier.iter().find(|other| other.code(self.codes) == code) {
            mention.identity = equal.identity;
        }
        self.mentions.push(mention);
    }
}

#[cfg(feature = "dates")]
impl<V> Found<'_, V> {
    pub(crate) fn today(&self) -> Option<jiff::civil::Date> {
        self.today
    }

    /// The mentions at `start` and `end`, which were the last to be added, are the ends of a range.
    pub(crate) fn join_as_range(&mut self, start: &Range<usize>, end: &Range<usize>) {
        let Some([starts, ends]) = super::calendar::range_owners(self.fields) else { return };
        let is_at = |mention: &Mention, span| mention.span.as_ref() == Some(span);
        let own = &mut self.mentions[self.first..];
        let count = own.iter().rev().take_while(|it| is_at(it, start) || is_at(it, end)).count();
        let first = own.len() - count;
        // "Move it from Monday to Friday" is no range.
        if own[first..].iter().all(|it| !it.is_refused && !matches!(it.code, Err(Doubt::TooMany))) {
            for mention in &mut own[first..] {
                mention.owner = if is_at(mention, start) { starts } else { ends };
            }
        }
    }
}

impl<V> fmt::Debug for Found<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").finish_non_exhaustive()
    }
}
