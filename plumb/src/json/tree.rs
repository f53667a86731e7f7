//! An answer as a tree, with a place on each value for what reading it turns up.

use std::cell::Cell;
use std::collections::HashSet;

use serde_json::Value;

use super::deserializer::Pass;
use super::probe::{Edit, Sample, View};
use super::slip::Slip;
use super::{Expected, ParseErrorKind};

/// Up to this many keys, comparing each pair is quicker than hashing them.
const FEW_KEYS: usize = 16;

/// A JSON value, which borrows from the answer and from the arena of its [`Pass`]. Unlike a
/// `serde_json::Value`, it keeps a number's digits and a repeated key.
#[derive(Clone, Copy)]
pub(super) enum Json<'t> {
    Null,
    True,
    False,
    Number(&'t str),
    Text(&'t str),
    Array(&'t [Node<'t>]),
    Object(&'t [Node<'t>]),
    /// A probe's stand-in that is not JSON, such as poison.
    Foreign(&'static Sample),
}

/// A value in its place in the answer.
pub(super) struct Node<'t> {
    /// `None` for the root and for the items of an array.
    pub(super) key: Option<&'t str>,
    pub(super) written: Json<'t>,
    pub(super) mended: Cell<Option<&'t Mended<'t>>>,
    /// How many arrays and objects are around it.
    pub(super) depth: u16,
    /// Whether an earlier member of the same object has the same key.
    pub(super) is_repeated: bool,
    pub(super) doubt: Cell<Option<Doubt>>,
    pub(super) role: Cell<KeyRole>,
    /// Whether it has been read as a known type, and needs no further checks.
    pub(super) is_checked: Cell<bool>,
    /// Whether its type can be read only by `serde_json`, as a `RawValue` can.
    pub(super) is_raw: Cell<bool>,
    pub(super) edit: Cell<Edit>,
    /// The members that are shown, while a probe works through a long list or map.
    pub(super) view: Cell<Option<&'t View<'t>>>,
}

pub(super) struct Mended<'t> {
    pub(super) slip: Slip,
    pub(super) meant: Json<'t>,
}

/// What a key is to the type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyRole {
    /// A map's key, or one that nothing is known of. It must not reach an error.
    Data,
    /// The name of a field or a variant.
    Declared,
    /// The type passes over it.
    Unknown,
}

/// Why a value that the type takes needs a review.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Optional text that spells `null`.
    NullOrText,
    /// A map with two keys that may parse as one.
    SimilarKeys,
}

/// The key, if any, and the value from which a [`Node`] is made.
pub(super) type Member<'t> = (Option<&'t str>, Json<'t>);

impl<'t> Json<'t> {
    pub(super) fn boolean(boolean: bool) -> Self {
        if boolean { Self::True } else { Self::False }
    }

    /// An array that has `depth` arrays and objects around it.
    pub(super) fn array(items: &[Member<'t>], depth: usize, pass: &Pass<'t>) -> Self {
        Self::Array(nodes(items, depth + 1, pass))
    }

    /// An object that has `depth` arrays and objects around it.
    pub(super) fn object(entries: &[Member<'t>], depth: usize, pass: &Pass<'t>) -> Self {
        let nodes = nodes(entries, depth + 1, pass);
        if entries.len() <= FEW_KEYS {
            for (at, node) in nodes.iter_mut().enumerate() {
                node.is_repeated = entries[..at].iter().any(|(key, _)| *key == node.key);
            }
        } else {
            let mut seen = HashSet::with_capacity(nodes.len());
            nodes.iter_mut().for_each(|node| node.is_repeated = !seen.insert(node.key));
        }
        Self::Object(nodes)
    }

    pub(super) fn from_value(
        value: &'t Value,
        depth: usize,
        pass: &Pass<'t>,
    ) -> Result<Self, ParseErrorKind> {
        pass.budget.count_value()?;
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(boolean) => Self::boolean(*boolean),
            Value::Number(number) => Self::Number(pass.arena.alloc_str(&number.to_string())),
            Value::String(text) => {
                pass.budget.count_bytes(text.len())?;
                Self::Text(text)
            }
            Value::Array(items) => {
                let items = items.iter().map(|item| (None, item));
                Self::array(&members_from(items, depth, pass)?, depth, pass)
            }
            Value::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| (Some(key.as_str()), value));
                Self::object(&members_from(entries, depth, pass)?, depth, pass)
            }
        })
    }

    /// The JSON type. `None` for `null`.
    #[inline]
    pub(super) fn kind(self) -> Option<Expected> {
        Some(match self {
            Self::Null | Self::Foreign(_) => return None,
            Self::True | Self::False => Expected::Boolean,
            Self::Number(number) if super::number::is_integer(number) => Expected::Integer,
            Self::Number(_) => Expected::Number,
            Self::Text(_) => Expected::String,
            Self::Array(_) => Expected::Array,
            Self::Object(_) => Expected::Object,
        })
    }

    /// Writes the value as JSON, with its keys in order and its numbers as they were spelt.
    pub(super) fn write(self, out: &mut String) {
        let (members, brackets) = match self {
            Self::Null | Self::Foreign(_) => return out.push_str("null"),
            Self::True => return out.push_str("true"),
            Self::False => return out.push_str("false"),
            Self::Number(number) => return out.push_str(number),
            Self::Text(text) => return out.push_str(&Value::from(text).to_string()),
            Self::Array(items) => (items, ['[', ']']),
            Self::Object(entries) => (entries, ['{', '}']),
        };
        out.push(brackets[0]);
        for (index, member) in members.iter().enumerate() {
            out.extend((index > 0).then_some(','));
            if let Some(key) = member.key {
                out.extend([&Value::from(key).to_string(), ":"]);
            }
            member.written.write(out);
        }
        out.push(brackets[1]);
    }
}

