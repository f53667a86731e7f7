//! The messages of one role, in the forms that are searched when a value was not copied exactly.
//! Each form is made when it is first needed.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::amounts::{self, Forms};
use super::index::Index;
use super::plain::Plain;
use crate::extract::identifier::groups;
use crate::extract::numbers::Ratio;
use crate::request::{Message, Role};

/// A corpus for each role. A `Conversation` keeps one, so that all its calls share the work.
#[derive(Debug, Default)]
pub(crate) struct Corpora([Tables; 4]);

#[derive(Debug, Default)]
struct Tables {
    /// The normalised copy, and for each of its texts the index of the message that it came from.
    plain: OnceLock<(Plain, Vec<usize>)>,
    index: OnceLock<Index>,
    amounts: OnceLock<HashMap<Ratio, Vec<(usize, Forms)>>>,
    joined: OnceLock<Holders>,
}

#[derive(Clone, Copy)]
pub(super) struct Corpus<'a> {
    tables: &'a Tables,
    messages: &'a [Message<'a>],
    role: Role,
}

/// Values, each with the indexes of the messages that hold it, oldest first.
#[derive(Debug)]
pub(super) struct Holders(HashMap<String, Vec<usize>>);

impl Corpora {
    /// Every call on one `Corpora` must pass the same messages.
    pub(super) fn of<'a>(&'a self, messages: &'a [Message<'a>], role: Role) -> Corpus<'a> {
        Corpus { tables: &self.0[role as usize], messages, role }
    }
}

impl<'a> Corpus<'a> {
    pub(super) fn texts(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let own = self.messages.iter().enumerate().filter(move |(_, it)| it.role() == self.role);
        own.map(|(index, message)| (index, message.values()))
    }

    pub(super) fn plain(self) -> &'a (Plain, Vec<usize>) {
        self.tables.plain.get_or_init(|| {
            // The plain form has no line breaks, so each value of a result is a text of its own.
            let values = self.texts().flat_map(|(index, text)| {
                let separator = if self.role == Role::Tool { "\n\n" } else { "\0" };
                text.split(separator).map(move |value| (index, value))
            });
            (Plain::new(values.clone().map(|it| it.1)), values.map(|it| it.0).collect())
        })
    }

    pub(super) fn index(self) -> &'a Index {
        self.tables.index.get_or_init(|| Index::new(&self.plain().0.caseless))
    }

    /// The messages that hold `amount`, oldest first, each with the forms in which it does.
    pub(super) fn amount(self, amount: Ratio) -> &'a [(usize, Forms)] {
        let table = self.tables.amounts.get_or_init(|| {
            let mut table = HashMap::<_, Vec<(usize, Forms)>>::new();
            for (index, text) in self.texts() {
                for (value, span) in amounts::amounts(text) {
                    let (holders, form) =
                        (table.entry(value).or_default(), amounts::form(text, value, &span));
                    match holders.last_mut() {
                        Some((last, forms)) if *last == index => *forms |= form,
                        _ => holders.push((index, form)),
                    }
                }
            }
            table
        });
        table.get(&amount).map_or(&[], Vec::as_slice)
    }

    pub(super) fn joined(self) -> &'a Holders {
        self.tables.joined.get_or_init(|| Holders::new(self.texts(), groups::joined))
    }
}

impl Holders {
    pub(super) fn new<'a, I: Iterator<Item = String>>(
        texts: impl Iterator<Item = (usize, &'a str)>,
        values: impl Fn(&'a str) -> I,
    ) -> Self {
        let mut table = HashMap::<_, Vec<usize>>::new();
        for (index, text) in texts {
            for value in values(text) {
                let holders = table.entry(value).or_default();
                holders.extend(Some(index).filter(|_| holders.last() != Some(&index)));
            }
        }
        Self(table)
    }

    pub(super) fn of(&self, value: &str) -> &[usize] {
        self.0.get(value).map_or(&[], Vec::as_slice)
    }
}
