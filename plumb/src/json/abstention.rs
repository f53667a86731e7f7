//! Recognises an abstention, before the answer is held against its type.

use serde_json::Value;

use super::tree::{Json, Node};
use super::{Expected, Parser, extract, opened};
use crate::Abstention;

pub(super) const ABSTAINED: &str = "abstained";
pub(super) const REASON: &str = "reason";

/// An abstention is one object, perhaps in an envelope.
const MAX_DEPTH: usize = 2;

impl Parser {
    pub(crate) fn abstention(&self, text: &str) -> Option<Abstention> {
        if text.len() > self.max_bytes || !text.contains(ABSTAINED) {
            return None;
        }
        let json = extract::answer(text, self.max_depth).ok()?;
        self.scale().admit(json).ok()?;
        read(&Node::parse(json, MAX_DEPTH).ok()?)
    }

    pub(crate) fn abstention_in_value(&self, value: &Value) -> Option<Abstention> {
        self.scale().admit_value(value, MAX_DEPTH).ok()?;
        let mut bytes_left = self.max_bytes;
        read(&Node::from_value(value, MAX_DEPTH, &mut bytes_left).ok()?)
    }
}

fn read(root: &Node<'_>) -> Option<Abstention> {
    let root = opened(root);
    let Json::Object(entries) = root.meant_as(Expected::Object).unwrap_or(root.json()) else {
        return None;
    };
    let (mut abstained, mut reason) = (false, None);
    for entry in entries {
        match (entry.key.as_ref(), entry.json()) {
            _ if entry.is_repeated => return None,
            (ABSTAINED, json) => {
                abstained = matches!(entry.meant().unwrap_or(json), Json::Bool(true));
            }
            (REASON, Json::Text(text)) => reason = Some(text.to_string()),
            (REASON, Json::Null) => {}
            _ => return None,
        }
    }
    abstained.then_some(Abstention { reason })
}
