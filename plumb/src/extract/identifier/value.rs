//! Whether a stretch of text is a whole token, or only part of a longer name, path or address.

use std::ops::Range;

use super::{attached_before, groups, is_minus, is_whole_word};
use crate::extract::piece::{Kind, Piece};

/// A value that starts or ends with one of these is not whole if a name touches that end.
const OPEN_ENDS: &[&str] = &["/", "\\", "@", ".", "-", "_", "~", "*", ":"];

pub(crate) fn is_whole_value(text: &str, span: &Range<usize>) -> bool {
    if !is_whole_word(text, span) {
        return false;
    }
    let token = Candidate {
        text,
        span: span.clone(),
        before: Piece::before(text, span.start),
        after: Piece::after(text, span.end),
    };
    !(token.starts_earlier() || token.ends_later() || groups::is_part(text, span))
}

struct Candidate<'a> {
    text: &'a str,
    span: Range<usize>,
    before: Piece<'a>,
    after: Piece<'a>,
}

impl Candidate<'_> {
    fn value(&self) -> &str {
        &self.text[self.span.clone()]
    }

    fn starts_earlier(&self) -> bool {
        if self.before.spaced {
            return false;
        }
        let (first, beyond) = (Piece::after(self.text, self.span.start), self.before.previous());
        if first.is_any(OPEN_ENDS) {
            let is_path = self.before.is_any(&[".", "~", "/", "\\", "*", "}"]);
            return self.before.is_alphanumeric() || (is_path && !self.is_emphasised());
        }
        let follows_word = !beyond.spaced && beyond.is_alphanumeric();
        match self.before.word() {
            "/" if self.text[..self.span.start].ends_with("://") => false,
            "/" | "\\" => !self.stands_alone_between_slashes(),
            // A hidden file or an extension, as in `.cache` and `*.tmp`.
            "." => {
                first.kind == Kind::Letters && (beyond.spaced || beyond.is_any(&["/", "\\", "*"]))
            }
            "'" => follows_word && (self.value().contains('@') || beyond.word() == "o"),
            "%" | "&" | "!" | "#" | "$" => follows_word && self.value().contains('@'),
            ":" => self.value().contains(':') && !beyond.spaced && is_address_group(beyond),
            "-" => first.kind == Kind::Digits && is_minus(self.before),
            _ => false,
        }
    }

    fn ends_later(&self) -> bool {
        if self.after.spaced {
            return false;
        }
        let (last, beyond) = (Piece::before(self.text, self.span.end), self.after.next());
        if last.is_any(OPEN_ENDS) && starts_name(self.after) {
            return !self.is_emphasised();
        }
        let leads_word = !beyond.spaced && beyond.is_alphanumeric();
        match self.after.word() {
            // An escaped space, as in `/data/my\ file`.
            "\\" if self.value().contains('/') && beyond.spaced => beyond.kind != Kind::Edge,
            "/" | "\\" => starts_name(beyond) && !self.stands_alone_between_slashes(),
            "*" => !self.is_emphasised() && (self.has_slash() || is_extension(beyond)),
            ":" => self.value().contains(':') && (leads_word || beyond.is_glued(":")),
            // A query, or what a shell expands.
            "?" | "&" | "#" | "=" | "%" | "~" | "$" | "{" | "[" if self.has_slash() => {
                leads_word || beyond.is_glued("{")
            }
            // "C++" and "C#" are not "C".
            "+" | "#" => last.kind == Kind::Letters && !beyond.is_glued_kind(Kind::Digits),
            _ => false,
        }
    }

    fn has_slash(&self) -> bool {
        self.value().contains(['/', '\\'])
    }

    /// Stars on both sides are Markdown, and no wildcard.
    fn is_emphasised(&self) -> bool {
        self.before.is_glued("*") && self.after.is_glued("*")
    }

    /// A slash makes a path of its two sides, except that the parts of a web address are values by
    /// themselves, and so are two ids of one shape, as in `ORD-122/ORD-123`.
    fn stands_alone_between_slashes(&self) -> bool {
        if self.has_slash() {
            return false;
        }
        let Range { start, end } = self.span;
        let lead = attached_before(self.text, start);
        let width = end - start + 1;
        let earlier = start.checked_sub(width).and_then(|from| self.text.get(from..start - 1));
        let later = self.text.get(end + 1..end + width);
        lead.contains("http://")
            || lead.contains("https://")
            || [earlier, later].into_iter().flatten().any(|other| is_sibling(self.value(), other))
    }
}

/// Whether two ids start with the same letters, and differ only in their digits.
fn is_sibling(id: &str, other: &str) -> bool {
    let is_alike = |(a, b): (u8, u8)| a == b || (a.is_ascii_digit() && b.is_ascii_digit());
    id != other && id.starts_with(char::is_uppercase) && id.bytes().zip(other.bytes()).all(is_alike)
}

/// Whether `piece` goes on with a path, where it could also close a sentence or a quotation.
fn starts_name(piece: Piece<'_>) -> bool {
    let is_closing = |piece: Piece<'_>| {
        piece.spaced || piece.is_any(&["\"", "'", "`", ")", "]", "}", ">", "<", ",", ";", "—", "|"])
    };
    let may_end_sentence = piece.is_any(&[".", "?", "!", ":"]);
    !(is_closing(piece) || may_end_sentence && is_closing(piece.next()))
}

fn is_extension(dot: Piece<'_>) -> bool {
    dot.is_glued(".") && dot.next().is_glued_kind(Kind::Letters)
}

/// Whether `piece` can end a group of an IPv6 or a MAC address, where it could also be a label.
fn is_address_group(piece: Piece<'_>) -> bool {
    let word = piece.word();
    word == ":" || ((1..=4).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_hexdigit()))
}
