//! Which value a fault is about, and which keys on the way to it may be named.

use super::{Probe, Spent};
use crate::json::Expected;
use crate::json::fault::Cause;
use crate::json::tree::{Edit, Name, Node, View};

impl<'a> Probe<'a> {
    /// The nodes from the root down to the innermost one that `cause` is sure to lie in. It may
    /// leave an object reversed, and so bring another fault first.
    pub(super) fn locate(&self, cause: Cause) -> Vec<&'a Node<'a>> {
        let culprit = |node: &&'a Node<'a>| self.culprit(node, cause).unwrap_or(None);
        std::iter::successors(Some(self.root), culprit).collect()
    }

    fn culprit(&self, node: &'a Node<'a>, cause: Cause) -> Result<Option<&'a Node<'a>>, Spent> {
        let is_suspect = |member: &&Node<'_>| match cause {
            Cause::Missing(_) | Cause::UnknownKey | Cause::WrongLength => member.is_container(),
            Cause::Duplicate(field) => member.is_container() && member.key != field,
            _ => true,
        };
        let suspects = || node.shown().iter().filter(is_suspect);
        self.budget.afford(suspects().count(), node.shown().len())?;
        let find = || {
            for member in suspects() {
                if self.reaches(member, cause)? && !self.gets_past(member, cause)? {
                    return Ok(Some(member));
                }
            }
            Ok(None)
        };
        let culprit = find()?;
        if !node.is_object() || node.view.get() != View::All {
            return Ok(culprit);
        }
        // An adjacently tagged enum whose tag comes last seems to fail in the tag.
        let tag = Err(Cause::Poison(Some(Expected::Variant)));
        if culprit.map_or(Ok(true), |it| Ok(self.outcome_if(it, Edit::Poisoned)? == tag))? {
            node.view.set(View::Reversed);
            if self.outcome()? == Err(cause) {
                if let Some(content) = find()? {
                    return Ok(Some(content));
                }
            } else if culprit.is_some() {
                return Ok(None);
            }
            node.view.set(View::All);
        }
        Ok(culprit)
    }

    /// Whether the type reads `member` before it fails.
    fn reaches(&self, member: &Node<'_>, cause: Cause) -> Result<bool, Spent> {
        let changes = |edit| Ok(self.outcome_if(member, edit)? != Err(cause));
        match cause {
            // These look the same for poison as for the value.
            Cause::NoVariant | Cause::Custom => {
                Ok(changes(Edit::Poisoned)? || changes(Edit::Removed)?)
            }
            _ => changes(Edit::Poisoned),
        }
    }

    /// Whether the type finishes with `member` before it fails.
    pub(super) fn gets_past(&self, member: &Node<'_>, cause: Cause) -> Result<bool, Spent> {
        Ok(match self.outcome_if(member, Edit::Followed)? {
            // The copy itself was refused, before either was read.
            Err(Cause::NotOneVariant) => false,
            outcome => outcome != Err(cause),
        })
    }

    /// Marks the keys along `trail` that the type declares. A key stays hidden unless the type
    /// takes an impossible one in its place without complaint, which no map does.
    pub(super) fn name(&self, trail: &[&Node<'_>]) {
        for [parent, node] in trail.array_windows() {
            if !parent.is_object() || node.name.get() != Name::Data {
                continue;
            }
            let is_declared = match self.outcome_if(node, Edit::Renamed) {
                Ok(Err(Cause::Poison(_) | Cause::PoisonInAnyValue)) | Err(Spent) => false,
                // The poison may be behind these too.
                Ok(Err(Cause::Custom | Cause::NoVariant)) => false,
                Ok(_) => true,
            };
            if is_declared {
                node.name.set(Name::Declared);
            }
        }
    }
}
