//! Finds out what happened inside serde's buffer.
//!
//! Under `flatten` and in internally tagged, adjacently tagged and untagged enums, serde copies
//! the value and reads the copy where no deserializer can watch. So we ask the type instead: edit
//! one member, read again, and see whether the outcome changes. Long arrays and maps are shown one
//! member at a time, which keeps the work linear, and a budget bounds the rest.

mod audit;
mod locate;
mod mend;

use std::cell::Cell;

use super::fault::{Cause, Fault};
use super::tree::{Edit, Json, Node, View};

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

/// How many more values the probes of one answer may read.
pub(super) struct Budget {
    left: Cell<usize>,
    /// Whether some keys went unchecked for want of it.
    pub(super) fell_short: Cell<bool>,
}

struct Spent;

impl From<Spent> for Fault {
    fn from(_: Spent) -> Self {
        Cause::Spent.into()
    }
}

impl Budget {
    pub(super) fn for_answer_of(bytes: usize) -> Self {
        let left = bytes.saturating_mul(8).saturating_add(2 << 20);
        Self { left: Cell::new(left), fell_short: Cell::new(false) }
    }

    fn check(&self) -> Result<(), Spent> {
        if self.left.get() == 0 { Err(Spent) } else { Ok(()) }
    }

    /// Gives up now, rather than at the end, if the budget cannot cover what is about to start.
    fn afford(&self, readings: usize, members: usize) -> Result<(), Spent> {
        if readings.saturating_mul(members) > self.left.get() {
            self.left.set(0);
        }
        self.check()
    }

    pub(super) fn charge(&self, node: &Node<'_>) {
        let text = match node.json() {
            Json::Text(text) | Json::Number(text) => text.len(),
            _ => 0,
        };
        self.left.set(self.left.get().saturating_sub(1 + (node.key.len() + text) / 64));
    }
}

impl Probe<'_> {
    fn outcome(&self) -> Result<Outcome, Spent> {
        self.budget.charge(self.root);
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
