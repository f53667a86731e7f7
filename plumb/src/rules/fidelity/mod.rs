//! `fidelity`: the field holds what the request names.
//!
//! The repair phase only writes. Everything else is said by the judge, of the value that all
//! repairs have left.

mod drift;
mod ground;
mod list;
mod quote;

pub use self::drift::drift;
use self::ground::Caution;
use self::quote::Quote;
use super::pins;
use crate::engine::field::{Access, CodeField, Holds, Slot};
use crate::engine::run::{Label, Phase, RoleId, Run, Source};
use crate::report::{Evidence, Finding, Severity, Value};
use crate::request::{Cues, Doubt, Extractor, Mention, Place, Standing};

/// Which mentions may repair a field, as `correct_when` says in the derive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CorrectWhen {
    /// The request asks for the value in a plain shape, or the field shows a slip of the term or
    /// the unit.
    #[default]
    Asked,
    /// The value is the only one that the request names and does not refuse. This overwrites a
    /// right value wherever that was conveyed in words that the extractor lacks, so keep it to a
    /// complete vocabulary or a narrow extractor.
    Named,
}

/// What each answer of the request leads to.
#[derive(Clone, Copy, Debug)]
pub struct Fidelity {
    pub on_mismatch: Severity,
    pub on_missing: Severity,
    pub on_ambiguous: Severity,
    pub on_unresolved: Option<Severity>,
    pub correct_when: CorrectWhen,
}

impl Fidelity {
    pub const DEFAULT: Self = Self {
        on_mismatch: Severity::Correct,
        on_missing: Severity::Flag,
        on_ambiguous: Severity::Flag,
        on_unresolved: None,
        correct_when: CorrectWhen::Asked,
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
    role: RoleId,
    /// Whether another field reads the same mentions.
    is_contested: bool,
    quote: Option<Quote<'a>>,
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
    let quote = quote.map(Quote::Required).or_else(|| run.quote().map(Quote::Offered));
    let (request, readers) = (run.request, &mut run.memory().readers);
    let role = readers.role(&source, cues, request);
    let is_contested = readers.is_contested(role);
    let check = Check { label, options, extractor: source.extractor, role, is_contested, quote };
    match run.phase {
        Phase::Survey => prepare(run, role, source.extractor),
        Phase::Read => {
            prepare(run, role, source.extractor);
            field.slots(run, &mut |run, slot| check.note_held(run, slot.value()));
        }
        Phase::Repair => field.slots(run, &mut |run, slot| check.repair(run, slot)),
        Phase::Judge => field.slots(run, &mut |run, slot| match run.is_in_list() {
            true => check.judge_item(run, slot.value()),
            false => check.judge(run, slot.value()),
        }),
    }
}

/// Claims the role for this field, and then reads the request, so that the words which each field
/// accounts for are known before any field is repaired.
fn prepare<'r, E: Extractor + ?Sized>(run: &mut Run<'r>, role: RoleId, extractor: &'r E) {
    let (phase, field, request) = (run.phase, run.field_id(), run.request);
    let readers = &mut run.memory().readers;
    if phase == Phase::Survey {
        readers.claim(role, field);
    } else if let Some((reading, reader)) = readers.open(role, extractor, request) {
        reading.read_newest(&reader);
    }
}

/// What comes of comparing a field with the request.
enum Comparison<L> {
    Agrees,
    Unnamed,
    Ambiguous(&'static str),
    /// The vocabulary has a code that the field's type has not.
    Misfit,
    /// With the wording of the ground.
    Repairable(L, &'static str),
    /// With the reason why it is not repaired, unless the options rule out a repair.
    Differs(Option<Caution>),
}

impl<'r, E: Extractor + ?Sized> Check<'_, 'r, E> {
    /// Whether `value` is what `mention` names. An error is the wording of why that is not known.
    #[inline]
    fn holds<L: Holds<E::Code>>(
        &self,
        value: Option<&L>,
        place @ Place { mention, .. }: Place<'_>,
    ) -> Result<bool, &'static str> {
        let code = mention.code(self.extractor.codes());
        value.zip(code).map_or(Ok(false), |(value, code)| value.holds_at(code, place))
    }

