//! What is known of a rule set without running it.

use std::any::TypeId;
use std::borrow::Cow;

use crate::engine::limit::{Constraint, Hop, Limit};
use crate::report::{Path, Segment};

/// The rule names and the sensitive fields of a type and of all types beneath it.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) rules: Vec<String>,
    /// The key under which each sensitive field lies, and its aliases. `None` stands for a field
    /// that is under no key, such as one that is flattened into the root.
    sensitive: Vec<Option<Cow<'static, str>>>,
    /// The names of fields that every value of their type has, and which so reveal no variant.
    struct_fields: Vec<&'static str>,
    /// Whether some type has fields that the derive has never seen.
    has_unknown: bool,
    /// Each type entered, and whether beneath a `skip`. Types may be recursive.
    seen: Vec<(TypeId, bool)>,
    skipping: bool,
    /// `Some` while limits are being listed.
    limits: Option<Vec<Limit>>,
    /// The way from the root to what is being described.
    route: Vec<Hop>,
    /// The fields that a guard may ask the model to quote the user for. They are listed with the
    /// limits.
    pub(crate) quoted: Vec<QuotedField>,
}

#[derive(Debug)]
#[allow(dead_code, reason = "only schemas read it")]
pub(crate) struct QuotedField {
    /// The variant that it is in, if the root is an enum and the derive has said so.
    pub(crate) variant: Option<&'static str>,
    pub(crate) path: Vec<String>,
}

/// What is known of the sensitive fields inside a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secrecy {
    None,
    Unknown,
    Sensitive,
}

pub type Describe = fn(&mut Outline);

impl Outline {
    pub(crate) fn of(describe: impl FnOnce(&mut Self)) -> Self {
        let mut outline = Self::default();
        describe(&mut outline);
        outline
    }

    /// An outline without the rule names, which cost an allocation and a search each.
    pub(crate) fn of_secrets(describe: impl FnOnce(&mut Self)) -> Self {
        Self::of(|outline| {
            outline.skipping = true;
            describe(outline);
        })
    }

    /// Each literal `one_of`, `bounded`, `length` and `pattern` that blocks, with the serde route
    /// from the root to its field. For a type, pass `Outline::enter::<T>`.
    ///
    /// A nested type is listed at every place where its rules run, and never beneath `skip`. A
    /// recursive type is not entered again inside itself. Left out are rules that only flag, bounds
    /// and sets that are not literals, the set of a `sensitive` field, and rules listed at run
    /// time.
    #[cfg(feature = "schemars")]
    pub(crate) fn with_limits(describe: impl FnOnce(&mut Self)) -> Self {
        let mut outline = Self { limits: Some(Vec::new()), ..Self::default() };
        describe(&mut outline);
        outline
    }

    #[cfg(feature = "schemars")]
    pub(crate) fn limits(&self) -> &[Limit] {
        self.limits.as_deref().unwrap_or_default()
    }

    /// Notes that the field being described reads the request, unless it is inside a list.
    pub fn quoted(&mut self) {
        let variant = match self.route.first() {
            Some(Hop::Variant { name, .. }) => Some(*name),
            _ => None,
        };
        let steps = self.route.iter().filter(|hop| !matches!(hop, Hop::Variant { .. }));
        let path =
            steps.map(|hop| if let Hop::Name(name) = hop { Some(name.to_string()) } else { None });
        if self.limits.is_some() && !self.skipping {
            self.quoted
                .extend(path.collect::<Option<_>>().map(|path| QuotedField { variant, path }));
        }
    }

    /// Describes what a listed rule has at `path`.
    pub(crate) fn beneath(&mut self, path: &Path, describe: impl FnOnce(&mut Self)) {
        let first = self.quoted.len();
        describe(self);
        for field in &mut self.quoted[first..] {
            let outer = path.segments().map(|segment| match segment {
                Segment::Field(name) => name.to_string(),
                // No schema has a property of this name, so the field gets no quote.
                _ => String::new(),
            });
            (field.variant, field.path) = (None, outer.chain(field.path.drain(..)).collect());
        }
    }

