//! Checks a buffered value that did read: for keys passed over, and arrays taken for structs.

use super::{Outcome, Probe, Spent, edited, narrow, show_each, widen};
use crate::json::Expected;
use crate::json::fault::{Cause, Fault};
use crate::json::scalar;
use crate::json::tree::{Edit, Json, Name, Node, View};

impl<'a> Probe<'a> {
    pub(in crate::json) fn audit(&self, variant: u64) -> Result<(), Fault> {
        narrow(self.root);
        self.settle_plain_fields();
        let mut baseline = (!is_narrowed(self.root)).then_some(variant);
        match self.audit_value(self.root, &mut baseline) {
            Err(Fault { cause: Cause::Spent, .. }) => {
                self.budget.fell_short.set(true);
                Ok(())
            }
            result => result,
        }
    }

    /// Most tool calls are one object of plain values. A struct that reads a key complains of
    /// poison there before it misses the other keys, so each can be cleared by a short reading.
    fn settle_plain_fields(&self) {
        if !self.root.is_object() || self.root.view.get() != View::All {
            return;
        }
        let open = || self.root.members().iter().filter(|entry| !entry.is_settled.get());
        open().for_each(|entry| entry.edit.set(Edit::Removed));
        // A flattened enum takes the first variant in view, so would seem to read every one.
        let picks_variant = matches!(self.outcome(), Ok(Err(Cause::NotOneVariant)));
        let is_plain = |it: &&Node<'_>| !it.is_container() && !it.has_notes() && !is_vast(it);
        for entry in open().filter(|entry| !picks_variant && is_plain(entry)) {
            let outcome = self.outcome_if(entry, Edit::Poisoned);
            entry.is_settled.set(matches!(outcome, Ok(Err(Cause::Poison(_)))));
            entry.edit.set(Edit::Removed);
        }
        self.root.members().iter().for_each(|entry| entry.edit.set(Edit::None));
    }

    /// `baseline` is the variant that the present view reads as, if that is known.
    fn audit_value(&self, node: &'a Node<'a>, baseline: &mut Option<u64>) -> Result<(), Fault> {
        if self.is_array_for_struct(node)? {
            return Err(Fault::array_for_struct(node.id()));
        }
        let short = Some(Expected::ShortNumber);
        if is_vast(node) && self.outcome_if(node, Edit::Poisoned)? == Err(Cause::Poison(short)) {
            return Err(Fault { cause: Cause::WrongValue(short), at: Some(node.id()) });
        }
        show_each(node, |member, is_new_view| {
            if is_new_view {
                *baseline = None;
            }
            match node.is_object() {
                true => self.audit_entry(node, member, baseline),
                false if member.is_settled.get() => Ok(()),
                false => self.audit_value(member, baseline),
            }
        })?;
        if let View::Only(_) = node.view.get() {
            *baseline = None;
        }
        Ok(())
    }

    fn audit_entry(
        &self,
        object: &Node<'_>,
        entry: &'a Node<'a>,
        baseline: &mut Option<u64>,
    ) -> Result<(), Fault> {
        let mut result = Ok(());
        if !entry.is_settled.get() {
            let before = self.baseline(baseline)?;
            if entry.id() == object.members()[0].id() {
                self.budget.afford(object.shown().len(), object.shown().len())?;
            }
            match self.outcome_if(entry, Edit::Poisoned)? {
                Err(Cause::PoisonInAnyValue) => {}
                after if self.notices(entry, Edit::Poisoned, before, after) => {
                    result = self.audit_value(entry, baseline);
                }
                _ => {
                    self.budget.count_findings(usize::from(
                        entry.name.replace(Name::Unknown) != Name::Unknown,
                    ));
                }
            }
        }
        if entry.name.get() == Name::Data && (result.is_err() || entry.has_notes()) {
            // A struct refuses a field that comes twice, and a map takes it.
            let before = self.baseline(baseline)?;
            let after = self.outcome_if(entry, Edit::Doubled)?;
            if self.notices(entry, Edit::Doubled, before, after) {
                entry.name.set(Name::Declared);
            }
        }
        result
    }

    /// Whether an edit made any difference to the type, even one that it went on to swallow.
    fn notices(&self, node: &Node<'_>, edit: Edit, before: u64, after: Outcome) -> bool {
        after != Ok(before) || !edited(node, edit, self.is_faultless) && (self.is_faultless)()
    }

    fn baseline(&self, known: &mut Option<u64>) -> Result<u64, Spent> {
        loop {
            if let Some(variant) = *known {
                return Ok(variant);
            }
            match self.outcome()? {
                Ok(variant) => *known = Some(variant),
                // The whole value reads, so narrowing is to blame.
                Err(cause) if self.locate(cause).into_iter().rev().any(widen) => {}
                Err(_) => return Err(Spent),
            }
        }
    }

    pub(super) fn is_array_for_struct(&self, node: &Node<'_>) -> Result<bool, Spent> {
        Ok(matches!(node.json(), Json::Array(_))
            && self.outcome_if(node, Edit::Poisoned)? == Err(Cause::Poison(Some(Expected::Object))))
    }
}

fn is_vast(node: &Node<'_>) -> bool {
    matches!(node.json(), Json::Number(number) if scalar::is_vast(number))
}

fn is_narrowed(node: &Node<'_>) -> bool {
    node.view.get() != View::All || node.members().iter().any(is_narrowed)
}