#[inline]
fn nodes<'t>(members: &[Member<'t>], depth: usize, pass: &Pass<'t>) -> &'t mut [Node<'t>] {
    pass.arena.alloc_slice_fill_with(members.len(), |at| Node::new(members[at], depth))
}

fn members_from<'t>(
    members: impl Iterator<Item = (Option<&'t str>, &'t Value)>,
    depth: usize,
    pass: &Pass<'t>,
) -> Result<Vec<Member<'t>>, ParseErrorKind> {
    pass.budget.enter_container(depth)?;
    let member = |(key, value): (Option<&'t str>, _)| {
        pass.budget.count_bytes(1 + key.map_or(0, str::len))?;
        Ok((key, Json::from_value(value, depth + 1, pass)?))
    };
    members.map(member).collect()
}

impl<'t> Node<'t> {
    #[inline]
    fn new((key, written): Member<'t>, depth: usize) -> Self {
        Self {
            key,
            written,
            mended: Cell::new(None),
            depth: depth.try_into().unwrap_or(u16::MAX),
            is_repeated: false,
            doubt: Cell::new(None),
            role: Cell::new(KeyRole::Data),
            is_checked: Cell::new(false),
            is_raw: Cell::new(false),
            edit: Cell::default(),
            view: Cell::new(None),
        }
    }

    #[inline]
    pub(super) fn root(written: Json<'t>) -> Self {
        Self::new((None, written), 0)
    }

    /// The value, with its slip mended.
    #[inline]
    pub(super) fn json(&self) -> Json<'t> {
        self.mended.get().map_or(self.written, |mended| mended.meant)
    }

    #[inline]
    pub(super) fn slip(&self) -> Option<Slip> {
        self.mended.get().map(|mended| mended.slip)
    }

    /// Whether it is a `null` that the type is not shown, so that the field takes its default.
    #[inline]
    pub(super) fn is_left_out(&self) -> bool {
        matches!(self.slip(), Some(Slip::NullForDefault { .. }))
    }

    #[inline]
    pub(super) fn members(&self) -> &'t [Self] {
        match self.json() {
            Json::Array(members) | Json::Object(members) => members,
            _ => &[],
        }
    }

    /// How many members the type is shown.
    #[inline]
    pub(super) fn shown_count(&self) -> usize {
        self.view.get().map_or(self.members().len(), View::len)
    }

    /// The index of the member that the type is shown at `position`.
    #[inline]
    pub(super) fn shown_index(&self, position: usize) -> usize {
        self.view.get().map_or(position, |view| view.index(position))
    }

    pub(super) fn entry(&self, key: &str) -> Option<&'t Self> {
        self.members().iter().find(|member| member.key == Some(key))
    }

    #[inline]
    pub(super) fn is_container(&self) -> bool {
        matches!(self.json(), Json::Array(_) | Json::Object(_))
    }

    /// The nodes along `trail`, which lists the indexes of members, outermost first.
    pub(super) fn along(&self, trail: &[usize]) -> impl Iterator<Item = &Self> {
        trail.iter().scan(self, |node, &index| {
            *node = node.members().get(index)?;
            Some(*node)
        })
    }

    pub(super) fn at(&self, trail: &[usize]) -> &Self {
        self.along(trail).last().unwrap_or(self)
    }

    /// The trail to the first repeated key at or beneath this node.
    pub(super) fn first_repeat(&self) -> Option<Vec<usize>> {
        self.members().iter().enumerate().find_map(|(index, member)| {
            let mut trail = if member.is_repeated { Vec::new() } else { member.first_repeat()? };
            trail.insert(0, index);
            Some(trail)
        })
    }

    /// Whether a finding or an error will need the path to this node.
    #[inline]
    pub(super) fn has_notes(&self) -> bool {
        self.mended.get().is_some()
            || self.doubt.get().is_some()
            || self.is_repeated
            || self.role.get() == KeyRole::Unknown
            || self.is_container() && self.has_notes_beneath()
    }

    fn has_notes_beneath(&self) -> bool {
        self.members().iter().any(|member| member.has_notes())
    }
}
