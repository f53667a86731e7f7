//! Finds an address or an id that is typed in another spelling than its type prints.

use std::collections::HashSet;
use std::ptr::fn_addr_eq;

use super::Messages;

/// Parses text as some type, and prints the result.
pub type Canonical = fn(&str) -> Option<String>;

/// For each type that has been looked for, all of its values that the messages hold.
#[derive(Debug, Default)]
pub(super) struct ParsedSearch(Vec<(Canonical, HashSet<String>)>);

impl ParsedSearch {
    pub(super) fn find<'a>(
        &mut self,
        messages: impl Messages<'a>,
        value: &str,
        canonical: Canonical,
    ) -> bool {
        if let Some((_, values)) = self.0.iter().find(|(known, _)| fn_addr_eq(*known, canonical)) {
            return values.contains(value);
        }
        let values: HashSet<String> = messages.flat_map(candidates).filter_map(canonical).collect();
        let is_found = values.contains(value);
        self.0.push((canonical, values));
        is_found
    }
}

/// Each run without spaces or quotation marks, less the punctuation around it.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| c.is_whitespace() || "\"`<>“”«»".contains(c));
    runs.map(|run| {
        run.trim_start_matches(['(', '[', '{', '\'', '‘'])
            .trim_end_matches([')', ']', '}', '\'', '’', '.', ',', ';', '!', '?', '。'])
    })
}
