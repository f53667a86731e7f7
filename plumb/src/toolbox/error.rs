//! Mistakes in a list of tools or a rule file, and the reader that collects them.

use std::cell::RefCell;
use std::fmt::{self, Display};

use serde::Deserialize;
use serde_json::Value;

use crate::report::Escaped;

/// Why a list of tools or a rule file was refused. It prints every mistake on a line of its own,
/// each with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ToolboxError {
    mistakes: Vec<String>,
}

impl Display for ToolboxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mistakes.join("\n"))
    }
}

/// One value of a file, with its place there. Reading it notes each mistake and goes on, so that
/// all are reported at once.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) value: &'a Value,
    place: String,
    mistakes: &'a RefCell<Vec<String>>,
}

/// Runs `read` on the root of a file, and fails if it notes any mistake.
pub(super) fn read_file<T>(
    file: &Value,
    read: impl FnOnce(Entry<'_>) -> T,
) -> Result<T, ToolboxError> {
    let mistakes = RefCell::default();
    let read = read(Entry { value: file, place: String::new(), mistakes: &mistakes });
    let mistakes = mistakes.into_inner();
    if mistakes.is_empty() { Ok(read) } else { Err(ToolboxError { mistakes }) }
}

impl<'a> Entry<'a> {
    /// Notes a mistake. It returns `None`, for a caller that cannot go on.
    pub(super) fn mistake<T>(&self, message: impl Display) -> Option<T> {
        let colon = if self.place.is_empty() { "" } else { ": " };
        let line = format!("{}{colon}{message}", self.place);
        self.mistakes.borrow_mut().push(Escaped(&line).to_string());
        None
    }

    /// Notes that `name` is not one of the `known` names for a `thing`.
    pub(super) fn unknown<T>(&self, thing: &str, name: &str, known: &[&str]) -> Option<T> {
        let distance =
            |known: &&&str| strsim::osa_distance(&name.to_lowercase(), &known.to_lowercase());
        match known.iter().min_by_key(distance) {
            Some(nearest) => {
                self.mistake(format!("unknown {thing} `{name}`; the nearest is `{nearest}`"))
            }
            None => self.mistake(format!("unknown {thing} `{name}`; there is none here")),
        }
    }

    fn inside(&self, key: &str, value: &'a Value) -> Self {
        let dot = if self.place.is_empty() { "" } else { "." };
        let quote = if key.contains(['.', '[', ' ']) { "\"" } else { "" };
        Self { value, place: format!("{}{dot}{quote}{key}{quote}", self.place), ..*self }
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        Some(self.inside(key, self.value.get(key).filter(|value| !value.is_null())?))
    }

    pub(super) fn needed(&self, key: &str) -> Option<Self> {
        self.get(key).or_else(|| self.mistake(format!("`{key}` is missing")))
    }

    /// The keys and values of a table.
    pub(super) fn members(&self) -> Vec<(&'a str, Self)> {
        let table = self.value.as_object().or_else(|| self.mistake("expected a table"));
        table.into_iter().flatten().map(|(key, value)| (&**key, self.inside(key, value))).collect()
    }

    pub(super) fn items(&self) -> Vec<Self> {
        let list = self.value.as_array().or_else(|| self.mistake("expected a list"));
        let item =
            |(index, value)| Self { value, place: format!("{}[{index}]", self.place), ..*self };
        list.into_iter().flatten().enumerate().map(item).collect()
    }

    /// Notes each key of a table that is not one of `keys`.
    pub(super) fn allow(&self, keys: &[&str]) {
        for (key, _) in self.members().into_iter().filter(|(key, _)| !keys.contains(key)) {
            self.unknown::<()>("key", key, keys);
        }
    }

    pub(super) fn read<T: Deserialize<'a>>(&self) -> Option<T> {
        T::deserialize(self.value).map_or_else(|error| self.mistake(error), Some)
    }

    pub(super) fn option<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        self.get(key)?.read()
    }

    /// The meaning of the word under `key`, which must be one of `words`.
    pub(super) fn word<T: Copy>(&self, key: &str, words: &[(&str, T)]) -> Option<T> {
        let entry = self.get(key)?;
        let written: &str = entry.read()?;
        words.iter().find(|(word, _)| *word == written).map(|(_, meaning)| *meaning).or_else(|| {
            let words: Vec<_> = words.iter().map(|(word, _)| format!("`{word}`")).collect();
            entry.mistake(format!("`{written}` is not one of {}", words.join(", ")))
        })
    }
}
