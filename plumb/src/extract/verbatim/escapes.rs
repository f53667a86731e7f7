//! A tool's result as its JSON means it.
//!
//! A result may be cut short, sit in prose or hold JSON in a string, so it is not parsed: its
//! escapes are decoded where they stand.

use std::str::Chars;

/// How often JSON may have been put into a string of other JSON.
const MAX_LAYERS: usize = 3;

/// The text with one more layer of escapes undone each time, for as long as that changes it.
pub(super) fn layers(text: &str) -> impl Iterator<Item = String> {
    std::iter::successors(decode(text), |outer| decode(outer)).take(MAX_LAYERS)
}

/// Also puts a space between the numbers of a list, so that 100 and 250 are found in `[100,250]`.
fn decode(text: &str) -> Option<String> {
    let (mut decoded, mut rest) = (String::with_capacity(text.len()), text);
    let (mut is_in_string, mut depth) = (false, 0_usize);
    while let Some(at) = rest.bytes().position(|byte| b"\"\\,[]".contains(&byte)) {
        let mut after = rest[at + 1..].chars();
        decoded.push_str(&rest[..=at]);
        match rest.as_bytes()[at] {
            b'"' => is_in_string = !is_in_string,
            b'\\' => {
                if let Some((meant, later)) = unescape(after.clone()) {
                    decoded.pop();
                    decoded.push(meant);
                    after = later;
                }
            }
            _ if is_in_string => {}
            b'[' => depth += 1,
            b']' => depth = depth.saturating_sub(1),
            b',' if depth > 0 && after.as_str().starts_with(|c: char| c.is_ascii_digit()) => {
                decoded.push(' ');
            }
            _ => {}
        }
        rest = after.as_str();
    }
    decoded.push_str(rest);
    (decoded != text).then_some(decoded)
}

/// The character that an escape stands for, given what follows its backslash.
fn unescape(mut text: Chars<'_>) -> Option<(char, Chars<'_>)> {
    let meant = match text.next()? {
        itself @ ('"' | '\\' | '/') => itself,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' | 'f' => ' ',
        'u' => {
            let digits = text.as_str();
            let unit = |at: usize| u16::from_str_radix(digits.get(at..at + 4)?, 16).ok();
            let low = unit(6).filter(|_| digits.get(4..6) == Some("\\u"));
            let meant = char::decode_utf16([unit(0)?].into_iter().chain(low)).next()?.ok()?;
            text = digits[meant.len_utf16() * 6 - 2..].chars();
            meant
        }
        _ => return None,
    };
    Some((meant, text))
}
