//! Recognises an abstention, before the answer is read as its declared type.

use bumpalo::Bump;
use serde::Deserialize;
use serde_json::Value;

use super::answer::read_root;
use super::deserializer::Pass;
use super::tree::Node;
use super::{Parser, Raw};
use crate::report::Abstention;

/// An abstention is one object, perhaps in an envelope.
const MAX_DEPTH: usize = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    abstained: bool,
    /// A `String` would take a number too, as a slip.
    #[serde(default)]
    reason: Value,
}

impl Parser {
    pub(crate) fn abstention(&self, answer: Raw<'_>) -> Option<Abstention> {
        if matches!(answer, Raw::Text(text) if !text.contains("abstained")) {
            return None;
        }
        let arena = Bump::new();
        let pass = Pass::new(&self.max_depth(MAX_DEPTH), &arena, answer);
        let mut document = answer.document(&pass).ok()?;
        document.take_quotes(&pass);
        let root = Node::root(document.json);
        let Written { abstained, reason } = read_root(&root, Vec::new(), &pass).ok()?.value;
        abstained.then_some(Abstention { reason: serde_json::from_value(reason).ok()? })
    }
}
