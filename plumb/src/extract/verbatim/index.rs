//! Answers many look-ups in one request without reading it again for each.

use std::collections::{HashMap, HashSet};

use super::letters::{Letter, Letters};
use super::{Presence, amounts, spelling};
use crate::Request;
use crate::extract::numbers::Ratio;
use crate::text::{Class, class};

/// Starts are sorted by this many bytes of what follows them.
const WINDOW: usize = 48;

/// Each part is built when it is first needed.
#[derive(Debug, Default)]
pub(super) struct Index {
    amounts: Option<HashSet<Ratio>>,
    words: Option<Words>,
    answers: HashMap<String, Presence>,
}

impl Index {
    pub(super) fn has_amount(&mut self, request: &Request<'_>, amount: Ratio) -> bool {
        let all = || request.turns().flat_map(amounts::amounts).map(|found| found.0).collect();
        self.amounts.get_or_insert_with(all).contains(&amount)
    }

    pub(super) fn find_text(&mut self, request: &Request<'_>, value: &str) -> Presence {
        if let Some(&answer) = self.answers.get(value) {
            return answer;
        }
        let words = self.words.get_or_insert_with(|| Words::new(request));
        let answer = words.find(value).unwrap_or_else(|| super::scan_for_text(request, value));
        self.answers.insert(value.to_owned(), answer);
        answer
    }
}

/// The places where a token may start, in the order of the text that follows them.
#[derive(Debug)]
struct Words {
    /// All turns, parted by blank lines.
    text: String,
    /// Where each turn ends in `text`.
    turn_ends: Vec<usize>,
    caseless: Caseless,
    /// Offsets into the caseless text.
    sorted: Vec<usize>,
}

impl Words {
    fn new(request: &Request<'_>) -> Self {
        let (mut text, mut turn_ends) = (String::new(), Vec::new());
        for turn in request.turns() {
            text.push_str(turn);
            turn_ends.push(text.len());
            text.push_str("\n\n");
        }
        let caseless = Caseless::new(Letters::from(&text, 0));
        let mut sorted: Vec<usize> = caseless.starts.iter().map(|start| start.0).collect();
        sorted.sort_unstable_by_key(|&at| caseless.window(at));
        Self { text, turn_ends, caseless, sorted }
    }

    /// `None` if so many places nearly match that reading the request is quicker.
    fn find(&self, value: &str) -> Option<Presence> {
        let wanted = Caseless::new(Letters::of(value));
        let offsets = wanted.starts.iter().map(|start| start.0);
        let places = offsets.map(|offset| (offset, self.starting_with(wanted.window(offset))));
        let Some((offset, places)) = places.min_by_key(|(_, places)| places.len()) else {
            return Some(Presence::Absent);
        };
        if value.len() > WINDOW && places.len().saturating_mul(value.len()) > self.text.len() {
            return None;
        }
        let found = places.iter().filter_map(|&at| {
            let start = self.caseless.source(at.checked_sub(offset)?)?;
            let turn_end = self.turn_ends[self.turn_ends.partition_point(|&end| end < start)];
            let span = spelling::occurrence_at(&self.text[..turn_end], start, value)?;
            Some(spelling::presence(&self.text[span], value))
        });
        Some(super::strongest(found))
    }

    fn starting_with(&self, prefix: &[u8]) -> &[usize] {
        let rest =
            &self.sorted[self.sorted.partition_point(|&at| self.caseless.window(at) < prefix)..];
        &rest[..rest.partition_point(|&at| self.caseless.window(at).starts_with(prefix))]
    }
}

#[derive(Debug)]
struct Caseless {
    text: String,
    /// The offset here and in the source of each letter that is not inside a word.
    starts: Vec<(usize, usize)>,
}

impl Caseless {
    fn new(letters: impl Iterator<Item = Letter>) -> Self {
        let (mut text, mut starts, mut in_word) = (String::new(), Vec::new(), false);
        for letter in letters {
            let class = class(letter.plain);
            let is_word = matches!(class, Class::Letter | Class::Digit);
            if class != Class::Mark {
                if class != Class::Space && !(is_word && in_word) {
                    starts.push((text.len(), letter.start));
                }
                in_word = is_word;
            }
            text.push(letter.caseless());
        }
        Self { text, starts }
    }

    fn window(&self, at: usize) -> &[u8] {
        &self.text.as_bytes()[at..self.text.len().min(at + WINDOW)]
    }

    fn source(&self, at: usize) -> Option<usize> {
        Some(self.starts[self.starts.binary_search_by_key(&at, |start| start.0).ok()?].1)
    }
}
