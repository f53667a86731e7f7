//! The vocabularies, quantities and dates that a rule file defines.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::error::Entry;
use super::project::Code;
use crate::extract::dates::{Dates, Times};
use crate::extract::numbers::Notation;
use crate::extract::quantity::Quantity;
use crate::extract::terms::{Gazetteer, GazetteerBuilder};
use crate::json::Shape;

pub(super) enum Reader {
    /// With the JSON types of its codes.
    Terms(Gazetteer<Code>, Vec<&'static str>),
    Quantity(Quantity),
    Dates(Dates),
    Times(Times),
}

/// The extractors by name. One that has a mistake is `None`, so that its users report no second one.
pub(super) struct Extractors {
    named: BTreeMap<String, Option<Arc<Reader>>>,
    /// Arguments with the same `enum` share an extractor, so that neither takes the other's mention.
    of_enums: BTreeMap<Vec<String>, Arc<Reader>>,
}

impl Extractors {
    pub(super) fn read(file: &Entry<'_>) -> Self {
        type Read = fn(&Entry<'_>) -> Option<Reader>;
        let sections: [(_, Read); 3] =
            [("vocabularies", vocabulary), ("quantities", quantity), ("dates", dates)];
        let mut named = BTreeMap::new();
        for (section, read) in sections {
            for (name, entry) in file.get(section).iter().flat_map(Entry::members) {
                if named.insert(name.to_owned(), read(&entry).map(Arc::new)).is_some() {
                    entry.mistake::<()>("another extractor has this name");
                }
            }
        }
        named.entry("dates".into()).or_insert_with(|| Some(Reader::Dates(Dates::new()).into()));
        named.entry("times".into()).or_insert_with(|| Some(Reader::Times(Times::new()).into()));
        Self { named, of_enums: BTreeMap::new() }
    }

    pub(super) fn named(&self, entry: &Entry<'_>) -> Option<Arc<Reader>> {
        let name: &str = entry.read()?;
        let known = || Vec::from_iter(self.named.keys().map(String::as_str));
        self.named.get(name).cloned().or_else(|| entry.unknown("extractor", name, &known()))?
    }

    /// The extractors that the schema implies, for a `rule` that names none.
    pub(super) fn implied(
        &mut self,
        rule: &Entry<'_>,
        shape: &Shape<'_>,
    ) -> Option<Vec<Arc<Reader>>> {
        let mut texts: Vec<_> = shape.texts().into_iter().map(str::to_owned).collect();
        let names: &[&str] = match shape.format() {
            _ if !texts.is_empty() => {
                texts.sort();
                if !self.of_enums.contains_key(&texts) {
                    let terms = texts.iter().map(|text| (text.replace('_', " "), Code(text.as_str().into())));
                    let reader = build(rule, Gazetteer::builder().terms(terms), vec!["string"])?;
                    self.of_enums.insert(texts.clone(), reader.into());
                }
                return Some(vec![self.of_enums[&texts].clone()]);
            }
            Some("date") => &["dates"],
            Some("time") => &["times"],
            Some("date-time") => &["dates", "times"],
            _ => return rule.mistake("needs an `extractor`, since the schema has no `enum` and no `format` of a date or a time"),
        };
        names.iter().map(|name| self.named[*name].clone()).collect()
    }

    /// An extractor for a list of terms that all stand for one thing, or the vocabulary that is named.
    pub(super) fn of_terms(&self, entry: &Entry<'_>) -> Option<Arc<Reader>> {
        if entry.value.is_string() {
            let reader = self.named(entry)?;
            let is_vocabulary = matches!(*reader, Reader::Terms(..));
            return is_vocabulary
                .then_some(reader)
                .or_else(|| entry.mistake("expected a vocabulary"));
        }
        let terms = entry.read::<Vec<&str>>()?.into_iter().map(|term| (term, Code(Value::Null)));
        build(entry, Gazetteer::builder().terms(terms), Vec::new()).map(Arc::new)
    }
}

impl Reader {
    /// Whether an argument of this shape can hold every value that the extractor reads.
    pub(super) fn fits(&self, shape: &Shape<'_>) -> bool {
        match self {
            Self::Terms(_, types) => types.iter().all(|name| shape.may_hold(name)),
            Self::Quantity(_) => shape.may_be(&["integer", "number", "string"]),
            Self::Dates(_) | Self::Times(_) => shape.may_be(&["string"]),
        }
    }
}

fn build(
    entry: &Entry<'_>,
    builder: GazetteerBuilder<Code>,
    types: Vec<&'static str>,
) -> Option<Reader> {
    let refused = builder.build().map_err(|error| {
        error.entries().iter().for_each(|bad| _ = entry.mistake::<()>(bad));
    });
    Some(Reader::Terms(refused.ok()?, types))
}

fn vocabulary(entry: &Entry<'_>) -> Option<Reader> {
    entry.allow(&["terms", "any_of", "blocking"]);
    let (mut builder, mut types) = (Gazetteer::builder(), Vec::new());
    let mut code = |entry: &Entry<'_>| {
        types.push(Shape::type_of(entry.value));
        Code(entry.value.clone())
    };
    builder =
        builder.terms(entry.needed("terms")?.members().iter().map(|(term, it)| (term, code(it))));
    for (term, codes) in entry.get("any_of").iter().flat_map(Entry::members) {
        builder = builder.any_of(term, codes.items().iter().map(&mut code));
    }
    types.dedup();
    build(entry, builder.blocking(words(entry, "blocking")), types)
}

fn quantity(entry: &Entry<'_>) -> Option<Reader> {
    entry.allow(&["units", "leading_units", "introduced_by", "accepting", "blocking", "notation"]);
    let factor = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut builder = Quantity::builder()
        .introduced_by(words(entry, "introduced_by"))
        .accepting(words(entry, "accepting"))
        .blocking(words(entry, "blocking"));
    for (name, unit) in entry.get("units").iter().flat_map(Entry::members) {
        builder = match unit.value.as_array().map(Vec::as_slice) {
            Some([first, second]) => builder.unit_either([factor(first), factor(second)], [name]),
            _ => builder.unit(factor(unit.value), [name]),
        };
    }
    for (name, unit) in entry.get("leading_units").iter().flat_map(Entry::members) {
        builder = builder.leading_unit(factor(unit.value), [name]);
    }
    let notations =
        [("decimal_point", Notation::DecimalPoint), ("decimal_comma", Notation::DecimalComma)];
    if let Some(notation) = entry.word("notation", &notations) {
        builder = builder.notation(notation);
    }
    builder.build().map_or_else(|error| entry.mistake(error), |it| Some(Reader::Quantity(it)))
}

fn dates(entry: &Entry<'_>) -> Option<Reader> {
    type Setting = fn(Dates) -> Dates;
    entry.allow(&["order", "direction"]);
    let orders: [(_, Setting); 2] =
        [("day_first", Dates::day_first), ("month_first", Dates::month_first)];
    let directions: [(_, Setting); 2] = [("past", Dates::past), ("future", Dates::future)];
    let settings =
        entry.word("order", &orders).into_iter().chain(entry.word("direction", &directions));
    Some(Reader::Dates(settings.fold(Dates::new(), |dates, set| set(dates))))
}

fn words<'a>(entry: &Entry<'a>, key: &str) -> Vec<&'a str> {
    entry.option(key).unwrap_or_default()
}
