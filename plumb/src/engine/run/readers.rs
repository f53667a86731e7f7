//! What each extractor read in the request, kept so that it reads each turn once.

use std::any::TypeId;
use std::ops::Range;

use smallvec::SmallVec;

use super::{FieldId, Tally};
use crate::reading::{self, Conclusion, Cues, Heard, Naming};
use crate::{Extractor, Request};

/// An extractor, with what tells it from the others of a pass.
#[derive(Debug)]
pub struct Source<'r, E: ?Sized> {
    pub(crate) extractor: &'r E,
    id: (usize, TypeId),
}

/// A method, so that an extractor in a `Box`, an `Arc` or a `LazyLock` is reached by auto-deref.
pub trait AsSource {
    /// `holder` stands in for the address of a boxed extractor of no size, which has none.
    #[inline]
    fn as_plumb_extractor(&self, holder: usize) -> Source<'_, Self> {
        let is_thin = size_of::<&Self>() == size_of::<usize>();
        let address = match size_of_val(self) {
            0 if is_thin => 0,
            0 => holder,
            _ => super::address(self),
        };
        Source { extractor: self, id: (address, typeid::of::<Self>()) }
    }
}

impl<E: Extractor + ?Sized> AsSource for E {}

#[derive(Debug)]
pub(crate) struct Readers<'r> {
    roles: SmallVec<[Role<'r>; 16]>,
    heard: Heard,
    pub(super) tallies: Tallies<'r>,
}

type Tallies<'r> = SmallVec<[Tally<'r>; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoleId(usize);

/// The fields that use one extractor with the same introducing words.
#[derive(Debug)]
struct Role<'r> {
    source: (usize, TypeId),
    cues: Cues<'r>,
    /// Its place among the roles of its source.
    position: usize,
    /// The first field in this role.
    claimant: Option<FieldId>,
    shared: bool,
    state: State,
}

#[derive(Clone, Debug)]
enum State {
    Unread,
    /// The extractor is at work, or has panicked.
    Reading,
    /// The latest turn names nothing for this role, and the earlier ones are unread.
    LatestSilent,
    Silent,
    Said {
        heard: Range<usize>,
        is_latest: bool,
    },
}

/// The newest turn that says anything about a field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Said<'a> {
    /// Empty if no turn does.
    pub(crate) heard: &'a [Naming],
    pub(crate) role: usize,
    pub(crate) is_latest: bool,
}

impl<'a> Said<'a> {
    #[inline]
    pub(crate) fn conclusion(self) -> Conclusion<'a> {
        reading::conclude(self.heard, self.role)
    }

    /// Evidence points into the latest turn only.
    pub(crate) fn evidence(self, naming: &Naming) -> Option<Range<usize>> {
        naming.span.clone().filter(|_| self.is_latest)
    }
}

