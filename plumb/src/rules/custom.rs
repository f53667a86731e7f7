//! The rules that call a user's function.

use super::editor::Record;
use super::{Editor, Fault};
use crate::engine::outline::{Describe, Outline};
use crate::engine::run::{Label, Location, Phase, Run};
use crate::report::Value;
use crate::{Finding, Request};

/// Records what a user's function reports, without what could tell of a sensitive field.
struct Recorder<'a, 'r> {
    run: &'a mut Run<'r>,
    label: &'a Label,
    /// Describes the value that the function sees.
    describe: &'a dyn Fn(&mut Outline),
}

impl Record for Recorder<'_, '_> {
    fn fault(&mut self, fault: Fault) {
        let mut finding =
            Finding::new(self.label.severity.unwrap_or(fault.severity), fault.wording);
        if (fault.computed.is_some() || fault.evidence.is_some()) && !self.sees_secret() {
            let latest = self.run.request.latest();
            finding.message.computed = fault.computed.map(String::into_boxed_str);
            finding.evidence = fault.evidence.filter(|bytes| latest.get(bytes.clone()).is_some());
        }
        self.record(finding, fault.location);
    }

    fn write(&mut self, mut location: Location, target: Option<Describe>, was: Value, now: Value) {
        let is_composite = |value| matches!(value, &Value::Composite(_));
        let may_enclose = is_composite(&was) || is_composite(&now) || location.path.depth() == 0;
        let encloses = target.is_some_and(|target| Outline::of_secrets(target).has_sensitive());
        if encloses || may_enclose && self.sees_secret() {
            location.beneath_sensitive.get_or_insert(0);
        }
        self.record(Finding::correction("repaired by this rule", was, now), location);
    }
}

impl Recorder<'_, '_> {
    fn sees_secret(&self) -> bool {
        self.run.has_listed_secret || Outline::of_secrets(self.describe).has_sensitive()
    }

    fn record(&mut self, finding: Finding, location: Location) {
        let first = self.run.findings.len();
        self.run.record(self.label, finding);
        self.run.place_at(first, &location);
    }
}

#[inline]
pub fn check<V, C: ?Sized, I: IntoIterator<Item = Fault>>(
    run: &mut Run<'_>,
    label: &Label,
    describe: &dyn Fn(&mut Outline),
    value: &V,
    context: &C,
    check: impl FnOnce(&V, &Request<'_>, &C) -> I,
) {
    let faults = check(value, run.request, context);
    let mut recorder = Recorder { run, label, describe };
    faults.into_iter().for_each(|fault| recorder.fault(fault));
}

#[inline]
pub fn repair<V, C: ?Sized>(
    run: &mut Run<'_>,
    label: &Label,
    describe: &dyn Fn(&mut Outline),
    value: &mut V,
    context: &C,
    repair: impl FnOnce(&mut Editor<'_, V>, &Request<'_>, &C),
) {
    if run.phase == Phase::Repair {
        let request = run.request;
        repair(&mut Editor::new(value, &mut Recorder { run, label, describe }), request, context);
    }
}

#[inline]
pub fn invariant<V>(run: &mut Run<'_>, label: &Label, value: &V, holds: impl FnOnce(&V) -> bool) {
    if !holds(value) {
        run.violation(label, "does not hold");
    }
}
