//! The deserializer over the tree. It mends slips as the type meets them.

use std::any::TypeId;
use std::cell::Cell;

use bumpalo::Bump;
use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{Deserialize, Deserializer, Error, Unexpected, Visitor};

use super::budget::Budget;
use super::members::Members;
use super::mismatch::{Cause, Mismatch, Struct};
use super::probe::{POISON, Probe, Sample};
use super::tree::{Doubt, Json, KeyRole, Node};
use super::{Expected, Parser, Raw, number, slip};

/// What the readers of one answer share.
pub(super) struct Pass<'t> {
    /// Holds the tree, and any text in it that is not a slice of the answer.
    pub(super) arena: &'t Bump,
    pub(super) budget: Budget,
    /// Whether the answer came as text, and not as a `Value`.
    pub(super) has_digits_as_written: bool,
    pub(super) takes_quotes: bool,
    /// Whether the value now being read has handed anything to serde's buffer.
    pub(super) has_buffered: Cell<bool>,
    /// Whether some keys went unchecked because the budget ran out.
    pub(super) has_unchecked_keys: Cell<bool>,
}

impl<'t> Pass<'t> {
    pub(super) fn new(parser: &Parser, arena: &'t Bump, answer: Raw<'_>) -> Self {
        Self {
            arena,
            budget: Budget::new(parser),
            has_digits_as_written: matches!(answer, Raw::Text(_)),
            takes_quotes: parser.takes_quotes,
            has_buffered: Cell::new(false),
            has_unchecked_keys: Cell::new(false),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct NodeReader<'de, 't> {
    pub(super) node: &'de Node<'t>,
    pub(super) pass: &'de Pass<'t>,
    /// Whether this is a probe's reading, which mends nothing and leaves no notes.
    pub(super) is_trial: bool,
    /// What a probe shows in place of the node.
    pub(super) stand_in: Option<Sample>,
    /// How many of the arrays and objects around the node serde has copied into its buffer.
    pub(super) buffered_levels: u16,
    /// Whether the type has asked for an `Option` here.
    pub(super) is_optional: bool,
}

impl<'de, 't> NodeReader<'de, 't> {
    #[inline]
    pub(super) fn new(node: &'de Node<'t>, pass: &'de Pass<'t>) -> Self {
        Self { node, pass, is_trial: false, stand_in: None, buffered_levels: 0, is_optional: false }
    }

    /// Reads the value with a probe's edits, and says whether `T` takes it.
    pub(super) fn is_taken_by<T: Deserialize<'de>>(self) -> bool {
        Self { is_trial: true, stand_in: self.node.edit.get().stand_in, ..self }.read::<T>().is_ok()
    }

    /// Reads the value as a `T`. Unlike a visitor, which is used up by one reading, `T` can be
    /// deserialized again. So this is where a refused value is mended and read a second time, and
    /// where the parts that serde buffered are probed.
    #[inline]
    pub(super) fn read<T: Deserialize<'de>>(self) -> Result<T, Mismatch> {
        let outer = self.pass.has_buffered.replace(false);
        let mut result = self.read_once();
        if !self.is_trial {
            if result.is_err() || self.pass.has_buffered.get() {
                result = self.reread(result);
            }
            self.node.is_checked.set(result.is_ok());
        }
        self.pass.has_buffered.set(outer);
        result
    }

    #[inline(never)]
    fn reread<T: Deserialize<'de>>(self, mut result: Result<T, Mismatch>) -> Result<T, Mismatch> {
        while result.as_ref().is_err_and(|mismatch| self.mend(mismatch)) {
            result = self.read_once();
        }
        let needs_probe = self.pass.has_buffered.get() && !self.node.is_checked.get();
        let result = if needs_probe { self.probe(result) } else { result };
        result.map_err(|mut mismatch| {
            mismatch.is_final = true;
            mismatch
        })
    }

