use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use crate::engine::field::{Access, Field, Quote, Route};
use crate::engine::outline::Outline;
use crate::engine::run::{Label, Round, Run, Timing};
use crate::report::{Path, Severity};
use crate::request::Cues;
use crate::rules::{CorrectWhen, Fidelity};

/// One rule for a [`Rules`](crate::Rules) list.
///
/// Each constructor and option means what the attribute of the same name does. A rule takes its
/// data from the context, through a closure. `Kind` decides which options there are.
#[must_use = "a rule does nothing until it is added to a `Rules` list"]
pub struct Rule<T, C: ?Sized, Kind = Judging> {
    listed: Listed<T, C>,
    kind: PhantomData<Kind>,
}

#[derive(Debug)]
pub struct Judging;
#[derive(Debug)]
pub struct Repairing;
#[derive(Debug)]
pub struct Drifting;
#[derive(Debug)]
pub struct Faithful;
#[cfg(feature = "json")]
#[derive(Debug)]
pub struct Once;

pub trait TakesSeverity {}
impl TakesSeverity for Judging {}
impl TakesSeverity for Drifting {}
#[cfg(feature = "json")]
impl TakesSeverity for Once {}

pub trait TakesCues {}
impl TakesCues for Drifting {}
impl TakesCues for Faithful {}

/// The severities of a finding that repairs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// [`Severity::Flag`].
    Flag,
    /// [`Severity::Block`].
    Block,
}

impl From<Alarm> for Severity {
    fn from(alarm: Alarm) -> Self {
        match alarm {
            Alarm::Flag => Self::Flag,
            Alarm::Block => Self::Block,
        }
    }
}

/// A rule with the type of its field erased.
pub(super) struct Listed<T, C: ?Sized> {
    pub(super) label: Label,
    pub(super) timing: Timing,
    pub(super) fidelity: Fidelity,
    pub(super) cues: Vec<String>,
    /// Whether a guard may ask the model for a quote of the user for this field.
    pub(super) is_quoted: bool,
    pub(super) quote: Option<Box<ReadQuote<T>>>,
    /// The arguments by which `once` compares calls, each with its key.
    #[cfg(feature = "json")]
    pub(super) arguments: Vec<(String, Box<ReadArgument<T>>)>,
    /// Stands in for the rule's own name, if it only runs other rules.
    pub(super) nested: Option<Box<DescribeList>>,
    pub(super) path: Path,
    body: Box<dyn Body<T, C>>,
}

type ReadQuote<T> = dyn Fn(&T) -> &str + Send + Sync;
#[cfg(feature = "json")]
type ReadArgument<T> = dyn Fn(&T) -> Option<serde_json::Value> + Send + Sync;
type DescribeList = dyn Fn(&mut Outline) + Send + Sync;

/// What a rule's body works with.
pub(super) struct Call<'a, 'r, T, C: ?Sized> {
    pub(super) run: &'a mut Run<'r>,
    pub(super) rule: &'r Listed<T, C>,
    pub(super) context: &'r C,
    pub(super) round: Round,
    /// Describes the whole list.
    pub(super) describe: &'a dyn Fn(&mut Outline),
}

/// A trait and not a closure, so that a body can lend its own data for the whole pass.
trait Body<T, C: ?Sized>: Send + Sync {
    fn call<'r>(&'r self, output: Access<'_, T>, call: Call<'_, 'r, T, C>);
}

impl<T, C: ?Sized, D, F> Body<T, C> for (D, F)
where
    D: Send + Sync,
    F: for<'r> Fn(&'r D, Access<'_, T>, Call<'_, 'r, T, C>) + Send + Sync,
{
    fn call<'r>(&'r self, output: Access<'_, T>, call: Call<'_, 'r, T, C>) {
        (self.1)(&self.0, output, call);
    }
}

impl<T, C: ?Sized> Listed<T, C> {
    pub(super) fn apply<'r>(
        &'r self,
        mut output: Access<'_, T>,
        context: &'r C,
        run: &mut Run<'r>,
        round: Round,
        describe: &dyn Fn(&mut Outline),
    ) {
        if self.timing.is_due(run.phase, round) {
            run.field_at(&self.path, |run| {
                run.rule(&self.label, |run, _| {
                    self.body.call(
                        output.reborrow(),
                        Call { run, rule: self, context, round, describe },
                    );
                });
            });
        }
    }

    pub(super) fn cues(&self) -> Cues<'_> {
        Cues::owned(&self.cues).named(self.path.last_name_or_key().unwrap_or_default())
    }

    pub(super) fn describe(&self, outline: &mut Outline) {
        match &self.nested {
            Some(describe) => outline.beneath(&self.path, describe),
            None => outline.rule(&self.label.name),
        }
        if self.is_quoted {
            outline.beneath(&self.path, Outline::quoted);
        }
        if let Some(beneath) = self.path.beneath_sensitive() {
            outline.sensitive_path(&self.path.outer(beneath));
        }
    }
}

