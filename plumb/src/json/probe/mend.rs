//! Traces a mismatch to its value, and mends that value if it is a slip.

use super::{Edit, Probe, Sample, Spent, Trial, narrow, widen};
use crate::json::mismatch::{Cause, Mismatch};
use crate::json::tree::{Json, Node};
use crate::json::{Expected, slip};

impl<'a, 't> Probe<'a, 't> {
    /// Mends slips until the type takes what is in view, or returns the mismatch that is no slip.
    pub(super) fn mend(&self) -> Result<(), Mismatch> {
        loop {
            let trial = self.trial()?;
            let Some(cause) = trial.failure() else { return Ok(()) };
            let trail = self.locate(&trial, cause)?;
            if self.is_taken_whole.get() {
                let mut outward = (0..=trail.len()).rev().map(|at| self.root.at(&trail[..at]));
                outward.find(|node| widen(node, &trial.mismatches, self.pass)).ok_or(Spent)?;
                continue;
            }
            let culprit = self.root.at(&trail);
            let is_untagged = cause == Cause::Custom && self.is_untagged(culprit)?;
            // The failure may come from narrowing a value that is really a tuple or a long struct.
            let may_be_narrowed = !matches!(cause, Cause::WrongType(_));
            let has_changed = may_be_narrowed && widen(culprit, &trial.mismatches, self.pass)
                || is_untagged && self.mend_one_variant(culprit, &trial)?
                || self.mend_value(culprit, cause)?;
            if !has_changed {
                return Err(self.mismatch_at(&trail, &trial, is_untagged)?);
            }
        }
    }

