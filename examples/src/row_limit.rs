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
        let mut numbers = self
            .marked
            .numbers(text)
            .filter_map(|number| {
                let is_ranked =
                    || number.amount().is_some_and(is_count) && counts_rows(text, &number);
                let span = number.mention().or_else(|| is_ranked().then(|| number.span()))?;
                Some((span, number))
            })
            .peekable();
        while let Some((span, number)) = numbers.next() {
            let next = numbers.peek().map_or(text.len(), |(next, _)| next.start.max(span.end));
            let description = description(&text[span.end..next]);
            let span = span.start..span.end + description.len();
            // "The top 3 products in each category" are more than three rows.
            let is_per_group =
                description.split_whitespace().take(4).any(|word| plain(word) == "each");
            match number.amount().filter(|_| !number.is_hedged() && !is_per_group) {
                Some(amount) => found.asked(span, amount),
                None => found.unclear(span),
            }
        }
    }
}

/// The words after a count that say which rows are meant. They go inside the mention, so that
/// Plumb does not read "top 5 products that never sold" as speaking against the 5.
fn description(text: &str) -> &str {
    const FILTERS: &[&str] =
        &["excluding", "including", "inclusive", "except", "ordered", "sorted"];
    let (mut end, mut in_clause, mut has_paused) = (0, false, text.starts_with(','));
    let mut words = text.split_inclusive([' ', '\n']).take(2 * REACH).peekable();
    while let Some(written) = words.next() {
        let word = plain(written);
        let filters = is_any(&word, FILTERS)
            || (word == "not" && words.peek().is_some_and(|next| plain(next) == "including"));
        let is_remark = is_any(&word, &["but", "instead", "rather", "actually", "no", "wait"])
            || is_any(&word, &["or", "is", "are", "was", "were", "would", "isn't", "not", "if"]);
        let ends_sentence = written.trim_end().ends_with(['.', '?', '!', ';', ':', '—']);
        if word.is_empty() && !ends_sentence {
            end += written.len();
            continue;
        }
        if word.is_empty()
            || (!filters && (has_paused || (is_remark && (!in_clause || word == "but"))))
        {
            break;
        }
        in_clause |= filters || is_any(&word, &["that", "which", "who", "whose", "with", "where"]);
        has_paused = written.trim_end().ends_with(',');
        end += written.len();
        if ends_sentence {
            break;
        }
    }
    text[..end].trim_end_matches(|c: char| !c.is_alphanumeric())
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
    let is_definite = is_any(&before, &["the", "which"]);
    let is_qualified = later.get(1).is_some_and(|word| {
        is_any(word, &["with", "that", "which", "who", "having", "had", "have"])
    });
    if number.has_other_unit() {
        return is_plural(next) && (before == "top" || (is_ranked && is_qualified && is_definite));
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
        || (is_ranked && is_qualified && is_definite)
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
