use std::any::Any;

use super::{Readers, Run};
use crate::extract::verbatim::Search;

/// What a pass keeps between rules. Plain rules need none of it, so it is set up on first use.
#[derive(Debug)]
pub(crate) struct Memory<'r> {
    /// What each extractor has read in the request.
    pub(crate) readers: Readers<'r>,
    /// The search for values in the messages, with the indexes that it has built so far.
    pub(crate) search: Search,
    /// What a rule has asked to be called once the outermost list has been walked.
    pub(crate) after_list: Option<fn(&mut Run<'_>)>,
    states: Vec<Box<dyn Any>>,
}

impl Memory<'_> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            readers: Readers::default(),
            search: Search::default(),
            after_list: None,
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