    #[inline]
    fn read_once<T: Deserialize<'de>>(self) -> Result<T, Mismatch> {
        let is_raw = self.node.is_raw.get() && self.stand_in.is_none();
        if is_raw { self.read_raw() } else { T::deserialize(self) }
    }

    #[cold]
    fn read_raw<T: Deserialize<'de>>(self) -> Result<T, Mismatch> {
        let mut text = String::new();
        self.node.written.write(&mut text);
        let mut json = serde_json::Deserializer::from_reader(text.as_bytes());
        T::deserialize(&mut json).map_err(|_| Cause::Custom.into())
    }

    /// Mends what `mismatch` is about, and says whether to read again.
    fn mend(self, mismatch: &Mismatch) -> bool {
        let culprit = self.node.at(&mismatch.trail);
        // A `null` is mended by leaving its key out, so the enclosing object must be read again.
        let is_ours = match culprit.json() {
            Json::Null if mismatch.cause != Cause::Poison => !mismatch.trail.is_empty(),
            _ => !mismatch.is_final,
        };
        if !is_ours || self.is_in_buffer(mismatch) || self.pass.budget.allows_rereading().is_err() {
            false
        } else if mismatch.cause == Cause::Poison {
            // Outside a trial there is no poison. The cause then means that the type is a
            // `RawValue`, which refuses the newtype struct that it is handed.
            !culprit.is_raw.replace(true)
        } else {
            slip::mend(culprit, mismatch, self.pass)
        }
    }

    /// Whether `mismatch` may have come from serde's buffer, so that its place is not known.
    fn is_in_buffer(self, mismatch: &Mismatch) -> bool {
        mismatch.trail.is_empty() && self.pass.has_buffered.get()
    }

    fn probe<T: Deserialize<'de>>(self, first: Result<T, Mismatch>) -> Result<T, Mismatch> {
        let is_taken = || self.is_taken_by::<T>();
        let probe = Probe::new(self.node, self.pass, &is_taken);
        let first = match first {
            Err(mismatch) if !self.is_in_buffer(&mismatch) => return Err(probe.complete(mismatch)),
            first => first,
        };
        probe.check(first.is_ok())?;
        if first.is_ok() && !probe.has_mended() { first } else { self.read_once() }
    }

    #[inline]
    pub(super) fn json(self) -> Json<'t> {
        self.stand_in.map_or_else(|| self.node.json(), Sample::json)
    }

    /// The value, mended if that makes it what the type expects.
    #[inline(always)]
    fn json_as(self, expected: Expected) -> Result<Json<'t>, Mismatch> {
        let json = self.json();
        let is_float = matches!(expected, Expected::Number | Expected::ShortNumber);
        if is_float && matches!(json, Json::Number(_)) || json.kind() == Some(expected) {
            Ok(json)
        } else if !self.is_trial && slip::mend_type(self.node, expected, self.pass) {
            Ok(self.json())
        } else {
            Err(self.wrong_type(expected))
        }
    }

    #[cold]
    fn wrong_type(self, expected: Expected) -> Mismatch {
        let cause = match self.json() {
            Json::Foreign(Sample::Char) if expected == Expected::ShortNumber => {
                Cause::Wants(expected)
            }
            Json::Foreign(_) => Cause::Poison,
            json => Cause::WrongType(json.kind()),
        };
        Mismatch::from(cause).expecting(Some(expected))
    }

    fn visit_as<V: Visitor<'de>>(
        self,
        expected: Expected,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.visit(self.json_as(expected)?, visitor)
    }

    #[inline]
    fn visit_number<V: Visitor<'de>>(
        self,
        expected: Expected,
        visit: impl FnOnce(&str, V) -> Result<V::Value, Mismatch>,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.json_as(expected)? {
            Json::Number(number) => {
                visit(number, visitor).map_err(|mismatch| mismatch.expecting(Some(expected)))
            }
            _ => Err(self.wrong_type(expected)),
        }
    }

    fn visit<V: Visitor<'de>>(self, json: Json<'t>, visitor: V) -> Result<V::Value, Mismatch> {
        match json {
            Json::Null => visitor.visit_unit(),
            Json::True => visitor.visit_bool(true),
            Json::False => visitor.visit_bool(false),
            Json::Number(number) => number::visit_any(number, self.buffered_levels > 1, visitor),
            Json::Text(text) => visitor.visit_borrowed_str(text),
            Json::Array(items) => Members::visit(self, items, &[], |it| visitor.visit_seq(it)),
            Json::Object(entries) => Members::visit(self, entries, &[], |it| visitor.visit_map(it)),
            Json::Foreign(Sample::Char) => visitor.visit_char('\0'),
            Json::Foreign(Sample::Poison) => {
                visitor.visit_newtype_struct(Self { stand_in: Some(Sample::PoisonInside), ..self })
            }
            Json::Foreign(Sample::PoisonInside) => {
                visitor.visit_newtype_struct(Self { stand_in: Some(Sample::PoisonCore), ..self })
            }
            Json::Foreign(_) => visitor.visit_borrowed_bytes(POISON),
        }
    }
}

