//! Text in the form in which identifiers are compared. Unlike the folding of words, it keeps
//! accents and case, which can tell two identifiers apart.

use unicode_normalization::{Decompositions, UnicodeNormalization};

use crate::text::{Class, class, fold, is_blank};

/// Stands for "—" in the plain form. It parts two tokens, as it does in prose, and is read as "-"
/// inside a value. It takes one byte, as "-" does, and the plain form has no tab otherwise.
pub(super) const LONG_DASH: char = '\t';
/// The most marks on one letter that are put in order together, which takes a buffer.
const MAX_MARKS: usize = 30;

/// One character of the plain form, and the bytes of the text that it came from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    pub(super) plain: char,
    pub(super) start: usize,
    pub(super) end: usize,
}

/// The small letter, if that takes as many bytes, so that offsets hold in both cases.
pub(super) fn caseless(c: char) -> char {
    let small = if c == 'ς' { Some('σ') } else { c.to_lowercase().next() };
    small.filter(|small| small.len_utf8() == c.len_utf8()).unwrap_or(c)
}

/// Decomposes, narrows, drops what is invisible, and gives one space for a run of white space.
#[derive(Clone)]
pub(super) struct Letters<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    pending: Option<Decompositions<std::str::Chars<'a>>>,
}

impl<'a> Letters<'a> {
    pub(super) fn from(text: &'a str, at: usize) -> Self {
        Self { text, start: at, end: at, pending: None }
    }

    fn extend_over(&mut self, most: usize, belongs: impl Fn(char) -> bool) {
        let run = self.text[self.end..].chars().take(most).take_while(|&c| belongs(c));
        self.end += run.map(char::len_utf8).sum::<usize>();
    }

    fn next_plain(&mut self) -> Option<char> {
        loop {
            if let Some(pending) = &mut self.pending {
                match pending.find(|&part| class(part) != Class::Invisible) {
                    Some(part) => return Some(part),
                    None => self.pending = None,
                }
            }
            let first = self.text[self.end..].chars().next()?;
            (self.start, self.end) = (self.end, self.end + first.len_utf8());
            match class(first) {
                Class::Invisible => {}
                Class::Space | Class::LineBreak => {
                    self.extend_over(usize::MAX, is_blank);
                    return Some(' ');
                }
                _ if first.is_ascii()
                    && self.text.as_bytes().get(self.end).is_none_or(u8::is_ascii) =>
                {
                    return Some(first);
                }
                Class::Symbol | Class::Digit => {
                    let plain = fold(&self.text[self.start..self.end]).next().unwrap_or(first);
                    return Some(if plain == '—' { LONG_DASH } else { plain });
                }
                _ => {
                    self.extend_over(MAX_MARKS, |c| class(c) == Class::Mark);
                    self.pending = Some(self.text[self.start..self.end].nfkd());
                }
            }
        }
    }
}

impl Iterator for Letters<'_> {
    type Item = Letter;

    fn next(&mut self) -> Option<Letter> {
        let plain = self.next_plain()?;
        Some(Letter { plain, start: self.start, end: self.end })
    }
}
