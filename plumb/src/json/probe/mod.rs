//! Finds out what a type did with a value that serde buffered.
//!
//! Under `flatten` and in tagged and untagged enums, serde copies the value and reads the copy
//! where no deserializer can watch. So a probe edits one member of the tree, deserializes again,
//! and compares the errors.
//!
//! - A *trial* is one such reading. It lists every mismatch that serde made, including those that
//!   were *swallowed*: an untagged enum goes on to its next variant, and a flattened `Option`
//!   becomes `None`.
//! - *Poison* is a value that no type takes. If putting it in place of a member changes nothing,
//!   the type does not read that member.
//! - To *narrow* a long list or map is to show the type one member of it at a time, which keeps
//!   the work linear. To *widen* it is to show it whole again. The budget bounds the rest.
//!
//! `ask` has the single questions. `mend` uses them on a value that the type refuses, and `audit`
//! on one that it takes.

mod ask;
mod audit;
mod mend;
mod view;

use std::cell::{Cell, RefCell};

pub(super) use self::view::View;
use self::view::{narrow, show_all, widen};
use super::budget::Spent;
use super::deserializer::Pass;
use super::mismatch::{self, Cause, Mismatch};
use super::tree::{Json, Node};

/// These bytes are not UTF-8, so no type mistakes them for text.
pub(super) const POISON: &[u8] = b"\xff";
pub(super) const DECOY_KEY: &[u8] = b"\xfe";

/// A change to one member, for the length of one trial.
#[derive(Clone, Copy, Default)]
pub(super) struct Edit {
    /// Is shown in place of the member's value.
    pub(super) stand_in: Option<Sample>,
    pub(super) neighbour: Option<Neighbour>,
    pub(super) is_removed: bool,
}

/// What is shown in place of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sample {
    /// No type takes it. It has three layers, since each newtype struct peels one off.
    Poison,
    PoisonInside,
    PoisonCore,
    /// No JSON value is a `char`, so the error that refuses one is known to be about this sample.
    Char,
    Null,
    Boolean,
    Fraction,
    Integer,
    Text,
    Object,
    Array,
}

/// An extra member beside the edited one.
#[derive(Clone, Copy)]
pub(super) enum Neighbour {
    /// Poison under the same key, after the member. An error about it shows that the type has
    /// finished reading the member.
    PoisonedCopy,
    /// An entry before the member, with a key that a struct ignores and a map refuses.
    Decoy,
}

impl Sample {
    #[inline]
    pub(super) fn json<'t>(self) -> Json<'t> {
        match self {
            Self::Null => Json::Null,
            Self::Boolean => Json::True,
            Self::Fraction => Json::Number("0.5"),
            Self::Integer => Json::Number("1"),
            Self::Text => Json::Text("\0"),
            Self::Object => Json::Object(&[]),
            Self::Array => Json::Array(&[]),
            Self::Poison => Json::Foreign(&Self::Poison),
            Self::PoisonInside => Json::Foreign(&Self::PoisonInside),
            Self::PoisonCore => Json::Foreign(&Self::PoisonCore),
            Self::Char => Json::Foreign(&Self::Char),
        }
    }
}

impl Edit {
    pub(super) const POISONED: Self = Self::replace(Sample::Poison);

    const fn replace(sample: Sample) -> Self {
        Self { stand_in: Some(sample), neighbour: None, is_removed: false }
    }

    fn with(self, neighbour: Neighbour) -> Self {
        Self { neighbour: Some(neighbour), ..self }
    }
}

/// How one reading went.
#[derive(PartialEq)]
struct Trial {
    /// Every mismatch in order, those that the type swallowed included.
    mismatches: Vec<Cause>,
    is_taken: bool,
}

impl Trial {
    fn failure(&self) -> Option<Cause> {
        self.mismatches.last().copied().filter(|_| !self.is_taken)
    }
}

pub(super) struct Probe<'a, 't> {
    /// The smallest value around the buffer whose type is known.
    root: &'a Node<'t>,
    pass: &'a Pass<'t>,
    is_taken: &'a dyn Fn() -> bool,
    /// Whether the type takes the whole value, so that any failure comes of narrowing it.
    is_taken_whole: Cell<bool>,
    /// While this is set, a trial sees only the mismatch with this index, as if it were not
    /// swallowed.
    focus: Cell<Option<usize>>,
    mended: RefCell<Vec<&'a Node<'t>>>,
}

impl<'a, 't> Probe<'a, 't> {
    pub(super) fn new(
        root: &'a Node<'t>,
        pass: &'a Pass<'t>,
        is_taken: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            root,
            pass,
            is_taken,
            is_taken_whole: Cell::new(false),
            focus: Cell::new(None),
            mended: RefCell::default(),
        }
    }

    /// Mends the slips that the type refuses, and marks the keys that it passes over. The mismatch
    /// is the first that is no slip, with its place.
    pub(super) fn check(&self, is_taken_as_written: bool) -> Result<(), Mismatch> {
        self.is_taken_whole.set(is_taken_as_written);
        let needs_mending = narrow(self.root, self.pass) || !is_taken_as_written;
        let checked = if needs_mending { self.mend() } else { Ok(()) }
            .and_then(|()| self.audit(self.root, &mut Vec::new()));
        if needs_mending || self.has_mended() {
            show_all(self.root);
        }
        match checked {
            Err(mismatch) if mismatch.cause == Cause::Spent && is_taken_as_written => {
                self.pass.has_unchecked_keys.set(true);
                self.undo_mends(0);
                Ok(())
            }
            // Some mismatches, such as a wrong length, show only when nothing is narrowed.
            Ok(()) if !is_taken_as_written => self.mend(),
            checked => checked,
        }
    }

    pub(super) fn has_mended(&self) -> bool {
        !self.mended.borrow().is_empty()
    }

    /// Takes back every mend but the first `count`.
    fn undo_mends(&self, count: usize) {
        for node in self.mended.borrow_mut().drain(count..) {
            show_all(node);
            node.mended.set(None);
        }
    }

    fn trial(&self) -> Result<Trial, Spent> {
        self.pass.budget.count_steps(1);
        self.pass.budget.allows_rereading()?;
        let (is_taken, mismatches) = mismatch::recording(self.is_taken);
        Ok(match self.focus.get() {
            Some(index) => Trial {
                mismatches: mismatches.get(index).copied().into_iter().collect(),
                is_taken: mismatches.len() <= index,
            },
            None => Trial { mismatches, is_taken },
        })
    }

    fn trial_with(&self, node: &Node<'_>, edit: Edit) -> Result<Trial, Spent> {
        node.edit.set(edit);
        let trial = self.trial();
        node.edit.set(Edit::default());
        trial
    }
}