    /// Describes what lies at the end of `hops`.
    pub fn at(&mut self, hops: &[Hop], describe: impl FnOnce(&mut Self)) {
        let depth = self.route.len();
        self.route.extend(hops);
        // An enum at the root, as an enum of tools is, lies beneath no sensitive field.
        if let [Hop::Name(name)] = hops
            && !self.route[1..].iter().any(|hop| matches!(hop, Hop::Variant { .. }))
        {
            self.struct_fields.push(name);
        }
        describe(self);
        self.route.truncate(depth);
    }

    pub fn limit(&mut self, constraint: Constraint) {
        if let Some(limits) = self.limits.as_mut().filter(|_| !self.skipping) {
            limits.push(Limit { route: self.route.clone(), constraint });
        }
    }

    pub fn rule(&mut self, name: &str) {
        if !self.skipping && !self.rules.iter().any(|known| known == name) {
            self.rules.push(name.to_owned());
        }
    }

    /// Marks the field that is being described, which serde also reads under `aliases`.
    pub fn sensitive(&mut self, aliases: &[&'static str]) {
        let key = self.route.iter().rev().find_map(|hop| match hop {
            Hop::Name(name) => Some(Cow::Borrowed(*name)),
            _ => None,
        });
        self.sensitive.push(key);
        self.sensitive.extend(aliases.iter().map(|alias| Some(Cow::Borrowed(*alias))));
    }

    pub(crate) fn sensitive_path(&mut self, path: &Path) {
        self.sensitive.push(path.last_name().map(|name| name.to_owned().into()));
    }

    pub fn unknown(&mut self) {
        self.has_unknown = true;
    }

    /// Describes a field that is not `nested`. Its rules do not run, but its secrets stay secret.
    pub fn skipped(&mut self, describe: Describe) {
        let outer = std::mem::replace(&mut self.skipping, true);
        describe(self);
        self.skipping = outer;
    }

    pub fn enter<T: Outlined + ?Sized>(&mut self) {
        let entry = (typeid::of::<T>(), self.skipping);
        if !self.seen.contains(&entry) {
            self.seen.push(entry);
            let secrets = self.sensitive.len();
            T::describe(self);
            // Limits and secrets are needed at each place where the type stands, so then only
            // recursion is cut short.
            if self.limits.is_some() && !self.skipping || self.sensitive.len() > secrets {
                self.seen.retain(|seen| *seen != entry);
            }
        }
    }

    pub(crate) fn secrecy(&self) -> Secrecy {
        match (self.has_sensitive(), self.has_unknown) {
            (true, _) => Secrecy::Sensitive,
            (false, true) => Secrecy::Unknown,
            (false, false) => Secrecy::None,
        }
    }

    pub(crate) fn has_sensitive(&self) -> bool {
        !self.sensitive.is_empty()
    }

    /// Hides the parts of a path from parsing that could reveal a sensitive value, and says whether
    /// the path may lie in a sensitive field. Fields are known by name alone, so a field that shares
    /// its name with a sensitive one is treated as sensitive too.
    #[cfg(feature = "json")]
    pub(crate) fn conceal(&self, path: &mut Path) -> bool {
        // A field that a run-time list marks as sensitive may have aliases that are not known here.
        if self.has_sensitive() && path.depth() > 1 {
            path.hide_keys(usize::MAX);
        }
        let is_sensitive = |segment: &Segment| matches!(segment, Segment::Field(name) if self.sensitive.iter().flatten().any(|it| it == name));
        let outside = match path.segments().position(is_sensitive) {
            _ if self.sensitive.contains(&None) => 0,
            Some(position) => position + 1,
            None => return false,
        };
        let may_name_variant = |segment: &Segment| matches!(segment, Segment::Field(name) if !self.struct_fields.contains(&&**name));
        let shown = path.segments().skip(outside).take_while(|it| !may_name_variant(it)).count();
        path.hide(path.depth() - outside - shown);
        path.hide_keys(usize::MAX);
        true
    }
}

/// The half of `Plumb` that does not depend on the context.
pub trait Outlined {
    /// The Rust names of the type's own sensitive fields, by which `field!` knows them.
    const SENSITIVE_FIELDS: &[&str] = &[];

    fn describe(outline: &mut Outline);
}
