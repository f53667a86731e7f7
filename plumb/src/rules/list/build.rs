//! A constructor for each rule: it finds the field and the data, and calls the rule itself.

use std::any::Any;
use std::borrow::{Borrow, Cow};
use std::ops::{RangeFrom, RangeInclusive, RangeToInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::Rules;
use super::rule::{Call, Repairing, Rule};
use crate::engine::field::{
    Access, AsBound, ByText, ByValue, Field, Length, Lookup, MemberField, Number, NumberField,
    Optional, Reach, Route, Slot, TextField, Textual, is_blank_text, kind,
};
use crate::engine::outline::Outline;
use crate::engine::run::Timing;
use crate::request::Request;
use crate::rules::{self, Editor, Fault};

/// What a list needs of all that it keeps.
pub trait Shared: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> Shared for T {}

/// `min..=max`, `min..` or `..=max`.
pub trait Bounds<Depth> {
    fn bounds(&self) -> (Option<Number<'_>>, Option<Number<'_>>);
}

impl<N: AsBound<D>, D> Bounds<D> for RangeInclusive<N> {
    fn bounds(&self) -> (Option<Number<'_>>, Option<Number<'_>>) {
        (Some(self.start().as_bound()), Some(self.end().as_bound()))
    }
}

impl<N: AsBound<D>, D> Bounds<D> for RangeFrom<N> {
    fn bounds(&self) -> (Option<Number<'_>>, Option<Number<'_>>) {
        (Some(self.start.as_bound()), None)
    }
}

impl<N: AsBound<D>, D> Bounds<D> for RangeToInclusive<N> {
    fn bounds(&self) -> (Option<Number<'_>>, Option<Number<'_>>) {
        (None, Some(self.end.as_bound()))
    }
}

impl<T: 'static, C: ?Sized + 'static, Kind> Rule<T, C, Kind> {
    /// A rule that passes where its field is not there, as in another variant.
    pub(super) fn on_field<V: 'static, R: Route<T, V> + Shared>(
        kind: &str,
        timing: Timing,
        field: Field<T, V, R>,
        body: impl Fn(Access<'_, V>, Call<'_, '_, T, C>) + Shared,
    ) -> Self {
        Self::new(kind, timing, field.locate(), field, move |field, output, call| {
            if let Some(value) = field.access(output) {
                body(value, call);
            }
        })
    }
}

/// A generic function cannot ask whether a type is text, so it asks for each standard one.
fn is_blank_value(value: &dyn Any) -> bool {
    fn is_blank<T: Textual + 'static>(value: &dyn Any) -> bool {
        value.downcast_ref::<T>().is_some_and(|text| text.with_text(is_blank_text))
    }

    is_blank::<String>(value)
        || is_blank::<&str>(value)
        || is_blank::<Box<str>>(value)
        || is_blank::<Cow<'_, str>>(value)
        || is_blank::<Arc<str>>(value)
        || is_blank::<Rc<str>>(value)
        || is_blank::<PathBuf>(value)
}

/// A function on a field sees that field's secrets, and one on the whole sees the list's.
fn describe_field<T, V, R: Route<T, V>>(
    field: &Field<T, V, R>,
) -> impl Fn(&dyn Fn(&mut Outline), &mut Outline) + use<T, V, R> {
    let (is_whole, own) = (field.path().depth() == 0, field.route.describe());
    move |list, outline| {
        own.into_iter().for_each(|describe| describe(outline));
        if is_whole {
            list(outline);
        }
    }
}

impl<T: 'static, C: ?Sized + 'static> Rule<T, C> {
    /// The text is a member of a set of text.
    pub fn one_of<V, R, S, D>(field: Field<T, V, R>, set: impl Fn(&C) -> &S + Shared) -> Self
    where
        V: for<'s> MemberField<ByText<'s, S>, D> + 'static,
        R: Route<T, V> + Shared,
        S: ?Sized + 'static,
    {
        Self::on_field("one_of", Timing::Judges, field, move |value, call| {
            rules::one_of(call.run, &call.rule.label, &*value, ByText(set(call.context)));
        })
    }

