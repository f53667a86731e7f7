//! The plain shapes in which a request asks for a value. Any other mention only names it.
//!
//! A shape fails wherever something else in the request could hold the value, since the model
//! may have understood words that the extractor does not know.

mod command;
mod frame;

use std::ops::Range;

use self::frame::{Frame, content};
use super::class::Class;
use super::cues::Cues;
use super::lexicon::Table;
use super::mention::Form;
use super::passage::{Break, Word};
use crate::text::Kind;

/// How many words of prose, courtesies aside, may stand beside the lines of a form.
const MAX_PROSE_IN_FORM: usize = 3;

/// Whether `text` has only courtesies beside `span`.
pub(super) fn stands_alone(text: &str, span: Range<usize>, table: &Table) -> bool {
    Frame::new(text, span, [], Cues::NONE, table).is_some_and(|frame| frame.is_alone())
}

/// Whether `text` asks for the mention at `span`. The mentions at `settled` are refused or are
/// another field's, and so are no rivals.
pub(super) fn is_asked(
    text: &str,
    (span, form): (Range<usize>, Form),
    settled: impl IntoIterator<Item = Range<usize>>,
    cues: Cues<'_>,
    table: &Table,
) -> bool {
    Frame::new(text, span, settled, cues, table).is_some_and(|frame| match form {
        Form::Asked => true,
        Form::Name | Form::Moment => {
            frame.is_alone() || frame.is_labelled() || frame.is_commanded()
        }
        Form::Amount => frame.is_alone() || frame.is_labelled() || frame.is_set_outright(),
        Form::Approximate | Form::Relative | Form::Choice => false,
    })
}

impl Frame<'_> {
    /// "Oslo, please."
    fn is_alone(&self) -> bool {
        self.others(0..self.words().len()).all(|word| word.is(Class::COURTESY) || word.is_own())
    }

    /// "Region: Oslo", by itself or as a line of a form.
    fn is_labelled(&self) -> bool {
        let words = self.words();
        if words[self.phrase.start].after != Break::Colon || !self.ends_clause() {
            return false;
        }
        let label = self.passage.around(self.phrase.start - 1, Break::Comma);
        let entries =
            || words.chunk_by(|_, next| !next.starts_clause() || next.after == Break::Colon);
        let is_prose = |entry: &&[Word]| entry[1..].iter().all(|word| word.after != Break::Colon);
        let mut beside = words[..label.start].iter().chain(&words[self.phrase.end..]);

        words[label.clone()].iter().all(|word| word.is_own() || word.is(Class::ARTICLE))
            && !beside.any(|word| word.is(Class::TURNING | Class::RETRACTS) || word.names != 0)
            && !entries()
                .filter(is_prose)
                .flatten()
                .any(|word| word.is(Class::ASKING | Class::REFUSING))
            && entries().filter(is_prose).map(content).sum::<usize>() <= MAX_PROSE_IN_FORM
    }

    /// "Make it 20 GB", "set the lamp to 40%".
    fn is_set_outright(&self) -> bool {
        let verb = self.lead().iter().find(|word| !word.is(Class::OPENING | Class::TO));
        let is_set = verb.is_some_and(|verb| verb.is(Class::SETTING))
            && self.lead().last().is_some_and(|last| last.is(Class::TO));
        (is_set || self.is_made())
            && self.ends_clause()
            && self.is_whole_request()
            && self.is_plain_clause()
            && !self.others(self.clause.clone()).any(|word| word.kind == Kind::Number)
    }
}
