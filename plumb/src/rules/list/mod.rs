//! Rules listed at run time.

mod build;
mod rule;

use std::fmt;
use std::sync::Arc;

pub use rule::{Alarm, Rule};

use self::rule::Listed;
use crate::engine::field::Route;
use crate::engine::outline::Outline;
use crate::engine::run::{self, Location, Phase, Run};
use crate::{Field, Path, Plumb, Report, Request, Verdict};

/// A rule set for outputs of type `T` and contexts of type `C`, put together at run time.
///
/// Use it for a type that you cannot derive on, or to add a tenant's rules to the derived ones.
/// Its rules are the derive's own, and run in the same phases. Cloning it shares them.
///
/// ```
/// use plumb::{Rule, Rules, field};
///
/// struct Disk {
///     gb: u32,
/// }
///
/// let rules = Rules::new().with(Rule::clamp(field!(Disk, gb), |max: &u32| 1..=*max));
///
/// let mut disk = Disk { gb: 4096 };
/// let report = rules.plumb(&mut disk, "a big disk", &1024);
/// assert_eq!((disk.gb, report.corrections().count()), (1024, 1));
/// ```
pub struct Rules<T, C: ?Sized = ()> {
    derived: Option<Derived<T, C>>,
    listed: Vec<Arc<Listed<T, C>>>,
    sensitive: Vec<Path>,
}

struct Derived<T, C: ?Sized> {
    first_phase: Phase,
    walk: for<'r> fn(&mut T, &'r C, &mut Run<'r>),
    describe: fn(&mut Outline),
}

impl<T, C: ?Sized> Rules<T, C> {
    /// No rules.
    pub fn new() -> Self {
        Self { derived: None, listed: Vec::new(), sensitive: Vec::new() }
    }

    /// The rules that `#[derive(Plumb)]` gave the type.
    pub fn derived() -> Self
    where
        T: Plumb<C>,
    {
        let derived =
            Derived { first_phase: T::FIRST_PHASE, walk: T::walk, describe: Outline::enter::<T> };
        Self { derived: Some(derived), ..Self::new() }
    }

    /// Adds a rule after the others. A clamp still follows the other repairs of its field.
    #[must_use]
    pub fn with<Kind>(mut self, rule: Rule<T, C, Kind>) -> Self {
        let rule = rule.into_listed();
        let clamps: Vec<_> = self.listed.extract_if(.., |known| known.must_follow(&rule)).collect();
        self.listed.push(Arc::new(rule));
        self.listed.extend(clamps);
        self
    }

    /// Keeps the values, keys and evidence of `field`, and of all beneath it, out of every finding.
    #[must_use]
    pub fn sensitive<V, R: Route<T, V>>(mut self, field: Field<T, V, R>) -> Self {
        self.sensitive.push(field.locate(Location::default()).path);
        self
    }

    /// As [`Plumb::plumb`].
    pub fn plumb<'a>(
        &self,
        output: &mut T,
        request: impl Into<Request<'a>>,
        context: &C,
    ) -> Report {
        self.evaluate(output, &request.into(), context).announced()
    }

    /// A pass that emits no event.
    pub(crate) fn evaluate(&self, output: &mut T, request: &Request<'_>, context: &C) -> Report {
        let phases = self.listed.iter().map(|rule| rule.first_phase);
        let first = phases.chain(self.derived.as_ref().map(|derived| derived.first_phase)).min();
        run::evaluate(request, first.unwrap_or(Phase::Judge), std::convert::identity, |run| {
            self.walk(output, context, run);
        })
    }

    /// As [`Plumb::verify`].
    pub fn verify<'a>(
        &self,
        mut output: T,
        request: impl Into<Request<'a>>,
        context: &C,
    ) -> Verdict<T> {
        let report = self.plumb(&mut output, request, context);
        Verdict::new(output, report)
    }

    /// As [`Plumb::dry_run`].
    pub fn dry_run<'a>(&self, output: &T, request: impl Into<Request<'a>>, context: &C) -> Report
    where
        T: Clone,
    {
        self.evaluate(&mut output.clone(), &request.into(), context)
    }

    /// The name of each rule, those of nested types included, once and in declared order.
    pub fn names(&self) -> Vec<String> {
        Outline::of(|outline| self.describe(outline)).rules
    }

    /// As [`Outline::limits`].
    #[allow(dead_code, reason = "only schemas read it")]
    pub(crate) fn limits(&self) -> Vec<crate::engine::limit::Limit> {
        Outline::limits(|outline| self.describe(outline))
    }

    /// Applies `sensitive` to findings that these rules did not make.
    #[cfg(feature = "json")]
    pub(crate) fn conceal(&self, report: &mut Report) {
        if !report.is_clean() {
            let outline = Outline::of_secrets(|outline| self.describe(outline));
            for finding in &mut report.findings {
                // An alias gives a sensitive field a name that the outline does not know.
                let may_be_aliased = outline.has_sensitive() && finding.path.depth() > 1;
                if outline.is_sensitive(&finding.path) {
                    finding.conceal(usize::MAX);
                } else if may_be_aliased {
                    finding.path.hide_keys(usize::MAX);
                }
            }
        }
    }

    fn describe(&self, outline: &mut Outline) {
        if let Some(derived) = &self.derived {
            (derived.describe)(outline);
        }
        self.listed.iter().for_each(|rule| rule.describe(outline));
        self.sensitive.iter().for_each(|path| outline.sensitive_path(path));
    }

    fn walk<'r>(&'r self, output: &mut T, context: &'r C, run: &mut Run<'r>) {
        let first = run.findings.len();
        run.has_listed_secret |= !self.sensitive.is_empty();
        // The derived rules go in between, so that either kind of clamp follows its field's repairs.
        let is_repairing = run.phase == Phase::Repair && self.derived.is_some();
        let goes_first = |rule: &Listed<T, C>| is_repairing && rule.repairs_a_field();
        self.walk_listed(output, context, run, goes_first);
        if let Some(derived) = &self.derived {
            (derived.walk)(output, context, run);
        }
        self.walk_listed(output, context, run, |rule| !goes_first(rule));
        for secret in &self.sensitive {
            for index in first..run.findings.len() {
                let path = &run.findings[index].path;
                if path.starts_with(secret) {
                    run.conceal(index, path.depth() - secret.depth());
                }
            }
        }
    }

    fn walk_listed<'r>(
        &'r self,
        output: &mut T,
        context: &'r C,
        run: &mut Run<'r>,
        is_due: impl Fn(&Listed<T, C>) -> bool,
    ) {
        let first = run.findings.len();
        for rule in self.listed.iter().filter(|rule| is_due(rule)) {
            rule.apply(output, context, run, &|outline| self.describe(outline));
        }
        // An accessor from `field!` does not know what the derive marked as sensitive.
        if let Some(derived) = self.derived.as_ref().filter(|_| run.findings.len() > first) {
            let outline = Outline::of_secrets(derived.describe);
            for index in first..run.findings.len() {
                if outline.is_sensitive(&run.findings[index].path) {
                    run.conceal(index, run.findings[index].path.depth());
                }
            }
        }
    }
}

impl<T, C: ?Sized> Default for Rules<T, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, C: ?Sized> Clone for Rules<T, C> {
    fn clone(&self) -> Self {
        let derived = self.derived.as_ref().map(|derived| Derived { ..*derived });
        Self { derived, listed: self.listed.clone(), sensitive: self.sensitive.clone() }
    }
}

impl<T, C: ?Sized> fmt::Debug for Rules<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.names()).finish()
    }
}
