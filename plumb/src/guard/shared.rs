//! A guard that is tied to no one type of context.

use std::fmt;
use std::marker::PhantomData;

use super::{Answer, Guard, GuardError, Outcome, Settings};
use crate::engine::plumb::Plumb;
use crate::request::Request;

/// A [`Guard`] for application state, when the context borrows from one conversation.
///
/// A `Guard<Tool, Desk<'a>>` cannot outlive `'a`, because rules listed at run time are tied to
/// their context's type. This guard has the derived rules alone, so each call may bring a context
/// with a lifetime of its own.
///
/// ```
/// use plumb::{Outcome, Plumb, SharedGuard, Typed};
///
/// struct Desk<'a> {
///     orders: &'a [String],
/// }
///
/// #[derive(Plumb, Clone)]
/// #[plumb(context = Desk<'_>)]
/// struct Refund {
///     #[plumb(one_of = "orders")]
///     order: String,
/// }
///
/// static GUARD: SharedGuard<Refund> = SharedGuard::new();
///
/// let orders = vec!["A-17".to_owned()];
/// let refund = Typed(Refund { order: "A-17".into() });
/// let outcome = GUARD.check(refund, "refund A-17", &Desk { orders: &orders })?;
/// assert!(matches!(outcome, Outcome::Proceed(_)));
/// # Ok::<(), plumb::GuardError>(())
/// ```
#[must_use]
pub struct SharedGuard<T> {
    settings: Settings,
    output: PhantomData<fn() -> T>,
}

impl<T> SharedGuard<T> {
    /// A guard with the rules that `#[derive(Plumb)]` gave the type.
    pub const fn new() -> Self {
        Self { settings: Settings::DEFAULT, output: PhantomData }
    }

    /// As [`Guard::attempts`].
    pub const fn attempts(mut self, attempts: usize) -> Self {
        self.settings.attempts = attempts;
        self
    }

    /// As [`Guard::without_repairs`].
    pub const fn without_repairs(mut self) -> Self {
        self.settings.allows_repairs = false;
        self
    }

    /// As [`Guard::with_quotes`].
    #[cfg(feature = "json")]
    pub const fn with_quotes(mut self) -> Self {
        self.settings.parser.takes_quotes = true;
        self
    }

    /// As [`Guard::allow_abstention`].
    #[cfg(feature = "json")]
    pub const fn allow_abstention(mut self) -> Self {
        self.settings.allows_abstention = true;
        self
    }

    /// As [`Guard::parser`].
    #[cfg(feature = "json")]
    pub const fn parser(mut self, parser: crate::json::Parser) -> Self {
        self.settings.set_parser(parser);
        self
    }

    /// The same guard for one type of context, to ask again or to collect a stream. It allocates
    /// nothing.
    pub fn for_context<C: ?Sized>(&self) -> Guard<T, C>
    where
        T: Plumb<C>,
    {
        Guard { settings: self.settings, ..Guard::new() }
    }

    /// As [`Guard::check`].
    ///
    /// # Errors
    ///
    /// The answer does not parse, names no tool, is blocked, or was refused or cut off.
    pub fn check<'a, C: ?Sized>(
        &self,
        answer: impl Answer<T>,
        request: impl Into<Request<'a>>,
        context: &C,
    ) -> Result<Outcome<T>, GuardError>
    where
        T: Plumb<C>,
    {
        self.for_context().check(answer, request, context)
    }

    /// As [`Guard::check_calls`].
    #[cfg(feature = "json")]
    pub fn check_calls<'a, C: ?Sized>(
        &self,
        conversation: impl Into<Request<'a>>,
        context: &C,
    ) -> Vec<(String, Result<Outcome<T>, GuardError>)>
    where
        T: Plumb<C> + serde::de::DeserializeOwned,
    {
        self.for_context().check_calls(conversation, context)
    }
}

#[cfg(feature = "schemars")]
mod schemas {
    use schemars::JsonSchema;
    use serde::de::DeserializeOwned;

    use super::SharedGuard;
    use crate::engine::outline::{Outline, Outlined};
    use crate::json::{SchemaError, ToolSpec, schema_within, tools_within};

    impl<T: Outlined + JsonSchema> SharedGuard<T> {
        /// As [`Guard::schema`](crate::Guard::schema).
        ///
        /// # Errors
        ///
        /// Strict mode cannot express the type.
        pub fn schema(&self) -> Result<serde_json::Value, SchemaError> {
            let outline = self.settings.outline(Outline::enter::<T>);
            schema_within::<T>(&outline, self.settings.allows_abstention)
        }

        /// As [`Guard::tools`](crate::Guard::tools).
        ///
        /// # Errors
        ///
        /// Strict mode cannot express the type, or its JSON names no tool.
        pub fn tools(&self) -> Result<Vec<ToolSpec>, SchemaError>
        where
            T: DeserializeOwned,
        {
            tools_within::<T>(&self.settings.outline(Outline::enter::<T>))
        }
    }
}

impl<T> Default for SharedGuard<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for SharedGuard<T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T> fmt::Debug for SharedGuard<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedGuard").field("settings", &self.settings).finish()
    }
}
