//! What a vocabulary's terms are, where that changes how they are read.

use super::Lexicon;
use super::class::*;
use super::table::Table;
use crate::text::tokens;

/// A vocabulary with more terms than this is a catalogue of things.
const MOST_TERMS: usize = 1024;
/// Any vocabulary of currencies is likely to have one of these.
const CURRENCIES: [&str; 7] = ["€", "£", "¥", "USD", "EUR", "euro", "euros"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theme {
    Things,
    /// A command's verb is a mention: "cancel my order".
    Actions,
    /// A term that only describes a noun is doubtful: "the Euro pillow".
    Currencies,
}

impl Theme {
    /// The theme of `terms`, whose codes are `codes`.
    pub(crate) fn of<'a, V: PartialEq>(terms: impl Iterator<Item = &'a str>, codes: &[V]) -> Self {
        if codes.len() > MOST_TERMS {
            return Self::Things;
        }
        let table = Lexicon::standard().table();
        let mut actions = Vec::new();
        for (term, code) in terms.zip(codes) {
            if CURRENCIES.iter().any(|currency| currency.eq_ignore_ascii_case(term)) {
                return Self::Currencies;
            }
            if is_action(term, table) && !actions.contains(&code) {
                actions.push(code);
            }
        }
        let distinct = (0..codes.len()).filter(|at| !codes[..*at].contains(&codes[*at]));
        // A quarter of the codes, or a third if one verb must show it alone.
        let most = if actions.len() == 1 { 3 } else { actions.len() * 4 };
        if most > 0 && distinct.take(most + 1).count() <= most {
            Self::Actions
        } else {
            Self::Things
        }
    }
}

/// Whether `term` starts with a verb that seldom names a thing.
fn is_action(term: &str, table: &Table) -> bool {
    let Some(first) = tokens(term).next() else { return false };
    let word = term[first.span()].to_ascii_lowercase();
    let is_verb = |word: &str| {
        let class = table.phrase(word).class;
        class & VERB != 0 && class & (PARTICIPLE | GERUND | GRAMMAR) == 0
    };
    let mut stems = ["", "re", "un", "de"].iter().filter_map(|prefix| word.strip_prefix(prefix));
    let is_plural = word.ends_with('s') && !word.ends_with("ss");
    (stems.any(is_verb) || word.len() > 6 && word.ends_with("ize"))
        && !is_plural
        && !names_thing(&word)
}

fn names_thing(verb: &str) -> bool {
    let lines = include_str!("words/en-things.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(|line| line.split(", ")).any(|thing| thing == verb)
}
