//! Reads how many rows a question asks for.
//!
//! A [`Quantity`] finds the counts that a word or a unit marks: "top five", "20 rows". This
//! extractor adds those that only the shape of the sentence marks: "the 3 oldest players".

use plumb::{Amount, Extractor, Found, Number, Quantity};

const COMMANDS: &[&str] =
    &["show", "list", "give", "get", "find", "return", "display", "fetch", "select", "pick"];

/// Words after which a number counts what follows it. After others it is a label: "room 12".
const OPENERS: &[&str] = &["the", "which", "what", "those", "of", "are", "me", "us", "only"];

/// How many words after a count its ranking may stand.
const REACH: usize = 24;

/// An extractor for the `LIMIT` of a query.
#[derive(Clone, Debug)]
pub struct RowLimit {
    marked: Quantity,
}

impl Default for RowLimit {
    fn default() -> Self {
        let marked = Quantity::builder()
            .unit(1, ["row", "result"])
            .introduced_by(["top", "bottom", "first", "last", "limit", "limit to", "limited to"])
            .introduced_by(["limit it to", "limit results to", "limit the results to"])
            .accepting(["at most", "up to", "no more than", "max", "maximum", "maximum of"])
            .blocking(["digits", "letters", "characters", "words", "columns"])
            .blocking(["age limit", "credit limit", "speed limit", "credit", "speed"])
            .build();
        Self { marked: marked.expect("the units and words are valid") }
    }
}

impl Extractor for RowLimit {
    type Code = Amount;

    fn extract(&self, text: &str, found: &mut Found<'_, Amount>) {
        self.marked.extract(text, found);
        for number in self.marked.numbers(text).filter(|number| !number.is_mention()) {
            match number.amount() {
                Some(amount) if !is_count(amount) || !counts_rows(text, &number) => {}
                Some(amount) if !number.is_hedged() => found.mention(number.span(), amount),
                Some(_) => found.unclear(number.span()),
                None => {}
            }
        }
    }
}

/// A year is no count, and "one" is more often a pronoun.
fn is_count(amount: Amount) -> bool {
    let whole = Some(amount.value()).filter(|value| value.is_integer());
    whole.and_then(|value| u32::try_from(value).ok()).is_some_and(|n| matches!(n, 2..1000))
}

fn counts_rows(text: &str, number: &Number) -> bool {
    let span = number.span();
    let mut earlier = text[..span.start].split_whitespace().rev().map(plain);
    let before = earlier.next().unwrap_or_default();
    let second = earlier.next().unwrap_or_default();
    // The span of "3 days" holds the noun.
    let unit = text[span.clone()].split_whitespace().last().filter(|_| number.has_other_unit());
    let later: Vec<String> =
        unit.into_iter().chain(sentence(&text[span.end..])).map(plain).collect();
    let Some(next) = later.first() else { return false };

    let is_ranked = ranks(&later);
    if number.has_other_unit() {
        let is_qualified = later.get(1).is_some_and(|word| opens_clause(word));
        return is_plural(next)
            && (before == "top"
                || (is_ranked && is_qualified && is_any(&before, &["the", "which"])));
    }
    let is_commanded = is_any(&before, COMMANDS)
        || (is_any(&before, &["me", "us", "only", "just", "any"]) && is_any(&second, COMMANDS));
    let is_opened = before.is_empty() || is_commanded || is_any(&before, OPENERS);
    let noun_phrase = later.iter().take(4).take_while(|word| !opens_clause(word));
    let has_noun = noun_phrase.into_iter().any(|word| is_plural(word));
    let may_lead_ranking = number.is_hedged() && is_any(&before, &["or", "to"])
        || is_opened
        || is_any(&before, &["with", "has", "have", "for", "in", "and"]);

    (is_superlative(&second, &before) && has_noun && !is_any(&before, &["most", "least"]))
        || (second == "the" && is_superlative(&second, &before))
        || (may_lead_ranking && (is_superlative("", next) || next == "random"))
        || (has_noun && (is_commanded || (is_opened && is_ranked)))
}

/// The words up to the end of the sentence.
fn sentence(text: &str) -> impl Iterator<Item = &str> {
    let mut has_ended = false;
    text.split_whitespace()
        .take(REACH)
        .take_while(move |word| !std::mem::replace(&mut has_ended, word.ends_with(['.', '?', '!'])))
}

fn ranks(words: &[String]) -> bool {
    words.windows(2).any(|pair| {
        is_superlative(&pair[0], &pair[1])
            || (pair[1] == "by" && is_any(&pair[0], &["ordered", "sorted", "ranked"]))
    })
}

fn is_superlative(before: &str, word: &str) -> bool {
    const NOUNS: &[&str] =
        &["guest", "quest", "test", "interest", "forest", "west", "invest", "harvest", "arrest"];
    let word = word.split('-').next().unwrap_or(word);
    match word {
        "most" | "least" => before != "at",
        "best" | "worst" | "top" | "maximum" | "minimum" => true,
        "latest" | "greatest" | "fastest" | "shortest" | "hottest" | "lightest" | "slowest"
        | "lowest" | "newest" | "fewest" | "smartest" => true,
        _ => word.len() > 5 && word.ends_with("est") && !NOUNS.iter().any(|n| word.ends_with(n)),
    }
}

fn opens_clause(word: &str) -> bool {
    is_any(word, &["with", "that", "which", "who", "whose", "having", "had", "have", "has"])
        || is_any(word, &["in", "on", "of", "and", "or", "is", "was", "when", "where"])
}

fn is_plural(word: &str) -> bool {
    (word.len() > 3 && word.ends_with('s') && !word.ends_with("ss"))
        || is_any(word, &["people", "staff", "faculty", "children", "men", "women", "aircraft"])
}

fn is_any(word: &str, words: &[&str]) -> bool {
    words.contains(&word)
}

fn plain(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}
