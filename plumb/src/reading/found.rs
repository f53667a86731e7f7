use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use super::code::Kept;
use super::identifier::is_in_identifier;
use super::join::{Join, join};
use super::judge::{Case, Judgement, Source};
use super::naming::{Heard, MAX_HEARD, Naming};
use super::sense::Term;
use super::{Cues, Doubt, Lexicon, Listing, Theme, sense};
use crate::Resolution;

/// Takes an [`Extractor`](crate::Extractor)'s mentions, and reads the words around each.
pub struct Found<'a, V> {
    text: &'a str,
    roles: &'a [Cues<'a>],
    lexicon: &'a Lexicon,
    table: &'a [V],
    heard: &'a mut Heard,
    /// Namings before this index belong to other texts.
    first: usize,
    /// Where the last mention that was judged ends.
    floor: usize,
    /// Mentions that form a list ("Oslo, Bergen and Lund") wait here, to be judged as one.
    list: Option<List>,
    items: SmallVec<[Item; 8]>,
}

struct List {
    span: Range<usize>,
    source: Source,
    has_or: bool,
}

struct Item {
    span: Range<usize>,
    reading: Result<Kept, Doubt>,
}

impl Item {
    fn value<'a, V: 'static>(&'a self, table: &'a [V]) -> Result<Option<&'a V>, &'a Doubt> {
        self.reading.as_ref().map(|code| code.get(table))
    }
}

