//! Reasons to leave a field alone, though the request seems to name another value.

use super::Check;
use crate::extract::verbatim::{self, Sought};
use crate::reading::{self, Conclusion, Heard};
use crate::report::Value;
use crate::{Extractor, Request};

#[derive(Clone, Copy)]
pub(super) enum Caution {
    EarlierTurn,
    Shared,
    Written,
    Unconfirmed,
}

impl Caution {
    pub(super) fn wording(self) -> &'static str {
        match self {
            Self::EarlierTurn => "differs from what an earlier turn names",
            Self::Shared => {
                "differs from what the request names, which may be meant for another field"
            }
            Self::Written => "the request names another value, but has this one written in it too",
            Self::Unconfirmed => {
                "differs from what the request names, but the model's quote does not confirm it"
            }
        }
    }
}

impl<E: Extractor + ?Sized> Check<'_, '_, E> {
    pub(super) fn caution(
        &self,
        request: &Request<'_>,
        value: Option<Value>,
        code: &E::Code,
    ) -> Option<Caution> {
        if value.iter().flat_map(spellings).any(|value| self.is_written_apart(request, &value)) {
            Some(Caution::Written)
        } else if self.quote.is_some_and(|quote| !self.asks_for(quote, code)) {
            Some(Caution::Unconfirmed)
        } else {
            None
        }
    }

    /// Whether the user wrote the field's value, and the extractor does not know it.
    fn is_written_apart(&self, request: &Request<'_>, value: &str) -> bool {
        let sought = Sought::Text(value);
        let is_apart =
            |turn| without(turn, sought).is_some_and(|rest| self.names_the_same(turn, &rest));
        request.turns().any(is_apart) && self.hear(value).is_empty()
    }

    /// The 4 of "4 TB" is part of a mention: without it, the text names less.
    fn names_the_same(&self, text: &str, rest: &str) -> bool {
        let (table, left) = (self.extractor.table(), self.hear(rest));
        let is_left = |code| left.iter().any(|naming| naming.code(table) == Some(code));
        self.hear(text).iter().filter_map(|naming| naming.code(table)).all(is_left)
    }

    fn asks_for(&self, text: &str, code: &E::Code) -> bool {
        match reading::conclude(&self.hear(text), 0) {
            Conclusion::One(naming) => naming.code(self.extractor.table()) == Some(code),
            Conclusion::Nothing | Conclusion::Doubtful(..) => false,
        }
    }

    fn hear(&self, text: &str) -> Heard {
        let mut heard = Heard::new();
        reading::read(self.extractor, text, &[self.cues], &mut heard);
        heard
    }
}

/// The text with a gap wherever `sought` is written, if it is.
fn without(text: &str, sought: Sought<'_>) -> Option<String> {
    let (mut rest, mut end) = (String::new(), 0);
    for occurrence in verbatim::occurrences(text, sought) {
        rest.push_str(text.get(end..occurrence.start).unwrap_or_default());
        rest.push('…');
        end = occurrence.end.max(end);
    }
    (end > 0).then(|| rest + &text[end..])
}

/// The ways in which a user may write a value, which for an enum or a newtype is known only by its
/// `Debug` form: `EuNorth1` is `eu-north-1` too, and `Sku("a-1")` is `a-1`.
fn spellings(value: &Value) -> Vec<String> {
    let shown = value.as_str();
    if let Value::Composite(_) = value {
        let inner = shown.split_once('(').and_then(|(_, inner)| inner.strip_suffix(')'));
        return inner.map(|inner| inner.trim_matches('"').to_owned()).into_iter().collect();
    }
    let mut spellings = vec![shown.to_owned()];
    if shown.starts_with(char::is_uppercase) && shown.chars().all(char::is_alphanumeric) {
        let starts_word = |(before, c): (char, char)| {
            c.is_uppercase() && !before.is_uppercase() || c.is_numeric() && !before.is_numeric()
        };
        spellings.extend(['-', '_', ' '].map(|separator| {
            let pairs = shown.chars().zip(shown.chars().skip(1));
            let rest = pairs.flat_map(|pair| {
                starts_word(pair).then_some(separator).into_iter().chain([pair.1])
            });
            shown.chars().take(1).chain(rest).collect()
        }));
        spellings.dedup();
    }
    spellings
}
