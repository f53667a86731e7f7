//! An answer as a tree, with a place on each value for what reading it turns up.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::budget::Budget;
use super::probe::{Edit, Sample};
use super::slip::Slip;
use super::{Expected, ParseErrorKind};

/// Up to this many keys, comparing each pair is quicker than hashing them.
const FEW_KEYS: usize = 16;

/// A JSON value. Unlike a `serde_json::Value`, it keeps a number's digits and a repeated key.
/// Clones share their members.
#[derive(Clone)]
pub(super) enum Json<'t> {
    Null,
    Bool(bool),
    Number(Cow<'t, str>),
    Text(Cow<'t, str>),
    Array(Rc<[Node<'t>]>),
    Object(Rc<[Node<'t>]>),
}

/// A value as the deserializer hands it over: as written, as mended, or a probe's stand-in.
#[derive(Clone, Copy)]
pub(super) enum View<'a, 't> {
    Null,
    Bool(bool),
    Number(&'a str),
    Text(&'a str),
    Array(&'a [Node<'t>]),
    Object(&'a [Node<'t>]),
    /// Something that no JSON value is.
    Foreign(Sample),
}

/// A value in its place in the answer.
pub(super) struct Node<'t> {
    /// `None` for the root and for the items of an array.
    pub(super) key: Option<Cow<'t, str>>,
    pub(super) written: Json<'t>,
    /// How many arrays and objects are around it.
    pub(super) depth: u16,
    /// Whether an earlier member of the same object has the same key.
    pub(super) is_repeated: bool,
    /// What the value stands for, while `slip` is set.
    meant: OnceCell<Box<Json<'t>>>,
    pub(super) slip: Cell<Option<Slip>>,
    /// What the type wanted in place of a `null` that was left out.
    pub(super) refused_as: Cell<Option<Expected>>,
    pub(super) doubt: Cell<Option<Doubt>>,
    pub(super) role: Cell<KeyRole>,
    /// Whether it has been read as a known type, and needs no further checks.
    pub(super) is_checked: Cell<bool>,
    /// Whether its type can be read only by `serde_json`, as a `RawValue` can.
    pub(super) is_raw: Cell<bool>,
    pub(super) edit: Cell<Edit>,
    /// The one member that is shown, while a probe works through a long list or map.
    pub(super) only: Cell<Option<u32>>,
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

impl<'t> Json<'t> {
    pub(super) fn object(entries: impl Iterator<Item = Node<'t>>) -> Self {
        let mut entries: Rc<[Node<'t>]> = entries.collect();
        Rc::get_mut(&mut entries).into_iter().for_each(mark_repeats);
        Self::Object(entries)
    }

    pub(super) fn from_value(
        value: &'t Value,
        depth: usize,
        budget: &Budget,
    ) -> Result<Self, ParseErrorKind> {
        budget.count_value()?;
        Ok(match value {
            Value::Null => Self::Null,
            Value::Bool(boolean) => Self::Bool(*boolean),
            Value::Number(number) => Self::Number(number.to_string().into()),
            Value::String(text) => {
                budget.count_bytes(text.len())?;
                Self::Text(text.into())
            }
            Value::Array(items) => {
                let items = items.iter().map(|item| (None, item));
                Self::Array(members_from(items, depth, budget)?.into())
            }
            Value::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| (Some(key.as_str()), value));
                Self::Object(members_from(entries, depth, budget)?.into())
            }
        })
    }

    pub(super) fn view(&self) -> View<'_, 't> {
        match self {
            Self::Null => View::Null,
            Self::Bool(boolean) => View::Bool(*boolean),
            Self::Number(number) => View::Number(number),
            Self::Text(text) => View::Text(text),
            Self::Array(items) => View::Array(items),
            Self::Object(entries) => View::Object(entries),
        }
    }

    /// Writes the value as JSON, with its keys in order and its numbers as they were spelt.
    pub(super) fn write(&self, out: &mut String) {
        let (members, brackets) = match self {
            Self::Null => return out.push_str("null"),
            Self::Bool(boolean) => return out.push_str(&boolean.to_string()),
            Self::Number(number) => return out.push_str(number),
            Self::Text(text) => return out.push_str(&Value::from(&**text).to_string()),
            Self::Array(items) => (items, ['[', ']']),
            Self::Object(entries) => (entries, ['{', '}']),
        };
        out.push(brackets[0]);
        for (index, member) in members.iter().enumerate() {
            out.extend((index > 0).then_some(','));
            if let Some(key) = &member.key {
                out.extend([&Value::from(&**key).to_string(), ":"]);
            }
            member.written.write(out);
        }
        out.push(brackets[1]);
    }
}

fn members_from<'t>(
    members: impl Iterator<Item = (Option<&'t str>, &'t Value)>,
    depth: usize,
    budget: &Budget,
) -> Result<Vec<Node<'t>>, ParseErrorKind> {
    budget.enter_container(depth)?;
    let node = |(key, value): (Option<&'t str>, _)| {
        budget.count_bytes(1 + key.map_or(0, str::len))?;
        Ok(Node::new(key.map(Cow::from), Json::from_value(value, depth + 1, budget)?, depth + 1))
    };
    members.map(node).collect()
}

fn mark_repeats(entries: &mut [Node<'_>]) {
    let repeats: Vec<usize> = if entries.len() <= FEW_KEYS {
        let is_repeat = |&at: &usize| entries[..at].iter().any(|it| it.key == entries[at].key);
        (0..entries.len()).filter(is_repeat).collect()
    } else {
        let mut seen = HashSet::with_capacity(entries.len());
        (0..entries.len()).filter(|&at| !seen.insert(&entries[at].key)).collect()
    };
    repeats.into_iter().for_each(|at| entries[at].is_repeated = true);
}

impl View<'_, '_> {
    /// The JSON type. `None` for `null`.
    pub(super) fn kind(self) -> Option<Expected> {
        Some(match self {
            Self::Null | Self::Foreign(_) => return None,
            Self::Bool(_) => Expected::Boolean,
            Self::Number(number) if super::number::is_integer(number) => Expected::Integer,
            Self::Number(_) => Expected::Number,
            Self::Text(_) => Expected::String,
            Self::Array(_) => Expected::Array,
            Self::Object(_) => Expected::Object,
        })
    }
}

impl<'t> Node<'t> {
    pub(super) fn new(key: Option<Cow<'t, str>>, written: Json<'t>, depth: usize) -> Self {
        Self {
            key,
            written,
            depth: depth.try_into().unwrap_or(u16::MAX),
            is_repeated: false,
            meant: OnceCell::new(),
            slip: Cell::new(None),
            refused_as: Cell::new(None),
            doubt: Cell::new(None),
            role: Cell::new(KeyRole::Data),
            is_checked: Cell::new(false),
            is_raw: Cell::new(false),
            edit: Cell::default(),
            only: Cell::new(None),
        }
    }

    pub(super) fn root(written: Json<'t>) -> Self {
        Self::new(None, written, 0)
    }

    /// The value, with its slip mended.
    pub(super) fn json(&self) -> &Json<'t> {
        self.slip.get().and(self.meant.get()).map_or(&self.written, |meant| meant)
    }

    pub(super) fn view(&self) -> View<'_, 't> {
        self.json().view()
    }

    /// Has the value read as `meant`, and says whether it does. Readers may borrow from a mended
    /// value, so once a node has had one it can have no other.
    pub(super) fn mend(&self, slip: Slip, meant: Json<'t>) -> bool {
        let kind = meant.view().kind();
        let is_mended = self.meant.get_or_init(|| Box::new(meant)).view().kind() == kind;
        self.slip.set(is_mended.then_some(slip));
        is_mended
    }

    pub(super) fn members(&self) -> &[Self] {
        match self.json() {
            Json::Array(members) | Json::Object(members) => members,
            _ => &[],
        }
    }

    /// The indexes of the members that the type is shown.
    pub(super) fn shown(&self) -> std::ops::Range<usize> {
        self.only.get().map_or(0..self.members().len(), |only| only as usize..only as usize + 1)
    }

    pub(super) fn entry(&self, key: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.key.as_deref() == Some(key))
    }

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
    pub(super) fn has_notes(&self) -> bool {
        self.slip.get().is_some()
            || self.doubt.get().is_some()
            || self.is_repeated
            || self.role.get() == KeyRole::Unknown
            || self.members().iter().any(Self::has_notes)
    }
}
