//! Finds a text value as a whole token.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_normalization::UnicodeNormalization;

use super::boundary::{is_whole, is_whole_word};
use super::index::Index;
use super::letters::{LONG_DASH, Letters};
use super::plain::Plain;
use super::{Messages, Presence};
use crate::text::{Class, class, is_blank};

/// The work after which a pass gives up, which takes up to two seconds. A unit is one byte compared,
/// or sixteen bytes searched.
const MAX_WORK: usize = 1 << 29;
/// The work of starting a look-up, or of looking at the two ends of a match.
const STEP: usize = 48;
/// Messages up to this size are searched in any case without being copied.
const SMALL: usize = 4096;

/// When two spellings that differ in case are different values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Exact,
    /// If either has a slash, or mixes its cases.
    ByShape,
}

#[derive(Debug, Default)]
pub(super) struct TextSearch {
    work: usize,
    plain: Option<Box<Plain>>,
    index: Option<Index>,
}

impl TextSearch {
    pub(super) fn find<'a>(
        &mut self,
        messages: impl Messages<'a>,
        value: &str,
        case: Case,
    ) -> Presence {
        let trimmed = value.trim_matches(is_blank);
        if trimmed.is_empty() {
            return Presence::Absent;
        }
        self.work += STEP;
        let size: usize = messages.clone().map(str::len).sum();
        // An index costs about as much as reading the messages this often.
        let has_read_often = self.work > 8 * size + 128 * STEP;
        let is_tidy = is_tidy(value);
        if trimmed == value && !(has_read_often && is_tidy) {
            match self.find_as_typed(messages.clone(), value, case, size) {
                Presence::Absent => {}
                settled => return settled,
            }
        }

        let plain = self.plain.get_or_insert_with(|| Box::new(Plain::new(messages)));
        if has_read_often && self.index.is_none() {
            self.index = Some(Index::new(&plain.caseless));
        }
        let wanted = Plain::new([trimmed].into_iter());
        let judge = |span: Range<usize>| match &plain.cased[span] {
            _ if !is_tidy => Presence::OtherCharacters,
            written => compare_case(&written.replace(LONG_DASH, "-"), &wanted.cased, case),
        };
        let (text, value, work) = (&plain.caseless, &wanted.caseless, &mut self.work);
        match self.index.as_ref().and_then(|index| index.candidates(value)) {
            Some(starts) => {
                let is_there =
                    |&start: &usize| text.as_bytes()[start..].starts_with(value.as_bytes());
                let spans = starts.map(|start| Some(start).filter(is_there));
                strongest(&plain.cased, spans, value.len(), work, judge)
            }
            None => {
                *work += text.len() / 16;
                let finder = Finder::new(value);
                strongest(&plain.cased, starts(&finder, text).map(Some), value.len(), work, judge)
            }
        }
    }

    /// Looks in the messages as they are, which allocates nothing. `Absent` settles nothing.
    fn find_as_typed<'a>(
        &mut self,
        messages: impl Messages<'a>,
        value: &str,
        case: Case,
        size: usize,
    ) -> Presence {
        let (finder, work) = (Finder::new(value), &mut self.work);
        for text in messages.rev() {
            *work += text.len() / 16;
            let starts = starts(&finder, text).map(Some);
            let mut presence = strongest(text, starts, value.len(), work, |_| Presence::Written);
            if presence == Presence::Absent && size <= SMALL && value.is_ascii() {
                let windows = text.as_bytes().windows(value.len()).enumerate();
                let alike =
                    windows.filter(|(_, window)| window.eq_ignore_ascii_case(value.as_bytes()));
                let judge = |span| compare_case(&text[span], value, case);
                presence = strongest(text, alike.map(|(at, _)| Some(at)), value.len(), work, judge);
            }
            if presence >= Presence::Unsearched {
                return presence;
            }
        }
        Presence::Absent
    }
}

/// The best of the matches that are whole tokens. `None` is a candidate that did not match.
fn strongest(
    text: &str,
    mut starts: impl Iterator<Item = Option<usize>>,
    length: usize,
    work: &mut usize,
    judge: impl Fn(Range<usize>) -> Presence,
) -> Presence {
    let mut strongest = Presence::Absent;
    while !matches!(strongest, Presence::Written | Presence::OtherCharacters) {
        if *work > MAX_WORK {
            return Presence::Unsearched;
        }
        let Some(start) = starts.next() else { break };
        *work += length + STEP;
        if let Some(span) = start.map(|at| at..at + length).filter(|span| is_whole(text, span)) {
            strongest = strongest.max(judge(span));
        }
    }
    strongest
}

/// Where each match starts. They may overlap, since the first may be no whole token.
fn starts<'a>(finder: &'a Finder<'_>, text: &'a str) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + finder.find(text.as_bytes().get(from..)?)?;
        from = start + 1;
        Some(start)
    })
}

/// The spans at which `text` holds `value`, in any case.
pub(super) fn occurrences(text: &str, value: &str) -> Vec<Range<usize>> {
    let wanted = Plain::new([value.trim_matches(is_blank)].into_iter()).caseless;
    if wanted.is_empty() {
        return Vec::new();
    }
    let plain = Plain::new([text].into_iter());
    // Each letter of the text, with where it ends in the plain copy.
    let mut letters = Letters::from(text, 0).scan(0, |end, letter| {
        *end += letter.plain.len_utf8();
        Some((letter, *end))
    });
    let finder = Finder::new(&wanted);
    let spans = finder.find_iter(plain.caseless.as_bytes()).map(|at| at..at + wanted.len());
    let in_source = spans.filter(|span| is_whole_word(&plain.cased, span)).filter_map(|span| {
        let (first, end) = letters.find(|&(_, end)| end > span.start)?;
        let last =
            if end < span.end { letters.find(|&(_, end)| end >= span.end)?.0 } else { first };
        Some(first.start..last.end)
    });
    in_source.collect()
}

/// Whether the value is in the plain form already. People type untidily, and a model may tidy what
/// they typed; but a value that is untidy in a way of its own is not the one that was typed.
fn is_tidy(value: &str) -> bool {
    if value.trim_matches(is_blank) != value {
        return false;
    }
    let plain = Letters::from(value, 0).map(|letter| letter.plain).filter(|&c| c != ' ');
    value.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        || plain.eq(value.nfd().filter(|c| !c.is_ascii_whitespace()))
}

/// Whether two spellings that differ at most in case are the same value.
fn compare_case(written: &str, value: &str, case: Case) -> Presence {
    let is_free = |text: &str| !text.contains(['/', '\\']) && is_uniform(text.chars());
    if written == value || (case == Case::ByShape && is_free(written) && is_free(value)) {
        Presence::Written
    } else {
        Presence::OtherCase
    }
}

/// Whether each token is in capitals, or in small letters but for the initials of its words. A
/// word runs on through digits and underscores, so `ab3XZ` and `tok_A1` are mixed.
fn is_uniform(letters: impl Iterator<Item = char>) -> bool {
    let (mut has_small, mut has_inner_capital, mut in_word) = (false, false, false);
    for letter in letters {
        if letter.is_uppercase() || letter.is_lowercase() {
            has_small |= letter.is_lowercase();
            has_inner_capital |= in_word && letter.is_uppercase();
            in_word = true;
        } else if letter.is_whitespace() {
            (has_small, has_inner_capital, in_word) = (false, false, false);
        } else if letter != '_' && !matches!(class(letter), Class::Digit | Class::Mark) {
            in_word = false;
        }
        if has_small && has_inner_capital {
            return false;
        }
    }
    true
}
