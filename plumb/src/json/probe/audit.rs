//! Checks a value that the type does take, for keys that it drops and values that it misreads.

use super::{Edit, Probe, Sample, Spent, widen};
use crate::json::mismatch::{Cause, Mismatch};
use crate::json::tree::{Doubt, Json, KeyRole, Node};
use crate::json::{Expected, key, number, slip};

impl<'t> Probe<'_, 't> {
    /// Checks `node`, which is at the end of `trail`, and all beneath it.
    pub(super) fn audit(&self, node: &Node<'t>, trail: &mut Vec<usize>) -> Result<(), Mismatch> {
        match node.json() {
            Json::Number(number) if number::overflows_f32(number) && self.wants_f32(node)? => {
                self.name_keys(trail);
                let mismatch =
                    Mismatch::from(Cause::WrongValue).expecting(Some(Expected::ShortNumber));
                return Err(mismatch.at(trail));
            }
            Json::Text(text) if slip::spells_null(text) && self.is_optional_text(node)? => {
                node.doubt.set(Some(Doubt::NullOrText));
            }
            Json::Array(_) | Json::Object(_) if !trail.is_empty() && self.takes_any(node)? => {}
            Json::Array(_) if self.is_array_for_struct(node)? => {
                return Err(self.array_for_struct(trail));
            }
            Json::Array(_) => self.audit_members(node, trail)?,
            Json::Object(entries) => {
                self.audit_members(node, trail)?;
                let shown = node.view.get().map_or(0, |view| view.current.get());
                if key::has_similar(entries) && self.has_parsed_key(&entries[shown])? {
                    node.doubt.set(Some(Doubt::SimilarKeys));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn audit_members(&self, node: &Node<'t>, trail: &mut Vec<usize>) -> Result<(), Mismatch> {
        for (index, member) in node.members().iter().enumerate() {
            if let Some(view) = node.view.get().filter(|_| index > 0) {
                view.current.set(index);
                self.mend()?;
            }
            if !member.is_checked.get() {
                if member.key.is_some() && !self.is_kept(node, member)? {
                    continue;
                } else if member.is_container() || may_be_misread(member) {
                    trail.push(index);
                    self.audit(member, trail)?;
                    trail.pop();
                }
            }
            if member.role.get() == KeyRole::Data && member.has_notes() {
                self.name_key(member)?;
            }
        }
        Ok(())
    }

    /// Whether the type keeps the value of `entry`, perhaps once slips are mended. If it does not,
    /// the key is marked as unknown.
    fn is_kept(&self, object: &Node<'t>, entry: &Node<'_>) -> Result<bool, Spent> {
        if entry.is_left_out() || self.is_read(entry)? {
            return Ok(true);
        }
        // A flattened `Option` turns `None` on any mismatch, and an untagged enum tries its next
        // variant, so narrowing or a slip may be why the key is dropped.
        let causes = self.trial()?.mismatches;
        let swallowed = causes.len();
        if swallowed > 0 && widen(object, &causes, self.pass) {
            return self.is_kept(object, entry);
        }
        let is_rescued = || {
            let now = self.trial()?;
            Ok(now.is_taken
                && now.mismatches.len() < swallowed
                && (entry.is_left_out() || self.is_read(entry)?))
        };
        for index in 0..swallowed {
            if self.mend_swallowed(index, &is_rescued)? {
                return Ok(true);
            }
        }
        // Under a strict schema, a model leaves a flattened `Option` out by setting its keys to null.
        let is_absent = swallowed > 0 && matches!(entry.json(), Json::Null);
        if !is_absent {
            entry.role.set(KeyRole::Unknown);
        }
        Ok(false)
    }

    /// Whether the value of `entry` reaches the output. If it does, poisoning it adds a mismatch.
    /// If the type drops the value, poisoning it leaves the number of mismatches as it was.
    fn is_read(&self, entry: &Node<'_>) -> Result<bool, Spent> {
        // Most types refuse the bare bytes, which serde buffers with no allocation.
        if !self.trial_with(entry, Edit::replace(Sample::PoisonCore))?.is_taken {
            return Ok(true);
        }
        let poisoned = self.trial_with(entry, Edit::POISONED)?;
        Ok(!poisoned.is_taken || poisoned.mismatches.len() > self.trial()?.mismatches.len())
    }

    /// Whether the type takes any JSON in place of an array or an object, as a `Value` does.
    fn takes_any(&self, container: &Node<'_>) -> Result<bool, Spent> {
        self.is_as_good(container, Sample::Boolean)
    }

    fn is_optional_text(&self, node: &Node<'_>) -> Result<bool, Spent> {
        Ok(self.is_as_good(node, Sample::Null)?
            && self.is_as_good(node, Sample::Text)?
            && !self.is_as_good(node, Sample::Boolean)?)
    }

    /// Whether the type takes `sample` just as it takes the value of `node`.
    fn is_as_good(&self, node: &Node<'_>, sample: Sample) -> Result<bool, Spent> {
        let trial = self.trial_with(node, Edit::replace(sample))?;
        Ok(trial.is_taken && trial == self.trial()?)
    }
}

fn may_be_misread(scalar: &Node<'_>) -> bool {
    match scalar.json() {
        Json::Number(number) => number::overflows_f32(number),
        Json::Text(text) => slip::spells_null(text),
        _ => false,
    }
}
