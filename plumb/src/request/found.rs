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
use super::{Request, refusal, shape};

/// The most mentions that one extractor reads in a request. One with more is in doubt.
pub(crate) const MAX_MENTIONS: usize = 4096;

/// How many numbers and words that may be mentions one extractor looks at in a request. A request
/// with more is in doubt too.
const MAX_LOOKS: usize = 1 << 16;

pub(super) type Mentions = SmallVec<[Mention; 4]>;

/// Takes an [`Extractor`]'s mentions, and reads the words around each.
pub struct Found<'a, V> {
    text: &'a str,
    #[cfg_attr(not(feature = "dates"), expect(dead_code, reason = "only dates read it"))]
    pub(super) request: &'a Request<'a>,
    pub(super) message: usize,
    pub(super) fields: &'a [Cues<'a>],
    words: &'a Table,
    codes: &'a [V],
    pub(super) mentions: &'a mut Mentions,
    looks: &'a Cell<usize>,
    /// The mentions before this index belong to other messages.
    first: usize,
}

/// What the words around a mention say of it.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) owner: Owner,
    pub(crate) is_refused: bool,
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
            codes: extractor.codes(),
            mentions,
            looks,
            first,
            request,
        }
    }

    /// The bytes `span` of the text name `code`. The words around them decide whether the text
    /// asks for it, only names it, or refuses it.
    ///
    /// A span that is not a part of the text makes the request ambiguous.
    pub fn mention(&mut self, span: Range<usize>, code: V) {
        self.add(span, Form::Name, Ok(Code::owned(code)));
    }

    /// Like [`mention`](Self::mention), for the code at `index` in [`Extractor::codes`]. An index
    /// that is out of range makes the request ambiguous.
    #[inline]
    pub fn listed(&mut self, span: Range<usize>, index: usize) {
        let code = self.codes.get(index).map(|_| Code::Listed(index));
        self.add(span, Form::Name, code.ok_or(Doubt::Unclear));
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
        self.count_looks(1);
        if self.is_full() {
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
        self.mentions.len() > MAX_MENTIONS || self.looks.get() >= MAX_LOOKS
    }

    /// How many more numbers or words the extractor may look at.
    pub(crate) fn looks_left(&self) -> usize {
        MAX_LOOKS.saturating_sub(self.looks.get())
    }

    pub(crate) fn count_looks(&self, looks: usize) {
        self.looks.set(self.looks.get() + looks);
    }

    /// Ends the message. If a limit was reached, this returns true, and adds a last mention that
    /// puts every field in doubt.
    #[inline]
    pub(super) fn finish(mut self) -> bool {
        let is_cut_short = self.is_full();
        if is_cut_short {
            let setting = Setting { owner: Owner::Fields(!0), is_refused: false };
            self.push(None, Form::Name, Err(Doubt::TooMany), setting);
        }
        is_cut_short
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
        let last = self.mentions[self.first..].last();
        self.setting_after(span, last.map(|it| (it.span.as_ref().map_or(0, |it| it.end), it.owner)))
    }

    /// `last` is where the mention before this one ends, and its owner.
    #[inline]
    pub(crate) fn setting_after(
        &self,
        span: &Range<usize>,
        last: Option<(usize, Owner)>,
    ) -> Setting {
        let Self { text, fields, words, .. } = *self;
        let is_refused = refusal::is_under_refusing_heading(text, span, words);
        let mut setting = Setting { owner: Owner::uncued(fields), is_refused };
        let has_cues = fields.iter().any(|cues| !cues.lists_none());
        if has_cues {
            let passage = self.passage(span);
            let floor = last.map_or(0, |(end, _)| end);
            // In "to Oslo or Madrid" the second mention belongs where the first does.
            let of_list = || Some(last.filter(|_| cues::continues_list(&passage, floor))?.1);
            setting.is_refused |= refusal::is_refused(&passage);
            setting.owner = cues::owner(&passage, fields, floor, words)
                .or_else(of_list)
                .unwrap_or(setting.owner);
        } else {
            setting.is_refused |= refusal::is_refused_in(text, span, words);
        }
        setting
    }

    fn push_unplaced(&mut self, code: Result<Code, Doubt>) {
        let owner = if self.fields.len() > 1 { Owner::Unknown } else { Owner::Fields(1) };
        self.push(None, Form::Asked, code, Setting { owner, is_refused: false });
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        span: Option<Range<usize>>,
        form: Form,
        code: Result<Code, Doubt>,
        Setting { owner, is_refused }: Setting,
    ) {
        let (message, identity) = (self.message, self.mentions.len());
        let (held_by, counted_from) = (0, None);
        let mut mention = Mention {
            message,
            span,
            code,
            identity,
            form,
            owner,
            is_refused,
            held_by,
            counted_from,
        };
        let code = mention.code(self.codes);
        let earlier = &self.mentions[self.first..];
        if let Some(equal) = earlier.iter().find(|other| other.code(self.codes) == code) {
            mention.identity = equal.identity;
        }
        if identity >= MAX_MENTIONS {
            // Few more will follow, so there is no need to double the room.
            self.mentions.reserve_exact(1);
        }
        self.mentions.push(mention);
    }
}

impl<V> fmt::Debug for Found<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").finish_non_exhaustive()
    }
}
