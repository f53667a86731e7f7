//! The constructors of the rules that read the request through an extractor.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::build::Shared;
use super::rule::{Call, Drifting, Faithful, Rule};
use crate::engine::field::{Access, AnswerField, CodeField, Field, Route, TermsField};
use crate::engine::run::{AsSource, Timing};
use crate::request::Extractor;
use crate::rules;

impl<T: 'static, C: ?Sized + 'static> Rule<T, C, Faithful> {
    /// The field holds what the extractor reads in the request.
    pub fn fidelity<V, R, E, D>(
        field: Field<T, V, R>,
        extractor: impl Fn(&C) -> &E + Shared,
    ) -> Self
    where
        V: CodeField<E::Code, D> + 'static,
        R: Route<T, V> + Shared,
        E: Extractor + ?Sized + 'static,
    {
        Self::with_quote(field, move |value, Call { run, rule, context, .. }, quote| {
            let source = extractor(context).as_plumb_extractor(0);
            rules::fidelity(run, &rule.label, value, source, rule.cues(), &rule.fidelity, quote);
        })
    }

    /// Like [`fidelity`](Self::fidelity), by the `terms` on the variants of the field's own enum.
    pub fn fidelity_by_terms<V, R, D>(field: Field<T, V, R>) -> Self
    where
        V: TermsField<D> + 'static,
        R: Route<T, V> + Shared,
    {
        Self::with_quote(field, |value, Call { run, rule, .. }, quote| {
            rules::fidelity_by_terms(run, &rule.label, value, rule.cues(), &rule.fidelity, quote);
        })
    }

    fn with_quote<V: 'static, R: Route<T, V> + Shared>(
        field: Field<T, V, R>,
        body: impl Fn(Access<'_, V>, Call<'_, '_, T, C>, Option<&str>) + Shared,
    ) -> Self {
        Self::new("fidelity", Timing::Reads, field.locate(), field, move |field, output, call| {
            // Copied, since the output cannot lend it while the field is being written.
            let quote = call.rule.quote.as_ref().map(|quote| quote(&output).as_bytes());
            let quote = quote.map(SmallVec::<[u8; 256]>::from_slice);
            let quote = quote.as_ref().map(|bytes| str::from_utf8(bytes).unwrap_or_default());
            if let Some(value) = field.access(output) {
                body(value, call, quote);
            }
        })
        .edit(|rule| rule.is_quoted = true)
    }
}

impl<T: 'static, C: ?Sized + 'static> Rule<T, C, Drifting> {
    /// Flags a value where the request names none. If the field's `fidelity` has
    /// [`introduced_by`](Self::introduced_by), give this rule the same words.
    pub fn drift<V, R, E, D>(field: Field<T, V, R>, extractor: impl Fn(&C) -> &E + Shared) -> Self
    where
        V: CodeField<E::Code, D> + 'static,
        R: Route<T, V> + Shared,
        E: Extractor + ?Sized + 'static,
    {
        Self::on_field("drift", Timing::Reads, field, move |value, call| {
            let source = extractor(call.context).as_plumb_extractor(0);
            rules::drift(call.run, &call.rule.label, &*value, source, call.rule.cues());
        })
    }

    /// Like [`drift`](Self::drift), by the `terms` on the variants of the field's own enum.
    pub fn drift_by_terms<V, R, D>(field: Field<T, V, R>) -> Self
    where
        V: TermsField<D> + 'static,
        R: Route<T, V> + Shared,
    {
        Self::on_field("drift", Timing::Reads, field, |value, call| {
            rules::drift_by_terms(call.run, &call.rule.label, &*value, call.rule.cues());
        })
    }
}

impl<T: 'static, C: ?Sized + 'static> Rule<T, C> {
    /// Flags an output for which `is_call` holds, if the user refused the action for which all of
    /// the extractor's terms stand. It is the derive's `terms` on a variant.
    pub fn action<E: Extractor + ?Sized + 'static>(
        name: impl Into<Cow<'static, str>>,
        is_call: impl Fn(&T) -> bool + Shared,
        terms: impl Fn(&C) -> &E + Shared,
    ) -> Self {
        let rule = Self::on_field("action", Timing::Judges, Field::WHOLE, move |output, call| {
            if is_call(&output) {
                let terms = terms(call.context).as_plumb_extractor(0);
                rules::action(call.run, &call.rule.label, terms);
            }
        });
        rule.name(name)
    }

    /// Flags a yes or a no that goes against what the user said of the thing for which all of the
    /// extractor's terms stand.
    pub fn subject<V, R, E, D>(field: Field<T, V, R>, terms: impl Fn(&C) -> &E + Shared) -> Self
    where
        V: AnswerField<D> + 'static,
        R: Route<T, V> + Shared,
        E: Extractor + ?Sized + 'static,
    {
        Self::on_field("subject", Timing::Judges, field, move |value, call| {
            let terms = terms(call.context).as_plumb_extractor(0);
            rules::subject(call.run, &call.rule.label, &*value, terms);
        })
    }
}
