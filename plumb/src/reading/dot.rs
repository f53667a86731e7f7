//! Whether a dot ends its sentence.

use super::class::*;
use super::word::{Link, Word};
use crate::text::Key;

/// What the dot that is the byte `at` does to the words on each side of it.
#[inline]
pub(super) fn link(bytes: &[u8], at: usize) -> Link {
    let (before, after) = (&bytes[..at], &bytes[at + 1..]);
    match (before.last().unwrap_or(&b' '), after) {
        (b'0'..=b'9', [b'0'..=b'9', ..]) => Link::Tight,
        (b'.', _) | (_, [b'.', ..]) => Link::Pause,
        (_, []) => Link::Stop,
        // "Node.js", "ASP.NET"
        (0..=0x7f, [b'a'..=b'z', ..]) | (b'A'..=b'Z', [b'A'..=b'Z', b'A'..=b'Z', ..]) => {
            Link::Tight
        }
        (b' ', [next, ..]) if next.is_ascii_alphanumeric() => Link::Tight,
        _ => link_after_word(before, after),
    }
}

fn link_after_word(before: &[u8], after: &[u8]) -> Link {
    let (earlier, word) = before.split_at(before.len() - letters(before.iter().rev()));
    let is_whole = earlier.last().is_none_or(|byte| byte.is_ascii() && *byte != b'\'');
    let key = if is_whole { short_key(word) } else { 0 };
    let next = after.iter().take(LONGEST).position(|byte| *byte != b' ').unwrap_or_default();
    let is_unsure = match &after[next..] {
        _ if leads_on(key) || word.len() == 1 && earlier.ends_with(b".") => return Link::Space,
        [b'\n'..=b'\r', ..] => false,
        [b',' | b':', ..] => return Link::Space,
        [first, ..] if next == 0 && first.is_ascii_alphanumeric() => true,
        [b'0'..=b'9' | b'#', ..] if counts(key) => return Link::Space,
        // Whoever starts with a capital would start the next sentence with one.
        [b'a'..=b'z', ..] if before.first().is_some_and(u8::is_ascii_uppercase) => true,
        rest => is_shortened(key) || is_beat(earlier, word, rest),
    };
    if is_unsure { Link::Dot } else { Link::Stop }
}

/// No abbreviation is longer.
const LONGEST: usize = 8;

#[inline]
fn letters<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take(2 * LONGEST).take_while(|byte| byte.is_ascii_alphabetic()).count()
}

/// The [`Key`] of a word of ASCII letters, or zero if it is too long for an abbreviation.
#[inline]
fn short_key(word: &[u8]) -> u64 {
    let pack = |key: u64, byte: &u8| key << 8 | u64::from(byte | 0x20);
    if word.len() > LONGEST { 0 } else { word.iter().rfold(0, pack) }
}

macro_rules! is_one_of {
    ($key:expr, $($word:ident)*) => {
        false $(| ($key == const { Key::ascii(stringify!($word)).0 }))*
    };
}

/// Abbreviations that never end a sentence.
fn leads_on(key: u64) -> bool {
    is_one_of!(key, mr mrs dr prof st mt vs incl excl approx appr esp cf eg ie viz bzw)
}

/// Abbreviations that a number follows.
fn counts(key: u64) -> bool {
    is_one_of!(key, no nos nr num ca abt fig vol ver rev ref ext art sec est min max)
}

/// An initial, a word without vowels, or another abbreviation that can end a sentence.
fn is_shortened(key: u64) -> bool {
    let has_vowel = key.to_le_bytes().iter().any(|byte| b"aeiouy".contains(byte));
    key != 0 && (key <= 0xff || !has_vowel)
        || is_one_of!(key, etc inc corp co bros dept div univ assoc govt intl natl ave apt ste al)
        || is_one_of!(key, misc temp prod dev env config admin acct orig prev avg est min max ca)
        || is_one_of!(key, gen col capt sen rep rev gov pres hon sra mme usw evtl inkl ecc)
        || is_one_of!(key, jan feb mar apr jun jul aug sep sept oct nov dec)
        || is_one_of!(key, mon tue tues wed thu thur thurs fri sat sun)
}

/// Whether the dot may be there for emphasis: "Do not. Use. Oslo."
fn is_beat(earlier: &[u8], word: &[u8], rest: &[u8]) -> bool {
    let is_negation = is_one_of!(short_key(word), not never t dont avoid);
    earlier.ends_with(b". ") && !word.is_empty()
        || is_negation && rest.get(letters(rest.iter())) == Some(&b'.')
}

/// Reads each [`Link::Dot`] as a space where a stop would cut off a doubt, and else as a stop.
#[cold]
pub(super) fn settle(text: &str, words: &mut [Word], mention: usize) {
    const DOUBTS: Class =
        AGAINST | WITHOUT | LEAVING | COMPARISON | CONDITION | HEDGE | INQUIRY | FORMER | PAST;
    let (mut has_doubt, mut awaits_verb) = (false, false);
    for at in 0..words.len() {
        if words[at].link == Link::Dot {
            let is_answer = at > 0 && words[at - 1].is(NO);
            // "Oslo etc. won't do".
            let is_subject = at > mention && words[at].is(TENSED);
            let runs_on = (has_doubt && at <= mention && !is_answer || is_subject)
                && !opens_sentence(text, &words[at..], awaits_verb);
            words[at].link = if runs_on { Link::Space } else { Link::Stop };
        }
        let word = &words[at];
        if word.link >= Link::Line {
            (has_doubt, awaits_verb) = (false, false);
        }
        // The language is not settled yet, so any foreign word may be a negation.
        has_doubt |= word.is(DOUBTS) || word.class == 0 && word.languages != 0;
        awaits_verb |= is_one_of!(word.key.0, let make help);
    }
}

/// Whether `words` start as only a sentence does. After "don't let Acme Inc." a verb does not.
fn opens_sentence(text: &str, words: &[Word], awaits_verb: bool) -> bool {
    let mut words = words.iter().skip_while(|word| word.class & !JOINER == FILLER);
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_command = first.is(VERB | WISH)
        && !first.is(NOUN | GERUND | PARTICIPLE | TENSED)
        && (first.is(WISH) || !text[first.span()].ends_with(['s', 'S']))
        && second.link < Link::Dot
        && !awaits_verb;
    is_command
        || first.is(SUBJECT | ASKING)
        || first.is(TENSED) && (second.is(SUBJECT) || first.is(AUXILIARY) && second.is(VERB))
}
