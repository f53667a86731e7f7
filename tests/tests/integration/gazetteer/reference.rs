//! A slow and plain matcher, for the alphabet of `properties`: it tries every term at every word.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const INVISIBLE: char = '\u{ad}';

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Number,
    Single,
}

struct Word {
    span: Range<usize>,
    kind: Kind,
    /// What stands between it and the word before.
    gap: String,
}

fn words(text: &str) -> Vec<Word> {
    let (mut words, mut gap) = (Vec::<Word>::new(), String::new());
    for (at, c) in text.char_indices().filter(|(_, c)| *c != INVISIBLE) {
        let kind = match c {
            '上' | '海' | '서' | 'か' | 'が' | '€' | '$' | '&' | '×' => Kind::Single,
            _ if c.is_numeric() => Kind::Number,
            _ if c.is_alphabetic() || is_combining_mark(c) => Kind::Word,
            _ => {
                gap.push(c);
                continue;
            }
        };
        let joins = |last: &&mut Word| {
            let goes_on = kind != Kind::Single && (last.kind == Kind::Word || last.kind == kind);
            gap.is_empty() && (goes_on || is_combining_mark(c))
        };
        let end = at + c.len_utf8();
        match words.last_mut().filter(joins) {
            Some(last) => last.span.end = end,
            None => words.push(Word { span: at..end, kind, gap: std::mem::take(&mut gap) }),
        }
    }
    words
}

fn folded(text: &str, words: &[Word]) -> Vec<String> {
    let fold = |word: &Word| {
        let upper = text[word.span.clone()].to_uppercase();
        let kept = |c: &char| *c != INVISIBLE && !"\u{301}\u{302}\u{308}\u{323}".contains(*c);
        upper.nfkd().filter(kept).collect()
    };
    words.iter().map(fold).collect()
}

/// The punctuation between `words`, with `¶` for a blank line.
fn punctuation(words: &[Word]) -> Vec<char> {
    let mut marks = Vec::new();
    for word in &words[1..] {
        let gap: String = word.gap.nfkd().filter(|c| !" \r".contains(*c)).collect();
        marks.extend(gap.chars().filter(|c| ";!".contains(*c)));
        marks.extend(gap.contains("\n\n").then_some('¶'));
    }
    marks
}

/// What makes two terms the same.
pub fn identity(term: &str) -> Vec<String> {
    folded(term, &words(term))
}

/// The index, the span and the clearness of each term in `text`.
pub fn mentions(
    terms: &[String],
    blocking: &[String],
    text: &str,
) -> Vec<(usize, Range<usize>, bool)> {
    let all = words(text);
    let all_folded = folded(text, &all);
    let mut matches: Vec<(usize, Range<usize>)> = Vec::new();
    for (index, entry) in terms.iter().chain(blocking).enumerate() {
        let (wanted, allowed) = (identity(entry), punctuation(&words(entry)));
        for (first, window) in all_folded.windows(wanted.len()).enumerate() {
            let (here, after) = all[first..].split_at(wanted.len());
            let last = &here[here.len() - 1];
            let is_cut = last.kind == Kind::Number
                && after.first().is_some_and(|next| next.kind == Kind::Word && next.gap.is_empty());
            if window == wanted && !is_cut && punctuation(here).iter().all(|c| allowed.contains(c))
            {
                matches.push((index, here[0].span.start..last.span.end));
            }
        }
    }

    let is_inside =
        |a: &Range<usize>, b: &Range<usize>| a != b && b.start <= a.start && a.end <= b.end;
    let (mut standing, blockers): (Vec<_>, Vec<_>) = matches
        .iter()
        .filter(|(_, span)| !matches.iter().any(|(_, other)| is_inside(span, other)))
        .cloned()
        .partition(|(index, _)| *index < terms.len());
    standing.sort_by_key(|(_, span)| span.start);
    let is_clear = |span: &Range<usize>| {
        blockers.iter().all(|(_, other)| other.end <= span.start || span.end <= other.start)
    };
    standing.into_iter().map(|(index, span)| (index, span.clone(), is_clear(&span))).collect()
}
