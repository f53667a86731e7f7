//! An answer as a tree, on which reading leaves notes.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::hash_map::Entry;
use std::{fmt, ptr};

use serde_json::Value;

use super::scalar::are_distinct;
use super::scan::{Flaw, Scanner};
use super::{Expected, ParseErrorKind, slip};

/// Up to this many bytes, a tree's spare capacity is not worth the time to give back.
const SMALL_ANSWER: usize = 64 << 10;

pub(super) struct Node<'t> {
    /// Its key, if it is in an object.
    pub(super) key: Cow<'t, str>,
    written: Json<'t>,
    /// What the model meant, if what it wrote is a slip.
    meant: OnceCell<Option<Box<Json<'static>>>>,
    /// How many levels may open from here down.
    room: u32,
    /// Whether the object had this key again.
    pub(super) is_repeated: bool,
    /// What the slip was mended into, once the type has refused what is written.
    pub(super) mended: Cell<Option<Expected>>,
    pub(super) name: Cell<Name>,
    /// Whether everything at and beneath it has been accounted for.
    pub(super) is_settled: Cell<bool>,
    /// Whether the budget has been charged for buffering it.
    pub(super) is_counted: Cell<bool>,
    pub(super) edit: Cell<Edit>,
    pub(super) view: Cell<View>,
}

pub(super) enum Json<'t> {
    Null,
    Bool(bool),
    Number(Cow<'t, str>),
    Text(Cow<'t, str>),
    Array(Vec<Node<'t>>),
    Object(Vec<Node<'t>>),
}

/// What a key is to the type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    /// A map's key, as far as is known: the model's own text.
    Data,
    Declared,
    /// The type passes over it.
    Unknown,
}

/// How a probe alters one member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edit {
    None,
    /// Its value is one that no type accepts.
    Poisoned,
    /// A poisoned copy comes right after it.
    Followed,
    /// A true copy comes right after it.
    Doubled,
    Removed,
    /// Its key and its value are poisoned, which a struct passes over and a map refuses.
    Renamed,
}

/// Which members of an array or object a probe sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    All,
    Reversed,
    Only(u32),
}

impl<'t> Node<'t> {
    fn new(written: Json<'t>, room: usize) -> Self {
        Self {
            key: Cow::Borrowed(""),
            written,
            meant: OnceCell::new(),
            room: room.try_into().unwrap_or(u32::MAX),
            is_repeated: false,
            mended: Cell::new(None),
            name: Cell::new(Name::Data),
            is_settled: Cell::new(false),
            is_counted: Cell::new(false),
            edit: Cell::new(Edit::None),
            view: Cell::new(View::All),
        }
    }

    pub(super) fn parse(json: &'t str, max_depth: usize) -> Result<Self, Flaw> {
        Ok(Self::new(Json::parse(json, max_depth, |text| text)?, max_depth))
    }

