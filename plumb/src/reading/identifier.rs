//! A term inside an address or an identifier is no mention.

use std::ops::Range;

use super::Casing;
use super::narrow::{Narrowed, is_wide};

/// How many bytes are looked at on each side of a term.
const REACH: usize = 64;

/// Whether `span` lies in a URL, an email address, a path, a file name, a tag or an identifier.
#[inline]
pub(super) fn is_in_identifier(text: &str, span: Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let is_alone = matches!(bytes[..span.start], [] | [.., b' '])
        && matches!(bytes[span.end..], [] | [b' ', ..] | [b'!'..=b'/'] | [b'!'..=b'/', b' ', ..]);
    !is_alone && is_attached_to_identifier(text, span)
}

#[inline(never)]
fn is_attached_to_identifier(text: &str, span: Range<usize>) -> bool {
    if is_wide(text, span.clone()) {
        is_in_wide_identifier(text, span)
    } else {
        is_in_ascii_identifier(text, span)
    }
}

#[cold]
#[inline(never)]
fn is_in_wide_identifier(text: &str, span: Range<usize>) -> bool {
    let copy = Narrowed::around(text, span.clone());
    is_in_ascii_identifier(copy.text(), copy.span(span))
}

#[inline]
fn is_in_ascii_identifier(text: &str, span: Range<usize>) -> bool {
    let (before, after) = (&text.as_bytes()[..span.start], &text.as_bytes()[span.end..]);
    let is_part = |byte: &&u8| {
        matches!(
            byte,
            b'@' | b'#'
                | b'_'
                | b'-'
                | b'.'
                | b'/'
                | b'\\'
                | b':'
                | b'~'
                | b'%'
                | b'+'
                | b'='
                | b'?'
                | b'&'
        ) || byte.is_ascii_alphanumeric()
    };
    let before =
        &before[before.len() - before.iter().rev().take(REACH).take_while(is_part).count()..];
    let after = &after[..after.iter().take(REACH).take_while(is_part).count()];
    let after =
        &after[..after.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1)];
    (!before.is_empty() || !after.is_empty())
        && Around { before, after }.is_identifier(Casing::of(&text[span]))
}

/// What is attached to each side of a term.
struct Around<'a> {
    before: &'a [u8],
    after: &'a [u8],
}

impl Around<'_> {
    fn is_identifier(&self, casing: Casing) -> bool {
        self.count(b'@') + self.count(b'\\') > 0
            || self.before.ends_with(b"#")
            || self.is_joined_by(b'_')
            || self.is_dotted(casing)
            || self.is_path()
            || self.is_slug()
    }

    /// People leave out the space after a sentence, so "in Oslo.Thanks" is no host name.
    fn is_dotted(&self, casing: Casing) -> bool {
        let is_joined = |other: &u8| match casing {
            Casing::Lower => other.is_ascii_alphanumeric(),
            Casing::Title => false,
            Casing::Upper => other.is_ascii_uppercase() || other.is_ascii_digit(),
        };
        matches!(self.after, [b'.', b'a'..=b'z' | b'0'..=b'9', ..])
            || matches!(self.after, [b'.', b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9', ..])
            || matches!(self.before, [.., other, b'.'] if is_joined(other))
    }

    /// "Oslo/Bergen" is a choice, and no path.
    fn is_path(&self) -> bool {
        let slashes = self.count(b'/');
        let is_rooted =
            matches!(self.before, [b'/' | b'~' | b'.', ..]) || self.before.contains(&b'=');
        slashes > 0 && (is_rooted || self.count(b'.') > 0)
            || slashes > 1 && self.before.contains(&b':')
    }

    /// "db-oslo-0412", but neither "Oslo-based" nor "--region=oslo".
    fn is_slug(&self) -> bool {
        let has_digit = self.before.iter().chain(self.after).any(u8::is_ascii_digit);
        self.is_joined_by(b'-')
            && (has_digit || self.count(b'-') > 1 && !self.before.starts_with(b"--"))
    }

    fn is_joined_by(&self, joint: u8) -> bool {
        matches!(self.before, [.., other, last] if *last == joint && other.is_ascii_alphanumeric())
            || matches!(self.after, [first, other, ..] if *first == joint && other.is_ascii_alphanumeric())
    }

    fn count(&self, byte: u8) -> usize {
        self.before.iter().chain(self.after).filter(|other| **other == byte).count()
    }
}
