//! Whether a dot ends its sentence.

use super::class::*;
use super::word::{Link, Word};
use crate::text::{Key, last_word};

macro_rules! is_one_of {
    ($key:expr, $($word:ident)*) => {
        $($key == const { Key::ascii(stringify!($word)).0 })||*
    };
}

/// What the dot that is the byte `at` does to the words on each side of it.
#[inline(always)]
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

#[inline(never)]
fn link_after_word(before: &[u8], after: &[u8]) -> Link {
    let (length, Key(key)) = last_word(before);
    let earlier = &before[..before.len() - length];
    let kind = match earlier {
        // "e.g.", "a.m."
        [.., b'.'] if length == 1 => Some(Abbreviation::Leading),
        [.., b'\'' | 0x80..] => None,
        // "200 ms." is no title.
        [.., b'0'..=b'9'] | [.., b'0'..=b'9', b' '] if is_one_of!(key, ms) => {
            Some(Abbreviation::Closing)
        }
        _ => abbreviation(key),
    };
    // Most dots stand between a whole word and a capital.
    if let (None, [b' ', b'A'..=b'Z', ..], [.., b'a'..=b'z', b' ']) = (kind, after, earlier)
        && length > 0
        && !is_negation(key)
    {
        return Link::Stop;
    }
    let rest = match after {
        [b' ', rest @ ..] if rest.first() != Some(&b' ') => rest,
        _ => &after[after.iter().take(LONGEST).take_while(|byte| **byte == b' ').count()..],
    };
    let is_unsure = match (kind, rest) {
        (Some(Abbreviation::Leading), _) | (Some(_), [b',' | b':' | b')', ..]) => {
            return Link::Space;
        }
        (_, [b'0'..=b'9' | b'#', ..]) if counts(key) => return Link::Space,
        (_, [b'\n'..=b'\r', ..]) => false,
        (Some(_), _) => true,
        (_, [first, ..]) if rest.len() == after.len() => first.is_ascii_alphanumeric(),
        // Whoever starts with a capital would start the next sentence with one.
        (_, [b'a'..=b'z', ..]) if before.first().is_some_and(u8::is_ascii_uppercase) => true,
        // An initial of two bytes: "É. Zola".
        _ if length == 0 => matches!(before, [.., b' ', 0xc2..=0xdf, _]),
        _ => is_beat(earlier, key, rest),
    };
    if is_unsure { Link::Dot } else { Link::Stop }
}

/// How many letters or spaces are looked at after a dot.
const LONGEST: usize = 8;

#[derive(Clone, Copy)]
enum Abbreviation {
    /// It never ends a sentence.
    Leading,
    /// It can end one, as can an initial or any word without vowels.
    Closing,
}

#[inline]
fn abbreviation(key: u64) -> Option<Abbreviation> {
    const VOWELS: u32 = 1 << 1 | 1 << 5 | 1 << 9 | 1 << 15 | 1 << 21 | 1 << 25;
    if is_one_of!(key, mr mrs ms dr prof st mt vs incl excl exc approx appr esp cf eg ie viz bzw) {
        return Some(Abbreviation::Leading);
    }
    let has_vowel = || key.to_le_bytes().iter().any(|letter| VOWELS >> (letter & 31) & 1 != 0);
    let is_closing = is_one_of!(key, etc inc corp co bros dept div univ assoc govt intl natl ave)
        || is_one_of!(key, misc temp prod dev env config admin acct orig prev avg est min max ca)
        || is_one_of!(key, gen col capt sen rep rev gov pres hon sra mme usw evtl inkl ecc)
        || is_one_of!(key, jan feb mar apr jun jul aug sep sept oct nov dec apt ste al ex)
        || is_one_of!(key, mon tue tues wed thu thur thurs fri sat sun)
        // Only ASCII vowels are known.
        || key != 0 && key.to_le_bytes().is_ascii() && (key <= 0xff || !has_vowel());
    is_closing.then_some(Abbreviation::Closing)
}

/// Abbreviations that a number follows.
fn counts(key: u64) -> bool {
    is_one_of!(key, no nos nr num ca abt fig vol ver rev ref ext art sec est min max)
}

fn is_negation(key: u64) -> bool {
    is_one_of!(key, not never t dont avoid)
}

/// Whether the dot may be there for emphasis: "Do not. Use. Oslo."
fn is_beat(earlier: &[u8], word: u64, rest: &[u8]) -> bool {
    earlier.ends_with(b". ")
        || is_negation(word)
            && rest.iter().take(2 * LONGEST).find(|byte| !byte.is_ascii_alphabetic()) == Some(&b'.')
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
            // "Don't put the misc. log in Oslo".
            let is_noun = at > 0
                && words[at - 1].length as usize <= size_of::<Key>()
                && abbreviation(words[at - 1].key.0).is_some()
                && text.starts_with(char::is_uppercase)
                && text[words[at].start..].starts_with(char::is_lowercase);
            let runs_on = (has_doubt && at <= mention && !is_answer || is_subject)
                && !opens_sentence(text, &words[at..], awaits_verb || is_noun);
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
fn opens_sentence(text: &str, words: &[Word], is_verb_expected: bool) -> bool {
    let mut words = words.iter().skip_while(|word| word.class & !JOINER == FILLER);
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_command = first.is(VERB | WISH)
        && !first.is(NOUN | GERUND | PARTICIPLE | TENSED)
        && (first.is(WISH) || !text[first.span()].ends_with(['s', 'S']))
        && second.link < Link::Dot
        && !is_verb_expected;
    is_command
        || first.is(SUBJECT | ASKING)
        || first.is(TENSED) && (second.is(SUBJECT) || first.is(AUXILIARY) && second.is(VERB))
}