/// Defines deserializer methods that ignore their other arguments and share one body.
macro_rules! methods {
    ($($method:ident $(($($ignored:ty),*))?)* => |$this:ident, $visitor:ident| $body:expr) => {$(
        fn $method<V: Visitor<'de>>(
            self,
            $($(_: $ignored,)*)?
            $visitor: V,
        ) -> Result<V::Value, Mismatch> {
            let $this = self;
            $body
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeReader<'de, '_> {
    type Error = Mismatch;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Mismatch> {
        // A `Value` keeps all that it is given. Any other visitor may be serde's buffer.
        if typeid::of::<V::Value>() != TypeId::of::<serde_json::Value>() {
            if !self.is_trial {
                self.pass.has_buffered.set(true);
                let copies = self.pass.budget.count_copies(self.buffered_levels.into());
                copies.map_err(|_| Cause::Spent)?;
            }
            self.buffered_levels = self.buffered_levels.saturating_add(1);
        }
        self.visit(self.json(), visitor)
    }

    methods!(deserialize_bool => |this, visitor| this.visit_as(Expected::Boolean, visitor));
    methods!(deserialize_map => |this, visitor| this.visit_as(Expected::Object, visitor));

    methods! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        => |this, visitor| this.visit_number(Expected::Integer, number::visit, visitor)
    }

    methods! {
        deserialize_u128 deserialize_i128
        => |this, visitor| this.visit_number(Expected::Integer, number::visit_128, visitor)
    }

    methods! {
        deserialize_f64 => |this, visitor| this.visit_number(Expected::Number, number::visit, visitor)
    }

    methods! {
        deserialize_f32
        => |this, visitor| this.visit_number(Expected::ShortNumber, number::visit_f32, visitor)
    }

    methods! {
        deserialize_char deserialize_str deserialize_string deserialize_identifier
        => |this, visitor| {
            if this.stand_in == Some(Sample::Char) {
                return Err(Error::invalid_type(Unexpected::Char('\0'), &visitor));
            }
            let Json::Text(text) = this.json_as(Expected::String)? else {
                return Err(this.wrong_type(Expected::String));
            };
            let value = visitor.visit_borrowed_str::<Mismatch>(text)?;
            if this.is_optional && !this.is_trial && slip::spells_null(text) {
                this.node.doubt.set(Some(Doubt::NullOrText));
            }
            Ok(value)
        }
    }

    methods! {
        deserialize_seq deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        => |this, visitor| this.visit_as(Expected::Array, visitor)
    }

    methods! {
        deserialize_bytes deserialize_byte_buf => |this, visitor| match this.json() {
            Json::Text(text) => visitor.visit_borrowed_bytes(text.as_bytes()),
            _ => this.deserialize_seq(visitor),
        }
    }

    methods!(deserialize_unit => |this, visitor| this.deserialize_unit_struct("", visitor));

    methods! {
        deserialize_option => |this, visitor| match this.json() {
            Json::Null => visitor.visit_none(),
            _ => visitor.visit_some(Self { is_optional: true, ..this }).map_err(|mut mismatch| {
                mismatch.is_optional |= mismatch.trail.is_empty();
                mismatch
            }),
        }
    }

    methods! {
        deserialize_newtype_struct(&'static str) => |this, visitor| visitor.visit_newtype_struct(this)
    }

    methods! {
        deserialize_ignored_any => |this, visitor| {
            let node = this.node;
            if !this.is_trial && node.key.is_some() && node.role.get() == KeyRole::Data {
                node.role.set(KeyRole::Unknown);
            }
            visitor.visit_unit()
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if matches!(self.json(), Json::Null | Json::Object([])) {
            return visitor.visit_unit();
        }
        let mismatch = self.wrong_type(Expected::Object).expecting(None);
        Err(mismatch.expecting_struct(Struct { name, fields: &[] }))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let json = self.json_as(Expected::Object);
        let json = json.map_err(|mismatch| mismatch.expecting_struct(Struct { name, fields }))?;
        let Json::Object(entries) = json else { return Err(self.wrong_type(Expected::Object)) };
        Members::visit(self, entries, fields, |entries| visitor.visit_map(entries))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        let mismatch = match self.json() {
            Json::Text(name) => return visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Json::Object(entry @ [_]) => {
                return Members::visit(self, entry, variants, |entry| {
                    visitor.visit_enum(MapAccessDeserializer::new(entry))
                });
            }
            Json::Object(_) => Cause::NotOneVariant.into(),
            _ => self.wrong_type(Expected::Variant),
        };
        Err(mismatch)
    }
}
