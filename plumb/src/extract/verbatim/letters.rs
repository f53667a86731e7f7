//! Text in the form in which identifiers are compared. Unlike the folding of words, it keeps
//! accents and case, which can tell two identifiers apart.

use unicode_normalization::{Decompositions, UnicodeNormalization};

use crate::text::{Class, class, fold, is_blank};

/// One character of the plain form, and the bytes of the text that it came from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    pub(super) plain: char,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Letter {
    pub(super) fn caseless(self) -> char {
        match self.plain {
            'ς' => 'σ',
            plain if plain.is_ascii() => plain.to_ascii_lowercase(),
            plain => plain.to_lowercase().next().unwrap_or(plain),
        }
    }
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

    /// The letters of a value, without the blanks around it.
    pub(super) fn of(value: &'a str) -> Self {
        Self::from(value.trim_matches(is_blank), 0)
    }

    fn extend_over(&mut self, belongs: impl Fn(char) -> bool) {
        let rest = &self.text[self.end..];
        self.end += rest.len() - rest.trim_start_matches(belongs).len();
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
                    self.extend_over(is_blank);
                    return Some(' ');
                }
                _ if first.is_ascii()
                    && self.text.as_bytes().get(self.end).is_none_or(u8::is_ascii) =>
                {
                    return Some(first);
                }
                Class::Symbol | Class::Digit => {
                    let plain = fold(&self.text[self.start..self.end]).next().unwrap_or(first);
                    return Some(if plain == '—' { '-' } else { plain });
                }
                _ => {
                    self.extend_over(|c| class(c) == Class::Mark);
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
