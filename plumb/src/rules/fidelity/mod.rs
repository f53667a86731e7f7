//! `fidelity`: the field holds what the request asks for.
//!
//! The repair phase only writes. Everything else is said by the judge, of the value that all
//! repairs have left.

mod caution;
mod list;

use std::ops::Range;

use self::caution::Caution;
use crate::engine::field::{Access, CodeField, Holds, Slot};
use crate::engine::run::{Label, Phase, RoleId, Run, Source};
use crate::reading::{Conclusion, Cues};
use crate::report::Value;
use crate::{Extractor, Finding, Severity};

/// What each answer of the request leads to.
#[derive(Clone, Copy, Debug)]
pub struct Fidelity {
    pub on_mismatch: Severity,
    pub on_missing: Severity,
    pub on_ambiguous: Severity,
    pub on_unresolved: Option<Severity>,
}

impl Fidelity {
    pub const DEFAULT: Self = Self {
        on_mismatch: Severity::Correct,
        on_missing: Severity::Flag,
        on_ambiguous: Severity::Flag,
        on_unresolved: None,
    };

    fn on_difference(&self, has_value: bool) -> Severity {
        if has_value { self.on_mismatch } else { self.on_missing }
    }
}

/// One fidelity rule at work on one field.
struct Check<'a, 'r, E: ?Sized> {
    label: &'r Label,
    options: &'a Fidelity,
    extractor: &'r E,
    cues: Cues<'r>,
    role: RoleId,
    /// The model's quote of the user, if the rule has `confirmed_by`.
    quote: Option<&'a str>,
}

#[inline]
pub fn fidelity<'r, F, E, D>(
    run: &mut Run<'r>,
    label: &'r Label,
    field: Access<'_, F>,
    source: Source<'r, E>,
    cues: Cues<'r>,
    options: &Fidelity,
    quote: Option<&str>,
) where
    E: Extractor + ?Sized,
    F: CodeField<E::Code, D>,
{
    let role = run.memory().readers.role(&source, cues);
    let check = Check { label, options, extractor: source.extractor, cues, role, quote };
    match run.phase {
        Phase::Survey => {
            let field = run.field_id();
            run.memory().readers.claim(role, field);
        }
        Phase::Repair => field.slots(run, &mut |run, slot| check.repair(run, slot)),
        Phase::Judge => field.slots(run, &mut |run, slot| match run.is_in_list() {
            true => check.judge_item(run, slot.value()),
            false => check.judge(run, slot.value()),
        }),
    }
}

/// How a field stands to the request.
enum Standing<L> {
    Agrees,
    Unresolved,
    Ambiguous(&'static str, Option<Range<usize>>),
    /// The vocabulary has a code that the field's type has not.
    Misfit,
    Differs {
        wanted: L,
        evidence: Option<Range<usize>>,
        caution: Option<Caution>,
    },
}

impl<'r, E: Extractor + ?Sized> Check<'_, 'r, E> {
    #[inline]
    fn standing<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) -> Standing<L> {
        let (request, readers) = (run.request, &mut run.memory().readers);
        let is_shared = readers.is_shared(self.role);
        let Some(said) = readers.said(self.role, self.extractor, request) else {
            // The extractor's panic is the one finding.
            return Standing::Agrees;
        };
        let naming = match said.conclusion() {
            Conclusion::Nothing => return Standing::Unresolved,
            Conclusion::Doubtful(doubt, naming) => {
                return Standing::Ambiguous(doubt.message(), said.evidence(naming));
            }
            Conclusion::One(naming) => naming,
        };
        let Some(code) = naming.code(self.extractor.table()) else { return Standing::Misfit };
        if value.is_some_and(|value| value.holds(code)) {
            return Standing::Agrees;
        }
        let evidence = said.evidence(naming);
        let Some(wanted) = L::from_code(code) else {
            return match L::MISFIT_IS_DOUBT {
                true => Standing::Ambiguous(
                    "the request names a number that the field cannot hold",
                    evidence,
                ),
                false => Standing::Misfit,
            };
        };
        let caution = if !said.is_latest {
            Some(Caution::EarlierTurn)
        } else if self.options.on_difference(value.is_some()) != Severity::Correct {
            None
        } else if is_shared {
            Some(Caution::Shared)
        } else {
            self.caution(request, value.map(L::show), code)
        };
        Standing::Differs { wanted, evidence, caution }
    }

    #[inline]
    fn repair<L: Holds<E::Code>>(&self, run: &mut Run<'r>, slot: Slot<'_, L>) {
        let value = slot.value();
        if run.is_in_list() || self.options.on_difference(value.is_some()) != Severity::Correct {
            return;
        }
        match self.standing(run, value) {
            Standing::Differs { wanted, evidence, caution: None } => {
                self.write(run, slot, wanted, evidence);
            }
            Standing::Differs { caution: Some(Caution::Written), .. } => {
                run.pin_field();
            }
            _ => {}
        }
    }

    fn write<L: Holds<E::Code>>(
        &self,
        run: &mut Run<'r>,
        slot: Slot<'_, L>,
        wanted: L,
        evidence: Option<Range<usize>>,
    ) {
        let (was, now) = (slot.value().map_or(Value::Null, L::show), wanted.show());
        if slot.write(run, self.label, wanted) {
            let repair = Finding::correction("set to what the request names", was, now);
            run.record(self.label, repair.with_evidence(evidence));
        }
    }

    #[inline]
    fn judge<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) {
        let (severity, wording, evidence) = match self.standing(run, value) {
            Standing::Agrees => return,
            Standing::Unresolved => return self.judge_unresolved(run, value.is_some()),
            Standing::Misfit => {
                return run.fault(self.label, "cannot hold the value that the request names");
            }
            Standing::Ambiguous(wording, evidence) => {
                (self.options.on_ambiguous, wording, evidence)
            }
            Standing::Differs { evidence, caution: Some(caution), .. } => {
                (Severity::Flag, caution.wording(), evidence)
            }
            Standing::Differs { evidence, caution: None, .. } => {
                let severity = self.options.on_difference(value.is_some());
                let wording = match (value, severity) {
                    (None, _) => "is empty, though the request names a value",
                    (_, Severity::Correct) => {
                        "the request was not met: another rule changed the value"
                    }
                    _ => "differs from what the request names",
                };
                (severity.max(Severity::Flag), wording, evidence)
            }
        };
        run.record(self.label, Finding::new(severity, wording).with_evidence(evidence));
    }

    fn judge_unresolved(&self, run: &mut Run<'r>, has_value: bool) {
        if let Some(severity) = self.options.on_unresolved.filter(|_| has_value) {
            run.record(self.label, Finding::new(severity, "cannot be traced to the request"));
        }
    }
}
