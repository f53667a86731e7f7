//! The careful path: a deserializer over the tree, which notes slips, names and unknown keys.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::mem::discriminant;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::de::value::{
    BorrowedStrDeserializer, BytesDeserializer, MapAccessDeserializer, MapDeserializer,
};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Visitor};

use super::budget::Budget;
use super::fault::{Cause, Fault};
use super::members::Members;
use super::probe::Probe;
use super::scalar::{
    RAW_VALUE, keeps_everything, methods, visit_number, visit_short_number, visit_wide_number,
};
use super::tree::{Edit, Json, Name, Node};
use super::{Expected, slip};

/// Neither UTF-8 nor anything else that a type could take for its own.
pub(super) const POISON: &[u8] = b"\xff";

/// What the readers of one answer share.
pub(super) struct Pass {
    /// Whether the value now being read has handed anything to a buffer.
    pub(super) buffered: Cell<bool>,
    pub(super) budget: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The reading whose value is kept. Only it leaves notes.
    Real,
    /// A reading of the edited tree, to see how the type responds.
    Probe,
    /// A probe's stand-in for this node.
    Poison,
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'de, const LOUD: bool = false> {
    pub(super) node: &'de Node<'de>,
    pub(super) pass: &'de Pass,
    pub(super) mode: Mode,
    /// How many of the arrays and objects around the node went to a buffer.
    pub(super) levels: u16,
}

type Result<T, const LOUD: bool> = std::result::Result<T, Fault<LOUD>>;

impl<'de, const LOUD: bool> Reader<'de, LOUD> {
    pub(super) fn new(node: &'de Node<'de>, pass: &'de Pass, mode: Mode) -> Self {
        Self { node, pass, mode, levels: 0 }
    }

    /// Ends the reading of an answer that is past a limit.
    fn admit(self) -> Result<(), LOUD> {
        self.pass.budget.holds().map_err(|_| Cause::Spent.into())
    }

    /// Reads a value of a known type. Knowing the type, we can read it again, so this is where
    /// whatever it buffered is probed.
    pub(super) fn read<T: Deserialize<'de>>(self) -> Result<T, LOUD> {
        if self.mode != Mode::Real {
            return T::deserialize(self);
        }
        let Self { node, pass, .. } = self;
        self.admit()?;
        let outer = pass.buffered.replace(false);
        let mut result = T::deserialize(self);
        self.admit()?;
        if pass.buffered.get() && !node.is_settled.get() {
            result = probed(node, pass, result.map_err(Fault::recast)).map_err(Fault::recast);
        }
        pass.buffered.set(outer);
        node.is_settled.set(result.is_ok());
        result.map_err(|fault| self.blame(fault))
    }

    /// Reads through a seed, which works only once: what it buffers is left to an outer `read`.
    pub(super) fn read_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, LOUD> {
        self.admit()?;
        let result = seed.deserialize(self);
        result.map_err(|fault| if self.pass.buffered.get() { fault } else { self.blame(fault) })
    }

    /// A tree keeps no position that a swallowed fault could spoil, so there is nothing to watch.
    fn watch<T>(self, read: impl FnOnce(Self) -> T) -> T {
        read(self)
    }

    fn blame(self, fault: Fault<LOUD>) -> Fault<LOUD> {
        Fault { at: fault.at.or(Some(self.node.id())), ..fault }
    }

    /// The node's value, mended if that makes it what the type expects.
    fn expecting(self, expected: Expected) -> Result<&'de Json<'de>, LOUD> {
        if self.mode == Mode::Poison {
            return Err(Cause::Poison(Some(expected)).into());
        }
        let json = self.node.json();
        let is_float = matches!(expected, Expected::Number | Expected::ShortNumber);
        if slip::kind(json) == Some(expected) || is_float && matches!(json, Json::Number(_)) {
            return Ok(json);
        }
        let meant = self.node.meant_as(expected).filter(|_| self.mode == Mode::Real);
        let meant = meant.ok_or(Cause::WrongType(Some(expected)))?;
        self.node.mended.set(Some(expected));
        self.pass.budget.count_findings(1);
        Ok(meant)
    }

    fn visit_as<V: Visitor<'de>>(self, expected: Expected, visitor: V) -> Result<V::Value, LOUD> {
        self.visit(self.expecting(expected)?, visitor).map_err(|fault| match fault.cause {
            // An integer past 64 bits reaches the visitor as a float.
            Cause::WrongType(Some(Expected::Integer)) if expected == Expected::Integer => {
                Cause::WrongValue(Some(expected)).into()
            }
            _ => fault,
        })
    }

    fn visit<V: Visitor<'de>>(self, json: &'de Json<'de>, visitor: V) -> Result<V::Value, LOUD> {
        match json {
            Json::Null => visitor.visit_unit(),
            Json::Bool(boolean) => visitor.visit_bool(*boolean),
            Json::Number(number) => visit_number(number, visitor),
            Json::Text(text) => visitor.visit_borrowed_str(text),
            Json::Array(_) => Members::visit(self, json, &[], |items| visitor.visit_seq(items)),
            Json::Object(_) => Members::visit(self, json, &[], |map| visitor.visit_map(map)),
        }
    }
}

