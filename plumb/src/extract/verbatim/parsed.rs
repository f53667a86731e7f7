//! Finds an address or an id that is typed in another spelling than its type prints.

use super::corpus::Holders;

/// Parses text as some type, and prints the result.
pub type Canonical = fn(&str) -> Option<String>;

/// Every value of one type that the texts hold, with the indexes of those texts.
pub(super) fn values<'a>(
    texts: impl Iterator<Item = (usize, &'a str)>,
    canonical: Canonical,
) -> Holders {
    Holders::new(texts, |text| candidates(text).filter_map(canonical))
}

/// Each run without spaces or quotation marks, less the punctuation around it.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| c.is_whitespace() || "\"`<>“”«»".contains(c));
    runs.map(|run| {
        run.trim_start_matches(['(', '[', '{', '\'', '‘'])
            .trim_end_matches([')', ']', '}', '\'', '’', '.', ',', ';', '!', '?', '。'])
    })
}