    /// The trail to the innermost value that the type starts to read and does not finish.
    fn locate(&self, trial: &Trial, cause: Cause) -> Result<Vec<usize>, Spent> {
        let may_hold_cause = |member: &Node<'_>| match cause {
            Cause::Missing(_) | Cause::UnknownKey | Cause::WrongLength => member.is_container(),
            Cause::Duplicate(field) => member.is_container() && member.key != Some(field),
            _ => true,
        };
        let (mut node, mut trail) = (self.root, Vec::new());
        'descent: loop {
            if cause == Cause::Custom && self.focus.get().is_none() && self.is_untagged(node)? {
                return Ok(trail);
            }
            for index in (0..node.shown_count()).map(|position| node.shown_index(position)) {
                let member = &node.members()[index];
                if may_hold_cause(member)
                    && self.starts_reading(member, trial)?
                    && !self.finishes_reading(member, Edit::default(), trial)?
                {
                    node = member;
                    trail.push(index);
                    continue 'descent;
                }
            }
            return Ok(trail);
        }
    }

    /// Mends `node`, which the type refused for `cause`, and says whether it could.
    fn mend_value(&self, node: &'a Node<'t>, cause: Cause) -> Result<bool, Spent> {
        let mut mismatch = Mismatch::from(cause);
        if matches!(cause, Cause::WrongType(_)) {
            mismatch.expected = self.expected(node)?;
        }
        match node.json() {
            Json::Null => self.name_key(node)?,
            Json::Text(_) => mismatch.is_optional = self.takes_null(node)?,
            _ => {}
        }
        // A `null` is mended by leaving its key out, which only the enclosing object can do.
        let is_own_null = std::ptr::eq(node, self.root) && matches!(node.json(), Json::Null);
        let is_mended = !is_own_null && slip::mend(node, &mismatch, self.pass);
        if is_mended {
            narrow(node, self.pass);
            self.mended.borrow_mut().push(node);
        }
        Ok(is_mended)
    }

    fn takes_null(&self, node: &Node<'_>) -> Result<bool, Spent> {
        let Some(trial) = self.offer(node, Sample::Null)? else { return Ok(false) };
        Ok(trial.failure() != Some(Cause::Custom)
            || self.finishes_reading(node, Edit::replace(Sample::Null), &trial)?)
    }

    /// Mends the slips of the one variant of an untagged enum that has nothing else wrong. If two
    /// variants are like that, the value has two readings and nothing is mended.
    fn mend_one_variant(&self, node: &Node<'t>, trial: &Trial) -> Result<bool, Spent> {
        let is_taken = || {
            let now = self.trial()?;
            Ok(now.is_taken || self.finishes_reading(node, Edit::default(), &now)?)
        };
        let before = self.mended.borrow().len();
        let mut ways: Vec<(usize, Vec<_>)> = Vec::new();
        for index in 0..trial.mismatches.len() - 1 {
            if self.mend_swallowed(index, &is_taken)? {
                let mends =
                    self.mended.borrow()[before..].iter().map(|it| &raw const **it).collect();
                ways.push((index, mends));
                self.undo_mends(before);
            }
        }
        match ways.split_first() {
            Some(((index, mends), others)) if others.iter().all(|(_, other)| other == mends) => {
                self.mend_swallowed(*index, &is_taken)
            }
            _ => Ok(false),
        }
    }

    /// Mends the slips that cause the swallowed mismatch at `index`, until `works` holds. If it
    /// never does, the mends are undone.
    pub(super) fn mend_swallowed(
        &self,
        index: usize,
        works: &dyn Fn() -> Result<bool, Spent>,
    ) -> Result<bool, Spent> {
        let before = self.mended.borrow().len();
        loop {
            self.focus.set(Some(index));
            let is_mended = self.mend_once();
            self.focus.set(None);
            if !is_mended? {
                self.undo_mends(before);
                return Ok(false);
            } else if works()? {
                return Ok(true);
            }
        }
    }

    fn mend_once(&self) -> Result<bool, Spent> {
        let trial = self.trial()?;
        let Some(cause) = trial.failure() else { return Ok(false) };
        self.mend_value(self.root.at(&self.locate(&trial, cause)?), cause)
    }

    /// Names the keys of a mismatch that arose outside serde's buffer, and so has its trail already.
    pub(in crate::json) fn complete(&self, mismatch: Mismatch) -> Mismatch {
        if self.is_array_for_struct(self.root).unwrap_or(false) {
            return self.array_for_struct(&[]);
        }
        self.name_keys(&mismatch.trail[..1]);
        mismatch
    }

    /// The mismatch that ends `trial`, which lies at the end of `trail`.
    fn mismatch_at(
        &self,
        trail: &[usize],
        trial: &Trial,
        is_untagged: bool,
    ) -> Result<Mismatch, Spent> {
        for length in 0..=trail.len() {
            if self.is_array_for_struct(self.root.at(&trail[..length]))? {
                return Ok(self.array_for_struct(&trail[..length]));
            }
        }
        self.name_keys(trail);
        let culprit = self.root.at(trail);
        let mismatch = match trial.failure().unwrap_or(Cause::Custom) {
            _ if is_untagged => Cause::NotOneVariant.into(),
            cause @ (Cause::WrongType(_) | Cause::WrongValue) => {
                Mismatch::from(cause).expecting(self.expected(culprit)?)
            }
            Cause::Custom if self.refuses_unread_keys(culprit, trial)? => Cause::UnknownKey.into(),
            cause => cause.into(),
        };
        Ok(mismatch.at(trail))
    }

    /// Whether `object` is refused for its unknown keys. A struct with a flattened part reports
    /// those as a custom error, so the test is whether removing them changes the trial.
    fn refuses_unread_keys(&self, object: &Node<'_>, trial: &Trial) -> Result<bool, Spent> {
        let mut unread = Vec::new();
        for entry in object.members().iter().filter(|member| member.key.is_some()) {
            unread.extend((!self.starts_reading(entry, trial)?).then_some(entry));
        }
        unread
            .iter()
            .for_each(|entry| entry.edit.set(Edit { is_removed: true, ..Edit::default() }));
        let without = self.trial();
        unread.iter().for_each(|entry| entry.edit.set(Edit::default()));
        Ok(without? != *trial)
    }

    /// serde's buffer reads an array as a struct's fields in order, which is a guess.
    pub(super) fn is_array_for_struct(&self, node: &Node<'_>) -> Result<bool, Spent> {
        Ok(matches!(node.json(), Json::Array(_))
            && self.offer(node, Sample::Object)?.is_some()
            && self.expected(node)? == Some(Expected::Object))
    }

    pub(super) fn array_for_struct(&self, trail: &[usize]) -> Mismatch {
        self.name_keys(trail);
        let mismatch = Mismatch::from(Cause::WrongType(Some(Expected::Array)));
        mismatch.expecting(Some(Expected::Object)).at(trail)
    }
}