    /// Like [`one_of`](Self::one_of), for values that are not text.
    pub fn one_of_values<V, R, S, D>(field: Field<T, V, R>, set: impl Fn(&C) -> &S + Shared) -> Self
    where
        V: for<'s> MemberField<ByValue<'s, S>, D> + 'static,
        R: Route<T, V> + Shared,
        S: ?Sized + 'static,
    {
        Self::on_field("one_of", Timing::Judges, field, move |value, call| {
            rules::one_of(call.run, &call.rule.label, &*value, ByValue(set(call.context)));
        })
    }

    /// The number is within `min..=max`, `min..` or `..=max`.
    pub fn bounded<V, R, B, D, E>(field: Field<T, V, R>, bounds: impl Fn(&C) -> B + Shared) -> Self
    where
        V: NumberField<D> + 'static,
        R: Route<T, V> + Shared,
        B: Bounds<E>,
    {
        Self::on_field("bounded", Timing::Judges, field, move |value, call| {
            let bounds = bounds(call.context);
            let (min, max) = bounds.bounds();
            rules::bounded(call.run, &call.rule.label, &*value, min, max);
        })
    }

    /// The number of characters or of items is within `min..=max`, `min..` or `..=max`.
    pub fn length<V, R, B, D, E>(field: Field<T, V, R>, bounds: impl Fn(&C) -> B + Shared) -> Self
    where
        V: Length<D> + 'static,
        R: Route<T, V> + Shared,
        B: Bounds<E>,
    {
        Self::on_field("length", Timing::Judges, field, move |value, call| {
            let bounds = bounds(call.context);
            let (min, max) = bounds.bounds();
            rules::length(call.run, &call.rule.label, &*value, min, max);
        })
    }

    /// The regular expression matches somewhere in the text. Anchor it to match the whole.
    #[cfg(feature = "regex")]
    pub fn pattern<V, R, D>(
        field: Field<T, V, R>,
        regex: impl Fn(&C) -> &regex::Regex + Shared,
    ) -> Self
    where
        V: TextField<D> + 'static,
        R: Route<T, V> + Shared,
    {
        Self::on_field("pattern", Timing::Judges, field, move |value, call| {
            rules::pattern(call.run, &call.rule.label, &*value, regex(call.context));
        })
    }

    /// The `Option` is `Some`, and not a blank string or path.
    pub fn required<V, R, D>(field: Field<T, V, R>) -> Self
    where
        V: Optional<D, Value: 'static> + 'static,
        R: Route<T, V> + Shared,
    {
        Self::on_field("required", Timing::Judges, field, |value, call| {
            rules::required(call.run, &call.rule.label, &*value, |value, _| is_blank_value(value));
        })
    }

    /// A claim has a citation.
    pub fn requires_citation<V, R, W, Q, D, E>(
        claim: Field<T, V, R>,
        citations: Field<T, W, Q>,
    ) -> Self
    where
        V: TextField<D> + 'static,
        W: TextField<E> + 'static,
        R: Route<T, V> + Shared,
        Q: Route<T, W> + Shared,
    {
        Self::citation(claim, citations, |cited, call| rules::citations(call.run, cited))
    }

    /// A claim has a citation, and each citation is one of the sources.
    pub fn requires_citation_from<V, R, W, Q, S, D, E>(
        claim: Field<T, V, R>,
        citations: Field<T, W, Q>,
        sources: impl Fn(&C) -> &S + Shared,
    ) -> Self
    where
        V: TextField<D> + 'static,
        W: TextField<E> + 'static,
        R: Route<T, V> + Shared,
        Q: Route<T, W> + Shared,
        S: Lookup<str, Member: Borrow<str>> + ?Sized + 'static,
    {
        Self::citation(claim, citations, move |cited, call| {
            rules::retrieved_citations(
                call.run,
                &call.rule.label,
                cited,
                ByText(sources(call.context)),
            )
        })
    }

