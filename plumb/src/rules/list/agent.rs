//! The constructors of the rules that ask where a value came from, and whether a call was agreed.

use std::borrow::Cow;

use super::build::Shared;
use super::rule::Rule;
use crate::engine::field::{Field, Route, TokenField};
use crate::engine::run::Timing;
use crate::request::{Origin, Role};
use crate::rules;

impl<T: 'static, C: ?Sized + 'static> Rule<T, C> {
    /// The user wrote the value, or said yes to a message that shows it.
    pub fn verbatim<V, R, D>(field: Field<T, V, R>) -> Self
    where
        V: TokenField<D> + 'static,
        R: Route<T, V> + Shared,
    {
        Self::verbatim_from(field, [Role::User])
    }

    /// The value is written in one of these places, each of which is a [`Role`] or an [`Origin`].
    pub fn verbatim_from<V, R, D>(
        field: Field<T, V, R>,
        from: impl IntoIterator<Item: Into<Origin>>,
    ) -> Self
    where
        V: TokenField<D> + 'static,
        R: Route<T, V> + Shared,
    {
        let from: Vec<Origin> = from.into_iter().map(Into::into).collect();
        Self::on_field("verbatim", Timing::Judges, field, move |value, call| {
            rules::verbatim(call.run, &call.rule.label, &*value, &from);
        })
    }

    /// Like [`verbatim_from`](Self::verbatim_from), for a value that must also lie inside a tool's
    /// record of the id that `sibling` holds.
    pub fn verbatim_within<V, R, W, Q, D, E>(
        field: Field<T, V, R>,
        from: impl IntoIterator<Item: Into<Origin>>,
        sibling: Field<T, W, Q>,
    ) -> Self
    where
        V: TokenField<D> + 'static,
        W: TokenField<E> + 'static,
        R: Route<T, V> + Shared,
        Q: Route<T, W> + Shared,
    {
        let from: Vec<Origin> = from.into_iter().map(Into::into).collect();
        Self::new("verbatim", Timing::Judges, field.locate(), field, move |field, output, call| {
            let ids = sibling.get(&output).map(|id| rules::ids(call.run, id)).unwrap_or_default();
            if let Some(value) = field.get(&output) {
                rules::verbatim_within(call.run, &call.rule.label, value, &from, &ids);
            }
        })
    }

    /// Flags an output for which `is_call` holds, unless the user has just said yes to it. The rule
    /// is named `consent.<tool>`.
    pub fn consent(tool: &str, is_call: impl Fn(&T) -> bool + Shared) -> Self {
        let rule =
            Self::on_field("consent", Timing::Encloses, Field::WHOLE, move |output, call| {
                if is_call(&output) {
                    rules::consent(call.run, &call.rule.label, call.round);
                }
            });
        rule.name(Cow::Owned(format!("consent.{tool}")))
    }
}

#[cfg(feature = "json")]
mod once {
    use serde::Serialize;

    use super::super::rule::Once;
    use super::{Field, Route, Rule, Shared, Timing, rules};

    impl<T: 'static, C: ?Sized + 'static> Rule<T, C, Once> {
        /// Flags an output for which `is_call` holds, if an earlier call of `tool` had the same
        /// arguments. The rule is named `once.<tool>`.
        ///
        /// It compares the arguments that [`by`](Self::by) names. With none named it compares them
        /// all, for which the output must reach a guard as a `ToolCall`.
        pub fn once(tool: &str, is_call: impl Fn(&T) -> bool + Shared) -> Self {
            let (name, tool) = (format!("once.{tool}"), tool.to_owned());
            let rule = Self::on_field("once", Timing::Judges, Field::WHOLE, move |output, call| {
                let named = &call.rule.arguments;
                let keys: Vec<&str> = named.iter().map(|(key, _)| key.as_str()).collect();
                let values = named.iter().map(|(key, read)| (Some(key.as_str()), read(&output)));
                let arguments = || rules::arguments(values).filter(|_| !named.is_empty());
                if is_call(&output) {
                    rules::once(call.run, &call.rule.label, &[&tool], &keys, arguments);
                }
            });
            rule.name(name)
        }

        /// Adds an argument to those that identify a call.
        pub fn by<V: Serialize + 'static, R: Route<T, V> + Shared>(
            self,
            field: Field<T, V, R>,
        ) -> Self {
            let key = field.locate().last_name_or_key().unwrap_or_default().to_owned();
            let read = move |output: &T| serde_json::to_value(field.get(output)).ok();
            self.edit(|rule| rule.arguments.push((key, Box::new(read))))
        }
    }
}