impl<'r> Readers<'r> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { roles: SmallVec::new(), heard: Heard::new(), tallies: SmallVec::new() }
    }

    #[inline]
    pub(crate) fn role<E: ?Sized>(&mut self, source: &Source<'r, E>, cues: Cues<'r>) -> RoleId {
        let known = self.roles.iter().position(|role| {
            role.source == source.id
                && (role.cues.is_empty() && cues.is_empty() || role.cues.iter().eq(cues.iter()))
        });
        RoleId(known.unwrap_or_else(|| self.add_role(source.id, cues)))
    }

    fn add_role(&mut self, source: (usize, TypeId), cues: Cues<'r>) -> usize {
        let (mut position, mut shared) = (0, false);
        for sibling in self.roles.iter_mut().filter(|role| role.source == source) {
            // A new role may take a mention from it.
            sibling.state = State::Unread;
            position += 1;
            let is_ours = |word: &str| cues.iter().any(|own| own.eq_ignore_ascii_case(word));
            if sibling.cues.iter().any(is_ours) {
                (sibling.shared, shared) = (true, true);
            }
        }
        let state = State::Unread;
        self.roles.push(Role { source, cues, position, claimant: None, shared, state });
        self.roles.len() - 1
    }

    /// Notes that `field` is read in this role.
    #[inline]
    pub(crate) fn claim(&mut self, id: RoleId, field: FieldId) {
        let role = &mut self.roles[id.0];
        role.shared |= *role.claimant.get_or_insert(field) != field;
    }

    /// Whether nothing tells this role's field from another.
    #[inline]
    pub(crate) fn is_shared(&self, id: RoleId) -> bool {
        self.roles[id.0].shared
    }

    /// `None` if the extractor has panicked, which has already blocked the output.
    #[inline]
    pub(crate) fn said<E: Extractor + ?Sized>(
        &mut self,
        id: RoleId,
        extractor: &E,
        request: &Request<'_>,
    ) -> Option<Said<'_>> {
        self.said_of_list(id, extractor, request).map(|(said, _)| said)
    }

    /// Like `said`, with the tallies of the list that is being walked.
    #[inline]
    pub(crate) fn said_of_list<E: Extractor + ?Sized>(
        &mut self,
        id: RoleId,
        extractor: &E,
        request: &Request<'_>,
    ) -> Option<(Said<'_>, &mut Tallies<'r>)> {
        let mut read = |text: &str, cues: &[Cues<'_>], heard: &mut Heard| {
            reading::read(extractor, text, cues, heard);
        };
        if matches!(self.roles[id.0].state, State::Unread | State::LatestSilent) {
            self.read(id, request, &mut read);
        }
        let role = &self.roles[id.0];
        let (heard, is_latest) = match &role.state {
            State::Said { heard, is_latest } => (&self.heard[heard.clone()], *is_latest),
            State::Silent => (&[][..], true),
            _ => return None,
        };
        Some((Said { heard, role: role.position, is_latest }, &mut self.tallies))
    }

    /// Reads turns, newest first, until this role has its answer, and keeps its siblings' answers.
    fn read(
        &mut self,
        id: RoleId,
        request: &Request<'_>,
        read: &mut dyn FnMut(&str, &[Cues<'_>], &mut Heard),
    ) {
        let source = self.roles[id.0].source;
        let mut cues = SmallVec::<[Cues<'_>; 8]>::new();
        for role in self.roles.iter().filter(|role| role.source == source) {
            cues.push(role.cues);
        }
        if matches!(self.roles[id.0].state, State::Unread) {
            self.read_turn(source, true, |heard| read(request.latest(), &cues, heard));
        }
        if matches!(self.roles[id.0].state, State::Said { .. }) {
            return;
        }
        for turn in request.earlier_turns().iter().rev() {
            if !self.read_turn(source, false, |heard| read(turn, &cues, heard)) {
                break;
            }
        }
        for role in self.roles.iter_mut().filter(|role| role.source == source) {
            if matches!(role.state, State::LatestSilent) {
                role.state = State::Silent;
            }
        }
    }

    /// Returns whether a role of `source` is still without an answer.
    #[inline]
    fn read_turn(
        &mut self,
        source: (usize, TypeId),
        is_latest: bool,
        read: impl FnOnce(&mut Heard),
    ) -> bool {
        let is_open = |role: &&mut Role<'_>| {
            role.source == source && !matches!(role.state, State::Said { .. })
        };
        self.roles.iter_mut().filter(is_open).for_each(|role| role.state = State::Reading);
        let start = self.heard.len();
        read(&mut self.heard);
        let heard = start..self.heard.len();
        let (mut any_answered, mut any_open) = (false, false);
        for role in self.roles.iter_mut().filter(is_open) {
            if let Conclusion::Nothing = reading::conclude(&self.heard[start..], role.position) {
                (role.state, any_open) = (State::LatestSilent, true);
            } else {
                (role.state, any_answered) =
                    (State::Said { heard: heard.clone(), is_latest }, true);
            }
        }
        if !any_answered {
            self.heard.truncate(start);
        }
        any_open
    }
}
