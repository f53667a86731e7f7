use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Named figures in the order of scoring, and the cases that were missed.
///
/// It serializes as one flat object of the figures.
#[derive(Debug, Default)]
pub struct Sheet {
    figures: Vec<(String, Value)>,
    misses: Vec<String>,
}

impl Sheet {
    /// Records a count.
    pub fn count(&mut self, name: &str, count: usize) {
        self.figures.push((name.to_owned(), count.into()));
    }

    /// Records `part` of `whole` in percent, to two places. It is null if `whole` is zero.
    pub fn percent(&mut self, name: &str, part: usize, whole: usize) {
        let percent = (10_000.0 * part as f64 / whole as f64).round() / 100.0;
        self.figures.push((name.to_owned(), percent.into()));
    }

    /// Records a missed case, which is kept to one line.
    pub fn miss(&mut self, kind: &str, case: impl Display) {
        self.misses.push(format!("{kind}\t{case}").replace('\n', "\\n").replace('\r', "\\r"));
    }

    /// The figure of this name.
    pub fn figure(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(known, _)| known == name)?.1.as_f64()
    }

    /// Each missed case: its kind, a tab and its description.
    pub fn misses(&self) -> &[String] {
        &self.misses
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.figures.iter().try_for_each(|(name, value)| writeln!(f, "{name:40} {value}"))
    }
}

impl Serialize for Sheet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.figures.iter().map(|(name, value)| (name, value)))
    }
}