    fn citation<V, R, W, Q, D>(
        claim: Field<T, V, R>,
        citations: Field<T, W, Q>,
        support: impl Fn(&W, &mut Call<'_, '_, T, C>) -> rules::Support + Shared,
    ) -> Self
    where
        V: TextField<D> + 'static,
        W: 'static,
        R: Route<T, V> + Shared,
        Q: Route<T, W> + Shared,
    {
        Self::new(
            "requires_citation",
            Timing::Judges,
            claim.locate(),
            claim,
            move |claim, output, mut call| {
                let cited = citations.get(&output);
                let support =
                    cited.map_or(rules::Support::Nothing, |cited| support(cited, &mut call));
                if let Some(claim) = claim.get(&output) {
                    rules::requires_citation(call.run, &call.rule.label, claim, support);
                }
            },
        )
    }

    /// A predicate holds of the whole output.
    pub fn invariant(
        name: impl Into<Cow<'static, str>>,
        holds: impl Fn(&T) -> bool + Shared,
    ) -> Self {
        let rule = Self::on_field("invariant", Timing::Judges, Field::WHOLE, move |value, call| {
            rules::invariant(call.run, &call.rule.label, &*value, &holds);
        });
        rule.name(name)
    }

    /// Your own function judges the field, or [`Field::WHOLE`].
    pub fn check<V: 'static, R: Route<T, V> + Shared, I: IntoIterator<Item = Fault>>(
        field: Field<T, V, R>,
        check: impl Fn(&V, &Request<'_>, &C) -> I + Shared,
    ) -> Self {
        let describe = describe_field(&field);
        Self::on_field("check", Timing::Judges, field, move |value, call| {
            let describe = |outline: &mut Outline| describe(call.describe, outline);
            rules::check(call.run, &call.rule.label, &describe, &*value, call.context, &check);
        })
    }
}

impl<T: 'static, C: ?Sized + 'static> Rule<T, C, Repairing> {
    /// Moves the number into `min..=max`, `min..` or `..=max`.
    pub fn clamp<V, R, B, D, E>(field: Field<T, V, R>, bounds: impl Fn(&C) -> B + Shared) -> Self
    where
        V: NumberField<D> + 'static,
        R: Route<T, V> + Shared,
        B: Bounds<E>,
    {
        Self::on_field("clamp", Timing::RepairsLast, field, move |value, call| {
            let bounds = bounds(call.context);
            let (min, max) = bounds.bounds();
            rules::clamp(call.run, &call.rule.label, value, min, max);
        })
    }

    /// Your own function repairs the field, or [`Field::WHOLE`].
    pub fn repair<V: 'static, R: Route<T, V> + Shared>(
        field: Field<T, V, R>,
        repair: impl Fn(&mut Editor<'_, V>, &Request<'_>, &C) + Shared,
    ) -> Self {
        let describe = describe_field(&field);
        Self::on_field("repair", Timing::Repairs, field, move |value, call| {
            let describe = |outline: &mut Outline| describe(call.describe, outline);
            rules::repair(call.run, &call.rule.label, &describe, value, call.context, &repair);
        })
    }

    /// Runs another list on each `U` in the field, with a part of the context or all of it.
    pub fn nested<V, R, U: 'static, P: ?Sized + 'static, D>(
        field: Field<T, V, R>,
        rules: Rules<U, P>,
        part: impl Fn(&C) -> &P + Shared,
    ) -> Self
    where
        V: Reach<kind::Exactly<U>, D, Leaf = U> + 'static,
        R: Route<T, V> + Shared,
    {
        let (path, rules) = (field.locate(), Arc::new(rules));
        let data = Arc::clone(&rules);
        let rule = Self::new("nested", Timing::Nested, path, data, move |rules, output, call| {
            if let Some(value) = field.access(output) {
                value.slots(call.run, &mut |run, slot| {
                    if let Slot::Value(inner) = slot {
                        rules.walk(inner, part(call.context), run);
                    }
                });
            }
        });
        rule.edit(|rule| rule.nested = Some(Box::new(move |outline| rules.describe(outline))))
    }
}
