//! Where a field lies, and what tells it from the other fields of a pass.

use std::borrow::Cow;

use crate::report::{Path, Segment};

/// Where a field lies in the JSON of its own type.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Empty for a flattened field. A variant's field may have the key of its variant first.
    pub steps: &'static [Step],
    pub sensitive: bool,
    /// Whether the field belongs to a variant of an enum.
    pub in_variant: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Name(&'static str),
    Index(usize),
}

impl Step {
    #[inline]
    pub(crate) fn segment(self) -> Segment {
        match self {
            Self::Name(name) => Segment::Field(Cow::Borrowed(name)),
            Self::Index(index) => Segment::Index(index),
        }
    }
}

impl Site {
    /// The value itself.
    pub const WHOLE: Self = Self { steps: &[], sensitive: false, in_variant: false };
    /// An enum's value, for the rules that are declared on one of its variants.
    pub const VARIANT: Self = Self { in_variant: true, ..Self::WHOLE };

    /// Puts a path inside this field.
    #[inline]
    pub(crate) fn enclose(&self, path: &mut Path) {
        if self.sensitive {
            path.mark_sensitive(path.depth());
        }
        self.steps.iter().rev().for_each(|step| path.enclose(step.segment()));
        if self.in_variant {
            path.mark_enum(path.depth());
        }
    }
}

/// A hash of a field's path from the root, so a derived rule and a listed rule on one field agree
/// on it. The items of a list that is being walked share the id of the list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FieldId(u64);

impl FieldId {
    #[inline]
    pub(crate) fn inside(self, segment: &Segment) -> Self {
        match segment {
            Segment::Field(name) => self.followed_by(name.as_bytes()),
            Segment::Key(key) => self.followed_by(key.as_bytes()),
            Segment::Index(index) => self.followed_by(&index.to_le_bytes()),
            _ => self,
        }
    }

    /// The id of the field at a path such as `stay.city`.
    pub(super) fn of_path(path: &str) -> Self {
        Self::default().followed_by(path.as_bytes())
    }

    /// FNV-1a, with a dot to end the segment.
    #[inline]
    fn followed_by(self, bytes: &[u8]) -> Self {
        let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().chain(b".").fold(self.0, mix))
    }
}
