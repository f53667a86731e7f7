//! The other matchers, each set up to give Plumb's answers on the benchmark's prompts.

use std::collections::HashMap;
use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use daachorse::{
    CharwiseDoubleArrayAhoCorasick, CharwiseDoubleArrayAhoCorasickBuilder, DoubleArrayAhoCorasick,
    DoubleArrayAhoCorasickBuilder,
};
use plumb::Resolution;
use regex::bytes::{Regex, RegexBuilder};

/// What is done to a text, and to the terms, before the search.
#[derive(Clone, Copy, PartialEq)]
pub enum Preparation {
    AsciiCase,
    /// Lower case for ASCII, Latin-1 and Russian only, which is far quicker than `to_lowercase`.
    EuropeanCase,
    /// ASCII lower case, with each run of spaces, hyphens, underscores and slashes as one space.
    CaseAndSeparators,
    /// For Chinese, which has neither case nor word boundaries.
    Nothing,
}

impl Preparation {
    pub fn apply<'a>(self, text: &'a str, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let bytes = text.as_bytes();
        buffer.clear();
        match self {
            Self::Nothing => return bytes,
            Self::AsciiCase => buffer.extend(bytes.iter().map(u8::to_ascii_lowercase)),
            Self::EuropeanCase => {
                let padded = |at: usize| bytes.get(at).copied().unwrap_or(0);
                let inner = bytes.iter().zip(&bytes[1..]).zip(&bytes[2..]);
                buffer.push(lower(0, bytes[0], padded(1)));
                buffer.extend(inner.map(|((before, byte), after)| lower(*before, *byte, *after)));
                buffer.push(lower(bytes[bytes.len() - 2], bytes[bytes.len() - 1], 0));
            }
            Self::CaseAndSeparators => {
                buffer.extend(bytes.iter().map(|byte| {
                    let separates = (*byte <= b' ') | (*byte | 2 == b'/') | (*byte == b'_');
                    if separates { b' ' } else { byte.to_ascii_lowercase() }
                }));
                let pairs = buffer.iter().zip(&buffer[1..]);
                if pairs.fold(false, |run, (a, b)| run | (*a == b' ') & (*b == b' ')) {
                    buffer.dedup_by(|a, b| *a == b' ' && *b == b' ');
                }
            }
        }
        buffer
    }

    fn terms(self, terms: &[String]) -> Vec<Vec<u8>> {
        terms.iter().map(|term| self.apply(term, &mut Vec::new()).to_vec()).collect()
    }
}

/// Lowers one byte of UTF-8 without a branch, so that the loop around it vectorises.
fn lower(before: u8, byte: u8, after: u8) -> u8 {
    let within = |byte: u8, first: u8, count: u8| byte.wrapping_sub(first) < count;
    let moves_up = within(byte, b'A', 26)
        | (before == 0xc3) & within(byte, 0x80, 31)
        | (before == 0xd0) & within(byte, 0x90, 16);
    let moves_down = (before == 0xd0) & within(byte, 0xa0, 16);
    let changes_lead = (byte == 0xd0) & within(after, 0xa0, 16);
    byte.wrapping_add(u8::from(moves_up) << 5).wrapping_sub(u8::from(moves_down) << 5)
        | u8::from(changes_lead)
}

enum Engine {
    Aho(AhoCorasick),
    Daac(DoubleArrayAhoCorasick<u32>),
    DaacChars(CharwiseDoubleArrayAhoCorasick<u32>),
    Regex(Regex, HashMap<String, usize>),
}

pub struct Peer {
    pub name: &'static str,
    /// `None` if the engine ignores case by itself.
    pub preparation: Option<Preparation>,
    engine: Engine,
}

pub fn aho_corasick() -> aho_corasick::AhoCorasickBuilder {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(aho_corasick::MatchKind::LeftmostLongest);
    builder
}

pub fn daachorse() -> DoubleArrayAhoCorasickBuilder {
    DoubleArrayAhoCorasickBuilder::new().match_kind(daachorse::MatchKind::LeftmostLongest)
}

