use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::report::{Path, Segment};

/// An output before and after the rules, beside the right one.
pub(super) struct Labelled<V = Value> {
    pub(super) before: V,
    pub(super) after: V,
    pub(super) expected: V,
}

impl Labelled {
    /// The three values at `path`, or as near to it as their JSON leads: a key may be hidden, and
    /// a field may have another name when it is serialised.
    pub(super) fn at(&self, path: &Path) -> Labelled<&Value> {
        let mut values = [&self.before, &self.after, &self.expected];
        for segment in path.segments() {
            let inner = values.map(|value| match segment {
                Segment::Field(name) => value.get(&**name),
                Segment::Key(key) => value.get(&**key),
                Segment::Index(index) => value.get(index),
                _ => None,
            });
            if inner.iter().all(Option::is_none) {
                break;
            }
            values = inner.map(|value| value.unwrap_or(&Value::Null));
        }
        let [before, after, expected] = values;
        Labelled { before, after, expected }
    }
}

impl Labelled<&Value> {
    pub(super) fn was_right(&self) -> bool {
        same(self.before, self.expected)
    }

    pub(super) fn is_right(&self) -> bool {
        same(self.after, self.expected)
    }
}

/// Like `==`, with text compared in NFC, since an editor may save a label either way.
fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::String(left), Value::String(right)) => left == right || left.nfc().eq(right.nfc()),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len()
                && left.iter().zip(right).all(|(left, right)| same(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            let is_in_right = |(key, left)| right.get(key).is_some_and(|right| same(left, right));
            left.len() == right.len() && left.iter().all(is_in_right)
        }
        _ => left == right,
    }
}
