//! Rules listed at run time.

mod agent;
mod build;
mod fidelity;
mod rule;

use std::fmt;
use std::sync::Arc;

pub use rule::{Alarm, Rule};

use self::rule::Listed;
use crate::engine::field::{Access, Field, Route};
use crate::engine::outline::Outline;
use crate::engine::plumb::Plumb;
use crate::engine::run::{self, Phase, Round, Run, Timing};
use crate::report::{Path, Report, Verdict};
use crate::request::Request;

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
    /// The rules of each field, in the order in which the fields were first named.
    on_fields: Vec<Group<T, C>>,
    on_whole: Group<T, C>,
    sensitive: Vec<Path>,
    first_phase: Phase,
}

type Group<T, C> = Vec<Arc<Listed<T, C>>>;

struct Derived<T, C: ?Sized> {
    first_phase: Phase,
    walk: for<'r> fn(Access<'_, T>, &'r C, &mut Run<'r>),
    describe: fn(&mut Outline),
}

impl<T, C: ?Sized> Rules<T, C> {
    /// No rules.
    pub fn new() -> Self {
        Self {
            derived: None,
            on_fields: Vec::new(),
            on_whole: Vec::new(),
            sensitive: Vec::new(),
            first_phase: Phase::Judge,
        }
    }

    /// The rules that `#[derive(Plumb)]` gave the type.
    pub fn derived() -> Self
    where
        T: Plumb<C>,
    {
        let derived =
            Derived { first_phase: T::FIRST_PHASE, walk: T::walk, describe: Outline::enter::<T> };
        Self { derived: Some(derived), first_phase: T::FIRST_PHASE, ..Self::new() }
    }

    /// Rules that `walk` runs in place of derived code. It must conceal sensitive values itself.
    #[cfg(feature = "toolbox")]
    pub(crate) fn walking(
        first_phase: Phase,
        walk: for<'r> fn(Access<'_, T>, &'r C, &mut Run<'r>),
    ) -> Self {
        let derived = Derived { first_phase, walk, describe: Outline::unknown };
        Self { derived: Some(derived), first_phase, ..Self::new() }
    }

    /// Adds a rule. As with the derive, rules run field by field with those on the whole output
    /// last, and a clamp follows the other repairs of its field.
    #[must_use]
    pub fn with<Kind>(mut self, rule: Rule<T, C, Kind>) -> Self {
        let rule = Arc::new(rule.into_listed());
        match self.on_fields.iter_mut().find(|group| group[0].path == rule.path) {
            _ if rule.path.depth() == 0 => self.on_whole.push(rule),
            Some(group) => group.push(rule),
            None => self.on_fields.push(vec![rule]),
        }
        // Derived rules that repair may share an extractor with listed ones, as nested ones may.
        let derived = self.derived.iter().filter(|derived| derived.first_phase != Phase::Judge);
        let timings = derived.map(|_| Timing::Nested).chain(self.listed().map(|rule| rule.timing));
        self.first_phase = Phase::first(&timings.collect::<Vec<_>>());
        self
    }

    /// Keeps the values, keys and evidence of `field`, and of all beneath it, out of every finding.
    #[must_use]
    pub fn sensitive<V, R: Route<T, V>>(mut self, field: Field<T, V, R>) -> Self {
        self.sensitive.push(field.locate());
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
        run::evaluate(request, self.first_phase, std::convert::identity, |run| {
            self.walk(Access::Writable(&mut *output), context, run);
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

    /// Applies `sensitive` to findings that these rules did not make.
    #[cfg(feature = "json")]
    pub(crate) fn conceal(&self, report: &mut Report) {
        if !report.is_clean() {
            let outline = self.secrets();
            for finding in &mut report.findings {
                if outline.conceal(&mut finding.path) {
                    finding.conceal(0);
                }
            }
        }
    }

    #[cfg(any(feature = "json", feature = "testing"))]
    pub(crate) fn secrets(&self) -> Outline {
        Outline::of_secrets(|outline| self.describe(outline))
    }

    /// Whether the output is known to have a sensitive field.
    #[cfg(feature = "testing")]
    pub(crate) fn has_sensitive(&self) -> bool {
        self.secrets().has_sensitive()
    }

    fn listed(&self) -> impl Iterator<Item = &Arc<Listed<T, C>>> {
        self.on_fields.iter().flatten().chain(&self.on_whole)
    }

    pub(crate) fn describe(&self, outline: &mut Outline) {
        match &self.derived {
            Some(derived) => (derived.describe)(outline),
            None => outline.unknown(),
        }
        self.listed().for_each(|rule| rule.describe(outline));
        self.sensitive.iter().for_each(|path| outline.sensitive_path(path));
    }

    fn walk<'r>(&'r self, mut output: Access<'_, T>, context: &'r C, run: &mut Run<'r>) {
        let first = run.findings.len();
        run.has_listed_secret |= !self.sensitive.is_empty();
        let phase = run.phase;
        let describe = |outline: &mut Outline| self.describe(outline);
        let apply =
            |group: &'r Group<T, C>, mut output: Access<'_, T>, run: &mut Run<'r>, round| {
                group
                    .iter()
                    .for_each(|rule| rule.apply(output.reborrow(), context, run, round, &describe));
            };
        apply(&self.on_whole, output.reborrow(), run, Round::Opening);
        if let Some(derived) = &self.derived
            && phase == Phase::Repair
        {
            // The derived rules go in between, so that a clamp of either kind follows the repairs
            // of both kinds.
            self.on_fields
                .iter()
                .for_each(|group| apply(group, output.reborrow(), run, Round::Main));
            (derived.walk)(output.reborrow(), context, run);
            self.on_fields
                .iter()
                .for_each(|group| apply(group, output.reborrow(), run, Round::Closing));
        } else {
            self.derived.iter().for_each(|derived| (derived.walk)(output.reborrow(), context, run));
            for group in &self.on_fields {
                phase.rounds().for_each(|round| apply(group, output.reborrow(), run, round));
            }
        }
        phase.rounds().for_each(|round| apply(&self.on_whole, output.reborrow(), run, round));

        for finding in &mut run.findings[first..] {
            for secret in &self.sensitive {
                if finding.path.starts_with(secret) {
                    finding.path.mark_sensitive(finding.path.depth() - secret.depth());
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
        Self {
            derived,
            on_fields: self.on_fields.clone(),
            on_whole: self.on_whole.clone(),
            sensitive: self.sensitive.clone(),
            first_phase: self.first_phase,
        }
    }
}

impl<T, C: ?Sized> fmt::Debug for Rules<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.names()).finish()
    }
}
