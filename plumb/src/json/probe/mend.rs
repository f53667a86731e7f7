//! Mends the slips that a buffered type refuses, and no others.

use super::{Probe, Spent, narrow, show_each, widen};
use crate::json::fault::{Cause, Fault};
use crate::json::tree::{Name, Node, View};
use crate::json::{Expected, slip};

/// The most possible slips whose combinations are tried on one untagged enum.
const MAX_SUSPECTS: usize = 12;

impl<'a> Probe<'a> {
    /// Mends slips until the type reads, or returns the fault that is no slip, with its place.
    pub(in crate::json) fn mend(&self, fault: Fault) -> Result<(), Fault> {
        if let Some(trail) = fault.at.and_then(|at| self.root.trail_to(&|node| node.id() == at)) {
            show_all(self.root);
            return Err(self.place(&trail, fault.cause));
        }
        narrow(self.root);
        self.mend_view()?;
        self.mend_members(self.root)?;
        show_all(self.root);
        self.mend_view()
    }

    fn mend_members(&self, node: &'a Node<'a>) -> Result<(), Fault> {
        if node.is_settled.get() {
            return Ok(());
        }
        show_each(node, |member, is_new_view| {
            if is_new_view {
                self.mend_view()?;
            }
            self.mend_members(member)
        })
    }

    fn mend_view(&self) -> Result<(), Fault> {
        while let Err(cause) = self.outcome()? {
            let trail = self.locate(cause);
            let node = trail[trail.len() - 1];
            if node.view.get() == View::Reversed && self.outcome()? != Err(cause) {
                continue;
            }
            let is_mended = match cause {
                Cause::WrongType(Some(expected)) => self.mend_as(node, expected),
                Cause::UnknownVariant => self.mend_as(node, Expected::Object),
                Cause::NoVariant | Cause::Custom => self.mend_blind(node)?,
                _ => false,
            };
            // A tuple, or a list with a least length, fails for being narrowed.
            if !is_mended && !widen(node) {
                self.budget.check()?;
                return Err(self.place(&trail, cause));
            }
        }
        Ok(())
    }

    /// The fault at the end of `trail`, unless it lies in an array that stands for a struct.
    fn place(&self, trail: &[&Node<'_>], cause: Cause) -> Fault {
        self.name(trail);
        match trail.iter().find(|node| self.is_array_for_struct(node).unwrap_or(false)) {
            Some(array) => Fault::array_for_struct(array.id()),
            None => Fault { cause, at: trail.last().map(|node| node.id()) },
        }
    }

    /// An untagged enum does not say what it expected, so it is offered each mending in turn.
    fn mend_blind(&self, node: &'a Node<'a>) -> Result<bool, Spent> {
        let mut suspects = Vec::new();
        collect_suspects(node, &mut suspects);
        self.mend_fewest(&suspects, || self.accepts(node))
    }

    /// Mends the slips for which a flattened `Option` became `None`, or an untagged enum fell
    /// back to a lesser variant, dropping their keys. Says whether there were any.
    pub(in crate::json) fn mend_dropped(&self, variant: u64) -> bool {
        let (mut dropped, mut suspects) = (Vec::new(), Vec::new());
        collect_dropped(self.root, &mut dropped);
        dropped.iter().for_each(|entry| collect_suspects(entry, &mut suspects));
        if suspects.is_empty() {
            return false;
        }
        show_all(self.root);
        let is_better =
            || Ok(self.outcome()?.is_ok_and(|now| now != variant || (self.is_faultless)()));
        let is_mended =
            !(self.is_faultless)() && self.mend_fewest(&suspects, is_better).unwrap_or(false);
        if is_mended {
            self.budget.withdraw_findings(dropped.len());
            dropped.iter().for_each(|entry| entry.name.set(Name::Data));
        }
        is_mended
    }

    fn accepts(&self, node: &Node<'_>) -> Result<bool, Spent> {
        match self.outcome()? {
            Ok(_) => Ok(true),
            Err(_) if node.id() == self.root.id() => Ok(false),
            Err(cause) => self.gets_past(node, cause),
        }
    }

    /// Mends the fewest suspects that make `works` hold, unless as few others would too.
    fn mend_fewest(
        &self,
        suspects: &[(&Node<'_>, Expected)],
        works: impl Fn() -> Result<bool, Spent>,
    ) -> Result<bool, Spent> {
        if suspects.len() > MAX_SUSPECTS {
            return Ok(false);
        }
        let apply = |choice: u32| {
            for (index, (suspect, kind)) in suspects.iter().enumerate() {
                suspect.mended.set((choice >> index & 1 == 1).then_some(*kind));
            }
        };
        let mut working = Vec::new();
        for count in 1..=suspects.len() as u32 {
            for choice in (1..1_u32 << suspects.len()).filter(|choice| choice.count_ones() == count)
            {
                apply(choice);
                let verdict = works();
                apply(0);
                working.extend(verdict?.then_some(choice));
            }
            if !working.is_empty() {
                break;
            }
        }
        let [only] = working[..] else { return Ok(false) };
        apply(only);
        self.budget.count_findings(only.count_ones() as usize);
        Ok(true)
    }

    fn mend_as(&self, node: &Node<'_>, expected: Expected) -> bool {
        let expected = if expected == Expected::Variant { Expected::Object } else { expected };
        let is_slip = node.mended.get().is_none() && node.meant_as(expected).is_some();
        if is_slip {
            node.mended.set(Some(expected));
            self.budget.count_findings(1);
            narrow(node);
        }
        is_slip
    }
}

/// Lists the values in view that could be slips, outermost first, with what each would become.
fn collect_suspects<'a>(node: &'a Node<'a>, suspects: &mut Vec<(&'a Node<'a>, Expected)>) {
    if node.is_settled.get() || suspects.len() > MAX_SUSPECTS {
        return;
    }
    let before = node.mended.get();
    if let Some(kind) = node.meant().filter(|_| before.is_none()).and_then(slip::kind) {
        // The enum may well read the number as a float.
        let is_number = matches!(kind, Expected::Integer | Expected::Number);
        if !is_number || node.meant_as(Expected::Number).is_some() {
            suspects.push((node, kind));
            node.mended.set(Some(kind));
        }
    }
    node.shown().iter().for_each(|member| collect_suspects(member, suspects));
    node.mended.set(before);
}

/// Lists the entries that the audit found to be passed over.
fn collect_dropped<'a>(node: &'a Node<'a>, dropped: &mut Vec<&'a Node<'a>>) {
    for member in node.members().iter().filter(|member| !member.is_settled.get()) {
        match member.name.get() {
            Name::Unknown => dropped.push(member),
            Name::Data | Name::Declared => collect_dropped(member, dropped),
        }
    }
}

fn show_all(node: &Node<'_>) {
    node.view.set(View::All);
    node.members().iter().for_each(show_all);
}
