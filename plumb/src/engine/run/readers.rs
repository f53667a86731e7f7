//! What each extractor read in the request, kept so that it reads each turn once.

use std::any::TypeId;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{FieldId, Label};
use crate::report::Finding;
use crate::request::{Cues, Extractor, Reader, Reading, Request, Tally};

/// Tells the extractors of a pass apart by their address and type. A name would not do, because
/// one extractor may be reached under several names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ExtractorId {
    address: usize,
    kind: TypeId,
}

/// An extractor with its id.
#[derive(Debug)]
pub struct Source<'r, E: ?Sized> {
    pub(crate) extractor: &'r E,
    id: ExtractorId,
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
            _ => address(self),
        };
        Source { extractor: self, id: ExtractorId { address, kind: typeid::of::<Self>() } }
    }
}

impl<E: Extractor + ?Sized> AsSource for E {}

#[inline]
pub fn address<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

/// Each extractor of a pass, with the fields that share it.
#[derive(Debug, Default)]
pub(crate) struct Readers<'r> {
    extractors: SmallVec<[Shared<'r>; 4]>,
    pub(crate) lists: SmallVec<[OpenList<'r>; 4]>,
}

/// What one role has read of the list that is being walked.
#[derive(Debug)]
pub(crate) struct OpenList<'r> {
    pub(crate) role: RoleId,
    pub(crate) label: &'r Label,
    /// `None` if the request is in doubt.
    pub(crate) tally: Option<Tally>,
    /// What to say of the whole list if the request is in doubt or a wanted value stays unmet.
    pub(crate) finding: Option<Finding>,
}

/// The fields that use one extractor with the same introducing words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoleId {
    extractor: usize,
    role: usize,
}

#[derive(Debug)]
struct Shared<'r> {
    id: ExtractorId,
    /// The cues of each role.
    cues: SmallVec<[Cues<'r>; 2]>,
    claims: SmallVec<[Claim; 2]>,
    reading: Reading,
}

/// Which fields have a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Claim {
    None,
    One(FieldId),
    /// Several fields, which nothing tells apart.
    Contested,
}

impl<'r> Readers<'r> {
    #[inline]
    pub(crate) fn role<E: ?Sized>(
        &mut self,
        source: &Source<'r, E>,
        cues: Cues<'r>,
        request: &Request<'_>,
    ) -> RoleId {
        let known = self.extractors.iter().position(|shared| shared.id == source.id);
        let Some(extractor) = known else {
            let extractor = self.extractors.len();
            self.extractors.push(Shared {
                id: source.id,
                cues: smallvec![cues],
                claims: smallvec![Claim::None],
                reading: Reading::new(request),
            });
            return RoleId { extractor, role: 0 };
        };
        let shared = &mut self.extractors[extractor];
        let known = shared.cues.iter().position(|other| other.listed().eq(cues.listed()));
        RoleId { extractor, role: known.unwrap_or_else(|| shared.add_role(cues, request)) }
    }

    /// Notes that `field` is read in this role.
    #[inline]
    pub(crate) fn claim(&mut self, id: RoleId, field: FieldId) {
        let claim = &mut self.extractors[id.extractor].claims[id.role];
        let is_sole = [Claim::None, Claim::One(field)].contains(claim);
        *claim = if is_sole { Claim::One(field) } else { Claim::Contested };
    }

    /// Whether nothing tells this role's field from another.
    #[inline]
    pub(crate) fn is_contested(&self, id: RoleId) -> bool {
        self.extractors[id.extractor].claims[id.role] == Claim::Contested
    }

    /// Whether the request is read in more than one role.
    #[inline]
    pub(super) fn has_several_roles(&self) -> bool {
        self.extractors.iter().map(|shared| shared.cues.len()).sum::<usize>() > 1
    }

    /// Whether another extractor has found a mention for some other field in the words at `span`
    /// of the user's latest turn.
    pub(crate) fn is_read_for_another(
        &self,
        id: RoleId,
        request: &Request<'_>,
        span: &Range<usize>,
    ) -> bool {
        let own = self.extractors[id.extractor].claims[id.role];
        let latest = request.latest_index().unwrap_or_default();
        let others = self.extractors.iter().enumerate().filter(|(index, _)| *index != id.extractor);
        others.into_iter().any(|(_, Shared { claims, reading, .. })| {
            let mut roles = claims.iter().enumerate();
            roles.any(|(role, claim)| {
                ![Claim::None, own].contains(claim) && reading.has_mention_at(role, latest, span)
            })
        })
    }

    /// The open list at `index`, with the reading whose mentions its tally refers to.
    pub(crate) fn list(&mut self, index: usize) -> (&Reading, &mut OpenList<'r>) {
        let list = &mut self.lists[index];
        (&self.extractors[list.role.extractor].reading, list)
    }

    /// `None` if the extractor has panicked, which has already blocked the output.
    #[inline]
    pub(crate) fn open<'a, E: Extractor + ?Sized>(
        &'a mut self,
        id: RoleId,
        extractor: &'a E,
        request: &'a Request<'a>,
    ) -> Option<(&'a mut Reading, Reader<'a, E>)> {
        let Shared { cues, reading, .. } = &mut self.extractors[id.extractor];
        (!reading.has_panicked()).then(|| (reading, Reader::new(extractor, request, cues, id.role)))
    }
}

impl<'r> Shared<'r> {
    fn add_role(&mut self, cues: Cues<'r>, request: &Request<'_>) -> usize {
        let mut claim = Claim::None;
        for (other, others_claim) in self.cues.iter().zip(&mut self.claims) {
            if other.listed().any(|word| cues.listed().any(|own| own.eq_ignore_ascii_case(word))) {
                (*others_claim, claim) = (Claim::Contested, Claim::Contested);
            }
            // The new role may own a mention that was given to another, so all is read again.
            self.reading = Reading::new(request);
        }
        self.cues.push(cues);
        self.claims.push(claim);
        self.cues.len() - 1
    }
}