/// Takes the `first` reading of a value that was buffered to its last.
fn probed<'de, T: Deserialize<'de>>(
    node: &'de Node<'de>,
    pass: &'de Pass,
    first: Result<T, false>,
) -> Result<T, false> {
    let read = |mode| T::deserialize(Reader::<false>::new(node, pass, mode));
    let mode = || if node.edit.get() == Edit::Poisoned { Mode::Poison } else { Mode::Probe };
    let read_loud = || T::deserialize(Reader::<true>::new(node, pass, mode())).is_ok();
    let probe = Probe {
        root: node,
        budget: &pass.budget,
        read: &|| read(mode()).map(|value| variant_of(&value)).map_err(|fault| fault.cause),
        is_faultless: &|| catch_unwind(AssertUnwindSafe(read_loud)).unwrap_or(false),
    };
    let mut value = first.or_else(|fault| probe.mend(fault).and_then(|()| read(Mode::Real)))?;
    probe.audit(variant_of(&value))?;
    if probe.mend_dropped(variant_of(&value)) {
        value = read(Mode::Real)?;
        probe.audit(variant_of(&value))?;
    }
    Ok(value)
}

/// Tells an enum's variants apart, and is the same for all values of any other type.
fn variant_of<T>(value: &T) -> u64 {
    foldhash::fast::FixedState::default().hash_one(discriminant(value))
}

impl<'de, const LOUD: bool> Deserializer<'de> for Reader<'de, LOUD> {
    type Error = Fault<LOUD>;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, LOUD> {
        match self.mode {
            Mode::Poison => return visitor.visit_newtype_struct(BytesDeserializer::new(POISON)),
            Mode::Real if !keeps_everything::<V>() => self.pass.buffered.set(true),
            Mode::Real | Mode::Probe => {}
        }
        let levels = self.levels.saturating_add(u16::from(!keeps_everything::<V>()));
        Self { levels, ..self }.visit(self.node.json(), visitor)
    }

    methods!(deserialize_bool => |this, visitor| this.visit_as(Expected::Boolean, visitor));
    methods!(deserialize_f64 => |this, visitor| this.visit_as(Expected::Number, visitor));
    methods!(deserialize_map => |this, visitor| this.visit_as(Expected::Object, visitor));

    methods! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        => |this, visitor| this.visit_as(Expected::Integer, visitor)
    }

    methods! {
        deserialize_f32 => |this, visitor| match this.expecting(Expected::ShortNumber)? {
            Json::Number(number) => visit_short_number(number, visitor),
            other => this.visit(other, visitor),
        }
    }

    methods! {
        deserialize_u128 deserialize_i128
        => |this, visitor| match this.expecting(Expected::Integer)? {
            Json::Number(number) => visit_wide_number(number, visitor),
            other => this.visit(other, visitor),
        }
    }

    methods! {
        deserialize_char deserialize_str deserialize_string deserialize_identifier
        => |this, visitor| this.visit_as(Expected::String, visitor)
    }

    methods! {
        deserialize_seq deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        => |this, visitor| this.visit_as(Expected::Array, visitor)
    }

    methods! {
        deserialize_bytes deserialize_byte_buf => |this, visitor| match this.node.json() {
            Json::Text(text) if this.mode != Mode::Poison => {
                visitor.visit_borrowed_bytes(text.as_bytes())
            }
            _ => this.deserialize_seq(visitor),
        }
    }

    methods! {
        deserialize_unit deserialize_unit_struct(&'static str)
        => |this, visitor| match this.node.json() {
            Json::Null if this.mode != Mode::Poison => visitor.visit_unit(),
            _ => Err(Cause::WrongType(None).into()),
        }
    }

    methods! {
        deserialize_option => |this, visitor| match this.node.json() {
            Json::Null if this.mode != Mode::Poison => visitor.visit_none(),
            _ => visitor.visit_some(this),
        }
    }

    methods! {
        deserialize_ignored_any => |this, visitor| {
            if this.mode == Mode::Real && this.node.name.get() == Name::Data {
                this.node.name.set(Name::Unknown);
                this.pass.budget.count_findings(1);
            }
            visitor.visit_unit()
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, LOUD> {
        if name != RAW_VALUE {
            return visitor.visit_newtype_struct(self);
        }
        let raw = std::iter::once((RAW_VALUE, self.node.written().to_string()));
        visitor.visit_map(MapDeserializer::new(raw))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, LOUD> {
        let object = self.expecting(Expected::Object)?;
        Members::visit(self, object, fields, |entries| visitor.visit_map(entries))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, LOUD> {
        let is_object = || self.node.is_object() || self.node.meant_as(Expected::Object).is_some();
        match self.node.json() {
            _ if self.mode == Mode::Poison => Err(Cause::Poison(Some(Expected::Variant)).into()),
            Json::Text(name) if variants.contains(&name.as_ref()) || !is_object() => {
                visitor.visit_enum(BorrowedStrDeserializer::new(name))
            }
            _ if is_object() => match self.expecting(Expected::Object)? {
                object @ Json::Object(entries) if entries.len() == 1 => {
                    Members::visit(self, object, variants, |entry| {
                        visitor.visit_enum(MapAccessDeserializer::new(entry))
                    })
                }
                _ => Err(Cause::NotOneVariant.into()),
            },
            _ => Err(Cause::WrongType(Some(Expected::Variant)).into()),
        }
    }
}
