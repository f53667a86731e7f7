//! What is known of a rule set without running it.

use std::any::TypeId;

use crate::engine::limit::{Constraint, Hop, Limit};
use crate::engine::run::{Site, Step};
use crate::report::{Path, Segment};

/// The rule names and the sensitive fields of a type and of all types beneath it.
#[derive(Debug, Default)]
pub struct Outline {
    pub(crate) rules: Vec<String>,
    /// The last segment of each sensitive field's path; `None` for a field that has none.
    sensitive: Vec<Option<Segment>>,
    /// Whether some type has fields that the derive has never seen.
    has_unknown: bool,
    /// Each type entered, and whether beneath a `skip`. Types may be recursive.
    seen: Vec<(TypeId, bool)>,
    skipping: bool,
    /// `Some` while limits are being listed.
    limits: Option<Vec<Limit>>,
    /// The way from the root to what is being described.
    route: Vec<Hop>,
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
    /// from the root to its field. For a type, pass `Outline::enter::<T>`; `Rules::limits` does so.
    ///
    /// A nested type is listed at every place where its rules run, and never beneath `skip`. A
    /// recursive type is not entered again inside itself. Left out are rules that only flag, bounds
    /// and sets that are not literals, the set of a `sensitive` field, and rules listed at run
    /// time.
    pub(crate) fn limits(describe: impl FnOnce(&mut Self)) -> Vec<Limit> {
        let mut outline = Self { limits: Some(Vec::new()), ..Self::default() };
        describe(&mut outline);
        outline.limits.unwrap_or_default()
    }

    /// Describes what lies at the end of `hops`.
    pub fn at(&mut self, hops: &[Hop], describe: impl FnOnce(&mut Self)) {
        let depth = self.route.len();
        self.route.extend(hops);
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

    pub fn sensitive(&mut self, site: &Site) {
        self.sensitive.push(site.steps.last().map(|step| Step::segment(*step)));
    }

    pub(crate) fn sensitive_path(&mut self, path: &Path) {
        self.sensitive.push(path.last_name().map(|name| Segment::Field(name.to_owned().into())));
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
            T::describe(self);
            // A type has its limits at each of its places, so only recursion is cut short.
            if self.limits.is_some() && !self.skipping {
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

    /// Whether a finding from parsing may lie beneath a sensitive field. It goes by field names
    /// alone, so it also says so of another field that has the same name.
    #[cfg(feature = "json")]
    pub(crate) fn is_sensitive(&self, path: &Path) -> bool {
        self.sensitive.iter().any(|field| match field {
            Some(field) => path.segments().any(|segment| segment == field),
            None => true,
        })
    }
}

/// The half of `Plumb` that does not depend on the context.
pub trait Outlined {
    /// The Rust names of the type's own sensitive fields, by which `field!` knows them.
    const SENSITIVE_FIELDS: &[&str] = &[];

    fn describe(outline: &mut Outline);
}
