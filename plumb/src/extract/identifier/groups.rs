//! A number that is written in groups, as a phone number, a postcode or an IBAN is. Its groups may
//! be joined, and a part of it is not a value by itself.

use std::ops::Range;

/// The longest group, but for one with hyphens in it.
const MAX_GROUP: usize = 8;
/// How far a number reaches on each side of one of its groups, in bytes.
const REACH: usize = 48;
/// Fewer characters than this are more likely two numbers than one.
const MIN_JOINED: usize = 5;
/// Likewise for a phone number, and for digits that only hyphens part.
const MIN_PHONE: usize = 7;

/// Groups in a row.
#[derive(Clone)]
struct Run<'a> {
    span: Range<usize>,
    groups: usize,
    first: &'a str,
    last: &'a str,
    /// How many groups of four characters it starts with.
    fours: usize,
}

/// Each grouped number of the text, in capitals and with nothing between its groups.
pub(crate) fn joined(text: &str) -> impl Iterator<Item = String> {
    runs(text).filter_map(|run| {
        let plus = usize::from(text[..run.span.start].ends_with('+'));
        let written = &text[run.span.start - plus..run.span.end];
        let joined = written.chars().filter(|c| !matches!(c, ' ' | '\u{a0}' | '-' | '(' | ')'));
        let joined: String = joined.map(|c| c.to_ascii_uppercase()).collect();
        let least = if run.groups > 1 { MIN_JOINED } else { MIN_PHONE };
        (joined.len() >= least && joined.len() < written.len()).then_some(joined)
    })
}

/// Whether `span` has only some of the groups of a number. A single group is a value by itself,
/// as in "orders 101 102", unless the number is plainly a phone's, a card's or an account's.
pub(crate) fn is_part(text: &str, span: &Range<usize>) -> bool {
    let is_beside_group =
        matches!(text.as_bytes()[span.end..], [b' ', b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', ..])
            || matches!(
                text.as_bytes()[..span.start],
                [.., b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b')', b' ']
            );
    if !is_beside_group {
        return false;
    }
    let start = text.floor_char_boundary(span.start.saturating_sub(REACH));
    let near = &text[start..text.ceil_char_boundary(span.end + REACH)];
    let own = span.start + usize::from(text[span.start..].starts_with(['+', '('])) - start
        ..span.end - start;
    let around = runs(near).find(|run| run.span.start <= own.start && own.end <= run.span.end);
    around.filter(|run| run.span != own).is_some_and(|run| {
        let digits = near[run.span.clone()].bytes().filter(u8::is_ascii_digit).count();
        let is_dialled = run.first.starts_with('0') || near[..run.span.start].ends_with('+');
        let is_phone = is_dialled && digits >= MIN_PHONE && !run.first.contains('-');
        run.groups > 1 && (near[own].contains(' ') || is_phone || run.fours >= 3)
    })
}

fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    let mut words = words(text).peekable();
    std::iter::from_fn(move || {
        let (span, first) = words.find(|(_, word)| is_group(word) && has_digit(word))?;
        let mut run =
            Run { span, groups: 1, first, last: first, fours: usize::from(first.len() == 4) };
        while let Some((span, word)) = words.next_if(|(span, word)| {
            matches!(&text[run.span.end..span.start], " " | ") " | " (" | "\u{a0}")
                && run.takes(word)
        }) {
            run.fours += usize::from(run.fours == run.groups && word.len() == 4);
            (run.span.end, run.groups, run.last) = (span.end, run.groups + 1, word);
        }
        Some(run)
    })
}

impl Run<'_> {
    fn takes(&self, next: &str) -> bool {
        let is_mixed = |group: &str| has_digit(group) && !is_digits(group) && group.len() <= 4;
        // A shorter group after groups of four is the last one.
        let has_ended = self.fours >= 3 && self.fours < self.groups;
        let fits = match (is_digits(self.last) && is_digits(next), has_digit(next)) {
            (true, _) => true,
            (false, true) => {
                next.len() <= 4 && (self.last.len() == 4 || is_mixed(self.last) && is_mixed(next))
            }
            // The letters of a Dutch postcode, or the bank's in an IBAN.
            (false, false) => {
                let is_bank = is_mixed(self.first) && next.len() == 4;
                let is_postcode = next.len() == 2 && next.bytes().all(|it| it.is_ascii_uppercase());
                self.groups == 1 && self.first.len() == 4 && (is_bank || is_postcode)
            }
        };
        is_group(next) && fits && !has_ended
    }
}

/// The runs of letters and digits, with any marks that join two of them.
fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let is_inner = move |at: usize| match bytes[at..] {
        [b'-' | b'.' | b',' | b':' | b'/' | b'_' | b'@', next, ..] => next.is_ascii_alphanumeric(),
        [byte, ..] => byte.is_ascii_alphanumeric(),
        [] => false,
    };
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(u8::is_ascii_alphanumeric)?;
        at = (start..).find(|at| !is_inner(*at))?;
        Some((start..at, &text[start..at]))
    })
}

fn is_group(word: &str) -> bool {
    let is_plain = word.len() <= MAX_GROUP && word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_plain || (is_digits(word) && word.contains('-'))
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}