/// Every peer in each of its promising set-ups. `sample` is typical text, to tune for.
pub fn all(terms: &[String], preparation: Preparation, sample: &str) -> Vec<Peer> {
    let prepared = preparation.terms(terms);
    let sample = preparation.apply(sample, &mut Vec::new()).to_vec();
    let dfa = |ignore_case| {
        let mut builder = aho_corasick();
        builder.kind(Some(AhoCorasickKind::DFA)).ascii_case_insensitive(ignore_case);
        Engine::Aho(builder.build(&prepared).unwrap())
    };
    let daac = |prefilter| {
        Engine::Daac(
            daachorse().use_prefilter(prefilter).corpus([&sample]).build(&prepared).unwrap(),
        )
    };
    let after = |name, engine| Peer { name, preparation: Some(preparation), engine };
    let alone = |name, engine| Peer { name, preparation: None, engine };

    let mut peers = vec![
        after("aho-corasick", dfa(false)),
        after("daachorse", daac(true)),
        after("daachorse", daac(false)),
    ];
    match preparation {
        Preparation::AsciiCase => peers.push(alone("aho-corasick", dfa(true))),
        Preparation::Nothing => {
            let builder = CharwiseDoubleArrayAhoCorasickBuilder::new();
            let engine = builder.match_kind(daachorse::MatchKind::LeftmostLongest).build(terms);
            peers.push(after("daachorse", Engine::DaacChars(engine.unwrap())));
        }
        _ => {}
    }
    // Past this size a regex takes longer to build and to warm up than the whole benchmark.
    if terms.len() <= 10_000 && preparation != Preparation::CaseAndSeparators {
        peers.push(alone("regex", regex(terms, preparation == Preparation::AsciiCase)));
    }
    peers
}

fn regex(terms: &[String], is_ascii: bool) -> Engine {
    let mut longest_first: Vec<String> = terms.iter().map(|term| regex::escape(term)).collect();
    longest_first.sort_by_key(|term| std::cmp::Reverse(term.len()));
    let any = longest_first.join("|");
    // A Unicode word boundary would take the regex off its fast engine.
    let pattern = if is_ascii { format!(r"(?i-u)\b(?:{any})\b") } else { format!("(?i){any}") };
    let regex = RegexBuilder::new(&pattern).size_limit(1 << 30).dfa_size_limit(1 << 30).build();
    Engine::Regex(regex.unwrap(), terms.iter().map(|term| term.to_lowercase()).zip(0..).collect())
}

impl Peer {
    pub fn prepare<'a>(&self, text: &'a str, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        self.preparation.unwrap_or(Preparation::Nothing).apply(text, buffer)
    }

    /// The index of the one term in `text`, which is `prepared` for this peer.
    pub fn resolve(&self, text: &str, prepared: &[u8]) -> Resolution<usize> {
        let mut resolution = Resolution::Unresolved;
        let mut hit = |span: Range<usize>, term: usize| {
            if is_whole_word(prepared, span) {
                resolution = match resolution {
                    Resolution::Unresolved => Resolution::Resolved(term),
                    Resolution::Resolved(known) if known == term => resolution,
                    _ => Resolution::Ambiguous,
                };
            }
        };
        match &self.engine {
            Engine::Aho(engine) => {
                engine.find_iter(prepared).for_each(|it| hit(it.range(), it.pattern().as_usize()));
            }
            Engine::Daac(engine) => engine
                .leftmost_find_iter(prepared)
                .for_each(|it| hit(it.start()..it.end(), it.value() as usize)),
            Engine::DaacChars(engine) => engine
                .leftmost_find_iter(text)
                .for_each(|it| hit(it.start()..it.end(), it.value() as usize)),
            Engine::Regex(engine, terms) => engine
                .find_iter(prepared)
                .for_each(|it| hit(it.range(), terms[&text[it.range()].to_lowercase()])),
        }
        resolution
    }
}

/// A Chinese term needs no boundary.
fn is_whole_word(text: &[u8], span: Range<usize>) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    text[span.start] >= 0xe0
        || !text[..span.start].last().is_some_and(is_letter)
            && !text.get(span.end).is_some_and(is_letter)
}