impl<'a, V: PartialEq + 'static> Found<'a, V> {
    #[inline]
    pub(super) fn new(
        text: &'a str,
        roles: &'a [Cues<'a>],
        lexicon: &'a Lexicon,
        table: &'a [V],
        heard: &'a mut Heard,
    ) -> Self {
        let first = heard.len();
        Self {
            text,
            roles,
            lexicon,
            table,
            heard,
            first,
            floor: 0,
            list: None,
            items: SmallVec::new(),
        }
    }

    /// The bytes `span` of the text name `code`.
    ///
    /// A span that is not a part of the text makes the request ambiguous.
    pub fn mention(&mut self, span: Range<usize>, code: V) {
        self.quantity(span, Ok(code));
    }

    /// The bytes `span` of the text name a value that cannot be read as exactly one code.
    pub fn unclear(&mut self, span: Range<usize>) {
        self.quantity(span, Err(Doubt::Unclear));
    }

    /// A term of the extractor's table is at `span`.
    pub(crate) fn term(&mut self, span: Range<usize>, index: u32, listing: Listing, theme: Theme) {
        let written = &self.text[span.clone()];
        let source = match sense::is_bare_number(written) {
            true if self.is_whole_request(&span) => Some(Source::Certain),
            true => self.has_cues().then_some(Source::Bare),
            false => Term::new(self.text, span.clone(), listing, theme, self.lexicon.table())
                .map(Source::Term),
        };
        if let Some(source) = source
            && !is_in_identifier(self.text, span.clone())
        {
            self.add(Item { span, reading: Ok(Kept::Listed(index)) }, source);
        }
    }

    /// A number with its unit or its introducing word is written at `span`.
    pub(crate) fn quantity(&mut self, span: Range<usize>, reading: Result<V, Doubt>) {
        if self.text.get(span.clone()).is_none() {
            return self.note(None, None, Judgement::for_all(Doubt::Unclear));
        }
        self.add(Item { span, reading: reading.map(Kept::new) }, Source::Certain);
    }

    /// A number that counts only if a field's own cue introduces it is written at `span`.
    pub(crate) fn bare_number(&mut self, span: Range<usize>, reading: Result<V, Doubt>) {
        if self.has_cues() {
            self.add(Item { span, reading: reading.map(Kept::new) }, Source::Bare);
        }
    }

    /// Whether any field has cues, without which no bare number counts.
    pub(crate) fn has_cues(&self) -> bool {
        self.roles.iter().any(|cues| !cues.is_empty())
    }

    /// The extractor has read the whole text by itself.
    pub(crate) fn conclusion(&mut self, resolution: Resolution<V>) {
        let judgement = match self.roles {
            [] | [_] => Judgement::uncued(self.roles),
            _ => Judgement::for_all(Doubt::Unassigned),
        };
        match resolution {
            Resolution::Resolved(code) => self.note(None, Some(Kept::new(code)), judgement),
            Resolution::Ambiguous => self.note(None, None, Judgement::for_all(Doubt::Unclear)),
            Resolution::Unresolved => {}
        }
    }

    fn is_whole_request(&self, span: &Range<usize>) -> bool {
        let is_idle = |c: char| !c.is_alphanumeric();
        self.text[..span.start].chars().rev().all(is_idle)
            && self.text[span.end..].chars().all(is_idle)
    }

    fn add(&mut self, item: Item, source: Source) {
        if self.extend_list(item.span.clone(), source).is_none() {
            self.finish();
            self.list = Some(List { span: item.span.clone(), source, has_or: false });
        }
        let is_same = |other: &Item| other.value(self.table) == item.value(self.table);
        if self.items.len() <= MAX_HEARD && !self.items.iter().any(is_same) {
            self.items.push(item);
        }
    }

    /// Takes the match at `span` into the waiting list, if it continues that list.
    fn extend_list(&mut self, span: Range<usize>, source: Source) -> Option<()> {
        let is_bare = matches!(source, Source::Bare);
        let list =
            self.list.as_mut().filter(|list| matches!(list.source, Source::Bare) == is_bare)?;
        if [list.source, source]
            .iter()
            .any(|source| matches!(source, Source::Term(term) if term.is_grammar()))
        {
            return None;
        }
        list.has_or |=
            join(self.text, list.span.clone(), span.clone(), self.lexicon.table())? == Join::Or;
        list.span.end = span.end;
        // Two terms side by side are no accident of spelling.
        list.source = if is_bare { Source::Bare } else { Source::Certain };
        Some(())
    }

    /// Judges the mentions that are waiting.
    #[inline]
    pub(super) fn finish(&mut self) {
        if let Some(list) = self.list.take() {
            self.judge(list);
        }
    }

    fn judge(&mut self, list: List) {
        let Self { text, floor, roles, .. } = *self;
        let case = Case {
            text,
            span: list.span.clone(),
            source: list.source,
            floor,
            roles,
            table: self.lexicon.table(),
        };
        let Some(judgement) = case.judge() else {
            return self.items.clear();
        };
        self.floor = list.span.end;
        let is_choice = list.has_or && self.items.len() > 1;
        let doubt = judgement.doubt.or(is_choice.then_some(Doubt::Alternative));
        self.items.reverse();
        while let Some(Item { span, reading }) = self.items.pop() {
            let doubt =
                reading.as_ref().err().copied().filter(|_| doubt != Some(Doubt::Negated)).or(doubt);
            self.note(Some(span), reading.ok(), Judgement { doubt, ..judgement });
        }
    }

    fn note(&mut self, span: Option<Range<usize>>, code: Option<Kept>, judgement: Judgement) {
        let Judgement { doubt, roles, is_cued } = judgement;
        let known = &mut self.heard[self.first..];
        let value = code.as_ref().and_then(|code| code.get(self.table));
        let mut equal = known.iter().filter(|other| other.code(self.table) == value).peekable();
        let identity = equal.peek().map_or(known.len() as u16, |first| first.identity);
        if equal.any(|other| (other.doubt, other.roles, other.is_cued) == (doubt, roles, is_cued)) {
            return;
        }
        if known.len() == MAX_HEARD {
            (known[0].doubt, known[0].roles) = (Some(Doubt::Several), !0);
        } else {
            self.heard.push(Naming { code, span, doubt, identity, roles, is_cued });
        }
    }
}

impl<V> fmt::Debug for Found<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").finish_non_exhaustive()
    }
}
