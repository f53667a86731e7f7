//! `pattern`.

use std::sync::OnceLock;

use regex::Regex;

use crate::engine::field::{TextField, Textual};
use crate::engine::run::{Label, Run};

pub fn pattern<F: TextField<D>, D>(run: &mut Run<'_>, label: &Label, field: &F, regex: &Regex) {
    field.values(run, |run, value| {
        if !value.with_text(|text| regex.is_match(text)) {
            run.violation(label, "does not match the pattern");
        }
    });
}

/// A pattern in an attribute, which is compiled on first use.
#[derive(Debug)]
pub struct LiteralPattern {
    source: &'static str,
    regex: OnceLock<Option<Regex>>,
}

impl LiteralPattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, regex: OnceLock::new() }
    }

    /// The derive has checked the syntax, but only compiling shows that a pattern is too large.
    pub fn regex(&self, run: &mut Run<'_>, label: &Label) -> Option<&Regex> {
        let regex = self.regex.get_or_init(|| Regex::new(self.source).ok()).as_ref();
        if regex.is_none() {
            run.fault(label, "its pattern is too large to compile");
        }
        regex
    }
}
