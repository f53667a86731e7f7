//! The rules that call a user's function.

use super::editor::Record;
use super::{Editor, Fault};
use crate::engine::field::Access;
use crate::engine::outline::{Describe, Outline, Secrecy};
use crate::engine::run::{Label, Run};
use crate::report::{Evidence, Finding, Path, Value};
use crate::request::Request;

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
        let tells_of_values = fault.computed.is_some() || fault.evidence.is_some();
        let secrecy = if tells_of_values { self.secrecy() } else { Secrecy::None };
        if secrecy == Secrecy::None {
            finding.message.computed = fault.computed.map(String::into_boxed_str);
        }
        if secrecy != Secrecy::Sensitive {
            let latest = self.run.request.latest();
            let bytes = fault.evidence.filter(|bytes| latest.get(bytes.clone()).is_some());
            finding = finding.with_evidence(bytes.map(|bytes| Evidence { message: None, bytes }));
        }
        self.run.record(self.label, Finding { path: fault.path, ..finding });
    }

    fn is_full(&self) -> bool {
        self.run.is_full()
    }

    fn withholds(&mut self, path: &dyn Fn() -> Path) -> bool {
        self.run.withholds_repair(self.label, path)
    }

    fn refuse(&mut self, path: Path, wording: &'static str) {
        self.run.field_at(&path, |run| run.fault(self.label, wording));
    }

    fn write(&mut self, mut path: Path, target: Option<Describe>, was: Value, now: Value) {
        let is_composite = [&was, &now].iter().any(|value| matches!(value, Value::Composite(_)));
        let of_target = target.map(|target| Outline::of_secrets(target).secrecy());
        let is_secret = match of_target.unwrap_or_else(|| self.secrecy()) {
            Secrecy::Sensitive => true,
            // A bare name or number has no fields, but a struct that is unknown may have any.
            Secrecy::Unknown => is_composite,
            // The function may have copied a secret that it sees into this list or struct.
            Secrecy::None => is_composite && self.secrecy() == Secrecy::Sensitive,
        };
        if is_secret {
            path.mark_sensitive(0);
        }
        let repair = Finding::correction("repaired by this rule", was, now);
        self.run.record(self.label, Finding { path, ..repair });
    }
}

impl Recorder<'_, '_> {
    /// Of the value that the function sees.
    fn secrecy(&self) -> Secrecy {
        match self.run.has_listed_secret {
            true => Secrecy::Sensitive,
            false => Outline::of_secrets(self.describe).secrecy(),
        }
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
    value: Access<'_, V>,
    context: &C,
    repair: impl FnOnce(&mut Editor<'_, V>, &Request<'_>, &C),
) {
    let request = run.request;
    repair(&mut Editor::new(value, &mut Recorder { run, label, describe }), request, context);
}

#[inline]
pub fn invariant<V>(run: &mut Run<'_>, label: &Label, value: &V, holds: impl FnOnce(&V) -> bool) {
    if !holds(value) {
        run.violation(label, "does not hold");
    }
}
