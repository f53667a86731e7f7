use std::any::Any;

use super::{FieldId, Readers};
use crate::extract::verbatim::Search;
use crate::report::Value;

/// What a pass keeps between rules. Plain rules need none of it, so it is set up on first use.
#[derive(Debug)]
pub(crate) struct Memory<'r> {
    /// What each extractor has read in the request.
    pub(crate) readers: Readers<'r>,
    /// What the search for written values has learnt of the request.
    pub(crate) written: Search,
    /// The fields that no clamp may move, onto one value or at all.
    pub(super) pinned: Vec<(FieldId, Option<Value>)>,
    states: Vec<Box<dyn Any>>,
}

impl Memory<'_> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            readers: Readers::default(),
            written: Search::default(),
            pinned: Vec::new(),
            states: Vec::new(),
        }
    }

    /// A rule's own state, if it has set any up.
    pub(crate) fn known_state<S: 'static>(&mut self) -> Option<&mut S> {
        self.states.iter_mut().find_map(|state| state.downcast_mut())
    }

    /// A rule's own state for this pass, which is known by its type. The first use allocates.
    pub(crate) fn state<S: Default + 'static>(&mut self) -> &mut S {
        let known = self.states.iter().position(|state| state.is::<S>());
        let index = known.unwrap_or_else(|| {
            self.states.push(Box::new(S::default()));
            self.states.len() - 1
        });
        self.states[index].downcast_mut().expect("the state was found by its type")
    }
}
