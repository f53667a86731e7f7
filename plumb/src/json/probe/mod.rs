//! Finds out what happened inside serde's buffer.
//!
//! Under `flatten` and in internally tagged, adjacently tagged and untagged enums, serde copies
//! the value and reads the copy where no deserializer can watch. So we ask the type instead: edit
//! one member, read again, and see whether the outcome changes. Long arrays and maps are shown one
//! member at a time, which keeps the work linear, and a budget bounds the rest.

mod audit;
mod locate;
mod mend;

use super::budget::{Budget, Spent};
use super::fault::{Cause, Fault};
use super::tree::{Edit, Node, View};

/// Which variant was read, or why nothing was.
type Outcome = Result<u64, Cause>;

pub(super) struct Probe<'a> {
    /// The smallest value around the buffer whose type is known.
    pub(super) root: &'a Node<'a>,
    pub(super) budget: &'a Budget,
    pub(super) read: &'a dyn Fn() -> Outcome,
    /// Whether the type reads without so much as a fault that it swallows.
    pub(super) is_faultless: &'a dyn Fn() -> bool,
}

impl Probe<'_> {
    fn outcome(&self) -> Result<Outcome, Spent> {
        self.budget.charge(self.root, 0);
        self.budget.check().map(|()| (self.read)())
    }

    fn outcome_if(&self, node: &Node<'_>, edit: Edit) -> Result<Outcome, Spent> {
        edited(node, edit, || self.outcome())
    }
}

fn edited<T>(node: &Node<'_>, edit: Edit, run: impl FnOnce() -> T) -> T {
    node.edit.set(edit);
    let result = run();
    node.edit.set(Edit::None);
    result
}

/// Shows only the first member of everything that is long enough to be a list or a map.
fn narrow(node: &Node<'_>) {
    let longest_shown = if node.is_object() { 32 } else { 4 };
    node.view.set(if node.members().len() > longest_shown { View::Only(0) } else { View::All });
    node.members().iter().for_each(narrow);
}

/// Shows in full the outermost narrowed values at or beneath `node`, and says if there were any.
fn widen(node: &Node<'_>) -> bool {
    if let View::Only(_) = node.view.get() {
        node.view.set(View::All);
        return true;
    }
    node.members().iter().filter(|member| widen(member)).count() > 0
}

/// Calls `each` with every member of `node` in view, and with whether that changed the view.
fn show_each<'a>(
    node: &'a Node<'a>,
    mut each: impl FnMut(&'a Node<'a>, bool) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let show = |index| {
        let is_narrow = matches!(node.view.get(), View::Only(_));
        if is_narrow {
            node.view.set(View::Only(index));
        }
        is_narrow
    };
    for (index, member) in (0..).zip(node.members()) {
        each(member, show(index) && index > 0)?;
    }
    show(0);
    Ok(())
}