impl<T, C: ?Sized, Kind> Rule<T, C, Kind> {
    pub(super) fn new<D: Send + Sync + 'static>(
        kind: &str,
        timing: Timing,
        path: Path,
        data: D,
        body: impl for<'r> Fn(&'r D, Access<'_, T>, Call<'_, 'r, T, C>) + Send + Sync + 'static,
    ) -> Self {
        let name = match path.last_name() {
            Some(field) => format!("{kind}.{field}"),
            None => kind.to_owned(),
        };
        let listed = Listed {
            label: Label { name: name.into(), message: None, severity: None },
            timing,
            fidelity: Fidelity::DEFAULT,
            cues: Vec::new(),
            is_quoted: false,
            quote: None,
            #[cfg(feature = "json")]
            arguments: Vec::new(),
            nested: None,
            path,
            body: Box::new((data, body)),
        };
        Self { listed, kind: PhantomData }
    }

    pub(super) fn edit(mut self, edit: impl FnOnce(&mut Listed<T, C>)) -> Self {
        edit(&mut self.listed);
        self
    }

    pub(super) fn into_listed(self) -> Listed<T, C> {
        self.listed
    }

    /// Names the rule. The default is the rule's kind and the last name in the field's path.
    pub fn name(self, name: impl Into<Cow<'static, str>>) -> Self {
        self.edit(|rule| rule.label.name = name.into())
    }

    /// Replaces the rule's wording, which errors and correction text show.
    pub fn message(self, message: impl Into<Cow<'static, str>>) -> Self {
        self.edit(|rule| rule.label.message = Some(message.into()))
    }

    /// Sets the severity of a judging rule's findings.
    pub fn severity(self, severity: Alarm) -> Self
    where
        Kind: TakesSeverity,
    {
        self.edit(|rule| rule.label.severity = Some(severity.into()))
    }

    /// Sets the words that introduce this field, so that fields can share an extractor.
    pub fn introduced_by(self, words: impl IntoIterator<Item: Into<String>>) -> Self
    where
        Kind: TakesCues,
    {
        self.edit(|rule| rule.cues = words.into_iter().map(Into::into).collect())
    }
}

impl<T: 'static, C: ?Sized> Rule<T, C, Faithful> {
    /// When the request names one value and the field holds another. The default is to correct.
    pub fn on_mismatch(self, severity: Severity) -> Self {
        self.edit(|rule| rule.fidelity.on_mismatch = severity)
    }

    /// Which mentions repair the field. The default is those that the request plainly asks for.
    pub fn correct_when(self, when: CorrectWhen) -> Self {
        self.edit(|rule| rule.fidelity.correct_when = when)
    }

    /// When the request names one value and the field is `None`. The default is to flag.
    pub fn on_missing(self, severity: Severity) -> Self {
        self.edit(|rule| rule.fidelity.on_missing = severity)
    }

    /// When the request names something that is not exactly one value. The default is to flag.
    pub fn on_ambiguous(self, severity: Alarm) -> Self {
        self.edit(|rule| rule.fidelity.on_ambiguous = severity.into())
    }

    /// When the request names nothing known and the field has a value. The default is silence.
    pub fn on_unresolved(self, severity: Alarm) -> Self {
        self.edit(|rule| rule.fidelity.on_unresolved = Some(severity.into()))
    }

    /// Repairs when, and only when, the model's quote of the user in this text field confirms it.
    pub fn confirmed_by<Q, R>(self, quote: Field<T, Q, R>) -> Self
    where
        Q: Quote + 'static,
        R: Route<T, Q> + Send + Sync + 'static,
    {
        let read: Box<ReadQuote<T>> =
            Box::new(move |output| quote.get(output).map_or("", Q::quote));
        self.edit(|rule| rule.quote = Some(read))
    }
}

impl<T, C: ?Sized, Kind> fmt::Debug for Rule<T, C, Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.listed.label.name).finish()
    }
}
