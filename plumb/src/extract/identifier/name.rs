//! A term inside an address or an identifier is no mention.

use std::ops::Range;

use arrayvec::ArrayVec;

/// How many characters are looked at on each side of a term.
const REACH: usize = 64;
/// What an address or an identifier has beside letters and digits.
const JOINTS: &[u8] = b"@#_-./\\:~%+=?&";

/// Whether `span` lies in a URL, an email address, a path, a file name, a tag or an identifier.
#[inline]
pub(crate) fn is_name_in_identifier(text: &str, span: &Range<usize>) -> bool {
    let bytes = text.as_bytes();
    let is_apart = matches!(bytes[..span.start], [] | [.., b' '])
        && matches!(bytes[span.end..], [] | [b' ', ..] | [b'!'..=b'/'] | [b'!'..=b'/', b' ', ..]);
    !is_apart && Attached::to(text, span).is_identifier(&text[span.clone()])
}

/// What is attached to each side of a term, as ASCII.
struct Attached {
    before: ArrayVec<u8, REACH>,
    after: ArrayVec<u8, REACH>,
}

impl Attached {
    fn to(text: &str, span: &Range<usize>) -> Self {
        fn run(chars: impl Iterator<Item = char>) -> ArrayVec<u8, REACH> {
            // Full-width forms lie at a fixed distance from ASCII.
            let narrow = |c| {
                u8::try_from(if ('！'..='～').contains(&c) {
                    c as u32 - 0xfee0
                } else {
                    c as u32
                })
                .ok()
            };
            let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || JOINTS.contains(byte);
            chars.map_while(narrow).take_while(is_part).take(REACH).collect()
        }
        let mut before = run(text[..span.start].chars().rev());
        before.reverse();
        let mut after = run(text[span.end..].chars());
        after
            .truncate(after.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1));
        Self { before, after }
    }

    fn is_identifier(&self, term: &str) -> bool {
        self.count(b'@') + self.count(b'\\') > 0
            || self.before.ends_with(b"#")
            || self.is_joined_by(b'_')
            || self.is_dotted(term)
            || self.is_path()
            || self.is_slug()
    }

    /// People leave out the space after a sentence, so "in Oslo.Thanks" is no host name.
    fn is_dotted(&self, term: &str) -> bool {
        let is_capitalised =
            term.starts_with(char::is_uppercase) && term.contains(char::is_lowercase);
        let is_before_sentence =
            matches!(self.after[..], [b'.', b'A'..=b'Z'] | [b'.', b'A'..=b'Z', b'a'..=b'z', ..]);
        (self.after.starts_with(b".")
            && self.after[1].is_ascii_alphanumeric()
            && !is_before_sentence)
            || (matches!(self.before[..], [.., other, b'.'] if other.is_ascii_alphanumeric())
                && !is_capitalised)
    }

    /// "Oslo/Bergen" is a choice, and no path.
    fn is_path(&self) -> bool {
        let slashes = self.count(b'/');
        let is_rooted =
            matches!(self.before[..], [b'/' | b'~' | b'.', ..]) || self.before.contains(&b'=');
        (slashes > 0 && (is_rooted || self.count(b'.') > 0))
            || (slashes > 1 && self.before.contains(&b':'))
    }

    /// "db-oslo-0412", but neither "Oslo-based" nor "--region=oslo".
    fn is_slug(&self) -> bool {
        let has_digit = self.before.iter().chain(&self.after).any(u8::is_ascii_digit);
        self.is_joined_by(b'-')
            && (has_digit || (self.count(b'-') > 1 && !self.before.starts_with(b"--")))
    }

    fn is_joined_by(&self, joint: u8) -> bool {
        matches!(self.before[..], [.., other, last] if last == joint && other.is_ascii_alphanumeric())
            || matches!(self.after[..], [first, other, ..] if first == joint && other.is_ascii_alphanumeric())
    }

    fn count(&self, byte: u8) -> usize {
        self.before.iter().chain(&self.after).filter(|other| **other == byte).count()
    }
}
