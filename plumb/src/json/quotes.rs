//! The model's quotes of the user, which a guard asks for beside the answer and takes out again.

use super::answer::Document;
use super::deserializer::Pass;
use super::tree::Json;
use crate::request::{QUOTES_KEY, Quoted};

impl<'t> Document<'t> {
    /// Takes the quotes out, if the pass expects any. A quote that is not text counts for nothing.
    pub(super) fn take_quotes(&mut self, pass: &Pass<'t>) -> Vec<Quoted> {
        let (Json::Object(entries), true) = (self.json, pass.takes_quotes) else {
            return Vec::new();
        };
        let (quotes, others): (Vec<_>, Vec<_>) = entries
            .iter()
            .map(|entry| (entry.key, entry.written))
            .partition(|(key, _)| *key == Some(QUOTES_KEY));
        self.json = Document::from(Json::object(&others, 0, pass)).json;
        let [(_, Json::Object(quotes))] = quotes[..] else { return Vec::new() };
        let quotes = quotes.iter().filter_map(|quote| match quote.written {
            Json::Text(text) if !text.is_empty() => Some((quote.key?.to_owned(), text.to_owned())),
            _ => None,
        });
        quotes.take(MAX_QUOTES).collect()
    }
}

/// Each field looks through all the quotes, so an answer may not bring more than this.
const MAX_QUOTES: usize = 1024;
