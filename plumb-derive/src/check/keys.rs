//! Which keys there are, where each may stand, and which options belong to it.

use syn::Ident;

use crate::errors::{self, Errors};
use crate::syntax::{Entry, Value};

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Type,
    Variant,
    Field,
}

pub struct Key {
    pub name: &'static str,
    /// A rule may be repeated and takes `name` and `message`. A setting does neither.
    pub is_rule: bool,
    places: &'static [Place],
    options: &'static [&'static str],
}

const fn rule(
    name: &'static str,
    places: &'static [Place],
    options: &'static [&'static str],
) -> Key {
    Key { name, is_rule: true, places, options }
}

const fn setting(name: &'static str, places: &'static [Place]) -> Key {
    Key { name, is_rule: false, places, options: &[] }
}

const FIELD: &[Place] = &[Place::Field];
const TYPE: &[Place] = &[Place::Type];

static KEYS: &[Key] = &[
    rule(
        "fidelity",
        FIELD,
        &[
            "on_mismatch",
            "on_missing",
            "on_ambiguous",
            "on_unresolved",
            "introduced_by",
            "confirmed_by",
            "correct_when",
        ],
    ),
    rule("drift", FIELD, &["introduced_by", "severity"]),
    rule("subject", FIELD, &["severity"]),
    rule("verbatim", FIELD, &["from", "within", "severity"]),
    rule("one_of", FIELD, &["severity"]),
    rule("bounded", FIELD, &["min", "max", "severity"]),
    rule("clamp", FIELD, &["min", "max"]),
    rule("length", FIELD, &["min", "max", "severity"]),
    rule("pattern", FIELD, &["regex", "severity"]),
    rule("required", FIELD, &["severity"]),
    rule("requires_citation", FIELD, &["field", "sources", "severity"]),
    rule("invariant", &[Place::Type, Place::Variant], &["holds", "severity"]),
    rule("check", &[Place::Field, Place::Type, Place::Variant], &["severity"]),
    rule("consent", &[Place::Variant, Place::Type], &["severity"]),
    rule("once", &[Place::Variant, Place::Type], &["severity"]),
    rule("repair", &[Place::Field, Place::Type], &[]),
    rule("nested", FIELD, &[]),
    setting("skip", FIELD),
    setting("sensitive", FIELD),
    setting("context", TYPE),
    setting("crate", TYPE),
    setting("blocking", TYPE),
    setting("terms", &[Place::Variant]),
];

impl Key {
    fn options(&self) -> impl Iterator<Item = &'static str> + Clone {
        let common: &[&str] = if self.is_rule { &["name", "message"] } else { &[] };
        self.options.iter().chain(common).copied()
    }
}

/// A key with the options that belong to it.
pub struct Group {
    pub key: &'static Key,
    pub entry: Entry,
    options: Vec<(&'static str, Entry)>,
    /// An option was refused, so one that seems to be missing may not be.
    pub lost_option: bool,
}

impl Group {
    pub fn option(&self, name: &str) -> Option<&Entry> {
        self.options.iter().find(|(known, _)| *known == name).map(|(_, entry)| entry)
    }

    fn add_option(&mut self, entry: Entry, errors: &mut Errors) {
        let (written, rule) = (entry.key.to_string(), self.key.name);
        let message = match self.key.options().find(|option| *option == written) {
            Some(option) if self.option(option).is_none() => {
                return self.options.push((option, entry));
            }
            Some(_) => format!("`{written}` is given twice for this `{rule}`: keep one"),
            None if is_option(&written) => {
                let options = errors::alternatives(self.key.options());
                format!("`{written}` does not apply to `{rule}`, which takes {options}")
            }
            None => unknown("option", &written, self.key.options()),
        };
        errors.at(&entry.key, message);
        self.lost_option = true;
    }
}

pub fn group(attributes: Vec<Vec<Entry>>, place: Place, errors: &mut Errors) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for entries in attributes {
        let mut owner = Owner::Nobody;
        for entry in entries {
            let written = entry.key.to_string();
            if let Some(key) = key_for(&written, &entry.key, place, &owner, &groups, errors) {
                owner = add_key(&mut groups, key, entry, place, errors).unwrap_or(owner);
                continue;
            }
            match owner {
                Owner::Rule(index) if is_option(&written) || is_misspelt_option(&written, &groups[index]) => {
                    groups[index].add_option(entry, errors);
                }
                Owner::Refused if is_option(&written) => {}
                _ if is_option(&written) => errors.at(
                    &entry.key,
                    format!("`{written}` is an option: write it after its rule, in the same `#[plumb(…)]`"),
                ),
                _ => {
                    errors.at(&entry.key, unknown("key", &written, names_at(place)));
                    owner = Owner::Refused;
                }
            }
        }
    }
    groups
}

/// Whose options come next.
enum Owner {
    Nobody,
    Rule(usize),
    /// A key that was reported, whose options need no report of their own.
    Refused,
}

/// The key that is written, or the one that is clearly meant, which is reported and then used so
/// that nothing else fails for the lack of it.
fn key_for(
    written: &str,
    guilty: &Ident,
    place: Place,
    owner: &Owner,
    groups: &[Group],
    errors: &mut Errors,
) -> Option<&'static Key> {
    let by_name = |name: &str| KEYS.iter().find(|key| key.name == name);
    if let Some(key) = by_name(written) {
        return Some(key);
    }
    let means_option =
        matches!(owner, Owner::Rule(index) if is_misspelt_option(written, &groups[*index]));
    let meant = errors::closest(written, names_at(place))
        .filter(|_| !means_option && !is_option(written))?;
    errors.at(guilty, unknown("key", written, [meant].into_iter()));
    by_name(meant)
}

/// Returns the new owner of options, if there is one.
fn add_key(
    groups: &mut Vec<Group>,
    key: &'static Key,
    mut entry: Entry,
    place: Place,
    errors: &mut Errors,
) -> Option<Owner> {
    if !key.places.contains(&place) {
        let places = key.places.iter().map(|place| match place {
            Place::Type => "the type",
            Place::Variant => "a variant",
            Place::Field => "a field",
        });
        let places = places.collect::<Vec<_>>().join(" or ");
        errors.at(&entry.key, format!("`{}` belongs on {places}: move it there", key.name));
        return Some(Owner::Refused);
    }
    if !key.is_rule && groups.iter().any(|group| group.key.name == key.name) {
        errors.at(&entry.key, format!("`{}` is given twice: keep one", key.name));
        return None;
    }
    let mut bracketed = Vec::new();
    if let (Value::List(options), true) = (&mut entry.value, key.is_rule) {
        bracketed = std::mem::take(options);
        entry.value = Value::None;
    }
    let mut group = Group { key, entry, options: Vec::new(), lost_option: false };
    bracketed.into_iter().for_each(|option| group.add_option(option, errors));
    groups.push(group);
    key.is_rule.then_some(Owner::Rule(groups.len() - 1))
}

fn names_at(place: Place) -> impl Iterator<Item = &'static str> + Clone {
    KEYS.iter().filter(move |key| key.places.contains(&place)).map(|key| key.name)
}

fn is_option(written: &str) -> bool {
    KEYS.iter().flat_map(Key::options).any(|option| option == written)
}

fn is_misspelt_option(written: &str, rule: &Group) -> bool {
    errors::closest(written, rule.key.options()).is_some()
}

fn unknown<'a>(what: &str, written: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match errors::closest(written, known.clone()) {
        Some(meant) => format!("unknown {what} `{written}`: did you mean `{meant}`?"),
        None => format!("unknown {what} `{written}`: write {}", errors::alternatives(known)),
    }
}