    /// `bytes_left` counts down by the least that the value takes as text.
    pub(super) fn from_value(
        value: &'t Value,
        room: usize,
        bytes_left: &mut usize,
    ) -> Result<Self, ParseErrorKind> {
        let inner_room = room.checked_sub(1).ok_or(ParseErrorKind::TooDeep);
        let mut member = |key: &'t str, value| {
            *bytes_left = bytes_left.saturating_sub(key.len());
            Ok(Self { key: key.into(), ..Self::from_value(value, inner_room?, bytes_left)? })
        };
        let written = match value {
            Value::Null => Json::Null,
            Value::Bool(boolean) => Json::Bool(*boolean),
            Value::Number(number) => Json::Number(number.to_string().into()),
            Value::String(text) => Json::Text(text.into()),
            Value::Array(items) => {
                let items = items.iter().map(|item| member("", item));
                Json::Array(inner_room.and_then(|_| items.collect())?)
            }
            Value::Object(entries) => {
                let entries = entries.iter().map(|(key, value)| member(key, value));
                Json::Object(inner_room.and_then(|_| entries.collect())?)
            }
        };
        let size = match &written {
            Json::Number(text) | Json::Text(text) => text.len() + 1,
            _ => 1,
        };
        *bytes_left = bytes_left.checked_sub(size).ok_or(ParseErrorKind::TooLarge)?;
        Ok(Self::new(written, room))
    }

    pub(super) fn written(&self) -> &Json<'t> {
        &self.written
    }

    pub(super) fn meant(&self) -> Option<&Json<'static>> {
        let meant = || slip::meant(&self.written, self.room as usize).map(Box::new);
        self.meant.get_or_init(meant).as_deref()
    }

    /// What the model meant, if that is what the type expects and nothing is lost on the way.
    pub(super) fn meant_as(&self, expected: Expected) -> Option<&Json<'static>> {
        self.meant().filter(|meant| slip::fits(meant, expected))
    }

    /// The value as it now stands.
    pub(super) fn json(&self) -> &Json<'t> {
        self.mended.get().and_then(|_| self.meant()).unwrap_or(&self.written)
    }

    pub(super) fn members(&self) -> &[Node<'t>] {
        match self.json() {
            Json::Array(members) | Json::Object(members) => members,
            _ => &[],
        }
    }

    /// The members that a probe sees.
    pub(super) fn shown(&self) -> &[Node<'t>] {
        self.view.get().of(self.members())
    }

    pub(super) fn is_object(&self) -> bool {
        matches!(self.json(), Json::Object(_))
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.json(), Json::Array(_) | Json::Object(_))
    }

    /// Tells this node from every other, without borrowing it.
    pub(super) fn id(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// The nodes from this one down to the first that is `wanted`.
    pub(super) fn trail_to(&self, wanted: &impl Fn(&Node<'_>) -> bool) -> Option<Vec<&Node<'t>>> {
        if wanted(self) {
            return Some(vec![self]);
        }
        let mut trail = self.members().iter().find_map(|member| member.trail_to(wanted))?;
        trail.insert(0, self);
        Some(trail)
    }

    /// Whether a finding or an error will point at this node or beneath it.
    pub(super) fn has_notes(&self) -> bool {
        self.is_repeated
            || self.mended.get().is_some()
            || self.name.get() == Name::Unknown
            || self.members().iter().any(Self::has_notes)
    }
}

impl View {
    pub(super) fn of<T>(self, members: &[T]) -> &[T] {
        match self {
            Self::Only(index) => members.get(index as usize..=index as usize).unwrap_or(members),
            Self::All | Self::Reversed => members,
        }
    }
}

impl<'t> Json<'t> {
    /// `keep` says how pieces of `json` are kept: borrowed or copied.
    pub(super) fn parse<'s>(
        json: &'s str,
        max_depth: usize,
        keep: fn(Cow<'s, str>) -> Cow<'t, str>,
    ) -> Result<Self, Flaw> {
        let mut scanner = Scanner::new(json, max_depth);
        let value = Self::scan(&mut scanner, keep)?;
        if scanner.is_done() { Ok(value) } else { Err(Flaw::Malformed) }
    }

    fn scan<'s>(
        scanner: &mut Scanner<'s>,
        keep: fn(Cow<'s, str>) -> Cow<'t, str>,
    ) -> Result<Self, Flaw> {
        Ok(match scanner.peek()? {
            opener @ (b'{' | b'[') => {
                let closer = if opener == b'{' { b'}' } else { b']' };
                let mut members = Vec::new();
                scanner.open(opener)?;
                while scanner.has_next(closer, members.is_empty())? {
                    let key = if opener == b'{' { keep(scanner.key()?) } else { "".into() };
                    let value = Self::scan(scanner, keep)?;
                    members.push(Node { key, ..Node::new(value, scanner.room()) });
                }
                scanner.close(closer)?;
                if scanner.offset() > SMALL_ANSWER {
                    members.shrink_to_fit();
                }
                if opener == b'{' { Self::Object(distinct(members)) } else { Self::Array(members) }
            }
            b'"' => Self::Text(keep(scanner.string()?)),
            b't' | b'f' => Self::Bool(scanner.boolean()?),
            b'n' => scanner.word("null").map(|()| Self::Null)?,
            _ => Self::Number(keep(scanner.number()?.into())),
        })
    }
}

/// Keeps the first entry of each key, and notes on it that there were more.
fn distinct(entries: Vec<Node<'_>>) -> Vec<Node<'_>> {
    if are_distinct(&entries, |entry| &entry.key) {
        return entries;
    }
    let mut kept: Vec<Node<'_>> = Vec::new();
    let mut places = foldhash::HashMap::<_, usize>::default();
    for entry in entries {
        match places.entry(entry.key.clone()) {
            Entry::Occupied(place) => kept[*place.get()].is_repeated = true,
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push(entry);
            }
        }
    }
    kept
}

/// Writes the value as JSON, with its numbers digit for digit.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (opener, members, closer) = match self {
            Self::Null => return f.write_str("null"),
            Self::Bool(boolean) => return write!(f, "{boolean}"),
            Self::Number(number) => return f.write_str(number),
            Self::Text(text) => return write!(f, "{}", Value::from(text.as_ref())),
            Self::Array(items) => ("[", items, "]"),
            Self::Object(entries) => ("{", entries, "}"),
        };
        f.write_str(opener)?;
        for (index, member) in members.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            if matches!(self, Self::Object(_)) {
                write!(f, "{}:", Value::from(member.key.as_ref()))?;
            }
            write!(f, "{}", member.written)?;
        }
        f.write_str(closer)
    }
}