    /// Lets the other fields on this extractor know which mentions this one holds.
    fn note_held<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) {
        let (request, is_in_list) = (run.request, run.is_in_list());
        let opened = run.memory().readers.open(self.role, self.extractor, request);
        if let Some((reading, reader)) = opened.filter(|_| !is_in_list) {
            let is_held =
                |mention: &Mention| self.holds(value, Place { request, mention }) == Ok(true);
            reading.note_held(&reader, is_held);
        }
    }

    #[inline]
    fn compare<L: Holds<E::Code>>(
        &self,
        run: &mut Run<'r>,
        value: Option<&L>,
    ) -> (Comparison<L>, Option<Evidence>) {
        let (request, readers) = (run.request, &mut run.memory().readers);
        let Some((reading, reader)) = readers.open(self.role, self.extractor, request) else {
            // The extractor's panic is the one finding.
            return (Comparison::Agrees, None);
        };
        let holds = |mention: &Mention| self.holds(value, Place { request, mention });
        let (doubt, index) = match reading.standing_by(&reader, |it| holds(it) == Ok(true)) {
            Standing::Agrees => return (Comparison::Agrees, None),
            Standing::Unnamed => return (Comparison::Unnamed, None),
            Standing::Doubtful(Doubt::Several, index)
                if let Some(quote) = self.quote
                    && quote.picks((reading, &reader), index, |it| holds(it) == Ok(true)) =>
            {
                return (Comparison::Agrees, None);
            }
            Standing::Doubtful(doubt, index) => (Some(doubt), index),
            Standing::Differs(index) => (None, index),
        };
        let mention = reading.mention(index);
        let is_latest = Some(mention.message) == request.latest_index();
        let evidence = mention.evidence(request);
        let repaired = |code| value.map_or_else(|| L::from_code(code), |it| it.with_code(code));
        let comparison = match (doubt, reader.code(mention).and_then(repaired)) {
            (Some(doubt), _) => Comparison::Ambiguous(doubt.message()),
            _ if let Err(wording) = holds(mention) => Comparison::Ambiguous(wording),
            (_, None) => L::MISFIT.map_or(Comparison::Misfit, Comparison::Ambiguous),
            _ if !is_latest => Comparison::Differs(Some(Caution::EarlierTurn)),
            _ if self.options.on_difference(value.is_some()) != Severity::Correct => {
                Comparison::Differs(None)
            }
            (_, Some(wanted)) => match self.ground((reading, &reader), index, value) {
                Ok(ground) => Comparison::Repairable(wanted, ground),
                Err(caution) => Comparison::Differs(Some(caution)),
            },
        };
        match (comparison, evidence) {
            (Comparison::Repairable(..), Some(words))
                if readers.is_read_for_another(self.role, request, &words.bytes) =>
            {
                (Comparison::Differs(Some(Caution::OtherField)), Some(words))
            }
            compared => compared,
        }
    }

    #[inline]
    fn repair<L: Holds<E::Code>>(&self, run: &mut Run<'r>, slot: Slot<'_, L>) {
        let value = slot.value();
        if run.is_in_list() || self.options.on_difference(value.is_some()) != Severity::Correct {
            return;
        }
        match self.compare(run, value) {
            (Comparison::Repairable(wanted, ground), evidence) => {
                let repair =
                    Finding::correction(ground, value.map_or(Value::Null, L::show), wanted.show());
                if slot.write(run, self.label, wanted) {
                    run.record(self.label, repair.with_evidence(evidence));
                }
            }
            (Comparison::Differs(Some(Caution::Conflict)), _) => pins::pin(run, None),
            (
                Comparison::Differs(Some(
                    Caution::OnlyNamed | Caution::InConversation | Caution::WorkedOut,
                )),
                Some(evidence),
            ) => {
                let written = &run.request.latest()[evidence.bytes];
                for (slip, _) in self.extractor.slips(written, run.request) {
                    L::from_code(&slip)
                        .into_iter()
                        .for_each(|slip| pins::pin(run, Some(slip.show())));
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn judge<L: Holds<E::Code>>(&self, run: &mut Run<'r>, value: Option<&L>) {
        let (comparison, evidence) = self.compare(run, value);
        let severity = self.options.on_difference(value.is_some()).max(Severity::Flag);
        let finding = match comparison {
            Comparison::Agrees => None,
            Comparison::Unnamed => self.untraced(value.is_some()),
            Comparison::Misfit => {
                return run.fault(self.label, "cannot hold the value that the request names");
            }
            Comparison::Ambiguous(wording) => {
                Some(Finding::new(self.options.on_ambiguous, wording))
            }
            Comparison::Differs(Some(caution)) => {
                Some(Finding::new(Severity::Flag, caution.wording()))
            }
            _ if value.is_none() => {
                Some(Finding::new(severity, "is empty, though the request names a value"))
            }
            Comparison::Differs(None) => {
                Some(Finding::new(severity, "differs from what the request names"))
            }
            Comparison::Repairable(..) => Some(Finding::new(
                severity,
                "the request was not met: another rule changed the value, or it is not writable",
            )),
        };
        if let Some(finding) = finding {
            run.record(self.label, finding.with_evidence(evidence));
        }
    }

    /// The finding for a value of which the request says nothing.
    fn untraced(&self, has_value: bool) -> Option<Finding> {
        let severity = self.options.on_unresolved.filter(|_| has_value)?;
        Some(Finding::new(severity, "cannot be traced to the request"))
    }
}
