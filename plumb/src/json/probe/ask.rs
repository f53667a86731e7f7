//! The questions that a probe can put to a type.

use super::{Edit, Neighbour, Probe, Sample, Spent, Trial};
use crate::json::Expected;
use crate::json::mismatch::Cause;
use crate::json::tree::{KeyRole, Node};

impl Probe<'_, '_> {
    /// Whether the type starts to read `member`. `baseline` is the trial with no edit.
    pub(super) fn starts_reading(
        &self,
        member: &Node<'_>,
        baseline: &Trial,
    ) -> Result<bool, Spent> {
        Ok(self.trial_with(member, Edit::POISONED)? != *baseline)
    }

    /// As [`starts_reading`](Self::starts_reading), for the value as it stands.
    pub(in crate::json) fn reads_member(&self, member: &Node<'_>) -> bool {
        self.trial().and_then(|baseline| self.starts_reading(member, &baseline)).unwrap_or(true)
    }

    /// Whether the type gets to the end of `member`. `baseline` is the reading with `edit` alone.
    pub(super) fn finishes_reading(
        &self,
        member: &Node<'_>,
        edit: Edit,
        baseline: &Trial,
    ) -> Result<bool, Spent> {
        if self.trial_with(member, edit.with(Neighbour::PoisonedCopy))? == *baseline {
            return Ok(false);
        }
        // An adjacently tagged enum refuses a second content key before it reads the first. That
        // refusal shows even if the member itself is poisoned, and does not mean that it was read.
        let both_poisoned =
            self.trial_with(member, Edit::POISONED.with(Neighbour::PoisonedCopy))?;
        Ok(both_poisoned == self.trial_with(member, Edit::POISONED)?)
    }

    /// Whether `node` is read by an untagged enum, which swallows the error about the poison and
    /// then fails with an error of its own.
    pub(super) fn is_untagged(&self, node: &Node<'_>) -> Result<bool, Spent> {
        let trial = self.trial_with(node, Edit::POISONED)?;
        Ok(trial.failure() != Some(Cause::Poison) && trial.mismatches.contains(&Cause::Poison))
    }

    /// The trial with `sample` in place of `node`. `None` if the type refuses that JSON type there.
    pub(super) fn offer(&self, node: &Node<'_>, sample: Sample) -> Result<Option<Trial>, Spent> {
        let edit = Edit::replace(sample);
        let trial = self.trial_with(node, edit)?;
        let is_refused = trial.failure() == Some(Cause::WrongType(sample.json().kind()))
            && !self.finishes_reading(node, edit, &trial)?;
        Ok((!is_refused).then_some(trial))
    }

    /// The JSON type that the type wants at `node`.
    pub(super) fn expected(&self, node: &Node<'_>) -> Result<Option<Expected>, Spent> {
        use Sample::{Array, Boolean, Fraction, Integer, Object, Text};
        // A float takes an integer too, and a struct an array, so the order matters.
        for sample in [Fraction, Integer, Boolean, Text, Object, Array] {
            let Some(trial) = self.offer(node, sample)? else { continue };
            return Ok(match (sample, trial.failure()) {
                (Fraction, _) if self.wants_f32(node)? => Some(Expected::ShortNumber),
                (Text, Some(Cause::UnknownVariant(_)))
                    if !self.finishes_reading(node, Edit::replace(Text), &trial)? =>
                {
                    Some(Expected::Variant)
                }
                _ => sample.json().kind(),
            });
        }
        Ok(None)
    }

    pub(super) fn wants_f32(&self, node: &Node<'_>) -> Result<bool, Spent> {
        Ok(self.form(node)? == Some(Expected::ShortNumber))
    }

    /// Which kind of float, date or time the type wants at `node`, if it wants one.
    pub(in crate::json) fn form(&self, node: &Node<'_>) -> Result<Option<Expected>, Spent> {
        let trial = self.trial_with(node, Edit::replace(Sample::Char))?;
        Ok(trial.mismatches.into_iter().find_map(|cause| match cause {
            Cause::Wants(form) => Some(form),
            _ => None,
        }))
    }

    /// Marks the keys along `trail` that are names in the type, and so may be shown.
    pub(super) fn name_keys(&self, trail: &[usize]) {
        // If the budget runs out, the remaining keys stay hidden.
        let _ = self.root.along(trail).try_for_each(|member| self.name_key(member));
    }

    /// Marks the key of `entry` as declared if it names a field or a variant. A map would refuse a
    /// decoy key beside it, where a struct ignores the decoy or calls it an unknown key.
    pub(super) fn name_key(&self, entry: &Node<'_>) -> Result<(), Spent> {
        if entry.key.is_none() || entry.role.get() != KeyRole::Data {
            return Ok(());
        }
        let poisoned = self.trial_with(entry, Edit::POISONED)?;
        let decoyed = self.trial_with(entry, Edit::POISONED.with(Neighbour::Decoy))?;
        let is_closed = matches!(decoyed.failure(), Some(Cause::UnknownKey | Cause::NotOneVariant));
        if poisoned.mismatches.contains(&Cause::Poison) && (decoyed == poisoned || is_closed) {
            entry.role.set(KeyRole::Declared);
        }
        Ok(())
    }

    /// Whether `entry` belongs to a map whose key type is not `String`. The decoy key is invalid
    /// UTF-8, which `String` refuses as a wrong value. Other key types give a different error.
    pub(super) fn has_parsed_key(&self, entry: &Node<'_>) -> Result<bool, Spent> {
        let decoyed = self.trial_with(entry, Edit::default().with(Neighbour::Decoy))?;
        Ok(matches!(decoyed.failure(), Some(Cause::WrongType(_) | Cause::Custom))
            && !decoyed.mismatches.contains(&Cause::WrongValue))
    }
}
