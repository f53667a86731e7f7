use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use super::code::Kept;
use super::{Casing, Cues, Doubt, Lexicon};
use crate::Resolution;

/// The most namings that one turn yields. A turn with more is ambiguous.
pub(crate) const MAX_HEARD: usize = 256;

pub(crate) type Heard = SmallVec<[Naming; 32]>;

/// One thing that a turn names, however often it does so.
#[derive(Debug)]
pub(crate) struct Naming {
    code: Option<Kept>,
    pub(super) doubt: Option<Doubt>,
    /// Where it is first written, if the extractor said.
    pub(crate) span: Option<Range<usize>>,
}

impl Naming {
    #[inline]
    pub(crate) fn code<'a, V: 'static>(&'a self, table: &'a [V]) -> Option<&'a V> {
        self.code.as_ref()?.get(table)
    }
}

/// Takes an [`Extractor`](crate::Extractor)'s mentions, and reads the words around each.
pub struct Found<'a, V> {
    text: &'a str,
    roles: &'a [Cues<'a>],
    lexicon: &'a Lexicon,
    table: &'a [V],
    heard: &'a mut Heard,
    /// Namings before this index belong to other texts.
    first: usize,
}

impl<'a, V: PartialEq + 'static> Found<'a, V> {
    pub(super) fn new(
        text: &'a str,
        roles: &'a [Cues<'a>],
        lexicon: &'a Lexicon,
        table: &'a [V],
        heard: &'a mut Heard,
    ) -> Self {
        Self { text, roles, lexicon, table, first: heard.len(), heard }
    }

    /// The bytes `span` of the text name `code`.
    pub fn mention(&mut self, span: Range<usize>, code: V) {
        self.note(Some(span), Some(Kept::new(code)), None);
    }

    /// The bytes `span` of the text name a value that cannot be read as exactly one code.
    pub fn unclear(&mut self, span: Range<usize>) {
        self.note(Some(span), None, Some(Doubt::Unclear));
    }

    /// A term of the extractor's table is written at `span`.
    pub(crate) fn term(&mut self, span: Range<usize>, index: u32, _casing: Casing) {
        self.note(Some(span), Some(Kept::Listed(index)), None);
    }

    /// A number with its unit or its introducing word is written at `span`.
    pub(crate) fn quantity(&mut self, span: Range<usize>, reading: Result<V, Doubt>) {
        match reading {
            Ok(code) => self.note(Some(span), Some(Kept::new(code)), None),
            Err(doubt) => self.note(Some(span), None, Some(doubt)),
        }
    }

    /// A number that counts only if a field's own cue introduces it is written at `span`.
    pub(crate) fn bare_number(&mut self, span: Range<usize>, reading: Result<V, Doubt>) {
        if self.has_cues() {
            self.quantity(span, reading);
        }
    }

    /// Whether any field has cues, without which no bare number counts.
    pub(crate) fn has_cues(&self) -> bool {
        self.roles.iter().any(|cues| !cues.is_empty())
    }

    /// The extractor has read the whole text by itself.
    pub(crate) fn conclusion(&mut self, resolution: Resolution<V>) {
        match resolution {
            Resolution::Resolved(code) => self.note(None, Some(Kept::new(code)), None),
            Resolution::Ambiguous => self.note(None, None, Some(Doubt::Unclear)),
            Resolution::Unresolved => {}
        }
    }

    fn note(&mut self, span: Option<Range<usize>>, code: Option<Kept>, doubt: Option<Doubt>) {
        let naming = Naming { code, doubt, span };
        let known = &mut self.heard[self.first..];
        let same = |other: &Naming| {
            other.doubt == naming.doubt && other.code(self.table) == naming.code(self.table)
        };
        if known.len() == MAX_HEARD {
            known[0].doubt = Some(Doubt::Several);
        } else if !known.iter().any(same) {
            self.heard.push(naming);
        }
    }
}

impl<V> fmt::Debug for Found<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").finish_non_exhaustive()
    }
}
