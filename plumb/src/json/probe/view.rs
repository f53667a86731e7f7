//! Narrowing: shows a type one member of a long list or map at a time.
//!
//! A probe makes a few trials for each member. If every trial read all the members, the work would
//! grow with the square of their number.

use std::cell::Cell;

use crate::json::deserializer::Pass;
use crate::json::mismatch::Cause;
use crate::json::tree::{KeyRole, Node};

/// Anything longer is taken for a list or a map, and not for a tuple or a struct.
const LONGEST_TUPLE: usize = 4;
const LONGEST_STRUCT: usize = 32;

/// The members of a narrowed value that the type is shown, by index.
pub(in crate::json) struct View<'t> {
    /// Always shown: the tag and the fields that stand beside a flattened map.
    pinned: &'t [usize],
    /// The member that is being checked.
    pub(super) current: Cell<usize>,
}

impl View<'_> {
    pub(in crate::json) fn len(&self) -> usize {
        self.pinned.len() + usize::from(!self.pinned.contains(&self.current.get()))
    }

    /// The index of the member that is shown at `position`.
    pub(in crate::json) fn index(&self, position: usize) -> usize {
        self.pinned.get(position).copied().unwrap_or(self.current.get())
    }
}

fn set_view<'t>(node: &Node<'t>, pinned: &[usize], current: usize, pass: &Pass<'t>) {
    let view = View { pinned: pass.arena.alloc_slice_copy(pinned), current: current.into() };
    node.view.set(Some(pass.arena.alloc(view)));
}

/// Narrows every long list and map at or beneath `node`, and says whether there was one.
pub(super) fn narrow<'t>(node: &Node<'t>, pass: &Pass<'t>) -> bool {
    let members = node.members();
    let is_object = members.first().is_some_and(|member| member.key.is_some());
    let is_long = members.len() > if is_object { LONGEST_STRUCT } else { LONGEST_TUPLE };
    node.view.set(None);
    if is_long {
        let is_field = |index: &usize| members[*index].role.get() == KeyRole::Declared;
        set_view(node, &Vec::from_iter((0..members.len()).filter(is_field)), 0, pass);
    }
    members.iter().filter(|member| narrow(member, pass)).count() > 0 || is_long
}

/// Shows more of the outermost narrowed values at `node`, and says whether there were any. If one
/// hides a field that `causes` report as missing, that field is pinned. Otherwise it is shown whole.
pub(super) fn widen<'t>(node: &Node<'t>, causes: &[Cause], pass: &Pass<'t>) -> bool {
    let members = node.members();
    let Some(view) = node.view.take() else {
        return members.iter().filter(|member| widen(member, causes, pass)).count() > 0;
    };
    let hidden_field = causes.iter().find_map(|cause| match *cause {
        Cause::Missing(field) => members
            .iter()
            .position(|member| member.key == Some(field))
            .filter(|index| !view.pinned.contains(index)),
        _ => None,
    });
    if let Some(index) = hidden_field {
        set_view(node, &[view.pinned, &[index]].concat(), view.current.get(), pass);
    }
    true
}

pub(super) fn show_all(node: &Node<'_>) {
    node.view.set(None);
    node.members().iter().for_each(show_all);
}
