//! Hands the members of an array or object to a visitor, edited if a probe is reading.

use serde::de::value::BytesDeserializer;
use serde::de::{Deserialize, DeserializeSeed, MapAccess, SeqAccess};

use super::fault::{Cause, Fault};
use super::read::{Mode, POISON, Reader};
use super::scalar::Key;
use super::tree::{Edit, Json, Name, Node, View};

type Result<T, const LOUD: bool> = std::result::Result<T, Fault<LOUD>>;

pub(super) struct Members<'de, const LOUD: bool> {
    parent: Reader<'de, LOUD>,
    rest: std::slice::Iter<'de, Node<'de>>,
    /// The keys that the type declares, where it says.
    declared: &'static [&'static str],
    /// A copy that an edit puts after the latest member.
    copy: Option<Reader<'de, LOUD>>,
    /// The member whose key was just read.
    value: Option<Reader<'de, LOUD>>,
}

impl<'de, const LOUD: bool> Members<'de, LOUD> {
    /// Runs `visit` over the members of `json`, all of which it must take.
    pub(super) fn visit<T>(
        parent: Reader<'de, LOUD>,
        json: &'de Json<'de>,
        declared: &'static [&'static str],
        visit: impl FnOnce(&mut Self) -> Result<T, LOUD>,
    ) -> Result<T, LOUD> {
        let all = match json {
            Json::Array(members) | Json::Object(members) => members.as_slice(),
            _ => &[],
        };
        let shown = if parent.mode == Mode::Real { all } else { parent.node.view.get().of(all) };
        let mut members = Self { parent, rest: shown.iter(), declared, copy: None, value: None };
        let value = visit(&mut members)?;
        match members.advance() {
            None => Ok(value),
            Some(_) => Err(Cause::WrongLength.into()),
        }
    }

    fn advance(&mut self) -> Option<Reader<'de, LOUD>> {
        if self.parent.mode == Mode::Real {
            let node = self.rest.next()?;
            self.parent.pass.budget.count_copies(node, self.parent.levels);
            return Some(Reader { node, ..self.parent });
        }
        if let Some(copy) = self.copy.take() {
            return Some(copy);
        }
        let is_kept = |node: &&Node<'_>| node.edit.get() != Edit::Removed;
        let node = match self.parent.node.view.get() {
            View::Reversed => self.rest.rfind(is_kept)?,
            View::All | View::Only(_) => self.rest.find(is_kept)?,
        };
        self.parent.pass.budget.charge(node, self.parent.levels);
        let plain = Reader { node, ..self.parent };
        let poisoned = Reader { mode: Mode::Poison, ..plain };
        match node.edit.get() {
            Edit::Poisoned | Edit::Renamed => return Some(poisoned),
            Edit::Followed => self.copy = Some(poisoned),
            Edit::Doubled => self.copy = Some(plain),
            Edit::None | Edit::Removed => {}
        }
        Some(plain)
    }

    fn value(&mut self) -> Result<Reader<'de, LOUD>, LOUD> {
        self.value.take().ok_or_else(|| Cause::Custom.into())
    }
}

impl<'de, const LOUD: bool> SeqAccess<'de> for Members<'de, LOUD> {
    type Error = Fault<LOUD>;

    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, LOUD> {
        self.advance().map(Reader::read).transpose()
    }

    fn next_element_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, LOUD>
    where
        S: DeserializeSeed<'de>,
    {
        self.advance().map(|item| item.read_seed(seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

impl<'de, const LOUD: bool> MapAccess<'de> for Members<'de, LOUD> {
    type Error = Fault<LOUD>;

    fn next_key_seed<S>(&mut self, seed: S) -> Result<Option<S::Value>, LOUD>
    where
        S: DeserializeSeed<'de>,
    {
        self.value = self.advance();
        let Some(Reader { node, mode, .. }) = self.value else { return Ok(None) };
        if mode == Mode::Real && self.declared.contains(&node.key.as_ref()) {
            node.name.set(Name::Declared);
        }
        match node.edit.get() {
            Edit::Renamed => seed.deserialize(BytesDeserializer::new(POISON)).map(Some),
            _ => seed.deserialize(Key::new(&node.key)).map(Some),
        }
    }

    fn next_value<T: Deserialize<'de>>(&mut self) -> Result<T, LOUD> {
        let value = self.value()?;
        let result = value.read();
        // A struct with a flattened part does not list its keys: only probing can name them.
        let is_unnamed = value.mode == Mode::Real && value.node.name.get() == Name::Data;
        if is_unnamed && (result.is_err() || value.node.has_notes()) {
            value.pass.buffered.set(true);
        }
        result
    }

    fn next_entry<K, T>(&mut self) -> Result<Option<(K, T)>, LOUD>
    where
        K: Deserialize<'de>,
        T: Deserialize<'de>,
    {
        self.next_key()?.map(|key| Ok((key, self.value()?.read()?))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, LOUD> {
        self.value()?.read_seed(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}
