//! Recognises an abstention, before the answer is held against its type.

use bumpalo::Bump;

use super::answer::Document;
use super::deserializer::Pass;
use super::tree::{Json, Node};
use super::{Expected, Parser, Raw, slip};
use crate::report::Abstention;

pub(super) const ABSTAINED: &str = "abstained";
pub(super) const REASON: &str = "reason";

/// An abstention is one object, perhaps in an envelope.
const MAX_DEPTH: usize = 2;

impl Parser {
    pub(crate) fn abstention(&self, answer: Raw<'_>) -> Option<Abstention> {
        if let Raw::Text(text) = answer
            && (text.len() > self.max_bytes || !text.contains(ABSTAINED))
        {
            return None;
        }
        let arena = Bump::new();
        let pass = Pass::new(&self.max_depth(MAX_DEPTH), &arena, answer);
        read(answer.document(&pass).ok()?, &pass)
    }
}

fn read<'t>(document: Document<'t>, pass: &Pass<'t>) -> Option<Abstention> {
    let root = Node::root(document.json);
    slip::mend_type(&root, Expected::Object, pass);
    let (mut abstained, mut reason) = (false, None);
    for entry in root.members() {
        match (entry.key?, entry.json()) {
            _ if entry.is_repeated => return None,
            (ABSTAINED, _) => {
                slip::mend_type(entry, Expected::Boolean, pass);
                abstained = matches!(entry.json(), Json::True);
            }
            (REASON, Json::Text(text)) => reason = Some(text.to_owned()),
            (REASON, Json::Null) => {}
            _ => return None,
        }
    }
    abstained.then_some(Abstention { reason })
}
